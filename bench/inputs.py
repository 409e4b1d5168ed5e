"""Makes the benchmarks' input files from a seed."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

import igraph
import numpy as np
from numpy.typing import ArrayLike
from scipy.integrate import odeint
from scipy.signal import lfilter

from bench import spikes
from bench.peers import NIGHT_CHANNELS, NIGHT_RATE
from bench.responses import mixed

Maker = Callable[[Path, int, np.random.Generator], None]

TABLE_CHANNELS = 64
EEG_RATE = 160


@dataclass(frozen=True)
class Inputs:
    """A folder of inputs, each made when it is first asked for."""

    folder: Path
    seed: int
    scale: float

    def size(self, usual: int) -> int:
        return max(1, round(usual * self.scale))

    def file(self, kind: str, size: int) -> Path:
        suffix, make = KINDS[kind]
        path = self.folder / f"{kind}-{size}-{self.seed}{suffix}"
        if not path.exists():
            random.seed(self.seed)  # igraph draws from Python's generator.
            make(path, size, np.random.default_rng(self.seed))
        return path


def rows_as_text(rows: ArrayLike, cell: str, separator: str) -> str:
    """Several times quicker than numpy.savetxt, which formats one row at a time."""
    table = np.asarray(rows)
    return (separator.join([cell] * table.shape[1]) + "\n") * len(table) % tuple(table.ravel().tolist())


def write_edges(path: Path, blocks: Iterable[ArrayLike]) -> None:
    with path.open("w") as out:
        out.writelines(rows_as_text(block, "%d", " ") for block in blocks)


def rewired_ring(reach: int, rewired: float) -> Maker:
    return lambda path, nodes, _: write_edges(path, [igraph.Graph.Watts_Strogatz(1, nodes, reach, rewired).get_edgelist()])


def scale_free(path: Path, nodes: int, _: np.random.Generator) -> None:
    write_edges(path, [igraph.Graph.Barabasi(nodes, 10).get_edgelist()])


def layered(path: Path, nodes: int, rng: np.random.Generator) -> None:
    """A dense net in the proportions 944-500-500-40, with half of its links pruned."""
    bounds = np.cumsum([0, 944, 500, 500, 40]) * nodes // 1984
    pairs = pairwise(pairwise(bounds))
    write_edges(path, (np.argwhere(rng.random((b - a, d - c)) < 0.5) + (a, c) for (a, b), (c, d) in pairs))


def dense(path: Path, nodes: int, rng: np.random.Generator) -> None:
    weights = np.triu(rng.lognormal(size=(nodes, nodes)), 1)
    np.save(path, weights + weights.T)


def fly(path: Path, nodes: int, rng: np.random.Generator) -> None:
    """About 23 edges a node, with log-normal degrees, four in five of them among nearby nodes."""
    ends = np.repeat(np.arange(nodes), 1 + (10 * rng.lognormal(size=nodes)).astype(int))
    first = rng.integers(len(ends), size=26 * nodes)
    second = (first + rng.integers(np.where(rng.random(len(first)) < 0.8, 3000, len(ends)))) % len(ends)
    pairs = np.sort(rng.permutation(nodes)[ends[np.column_stack([first, second])]])
    write_edges(path, [np.unique(pairs[pairs[:, 0] < pairs[:, 1]], axis=0)])


def random_edges(path: Path, edges: int, rng: np.random.Generator) -> None:
    """Edges in no order, among a tenth as many nodes."""
    block = 1_000_000
    write_edges(path, (rng.integers(edges // 10, size=(min(block, edges - done), 2)) for done in range(0, edges, block)))


def table(path: Path, megabytes: int, rng: np.random.Generator) -> None:
    """A CSV recording with a header. One block of about a megabyte is repeated."""
    block = rows_as_text(rng.normal(0, 50, (1533, TABLE_CHANNELS)), "%.6f", ",")
    with path.open("w") as out:
        print(*(f"ch{c + 1}" for c in range(TABLE_CHANNELS)), sep=",", file=out)
        out.writelines(block for _ in range(megabytes))


def oscillators(path: Path, channels: int, rng: np.random.Generator) -> None:
    """Noisy sines of nearby frequencies, whose phases wander: 10,000 samples."""
    phases = (rng.uniform(0.1, 0.12, channels) + rng.normal(0, 0.05, (10_000, channels))).cumsum(axis=0)
    np.save(path, np.sin(phases) + rng.normal(0, 0.2, phases.shape))


def lorenz(path: Path, samples: int, rng: np.random.Generator) -> None:
    """The Lorenz system's x, every 0.01, after 20 units of time to settle."""

    def slope(state: list[float], _: float) -> tuple[float, float, float]:
        x, y, z = state
        return 10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z

    times = 0.01 * np.arange(2000 + samples)
    np.save(path, odeint(slope, rng.normal(1, 0.1, 3), times, rtol=1e-9, atol=1e-9)[2000:, 0])


