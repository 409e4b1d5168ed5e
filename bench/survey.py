"""The sections that time every command and figure, at a usual size and at ten times that, through both front ends."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from bench.measure import Bench, Cost, Failure, watching
from bench.show import Row, duration, megabytes, times


@dataclass(frozen=True)
class Case:
    """In the text, N stands for the size, and <kind> for an input of that kind and size. A case of no size runs once."""

    text: str
    usual: int = 0
    unit: str = ""

    def sizes(self, bench: Bench) -> list[int]:
        return [bench.inputs.size(self.usual * factor) for factor in (1, 10)] if self.usual else [0]

    def at(self, bench: Bench, size: int) -> str:
        text = re.sub(r"\bN\b", str(size), self.text)
        return re.sub(r"<(\w+)>", lambda kind: bench.inputs.file(kind[1], size).name, text)


COMMANDS = [
    Case("smallworld <connectome>", 300, "nodes"),
    Case("smallworld <connectome> --nulls 0 --also all", 300, "nodes"),
    Case("synchrony <eeg>", 9600, "samples"),
    Case("synchrony <oscillators>", 32, "channels"),
    Case("chaos <lorenz>", 10_000, "samples"),
    Case("chaos <eeg>", 9600, "samples"),
    Case("chaos kiii:channels=N", 20, "channels"),
    Case("chaos reservoir:neurons=N", 500, "neurons"),
    Case("criticality <eeg>", 9600, "samples"),
    Case("criticality izhikevich:neurons=N", 1000, "neurons"),
    Case("evaluate <eeg> --report eeg-N.html", 9600, "samples"),
    Case("verify eeg-N.html", 9600, "samples"),
    Case("score kiii:channels=N", 20, "channels"),
    Case("references <connectome> --as graph", 300, "nodes"),
    Case("sweep kiii --command synchrony --seeds N --out out", 4, "seeds"),
    Case("compare bp:layers=7-N-40 kiii", 100, "neurons"),
    Case("run bp --data <images>", 400, "images"),
    Case("run dbn --data <images>", 400, "images"),
    Case("run lenet5:epochs=2 --data <images>", 400, "images"),
    Case("run kiii:channels=N --out run.npz", 10, "channels"),
    Case("calibrate smallworld --seeds N", 1, "seed"),
    Case("models"),
    Case("plugin new out"),
    Case("plugin check reservoir:neurons=N", 500, "neurons"),
]

FIGURES = [
    Case('plot(graph("bp:layers=7-N-40"))', 100, "neurons"),
    Case('plot(graph("<connectome>"))', 1000, "nodes"),
    Case('plot(graph("<connectome>"), "adjacency")', 1000, "nodes"),
    Case('plot(graph("<scalefree>"), "degrees")', 20_000, "nodes"),
    Case('plot(smallworld("kiii", nulls=N), "null")', 20, "nulls"),
    Case('plot(traces("<eeg>"))', 9600, "samples"),
    Case('plot(traces("<eeg>"), "spectrum")', 9600, "samples"),
    Case('plot(traces("<lorenz>"), "portrait")', 10_000, "samples"),
    Case('plot(synchrony("<oscillators>", surrogates=0), "matrix")', 32, "channels"),
    Case('plot(chaos("<lorenz>", surrogates=0), "divergence")', 10_000, "samples"),
    Case("plot([math.sin(i * i) for i in range(N)])", 100_000, "points"),
    Case('plot(score("kiii"))'),
    Case('images("<images>", count=N)', 400, "images"),
]


def clear_output(bench: Bench) -> None:
    """A sweep would otherwise resume, and do nothing."""
    shutil.rmtree(bench.inputs.folder / "out", ignore_errors=True)


def in_shell(bench: Bench, *words: object) -> Cost:
    clear_output(bench)
    return bench.bionic(*words, memory=True)[1]


def in_notebook(bench: Bench, cell: str) -> Cost:
    """Run a cell in a new kernel, since a used one remembers models and files."""
    clear_output(bench)
    folder = bench.inputs.folder
    bench.bionic("kernel", "install", "--prefix", folder)
    specs = KernelSpecManager(kernel_dirs=[str(folder / "share" / "jupyter" / "kernels")])
    manager: Any = KernelManager(kernel_name="bionic", kernel_spec_manager=specs)
    manager.start_kernel(cwd=folder)
    client = manager.client()
    try:
        client.start_channels(hb=False)
        client.wait_for_ready(timeout=60)
        with watching(manager.provisioner.pid) as cost:
            reply = client.execute_interactive(cell, output_hook=lambda _: None)["content"]
    finally:
        client.stop_channels()
        manager.request_shutdown()
        manager.finish_shutdown(pollinterval=0.01)
        manager.cleanup_resources()
    if reply["status"] != "ok":
        raise Failure(f"{cell} failed in a notebook: {reply.get('evalue')}")
    return cost


def row(case: Case, sizes: list[int], shell: list[Cost], notebook: list[Cost]) -> Row:
    def cell(costs: list[Cost]) -> str:
        return " → ".join(f"{duration(cost.seconds)}, {megabytes(cost.peak)}" for cost in costs)

    return {
        "Case": f"`{case.text}`",
        "Size": f"{sizes[0]:,} {case.unit}" if case.usual else "",
        "Command line": cell(shell),
        "Notebook": cell(notebook),
        "CPU time": " → ".join(duration(cost.cpu) for cost in shell),
        "Growth": times(shell[-1].cpu / shell[0].cpu) if case.usual else "",
    }


def commands(bench: Bench) -> Iterator[Row]:
    for case in COMMANDS:
        sizes = case.sizes(bench)
        lines = [case.at(bench, size) for size in sizes]
        shell = [in_shell(bench, *line.split()) for line in lines]
        yield row(case, sizes, shell, [in_notebook(bench, f"%{line}") for line in lines])


def figures(bench: Bench) -> Iterator[Row]:
    for case in FIGURES:
        sizes = case.sizes(bench)
        cells = [case.at(bench, size) for size in sizes]
        saves = [f'f = {cell}\nfor kind in ["svg", "pdf", "png"]:\n    save(f, "figure." + kind)' for cell in cells]
        shell = [in_shell(bench, *bench.script(code)) for code in saves]
        yield row(case, sizes, shell, [in_notebook(bench, cell) for cell in cells])
