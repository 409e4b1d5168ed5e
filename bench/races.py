"""The sections that set bionic beside a peer."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from scipy.signal import hilbert

from bench import peers, responses, spikes
from bench.inputs import TABLE_CHANNELS
from bench.measure import BINARY, Bench, Cost, agree, best, go_benchmark, run
from bench.show import Row, digits, duration, lead, megabytes, met, times


@dataclass(frozen=True)
class Job:
    """A peers' job as a command, and how near each measure must come to theirs."""

    name: str
    command: str
    within: dict[str, float]


STRUCTURE = Job("structure", "smallworld --nulls 0", {"path_length": 1e-8, "clustering": 1e-10})
SMALL_STRUCTURE = replace(STRUCTURE, name="small structure")
# Each side draws its own nulls. On the usual input, these bounds are over six standard errors of the difference.
NULLS = Job("nulls", f"smallworld --nulls {peers.NULLS}", {"path_length": 3e-3, "clustering": 2e-3})
DENSE = Job("dense", "smallworld --weighted --nulls 0", {"path_length": 1e-8, "clustering": 1e-10})
VERDICT = Job("one null", "smallworld", {"random_clustering": 2e-4})
MODULES = Job("modules", f"smallworld --also modules --nulls {peers.NULLS}", {"modularity": 3e-3, "null_modularity": 3e-3})
BETWEENNESS = Job("betweenness", "smallworld --nulls 0 --also nodes", {"betweenness": 1e-10})
PLV = Job("plv", "synchrony --band none --trim 0 --surrogates 0 --channels columns", {"mean_plv": 1e-5})
ROSENSTEIN = Job(
    "rosenstein",
    f"chaos --method rosenstein --dim {peers.DIM} --delay {peers.DELAY} --theiler {peers.THEILER} "
    f"--steps {peers.STEPS} --fit 0-{peers.STEPS - 1} --surrogates 0",
    {"lyapunov": 1e-6},
)

# Title, job, kind of input, its usual size, and the goal.
RACES = [
    ("Exact L and C, small-world graph, {:,} nodes", STRUCTURE, "smallworld", 20_000, 50),
    ("Exact L and C, scale-free graph, {:,} nodes", STRUCTURE, "scalefree", 20_000, 50),
    ("Exact L and C, pruned layered net, {:,} nodes", STRUCTURE, "layered", 2184, 40),
    ("Exact L and C, connectome-like graph, {:,} nodes", SMALL_STRUCTURE, "connectome", 1000, 20),
    ("Exact L and C, ring lattice, {:,} nodes", STRUCTURE, "lattice", 20_000, 2),
    ("20 degree-preserving nulls with L and C, {:,} nodes", NULLS, "connectome", 1000, 10),
    ("Exact L and C, dense weighted graph, {:,} nodes", DENSE, "dense", 1800, 5),
    ("The whole verdict, fly-sized graph, {:,} nodes", VERDICT, "fly", 130_000, 1),
    ("Modules of a graph and 20 nulls, {:,} nodes", MODULES, "connectome", 1000, 3),
    ("Betweenness, with the whole table of nodes, {:,} nodes", BETWEENNESS, "smallworld", 20_000, 3),
    ("All-pairs PLV, {:,} channels × 10,000 samples", PLV, "oscillators", 1000, 2),
    ("Rosenstein exponent, {:,} samples", ROSENSTEIN, "lorenz", 100_000, 3),
]
# Each model's goal, and enough epochs to outweigh a run's other work.
EPOCH_GOALS = {"bp": (10, 2000), "dbn": (2, 200), "lenet5": (2, 10)}
LSTM_PLUGIN = """
import bionic.pytorch, bench.peers
model = bionic.pytorch.TorchModel(*bench.peers.lstm_and_inputs())
model.learns = False  # the peer measures no untrained twin
bionic.serve(model)
"""


