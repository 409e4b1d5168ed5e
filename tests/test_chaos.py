"""The chaos command against NumPy and SciPy, and on a model in its own process."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy.integrate import odeint
from scipy.spatial.distance import cdist, pdist


def lorenz(samples, step):
    def field(v, _):
        return 10 * (v[1] - v[0]), v[0] * (28 - v[2]) - v[1], v[0] * v[1] - 8 / 3 * v[2]

    return odeint(field, [1, 1, 1], np.arange(1000 + samples) * step)[1000:, 0]


def test_rosenstein_agrees_with_an_exhaustive_search(bionic, tmp_path):
    x = lorenz(3000, 0.01)
    np.save(tmp_path / "x.npy", x)
    states = sliding_window_view(x, 41)[:, ::10]
    own = np.arange(len(states) - 50)
    distances = cdist(states[own], states[own])
    distances[np.abs(own - own[:, None]) <= 100] = np.inf
    near = distances.argmin(1)
    curve = [np.log(np.linalg.norm(states[own + k] - states[near + k], axis=1)).mean() for k in range(50)]

    options = ["--method=rosenstein", "--dim=5", "--delay=10", "--theiler=100", "--steps=50", "--fit=0-49", "--surrogates=0"]
    result = bionic("chaos", tmp_path / "x.npy", *options)
    assert result["measures"]["lyapunov"]["value"] == pytest.approx(np.polyfit(range(50), curve, 1)[0], rel=1e-9)


def test_cc_agrees_with_its_definition(bionic, tmp_path):
    x = lorenz(600, 0.04)
    np.save(tmp_path / "x.npy", x)

    def statistic(part):
        radii = x.std() * np.array([0.5, 1, 1.5, 2])
        c = [(pdist(sliding_window_view(part, m), "chebyshev")[:, None] < radii).mean(0) for m in range(1, 6)]
        return [c[m - 1] - c[0] ** m for m in range(2, 6)]

    s = np.array([np.mean([statistic(x[start::lag]) for start in range(lag)], 0) for lag in range(1, 41)])
    spread = np.ptp(s, axis=2).mean(1)
    delay = next(i + 1 for i in range(1, 39) if spread[i - 1] > spread[i] <= spread[i + 1])
    window = np.argmin(spread + np.abs(s.mean((1, 2)))) + 1

    settings = bionic("chaos", tmp_path / "x.npy", "--convention", "paper")["settings"]
    assert (settings["delay"], settings["dim"]) == (delay, max(2, int(window / delay + 0.5) + 1))


def test_kiii_is_chaotic_at_rest_and_not_under_a_stimulus(bionic):
    rest = bionic("chaos", "kiii")
    assert (rest["verdict"], rest["settings"]["method"]) == ("chaotic", "benettin")
    assert 4 < rest["measures"]["lyapunov"]["value"] < 12
    driven = bionic("chaos", "kiii", "--stimulus", "1-20000")
    assert driven["verdict"] == "periodic"
    assert -1 < driven["measures"]["lyapunov"]["value"] < 1
