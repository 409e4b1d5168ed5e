"""The section that says what the figures were taken on."""

import json
import platform
import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path

import psutil

from bench.measure import Bench, run
from bench.show import Row, digits

PEERS = ["networkit", "python-igraph", "numpy", "scipy", "pandas", "pytorch", "mkl", "libopenblas"]
KERNELS = ["xeus-python", "ipykernel"]


def versions(environment: Path, names: list[str]) -> str:
    records = (json.loads(path.read_text()) for name in names for path in environment.glob(f"conda-meta/{name}-[0-9]*.json"))
    return ", ".join(f"{record['name']} {record['version']}" for record in records)


def processor() -> str:
    if platform.system() == "Darwin":
        return run("sysctl", "-n", "machdep.cpu.brand_string")[0].strip()
    listing = Path("/proc/cpuinfo").read_text()
    name = re.search(r"model name\s*: (.*)", listing)
    vectors = [title for flag, title in (("avx2", "AVX2"), ("avx512f", "AVX-512"), ("asimd", "NEON")) if flag in listing.split()]
    return ", ".join([name[1] if name else platform.machine(), *vectors])


def machine(bench: Bench) -> Iterator[Row]:
    load = psutil.getloadavg()[0]
    answer, cost = bench.peer("gemm", "numpy", 2048)
    facts = {
        "Processor": f"{processor()}; {psutil.cpu_count()} cores; {psutil.virtual_memory().total / 1e9:.0f} GB of memory",
        "System": f"{platform.system()}; load average {load:.1f} at the start; {date.today()}",
        "The peers' float32 matrix product": f"{digits(answer['operations'] / cost.seconds / 1e9)} GFLOP/s",
        "Built with": run("go", "env", "GOVERSION")[0].strip(),
        "Peers": f"{versions(bench.peers, PEERS)}, {versions(bench.kernels, KERNELS)}",
        "Inputs": f"seed {bench.inputs.seed}, scale {bench.inputs.scale:g}",
    }
    for name, fact in facts.items():
        yield {"What": name, "Was": fact}