def eeg(path: Path, samples: int, rng: np.random.Generator) -> None:
    """64 channels, each red noise and its share of one rhythm near 10 Hz."""
    pole = 0.98 * np.exp(2j * np.pi * 10 / EEG_RATE)
    rhythm = lfilter([1], np.poly([pole, pole.conjugate()]), rng.normal(size=(samples, 1)), axis=0)
    background = lfilter([1], [1, -0.95], rng.normal(size=(samples, 64)), axis=0)
    np.savez(path, eeg=background + rhythm * rng.uniform(0, 0.4, 64), fs=EEG_RATE)


def night(path: Path, seconds: int, rng: np.random.Generator, channels: int = NIGHT_CHANNELS) -> None:
    """An EDF file of channels, each red noise and one rhythm near 10 Hz that reaches it a sample later than the last."""
    pole = 0.98 * np.exp(2j * np.pi * 10 / NIGHT_RATE)
    rhythm = lfilter([1], np.poly([pole, pole.conjugate()]), rng.normal(size=seconds * NIGHT_RATE))
    records = np.empty((seconds, channels, NIGHT_RATE), "<i2")
    for c in range(channels):
        red = lfilter([1], [1, -0.95], rng.normal(size=len(rhythm)))
        records[:, c] = (200 * red + 30 * np.roll(rhythm, c)).reshape(seconds, -1)
    header = f"{0:<168}01.01.2022.00.00{256 * (channels + 1):<52}{seconds:<8}{1:<8}{channels:<4}"
    header += "".join(f"EEG {c + 1:<12}" for c in range(channels))
    for field in [
        f"{'':80}",
        *(f"{value:<8}" for value in ["uV", -500, 500, -32768, 32767]),
        f"{'':80}",
        f"{NIGHT_RATE:<8}",
        f"{'':32}",
    ]:
        header += field * channels
    path.write_bytes(header.encode() + records.tobytes())


def calcium(path: Path, samples: int, rng: np.random.Generator) -> None:
    """10,000 neurons of red noise, with a little that they share, as float32."""
    noise = rng.standard_normal((samples, 10_000), np.float32) + 0.3 * rng.standard_normal((samples, 1), np.float32)
    np.save(path, lfilter([1], [1, -0.9], noise, axis=0).astype(np.float32))


def images(path: Path, count: int, rng: np.random.Generator) -> None:
    """Images of 92×112 pixels in 40 classes, each its class's pattern under noise."""
    labels = np.arange(count) % 40
    patterns = rng.integers(160, size=(40, 112, 92), dtype=np.uint8)
    np.savez(path, images=patterns[labels] + rng.integers(96, size=(count, 112, 92), dtype=np.uint8), labels=labels)


def trials(path: Path, count: int, rng: np.random.Generator) -> None:
    """Trials of 64 channels and 3 s, with a 10 Hz rhythm whose phase differs by trial, and lags by channel."""
    phases = rng.uniform(0, 2 * np.pi, (count, 1, 1)) + np.arange(64)[:, None] / 10 + 2 * np.pi * 10 * np.arange(480) / EEG_RATE
    np.save(path, np.sin(phases) + rng.normal(size=phases.shape))


def responses(stimuli: int, units: int, rng: np.random.Generator) -> ArrayLike:
    """The stimuli's 20 features are the same at every call."""
    return np.asarray(mixed(np.random.default_rng(stimuli).normal(size=(stimuli, 20)), (stimuli, units), rng))


def activations(path: Path, stimuli: int, rng: np.random.Generator) -> None:
    np.savez(path, *(responses(stimuli, units, rng) for units in (8192, 4096, 4096, 1024, 512)))


def runs(path: Path, count: int, rng: np.random.Generator) -> None:
    path.mkdir()
    for step in range(count):
        eeg(path / f"step{step}.npz", 30 * EEG_RATE, rng)


def study(path: Path, subjects: int, rng: np.random.Generator) -> None:
    runs(folder := path.with_suffix(""), 2 * subjects, rng)
    rows = (f"{folder.name}/step{i}.npz,{'ab'[i % 2]},{i // 2}\n" for i in range(2 * subjects))
    path.write_text("target,condition,subject\n" + "".join(rows))


KINDS: dict[str, tuple[str, Maker]] = {
    "smallworld": (".txt", rewired_ring(10, 0.1)),
    "connectome": (".txt", rewired_ring(20, 0.2)),
    "lattice": (".txt", rewired_ring(3, 0)),
    "scalefree": (".txt", scale_free),
    "layered": (".txt", layered),
    "dense": (".npy", dense),
    "fly": (".txt", fly),
    "edges": (".txt", random_edges),
    "table": (".csv", table),
    "oscillators": (".npy", oscillators),
    "lorenz": (".npy", lorenz),
    "eeg": (".npz", eeg),
    "night": (".edf", night),
    "hour": (".edf", partial(night, channels=256)),
    "calcium": (".npy", calcium),
    "images": (".npz", images),
    "trials": (".npy", trials),
    "spikes": (".npz", spikes.write),
    "activations": (".npz", activations),
    "rates": (".npy", lambda path, count, rng: np.save(path, responses(count, 150, rng))),
    "stimuli": (".npy", lambda path, count, rng: np.save(path, rng.integers(256, size=(count, 64, 64), dtype=np.uint8))),
    "positions": (".npy", lambda path, nodes, rng: np.save(path, rng.random((nodes, 3)))),
    "runs": ("", runs),
    "study": (".csv", study),
}
