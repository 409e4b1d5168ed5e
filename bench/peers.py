"""The peers' side of each job: `python -m bench.peers JOB CONTENDER INPUT` prints its best time and its answer.

Each contender runs in a process of its own, and imports only what it needs. It
prepares, untimed, and returns the work to time, whose answer is named as bionic names it.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from bench import obvious, responses, spikes

Answer = dict[str, float]
Work = Callable[[], Answer]

NULLS, SWAPS_AN_EDGE = 20, 20
DIM, DELAY, THEILER, STEPS = 5, 10, 100, 50
IMAGES, BATCH, CLASSES = 400, 20, 40
LSTM_UNITS, LSTM_STEPS = 64, 300
NIGHT_CHANNELS, NIGHT_RATE = 10, 256


def networkit_graph(path: str) -> Any:
    import networkit

    return networkit.graphio.EdgeListReader(" ", 0).read(path)


def networkit_measures(graph: Any) -> Answer:
    from networkit import centrality

    closeness = centrality.Closeness(graph, True, centrality.ClosenessVariant.STANDARD).run().scores()
    clustering = centrality.LocalClusteringCoefficient(graph, True).run().scores()
    return {"path_length": float(np.mean(np.reciprocal(closeness))), "clustering": float(np.mean(clustering))}


def networkit_structure(path: str) -> Work:
    return partial(networkit_measures, networkit_graph(path))


def igraph_structure(path: str) -> Work:
    import igraph

    graph = igraph.Graph.Read_Edgelist(path, directed=False)
    return lambda: {"path_length": graph.average_path_length(), "clustering": graph.transitivity_avglocal_undirected("zero")}


def networkit_nulls(path: str) -> Work:
    from networkit.randomization import EdgeSwitching

    graph = networkit_graph(path)

    def null() -> Answer:
        switching = EdgeSwitching(graph, SWAPS_AN_EDGE, False)
        switching.run()
        return networkit_measures(switching.getGraph())

    def work() -> Answer:
        nulls = [null() for _ in range(NULLS)]
        return {name: float(np.mean([answer[name] for answer in nulls])) for name in nulls[0]}

    return work


def networkit_one_null(path: str) -> Work:
    """Its clustering alone: exact paths would take far longer."""
    from networkit import centrality, randomization

    graph = networkit_graph(path)

    def work() -> Answer:
        switching = randomization.EdgeSwitching(graph, SWAPS_AN_EDGE, False)
        switching.run()
        return {
            "random_clustering": float(np.mean(centrality.LocalClusteringCoefficient(switching.getGraph(), True).run().scores()))
        }

    return work


def networkit_betweenness(path: str) -> Work:
    from networkit import centrality

    graph = networkit_graph(path)
    return lambda: {"betweenness": float(np.linalg.norm(centrality.Betweenness(graph, True).run().scores()))}


def igraph_modules(path: str) -> Work:
    """The best of 20 runs, each until nothing improves, on the graph and on each null. Drawing the nulls is not timed."""
    import igraph

    graphs = [igraph.Graph.Read_Edgelist(path, directed=False) for _ in range(1 + NULLS)]
    for null in graphs[1:]:
        null.rewire(SWAPS_AN_EDGE * null.ecount())

    def work() -> Answer:
        found = [max(graph.community_leiden("modularity", n_iterations=-1).modularity for _ in range(20)) for graph in graphs]
        return {"modularity": found[0], "null_modularity": float(np.mean(found[1:]))}

    return work


def scipy_dense(path: str) -> Work:
    from scipy.sparse.csgraph import floyd_warshall

    matrix = np.load(path)

    def work() -> Answer:
        weights, n = matrix / matrix.max(), len(matrix)
        distances, roots = floyd_warshall(1 / (weights + np.eye(n))), np.cbrt(weights)
        pairs = n * (n - 1)
        return {"path_length": distances.sum() / pairs, "clustering": np.vdot(roots @ roots, roots) / (pairs * (n - 2))}

    return work


def scipy_plv(path: str) -> Work:
    channels = np.load(path).T.copy()
    return bare_plv(channels - channels.mean(axis=1, keepdims=True))


def scipy_night(path: str) -> Work:
    from scipy import signal

    records = np.fromfile(path, "<i2", offset=256 * (NIGHT_CHANNELS + 1)).reshape(-1, NIGHT_CHANNELS, NIGHT_RATE)
    alpha = signal.butter(4, [8, 13], "bandpass", fs=NIGHT_RATE, output="sos")
    return bare_plv(np.array([signal.sosfiltfilt(alpha, records[:, c].ravel()) for c in range(NIGHT_CHANNELS)]))


def bare_plv(channels: Any) -> Work:
    from scipy import fft, signal
    from scipy.linalg.blas import cherk

    pairs = np.triu_indices(len(channels), 1)

    def work() -> Answer:
        with fft.set_workers(-1):
            phasors = signal.hilbert(channels.astype(np.float32))
        phasors /= np.abs(phasors)
        return {"mean_plv": float(np.abs(cherk(1, phasors.T, trans=2)[pairs]).mean()) / channels.shape[1]}

    return work


def scipy_rosenstein(path: str) -> Work:
    from scipy.spatial import cKDTree

    series = np.load(path)

    def work() -> Answer:
        states = np.lib.stride_tricks.sliding_window_view(series, (DIM - 1) * DELAY + 1)[:, ::DELAY].copy()
        count = len(states) - STEPS
        tree, nearest, waiting, asked = cKDTree(states[:count]), np.empty(count, int), np.arange(count), 8
        while waiting.size:  # Ask for ever more neighbours, until one lies outside the Theiler window.
            found = tree.query(states[waiting], asked, workers=-1)[1]
            outside = np.abs(found - waiting[:, None]) > THEILER
            nearest[waiting] = found[np.arange(waiting.size), outside.argmax(axis=1)]
            waiting, asked = waiting[~outside.any(axis=1)], 4 * asked
        curve = [np.log(np.linalg.norm(states[s : s + count] - states[nearest + s], axis=1)).mean() for s in range(STEPS)]
        return {"lyapunov": float(np.polyfit(np.arange(STEPS), curve, 1)[0])}

    return work


def backpropagation(model: str) -> Work:
    import torch
    from torch import nn

    if model == "bp":
        inputs, net = torch.rand(IMAGES, 7), nn.Sequential(nn.Linear(7, 100), nn.Sigmoid(), nn.Linear(100, CLASSES))
    else:
        stages = [layer for maps in ((1, 6), (6, 16)) for layer in (nn.Conv2d(*maps, 5), nn.ReLU(), nn.MaxPool2d(2))]
        net = nn.Sequential(*stages, nn.Flatten(), nn.Linear(8000, 84), nn.ReLU(), nn.Linear(84, CLASSES))
        inputs = torch.rand(IMAGES, 1, 112, 92).to(memory_format=torch.channels_last)
        net = net.to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    batches = list(zip(inputs.chunk(IMAGES // BATCH), (torch.arange(IMAGES) % CLASSES).chunk(IMAGES // BATCH), strict=True))
    descent = torch.optim.SGD(net.parameters(), lr=0.01)

    def work() -> Answer:
        for batch, labels in batches:
            descent.zero_grad()
            torch.autograd.backward(nn.functional.cross_entropy(net(batch), labels))
            descent.step()
        return {}

    return work


def contrastive_divergence() -> Work:
    """CD-1 on two RBMs, 944-100 and 100-100, and the gradient of a softmax layer."""
    import torch

    machines = [(torch.rand(IMAGES, n), 0.01 * torch.randn(n, 100), torch.zeros(n), torch.zeros(100)) for n in (944, 100)]
    top, top_bias, wanted = torch.zeros(100, CLASSES), torch.zeros(CLASSES), torch.eye(BATCH, CLASSES)

    def work() -> Answer:
        for inputs, weights, visible_bias, hidden_bias in machines:
            for visible in inputs.chunk(IMAGES // BATCH):
                hidden = torch.addmm(hidden_bias, visible, weights).sigmoid_()
                rebuilt = torch.addmm(visible_bias, hidden.bernoulli(), weights.T).sigmoid_()
                echo = torch.addmm(hidden_bias, rebuilt, weights).sigmoid_()
                weights.addmm_(visible.T, hidden, alpha=0.1 / BATCH).addmm_(rebuilt.T, echo, alpha=-0.1 / BATCH)
                visible_bias.add_((visible - rebuilt).mean(0), alpha=0.1)
                hidden_bias.add_((hidden - echo).mean(0), alpha=0.1)
        for features in inputs.chunk(IMAGES // BATCH):
            error = wanted - torch.addmm(top_bias, features, top).softmax(1)
            top.addmm_(features.T, error, alpha=0.1 / BATCH)
            top_bias.add_(error.mean(0), alpha=0.1)
        return {}

    return work


def torch_epoch(model: str, one_thread: bool = False) -> Work:
    import torch

    if one_thread:
        torch.set_num_threads(1)
    return contrastive_divergence() if model == "dbn" else backpropagation(model)


def lstm_and_inputs() -> tuple[Any, Any]:
    import torch

    torch.manual_seed(1)
    return torch.nn.LSTM(4, LSTM_UNITS).double().requires_grad_(False), torch.randn(LSTM_STEPS, 4).double()


def torch_spectrum(_: str) -> Work:
    """The Jacobians of all steps as one batch, and then a QR decomposition a step."""
    import torch

    lstm, inputs = lstm_and_inputs()
    w_ih, w_hh, b_ih, b_hh = lstm.parameters()

    def step(state: Any, heard: Any) -> Any:
        h, c = state.chunk(2)
        i, f, g, o = (w_ih @ heard + b_ih + w_hh @ h + b_hh).chunk(4)
        c = f.sigmoid() * c + i.sigmoid() * g.tanh()
        return torch.cat([o.sigmoid() * c.tanh(), c])

    def work() -> Answer:
        states, directions, growths = [torch.zeros(2 * LSTM_UNITS).double()], torch.eye(2 * LSTM_UNITS).double(), []
        for heard in inputs[:-1]:
            states.append(step(states[-1], heard))
        for jacobian in torch.vmap(torch.func.jacrev(step))(torch.stack(states), inputs):
            directions, stretch = torch.linalg.qr(jacobian @ directions)
            growths.append(stretch.diagonal().abs().log())
        return {"lyapunov": torch.stack(growths)[LSTM_STEPS // 10 :].mean(0).max().item()}

    return work


def igraph_edges(path: str) -> Work:
    import igraph

    return lambda: {"rows": igraph.Graph.Read_Edgelist(path).ecount()}


def summary(rows: Any, last: Any) -> Answer:
    return {"rows": len(rows), "last": float(last)}


def pandas_rows(path: str, **options: Any) -> Work:
    import pandas

    return lambda: summary(frame := pandas.read_csv(path, **options), frame.iloc[-1, -1])


def numpy_rows(path: str, **options: Any) -> Work:
    return lambda: summary(array := np.loadtxt(path, **options), array[-1, -1])


def gemm(size: str) -> Work:
    matrix = np.ones((int(size), int(size)), np.float32)
    return lambda: {"operations": 2.0 * len(matrix) * (matrix @ matrix).size}


# Each job's contenders, under the names that the tables show.
JOBS: dict[str, dict[str, Callable[[str], Work]]] = {
    "structure": {"NetworKit": networkit_structure},
    "small structure": {"NetworKit": networkit_structure, "igraph": igraph_structure},
    "nulls": {"NetworKit": networkit_nulls},
    "one null": {"NetworKit, one null": networkit_one_null},
    "dense": {"SciPy and NumPy": scipy_dense},
    "modules": {"igraph": igraph_modules},
    "betweenness": {"NetworKit": networkit_betweenness},
    "plv": {"SciPy, float32 BLAS": scipy_plv},
    "night": {"SciPy": scipy_night},
    "rosenstein": {"SciPy, k-d tree": scipy_rosenstein},
    "epoch": {"PyTorch": torch_epoch, "PyTorch, one thread": partial(torch_epoch, one_thread=True)},
    "spectrum": {"PyTorch": torch_spectrum},
    "edges": {
        "igraph": igraph_edges,
        "pandas": partial(pandas_rows, sep=" ", header=None, dtype=np.int32),
        "numpy": partial(numpy_rows, dtype=np.int32),
    },
    "table": {"pandas": partial(pandas_rows, dtype=np.float64), "numpy": partial(numpy_rows, delimiter=",", skiprows=1)},
    "sttc": {"Numba": spikes.tiling},
    "gemm": {"numpy": gemm},
    **responses.JOBS,
    **obvious.JOBS,
}


def again(times: list[float]) -> bool:
    """The rule for both sides: up to six runs, stopping once they have taken three seconds."""
    return len(times) < 6 and sum(times) < 3


def main(job: str, contender: str, argument: str) -> None:
    work = JOBS[job][contender](argument)
    times: list[float] = []
    while again(times):
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    print(json.dumps({"seconds": min(times), "answer": answer}))


if __name__ == "__main__":
    main(*sys.argv[1:])
