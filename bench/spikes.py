"""The peer's side of the spike time tiling coefficient: one sweep through time in Numba, which beats a loop over pairs."""

from collections.abc import Callable
from typing import Any

import numpy as np

UNITS, SECONDS, RATE, REACH = 1000, 600, 5, 0.02


def tiling(path: str) -> Callable[[], dict[str, float]]:
    import numba

    @numba.njit(parallel=True)  # type: ignore[untyped-decorator]
    def count_near(times: Any, units: Any, n: int, pieces: int) -> Any:
        counts = np.zeros((pieces, n, n), np.int32)
        for piece in numba.prange(pieces):
            first, last = piece * len(times) // pieces, (piece + 1) * len(times) // pieces
            within = np.zeros(n, np.int32)
            entered = left = np.searchsorted(times, times[first] - 2 * REACH)
            for i in range(first, last):
                while entered < len(times) and times[entered] - times[i] <= REACH + 1e-9:
                    within[units[entered]] += 1
                    entered += 1
                while times[i] - times[left] > REACH + 1e-9:
                    within[units[left]] -= 1
                    left += 1
                row = counts[piece, units[i]]
                for b in range(n):
                    row[b] += within[b] > 0
        return counts.sum(axis=0)

    stored = np.load(path)
    times, counts = stored["spike_times_s"], stored["counts"]
    n = len(counts)

    def work() -> dict[str, float]:
        order, start, stop = np.argsort(times), times.min(), times.max()
        p = count_near(times[order], np.repeat(np.arange(n), counts)[order], n, numba.get_num_threads()) / counts[:, None]
        trains = np.split(times, np.cumsum(counts)[:-1])
        covered = [np.minimum(np.diff(t), 2 * REACH).sum() + min(t[0] - start, REACH) + min(stop - t[-1], REACH) for t in trains]
        tiled = np.array(covered) / (stop - start)
        return {"sttc": float(((p - tiled) / (1 - p * tiled))[~np.eye(n, dtype=bool)].mean())}

    work()  # which compiles
    return work


def write(path: Any, units: int, rng: np.random.Generator) -> None:
    """Poisson trains, as the Go benchmark draws them."""
    counts = rng.poisson(RATE * SECONDS, units)
    np.savez(path, spike_times_s=np.concatenate([np.sort(rng.uniform(0, SECONDS, count)) for count in counts]), counts=counts)
