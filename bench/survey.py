"""The sections that time every command and figure, at a usual size and at ten times that, through each front end."""

import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from bench.measure import Bench, Cost, Failure, run, watching
from bench.show import Row, duration, megabytes, times


@dataclass(frozen=True)
class Case:
    """In the text, N stands for the size, and <kind> for an input of that kind and size. A case of no size runs once."""

    text: str
    usual: int = 0
    unit: str = ""
    obvious: str = ""
    """The function of bench.obvious that gives its main answer."""

    def sizes(self, bench: Bench) -> list[int]:
        return [bench.inputs.size(self.usual * factor) for factor in (1, 10)] if self.usual else [0]

    def at(self, bench: Bench, size: int) -> str:
        text = re.sub(r"\bN\b", str(size), self.text)
        return re.sub(r"<(\w+)>", lambda kind: bench.inputs.file(kind[1], size).name, text)


COMMANDS = [
    Case("smallworld <connectome>", 300, "nodes", "smallworld"),
    Case("smallworld <connectome> --nulls 0 --also nodes", 300, "nodes", "node_table"),
    Case("smallworld <connectome> --nulls 0 --also all", 300, "nodes"),
    Case("smallworld <dense>", 100, "nodes"),
    Case("smallworld <eeg> --connectivity pearson", 9600, "samples", "functional_network"),
    Case("smallworld <oscillators> --connectivity plv", 32, "channels"),
    Case("smallworld <connectome> --positions <positions>", 300, "nodes"),
    Case("synchrony <eeg>", 9600, "samples", "synchrony"),
    Case("synchrony <oscillators>", 32, "channels", "synchrony"),
    Case("synchrony <trials> --rate 160", 40, "trials", "trials"),
    Case("chaos <lorenz>", 10_000, "samples", "chaos"),
    Case("chaos <eeg>", 9600, "samples", "chaos"),
    Case("chaos kiii:channels=N", 20, "channels"),
    Case("chaos reservoir:neurons=N", 500, "neurons"),
    Case("activity <eeg>", 9600, "samples", "activity"),
    Case("activity <oscillators>", 100, "channels", "activity"),
    Case("criticality <eeg>", 9600, "samples", "criticality"),
    Case("criticality <spikes>", 100, "units"),
    Case("criticality izhikevich:neurons=N", 1000, "neurons"),
    Case("spikes <spikes>", 100, "units", "spikes"),
    Case("spikes izhikevich:neurons=N", 1000, "neurons", "izhikevich"),
    Case("representation <activations> --brain <rates>", 200, "stimuli", "representation"),
    Case("representation lenet5:epochs=2 --brain <rates> --stimuli <stimuli>", 200, "stimuli"),
    Case("evaluate <eeg> --report eeg-N.html", 9600, "samples"),
    Case("verify eeg-N.html", 9600, "samples"),
    Case("evaluate <connectome> --as graph", 300, "nodes"),
    Case("evaluate <spikes>", 100, "units"),
    Case("score <eeg>", 9600, "samples"),
    Case("score kiii:channels=N", 20, "channels"),
    Case("references <connectome> --as graph", 300, "nodes"),
    Case("sweep kiii --command synchrony --seeds N --out out", 4, "seeds"),
    Case("contrast <study> --command synchrony", 6, "subjects"),
    Case("checkpoints <runs>", 5, "checkpoints"),
    Case("compare bp:layers=7-N-40 kiii", 100, "neurons"),
    Case("run bp --data <images>", 400, "images"),
    Case("run dbn --data <images>", 400, "images"),
    Case("run lenet5:epochs=2 --data <images>", 400, "images"),
    Case("run kiii:channels=N --out run.npz", 10, "channels"),
    Case("calibrate smallworld --seeds 1"),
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


def in_python(bench: Bench, line: str) -> float:
    clear_output(bench)
    return float(run(sys.executable, "-m", "bench.caller", *line.split(), folder=bench.inputs.folder)[0].split()[-1])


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
    for case in filter(lambda case: bench.only in case.text, COMMANDS):
        sizes = case.sizes(bench)
        lines = [case.at(bench, size) for size in sizes]
        shell = [in_shell(bench, *line.split()) for line in lines]
        notebook, python = [in_notebook(bench, f"%{line}") for line in lines], [in_python(bench, line) for line in lines]
        paths = [bench.inputs.folder / line.split()[1] for line in lines if case.obvious]
        theirs = [bench.peer("obvious", case.obvious, path)[1].seconds for path in paths]
        yield row(case, sizes, shell, notebook) | {
            "Python": " → ".join(map(duration, python)),
            "Lead over the obvious lines": " → ".join(times(peer / ours) for peer, ours in zip(theirs, python, strict=False)),
        }


def figures(bench: Bench) -> Iterator[Row]:
    for case in filter(lambda case: bench.only in case.text, FIGURES):
        sizes = case.sizes(bench)
        cells = [case.at(bench, size) for size in sizes]
        saves = [f'f = {cell}\nfor kind in ["svg", "pdf", "png"]:\n    save(f, "figure." + kind)' for cell in cells]
        shell = [in_shell(bench, *bench.script(code)) for code in saves]
        yield row(case, sizes, shell, [in_notebook(bench, cell) for cell in cells])