def race(bench: Bench, title: str, job: str, argument: object, ours: float, goal: float) -> tuple[Row, dict[str, float]]:
    """Set our seconds beside those of the job's fastest peer, and return that peer's answer too."""
    entries = {name: bench.peer(job, name, argument) for name in peers.JOBS[job]}
    name = min(entries, key=lambda name: entries[name][1].seconds)
    answer, cost = entries[name]
    row = {"Job": title, "bionic": duration(ours), "Fastest peer": name, "Its time": duration(cost.seconds)}
    return row | lead(cost.seconds / ours, goal), answer


def check_plv_matrix(bench: Bench) -> None:
    """A mean can hide errors, so hold all pairs of about 100 channels to the definition, in float64."""
    path, out = bench.inputs.file("oscillators", bench.inputs.size(1000)), bench.inputs.folder / "plv.npy"
    bench.bionic(*PLV.command.split(), path, "--matrix", out)
    ours = np.load(out)
    step = max(1, len(ours) // 100)
    some = np.load(path)[:, ::step]
    phasors = np.exp(1j * np.angle(hilbert(some - some.mean(axis=0), axis=0)))
    exact = np.abs(phasors.conj().T @ phasors) / len(phasors)
    ours = ours[::step, ::step]
    worst = np.abs(ours - exact).argmax()
    agree("PLV of one pair", ours.flat[worst], exact.flat[worst], PLV.within["mean_plv"])


def our_answer(result: Any, job: Job, name: str) -> float:
    if job is BETWEENNESS:
        nodes = next(table for table in result["tables"] if table["title"] == "Nodes")
        return float(np.linalg.norm([row[nodes["columns"].index(name)] for row in nodes["rows"]]))
    measure = result["measures"][name.removeprefix("null_")]
    return float(measure["null"]["mean"] if job is NULLS or name.startswith("null_") else measure["value"])


def jobs(bench: Bench) -> Iterator[Row]:
    for title, job, kind, usual, goal in RACES:
        size = bench.inputs.size(usual)
        path, title = bench.inputs.file(kind, size), title.format(size)
        result = best(partial(bench.result, *job.command.split(), path), lambda result: result["timing"]["compute_seconds"])
        row, answer = race(bench, title, job.name, path, result["timing"]["compute_seconds"], goal)
        for name, within in job.within.items():
            drawn = job in (NULLS, VERDICT, MODULES)
            agree(
                f"{title}: {name}",
                our_answer(result, job, name),
                answer[name],
                within / min(1, bench.inputs.scale if drawn else 1),
            )
        yield row
    check_plv_matrix(bench)
    for model, (goal, epochs) in EPOCH_GOALS.items():
        seconds = (training_seconds(bench, model, 1 + epochs) - training_seconds(bench, model, 1)) / epochs
        yield race(bench, f"An epoch of `{model}`, 400 images in batches of 20", "epoch", model, seconds, goal)[0]
    yield lstm_spectrum(bench)
    yield tiling(bench)


def tiling(bench: Bench) -> Row:
    """The command gives every measure at once, so the time is that of the library's one."""
    path = bench.inputs.file("spikes", spikes.UNITS)
    title = f"All-pairs STTC, {spikes.UNITS:,} units at {spikes.RATE} Hz for {spikes.SECONDS} s"
    row, answer = race(bench, title, "sttc", path, min(go_benchmark("./metrics/spikes", "STTC", "ns/op")) / 1e9, 2)
    agree(title, bench.result("spikes", path)["measures"]["sttc"]["value"], answer["sttc"], 1e-9)
    return row


def training_seconds(bench: Bench, model: str, epochs: int) -> float:
    images = bench.inputs.file("images", 560)  # of which 400 train
    words = "run", f"{model}:epochs={epochs},batch={peers.BATCH}", "--data", images, "--json"
    return best(partial(bench.bionic, *words), lambda done: done[1].seconds)[1].seconds


def lstm_spectrum(bench: Bench) -> Row:
    (plugin := bench.inputs.folder / "lstm.py").write_text(LSTM_PLUGIN)
    words = "chaos", plugin, "--spectrum", 2 * peers.LSTM_UNITS, "--steps", peers.LSTM_STEPS
    result = best(partial(bench.result, *words), lambda result: result["timing"]["compute_seconds"])
    title = f"All Lyapunov exponents of a {peers.LSTM_UNITS}-unit LSTM, {peers.LSTM_STEPS} steps"
    row, answer = race(bench, title, "spectrum", "", result["timing"]["compute_seconds"], 1)
    agree(title, result["measures"]["lyapunov"]["value"], answer["lyapunov"], 0.03)
    return row


def representation(bench: Bench) -> Iterator[Row]:
    path, rng = bench.inputs.folder / "responses.npz", np.random.default_rng(bench.inputs.seed)
    for title, job, within, goal in responses.RACES:
        np.savez(path, *responses.inputs(job, bench.inputs.scale, rng))
        ours = json.loads(run("go", "run", "./bench/representation", job, path)[0])
        row, theirs = race(bench, title, job, path, ours["seconds"], goal)
        agree(title, ours["answer"], theirs["answer"], within)
        yield row


def loading(bench: Bench) -> Iterator[Row]:
    # A cell prints what the peers answer. In memory, an edge takes 16 bytes and a sample 8.
    edges = 'print(json.encode({"rows": graph(path).edges}))'
    table = 't = traces(path)\nn = t.samples\nprint(json.encode({"rows": n, "last": t.cut(n - 1, n)[-1][0]}))'
    for title, kind, usual, cell, row_bytes in [
        ("An edge list, {:,} edges", "edges", 10_000_000, edges, 16),
        ("A CSV table, {:,} MB", "table", 1000, table, 8 * TABLE_CHANNELS),
    ]:
        size = bench.inputs.size(usual)
        path, title = bench.inputs.file(kind, size), title.format(size)
        words = bench.script(f"path = {json.dumps(path.name)}\n{cell}")
        printed, ours = best(partial(bench.bionic, *words, memory=True), lambda done: done[1].seconds)
        answer = json.loads(printed)
        costs: dict[str, Cost] = {}
        for name in peers.JOBS[kind]:
            theirs, costs[name] = bench.peer(kind, name, path, memory=True)
            for key, value in answer.items():
                agree(f"{title}: {key}, beside {name}", value, theirs[key], 1e-12)
        path.unlink()
        name = min(costs, key=lambda name: costs[name].seconds)
        ratio, swell = costs[name].seconds / ours.seconds, ours.peak / (row_bytes * answer["rows"])
        yield {
            "File": title,
            "bionic": f"{duration(ours.seconds)}, {megabytes(ours.peak)}",
            "Peers": "; ".join(f"{name} {duration(cost.seconds)}, {megabytes(cost.peak)}" for name, cost in costs.items()),
            "Ratio": times(ratio),
            "Peak ÷ data": times(swell),
            "Goal": "2×, under 3×",
            "Met": met(ratio >= 2 and swell < 3),
        }


def kernels(bench: Bench) -> Iterator[Row]:
    programs = bench.kernels / "bin"
    commands = {
        "bionic": f"{BINARY} kernel run",
        "xeus-python": f"{programs / 'xpython'} -f",
        "ipykernel": f"{programs / 'python'} -m ipykernel_launcher -f",
    }
    printed, _ = run("go", "run", "./bench/kernels", *(f"{name}={words} {{connection_file}}" for name, words in commands.items()))
    reports = json.loads(printed)
    for title, key, unit, goal in [
        ("From launch to the first reply", "start_ms", "ms", 10),
        ("Round trip of `1 + 1`", "round_trip_ms", "ms", 2),
        ("Memory when idle", "idle_rss_mb", "MB", 1),
    ]:
        ours, *others = medians = [report[key]["median"] for report in reports]
        cells = {name: f"{digits(median)} {unit}" for name, median in zip(commands, medians, strict=True)}
        yield {"Measure": title} | cells | lead(min(others) / ours, goal)
