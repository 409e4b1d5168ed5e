"""What a user would write in NumPy, SciPy or igraph for the main answer of a default command.

These lines leave out checks that the commands make, so they are a floor for the peer's time. Each takes the path of the input.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import fft, signal, sparse, stats
from scipy.spatial import cKDTree

from bench import responses

rng = np.random.default_rng(1)


def channels(path: str) -> Any:
    loaded = np.load(path)
    series = np.atleast_2d((loaded["eeg"] if path.endswith("npz") else loaded).T)
    return series - series.mean(axis=1, keepdims=True)


def nulls(graph: Any, count: int) -> list[tuple[float, float]]:
    found = []
    for _ in range(1 + count):
        found.append((graph.average_path_length(), graph.transitivity_avglocal_undirected("zero")))
        graph.rewire(20 * graph.ecount())
    return found


def smallworld(path: str) -> object:
    """19 nulls, where the command draws up to 199."""
    import igraph

    return nulls(igraph.Graph.Read_Edgelist(path, directed=False), 19)


def node_table(path: str) -> object:
    import igraph

    graph = igraph.Graph.Read_Edgelist(path, directed=False)
    modules = [graph.community_leiden("modularity", n_iterations=-1) for _ in range(20)]
    return modules, graph.average_path_length(), graph.betweenness(), graph.transitivity_local_undirected()


def functional_network(path: str) -> object:
    """The strongest tenth of the correlations, with 199 rewired nulls and 19 of surrogate series."""
    import igraph

    def network(series: Any) -> Any:
        r = np.triu(np.corrcoef(series), 1)
        return igraph.Graph(len(r), np.argwhere(r > np.quantile(r[r != 0], 0.9)).tolist())

    series = channels(path)
    cosines = fft.dct(series)
    copies = [nulls(network(fft.idct(cosines * rng.choice([-1, 1], cosines.shape))), 0) for _ in range(19)]
    return copies, nulls(network(series), 199)


def analytic(series: Any) -> Any:
    filtered = signal.sosfiltfilt(signal.butter(4, [0.03, 0.16], "bandpass", output="sos"), series)
    return signal.hilbert(filtered.astype(np.float32))


def synchrony(path: str) -> object:
    """All pairs' PLV in one band, and that of 199 surrogates."""
    phasors = analytic(channels(path))
    phasors /= np.abs(phasors)
    means = []
    for _ in range(200):
        means.append(np.abs(phasors @ phasors.conj().T).mean())
        phasors = np.array([np.roll(row, rng.integers(len(row))) for row in phasors])
    return means


def trials(path: str) -> object:
    """All pairs' PLV across trials at each time, and that of 199 shuffles of the trials."""
    phasors = np.ascontiguousarray(analytic(np.load(path)).T)
    phasors /= np.abs(phasors)
    means = []
    for _ in range(200):
        means.append(np.abs(phasors @ phasors.conj().mT).mean())
        for channel in range(phasors.shape[1]):
            phasors[:, channel] = phasors[:, channel, rng.permutation(phasors.shape[2])]
    return means


def chaos(path: str) -> object:
    """Of up to five channels: Rosenstein's curve, and prediction beside IAAFT surrogates, until one does as well."""

    def embedded(series: Any) -> Any:
        return np.lib.stride_tricks.sliding_window_view(series, 41)[:, ::10]

    def error(series: Any) -> float:
        states = embedded(series)
        asked = rng.integers(len(states) - 10, size=500)
        near = cKDTree(states[:-10]).query(states[asked], 6)[1][:, 1:]
        return float(np.std(states[near + 10, -1].mean(axis=1) - states[asked + 10, -1]))

    def surrogate(series: Any) -> Any:
        amplitudes, values, copy = np.abs(fft.rfft(series)), np.sort(series), rng.permutation(series)
        for _ in range(20):
            copy[np.argsort(fft.irfft(amplitudes * np.exp(1j * np.angle(fft.rfft(copy))), len(copy)))] = values
        return copy

    found = []
    for series in channels(path)[:5]:
        states, short = embedded(series), series[:8000]
        count, own = len(states) - 50, error(short)
        nearest = cKDTree(states[:count]).query(states[:count], [8], workers=-1)[1][:, 0]
        curve = [np.log(np.linalg.norm(states[s : s + count] - states[nearest + s], axis=1)).mean() for s in range(50)]
        found.append((curve, all(own < 0.85 * error(surrogate(short)) or i < 3 for i in range(99))))
    return found


