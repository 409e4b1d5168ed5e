"""Runs bionic, its Go benchmarks and the peers, and measures what they cost."""

import json
import os
import re
import resource
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from bench.inputs import Inputs
from bench.peers import again

ROOT = Path(__file__).resolve().parent.parent
BINARY = ROOT / "bin" / "bionic"

# Some machines pin OpenBLAS to an older CPU's kernels, which would slow the peers.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")}
ENVIRONMENT |= {"BIONIC_PYTHON": sys.executable, "BIONIC_BINARY": str(BINARY), "PYTHONPATH": f"{ROOT}:{ROOT}/sdk/python"}


class Failure(Exception):
    """A program failed, or two answers disagree."""


@dataclass
class Cost:
    """Wall and CPU seconds, and the peak resident bytes, of a process and its children together."""

    seconds: float = 0
    cpu: float = 0
    peak: int = 0


@contextmanager
def watching(pid: int, memory: bool = True) -> Iterator[Cost]:
    """Time the block, and sample the memory of a process and its children every 5 ms.

    The system's own high-water mark will not do: it starts from the parent's, and does not add up the children.
    """
    cost, done = Cost(), threading.Event()

    def sample() -> None:
        with suppress(psutil.NoSuchProcess):
            root = psutil.Process(pid)
            family, tick = [root], 0
            while not done.wait(0.005):
                if (tick := tick + 1) % 10 == 4:  # Finding children reads the whole process table.
                    family = [root, *root.children(recursive=True)]
                cost.peak = max(cost.peak, sum(map(resident, family)))

    sampler = threading.Thread(target=sample if memory else None)
    sampler.start()
    start = time.perf_counter()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - start
        done.set()
        sampler.join()


def resident(process: Any) -> int:
    with suppress(psutil.NoSuchProcess):
        return int(process.memory_info().rss)
    return 0


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*words: object, folder: Path = ROOT, memory: bool = False) -> tuple[str, Cost]:
    """Run a program to its end, and return what it printed."""
    argv, before, start = list(map(str, words)), children_cpu(), time.perf_counter()
    process = subprocess.Popen(argv, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    with process, watching(process.pid, memory) as cost:
        printed, complaint = process.communicate()
        seconds = time.perf_counter() - start
    if process.returncode:
        raise Failure(f"{' '.join(argv)} ended with status {process.returncode}: {complaint or printed}")
    return printed, Cost(seconds, children_cpu() - before, cost.peak)


def best[T](once: Callable[[], T], seconds: Callable[[T], float]) -> T:
    """The quickest of a few runs, by the rule that the peers follow."""
    runs: list[T] = []
    while again([seconds(one) for one in runs]):
        runs.append(once())
    return min(runs, key=seconds)


def go_benchmark(package: str, name: str, unit: str) -> list[float]:
    """A Go benchmark's figures in one unit, from six runs of five turns each."""
    printed, _ = run("go", "test", "-run=^$", f"-bench=^Benchmark{name}$", "-benchtime=5x", "-count=6", package)
    return [float(figure) for figure in re.findall(rf"([\d.]+) {unit}", printed)]


def data_file(name: str) -> Path | None:
    """A published file, from where the tests take it."""
    return next((path for folder in (ROOT.parent / "shared" / "data", ROOT / "data") if (path := folder / name).exists()), None)


@dataclass(frozen=True)
class Bench:
    """What every section works with. `peers` and `kernels` are environments, and a survey's cases must hold the text `only`."""

    inputs: Inputs
    peers: Path
    kernels: Path
    only: str = ""

    def bionic(self, *words: object, memory: bool = False) -> tuple[str, Cost]:
        return run(BINARY, *words, folder=self.inputs.folder, memory=memory)

    def result(self, *words: object) -> Any:
        return json.loads(self.bionic(*words, "--json", "--timing")[0])

    def script(self, code: str) -> list[object]:
        """The words that run some cell text from the command line."""
        path = self.inputs.folder / "cell.star"
        path.write_text(code)
        return ["script", path]

    def peer(self, job: str, contender: str, argument: object, memory: bool = False) -> tuple[dict[str, float], Cost]:
        """A peer's answer and cost. The seconds are those of its best run."""
        printed, cost = run(self.peers / "bin" / "python", "-m", "bench.peers", job, contender, argument, memory=memory)
        report = json.loads(printed)
        cost.seconds = report["seconds"]
        return report["answer"], cost


def agree(what: str, ours: float, theirs: float, within: float) -> None:
    if not abs(ours - theirs) <= within:
        raise Failure(f"{what}: bionic gives {ours!r} and the peer {theirs!r}, which differ by more than {within:g}")
