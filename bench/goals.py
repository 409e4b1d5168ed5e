"""The section that holds the whole product to its own goals."""

import math
from collections.abc import Iterator
from functools import partial

from bench.inputs import EEG_RATE
from bench.measure import Bench, agree, best, data_file, go_benchmark
from bench.peers import NIGHT_RATE
from bench.show import Row, digits, duration, megabytes, met


def within(bench: Bench, title: str, words: list[object], seconds: float, peak: float = math.inf) -> Row:
    _, cost = best(partial(bench.bionic, *words, memory=True), lambda done: done[1].seconds)
    goals = ([f"{seconds:g} s"] if seconds < math.inf else []) + ([megabytes(peak)] if peak < math.inf else [])
    return {
        "Job": title,
        "Measured": f"{duration(cost.seconds)} ({duration(cost.cpu)} of CPU), {megabytes(cost.peak)}",
        "Goal": ", ".join(goals),
        "Met": met(cost.seconds <= seconds and cost.peak <= peak),
    }


def night(bench: Bench) -> Row:
    """Every test of a long recording, in twice the time that SciPy takes for the PLV alone of channels already filtered."""
    path = bench.inputs.file("night", bench.inputs.size(7 * 3600))
    answer, cost = bench.peer("night", "SciPy", path)
    ours = bench.result("synchrony", path, "--band", "8-13", "--surrogates", 0)["measures"]["mean_plv"]["value"]
    agree("The night's mean PLV", ours, answer["mean_plv"], 2e-3)
    title = f"`evaluate` of a night's EDF of {megabytes(path.stat().st_size)}, in twice the time of SciPy's bare PLV"
    return within(bench, title, ["evaluate", path], round(2 * cost.seconds, 1), 1e9)


def memory(bench: Bench) -> Iterator[Row]:
    """A part of a file costs little, and a whole one at most 1.5 times its samples as float32, plus a float64 PLV a pair."""
    part = ["evaluate", bench.inputs.file("night", bench.inputs.size(7 * 3600)), "--record", "1-2", "--range", "1-10000"]
    yield within(bench, "`evaluate` of two channels and 10,000 samples of that file", part, math.inf, 1e8)
    for title, path, options, channels, samples in [
        ("256 channels for an hour", bench.inputs.file("hour", 3600), [], 256, 3600 * NIGHT_RATE),
        ("10,000 neurons × 12,000 samples", bench.inputs.file("calcium", 12_000), ["--channels", "columns"], 10_000, 12_000),
    ]:
        peak = 1.5 * 4 * channels * samples + 8 * math.comb(channels, 2)
        yield within(bench, f"`evaluate` of {title}", ["evaluate", path, *options], math.inf, peak)
        path.unlink()


def goals(bench: Bench) -> Iterator[Row]:
    seed: list[object] = ["--seed", bench.inputs.seed]
    yield within(bench, "`compare --quick`, as `make run` does", ["compare", "--quick", *seed], 10)

    orl = data_file("orl/att_faces.zip")
    paper = ["paper", "--seeds", 1, "--out", "paper", "--data", orl or "builtin", *seed]
    yield within(bench, f"`paper` on one seed, with the {'ORL' if orl else 'builtin'} faces", paper, 60)

    real = data_file("recordings/S001R01.edf")
    evaluate = ["evaluate", real or bench.inputs.file("eeg", 60 * EEG_RATE), *seed]
    yield within(bench, f"`evaluate` of a minute of {'real' if real else 'generated'} 64-channel EEG", evaluate, 5)

    yield night(bench)
    yield from memory(bench)

    by_neuron = ["smallworld", "lenet5", "--level", "neuron", "--nulls", 0]
    yield within(bench, "Exact L and C of LeNet5 by neuron, 121,708 nodes", by_neuron, 10, 1e9)

    minute = bench.script(f'traces("kiii:channels=100", samples=60000, quick=True, seed={bench.inputs.seed});')
    yield within(bench, "A minute of KIII with 100 channels, for 10× real time", minute, 6)

    title = "`smallworld` of ResNet-50 by channel, from ONNX"
    if resnet := data_file("models/light_resnet50.onnx"):
        yield within(bench, title, ["smallworld", resnet, *seed], 10)
    else:
        yield {"Job": title, "Measured": "not run: `make data` downloads the model", "Goal": "10 s", "Met": ""}

    rate = max(go_benchmark("./sdk/client", "Stream", "MB/s"))
    yield {
        "Job": "Traces streamed from a plugin",
        "Measured": f"{digits(rate)} MB/s",
        "Goal": "300 MB/s",
        "Met": met(rate >= 300),
    }
