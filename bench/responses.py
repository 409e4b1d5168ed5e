"""The jobs of representation: their inputs, and NumPy's or SciPy's lines for each."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np


def mixed(features: Any, shape: tuple[int, ...], rng: np.random.Generator) -> Any:
    """Units, on the last axis, that mix the features of each stimulus, with noise."""
    return (features @ rng.normal(size=(features.shape[1], shape[-1])) + 6 * rng.normal(size=shape)).astype(np.float32)


def inputs(job: str, scale: float, rng: np.random.Generator) -> list[Any]:
    """Arrays that share a few dimensions, so that the answers are not noise."""
    n = max(40, round(2000 * scale))
    shared = rng.normal(size=(n, 20))
    if job == "bootstrap":
        common = rng.normal(size=92 * 91 // 2)
        return [(common + 2 * rng.normal(size=(count, len(common)))).astype(np.float32) for count in (10, 8)]
    shapes: dict[str, list[tuple[int, ...]]]
    shapes = {"ridge": [(n, 4000), (n, 200)], "cka": [(10, n, 1000)] * 2, "dissimilarities": [(n, 20_000)]}
    return [mixed(shared, shape, rng) for shape in shapes[job]]


def bootstrap(models: Any, scans: Any) -> float:
    from scipy.spatial.distance import squareform
    from scipy.stats import rankdata

    squares, rng, scores = np.stack([squareform(rdm) for rdm in [*models, *scans]]), np.random.default_rng(1), []
    rows, columns = np.triu_indices(92, 1)
    for _ in range(1000):
        drawn = rng.integers(92, size=92)
        first, second = drawn[rows], drawn[columns]
        ranks = rankdata(squares[:, first[first != second], second[first != second]], axis=1)
        m = ranks.shape[1]
        ranks -= (m + 1) / 2
        scores.append(12 * ranks[: len(models)] @ ranks[len(models) :].mean(axis=0) / (m**3 - m))
    return float(np.std(scores, axis=0)[0])


def ridge(x: Any, y: Any) -> float:
    gram, scores = (x @ x.T).astype(float), []
    for fold in range(5):
        test = np.arange(len(x)) % 5 == fold
        k, n = gram[:, ~test] - gram[:, ~test].mean(axis=1, keepdims=True), int((~test).sum())
        k -= k[~test].mean(axis=0)
        values, vectors = np.linalg.eigh(k[~test])
        projected, fits = vectors.T @ (y[~test] - y[~test].mean(axis=0)), []
        for penalty in np.logspace(-3, 3, 13) * values.mean():
            weights = vectors @ (projected / (values + penalty)[:, None])
            diagonal = vectors**2 @ (1 / (values + penalty)) - 1 / (n * penalty)
            fits.append((((weights / diagonal[:, None]) ** 2).sum(), weights))
        predicted, held = k[test] @ min(fits, key=lambda fit: fit[0])[1], y[test]
        a, b = predicted - predicted.mean(axis=0), held - held.mean(axis=0)
        scores.append((a * b).sum(axis=0) / np.sqrt((a * a).sum(axis=0) * (b * b).sum(axis=0)))
    return float(np.mean(scores))


def cka(first: Any, second: Any) -> float:
    def centred(x: Any) -> Any:
        k, n = x @ x.T, len(x)
        np.fill_diagonal(k, 0)
        sums = k.sum(axis=1) / (n - 2)
        k -= sums[:, None] + sums - sums.sum() / (n - 1)
        np.fill_diagonal(k, 0)
        return k.ravel() / np.linalg.norm(k)

    return float((np.stack(list(map(centred, first))) @ np.stack(list(map(centred, second))).T).sum())


def dissimilarities(x: Any) -> float:
    centred = x - x.mean(axis=1, keepdims=True)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True)
    return float((1 - centred @ centred.T)[0, 1])


def prepared(work: Callable[..., float], path: str) -> Callable[[], dict[str, float]]:
    arrays = list(np.load(path).values())
    return lambda: {"answer": work(*arrays)}


JOBS: dict[str, dict[str, Callable[[str], Callable[[], dict[str, float]]]]] = {
    "bootstrap": {"SciPy": partial(prepared, bootstrap)},
    "ridge": {"NumPy": partial(prepared, ridge)},
    "cka": {"NumPy, float32": partial(prepared, cka)},
    "dissimilarities": {"NumPy, float32": partial(prepared, dissimilarities)},
}

# Title, job, how near the answers must be, and the goal. Each side draws its own bootstrap.
RACES = [
    ("1,000 bootstraps, 92 stimuli, 8 scans, 10 layers", "bootstrap", 3e-3, 20),
    ("Ridge, 5 folds, 2,000 × 4,000 to 200 neurons", "ridge", 1e-4, 2),
    ("Debiased CKA, 10 × 10 layers of 1,000 units, 2,000 stimuli", "cka", 0.05, 2),
    ("Dissimilarities of 2,000 × 20,000", "dissimilarities", 1e-5, 1),
]