def activity(path: str) -> object:
    series = channels(path)
    covariance = series @ series.T
    lagged = fft.irfft(np.abs(fft.rfft(series, fft.next_fast_len(2 * series.shape[1], True), workers=-1)) ** 2, workers=-1)
    return np.trace(covariance) ** 2 / (covariance**2).sum(), (lagged < lagged[:, :1] / np.e).argmax(axis=1)


def criticality(path: str) -> object:
    """Avalanches and the slopes of the branching ratio, and each channel's fluctuations, spectrum and orderings."""
    series = channels(path)
    above = series > 3 * series.std(axis=1, keepdims=True)
    events = (above[:, 1:] & ~above[:, :-1]).sum(axis=0)
    slopes = [np.polyfit(events[:-lag], events[lag:], 1)[0] for lag in range(1, 41)]
    sizes, walks = np.bincount(np.cumsum(events == 0), events), series.cumsum(axis=1)
    fluctuations = []
    for width in np.geomspace(16, series.shape[1] // 10, 20).astype(int):
        windows = walks[:, : walks.shape[1] // width * width].reshape(len(walks), -1, width)
        fluctuations.append(signal.detrend(windows).std(axis=(1, 2)))
    orderings = np.lib.stride_tricks.sliding_window_view(series, 4, axis=1).argsort() @ 4 ** np.arange(4)
    return slopes, sizes, fluctuations, signal.welch(series, nperseg=320), list(map(np.bincount, orderings))


def spikes(path: str) -> object:
    """Irregularity, and the correlations of counts in two widths of bin. The STTC has a race of its own."""
    stored = np.load(path)
    times, counts = stored["spike_times_s"], stored["counts"]
    units, gaps = np.repeat(np.arange(len(counts)), counts), map(np.diff, np.split(times, np.cumsum(counts)[:-1]))
    irregularity = [(gap.std() / gap.mean(), 3 * np.mean((np.diff(gap) / (gap[1:] + gap[:-1])) ** 2)) for gap in gaps]
    binned = (sparse.coo_array((np.ones(len(times), np.float32), (units, (times / width).astype(int)))) for width in (0.01, 0.1))
    return irregularity, [np.corrcoef(raster.toarray(), dtype=np.float32) for raster in binned]


def izhikevich(model: str) -> object:
    """The simulation alone: two minutes, with 50 synapses a neuron."""
    n = int(model.partition("=")[2])
    excitatory, r = np.arange(n) < 0.8 * n, rng.random(n)
    a, b = np.where(excitatory, 0.02, 0.02 + 0.08 * r), np.where(excitatory, 0.2, 0.25 - 0.05 * r)
    c, d = np.where(excitatory, 15 * r**2 - 65, -65), np.where(excitatory, 8 - 6 * r**2, 2)
    targets, weights = rng.integers(n, size=(n, 50)), np.where(excitatory, 5, -10)[:, None] * rng.random((n, 50))
    v, u, noise, fired = np.full(n, -65.0), -65 * b, np.where(excitatory, 5, 2), []
    for _ in range(120_000):
        fired.append(now := np.flatnonzero(v >= 30))
        v[now], u[now] = c[now], u[now] + d[now]
        drive = 140 - u + noise * rng.standard_normal(n) + np.bincount(targets[now].ravel(), weights[now].ravel(), n)
        for _ in range(2):
            v = np.clip(v + 0.5 * ((0.04 * v + 5) * v + drive), -90, 30)
        u += a * (b * v - u)
    return fired


def representation(path: str) -> object:
    """Of each layer: CKA, ridge, the spectrum, and rho in 10 draws of the stimuli, where the command takes 1,000."""
    brain, found = np.load(path.replace("activations", "rates").replace("npz", "npy")), []
    theirs, n = np.corrcoef(brain), len(brain)
    for layer in np.load(path).values():
        own, pairs = np.corrcoef(layer), np.array(np.triu_indices(n, 1))
        draws = (tuple(rng.integers(n, size=n)[pairs]) for _ in range(10))
        found.append([stats.spearmanr(own[drawn], theirs[drawn]) for drawn in draws])
        found.append([responses.cka([layer], [brain]), responses.ridge(layer, brain), np.linalg.eigvalsh(layer @ layer.T)])
    return found


def prepared(lines: Callable[[str], object]) -> Callable[[str], Callable[[], dict[str, float]]]:
    def prepare(path: str) -> Callable[[], dict[str, float]]:
        def work() -> dict[str, float]:
            lines(path)
            return {}

        return work

    return prepare


OF_GRAPHS = smallworld, node_table, functional_network
OF_ACTIVITY = synchrony, trials, chaos, activity, criticality, spikes, izhikevich, representation
JOBS = {"obvious": {lines.__name__: prepared(lines) for lines in (*OF_GRAPHS, *OF_ACTIVITY)}}
