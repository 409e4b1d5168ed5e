"""The main job through the command line: contracts, published values and errors."""

import json
import os
import signal
import subprocess
import sys

import pytest

ORL = "orl/att_faces.zip"


def values(result):
    return {name: measure["value"] for name, measure in result["measures"].items()}


def test_bp_has_its_true_graph(bionic):
    got = values(bionic("smallworld", "bp:layers=7-100-40"))
    assert (got["nodes"], got["edges"]) == (147, 4700)
    assert (got["mean_degree"], got["path_length"]) == pytest.approx((63.9456, 1.5620), abs=5e-5)


def test_kiii_has_the_papers_sigma(bionic):
    got = values(bionic("smallworld", "kiii:channels=20,wiring=paper", "--convention", "paper"))
    assert got["sigma"] == pytest.approx(2.4423, abs=5e-5)


@pytest.mark.parametrize(("model", "least"), [("bp", 0.8), ("dbn", 0.9), ("lenet5", 0.9), ("kiii", 0.8)])
def test_models_recognise_held_out_faces(bionic, data, model, least):
    assert values(bionic("run", model, "--data", data(ORL)))["accuracy"] >= least


def test_compare_gives_the_same_bytes_on_any_number_of_threads(binary):
    outputs = [
        subprocess.check_output([binary, "compare", "--quick", "--json"], env=os.environ | {"GOMAXPROCS": threads})
        for threads in ("1", "3")
    ]
    assert outputs[0] == outputs[1]
    parts = json.loads(outputs[0])["parts"]
    assert [part["target"] for part in parts] == ["bp", "dbn", "lenet5", "kiii"]
    for part in parts:
        assert {"path_length", "mean_plv", "lyapunov"} <= part["measures"].keys()
        assert part["settings"]["data"] == "builtin"


def test_a_saved_run_measures_as_its_model_does(bionic, tmp_path):
    model = "bp:epochs=45,batch=20"
    bionic("run", model, "--out", tmp_path / "run.npz")
    for command in (["smallworld", "--density", 0.1], ["synchrony"]):
        assert values(bionic(*command, tmp_path / "run.npz")) == values(bionic(*command, model))


def test_timing_is_there_only_on_request(bionic):
    assert "timing" not in bionic("smallworld", "bp", "--nulls", 0)
    assert bionic("smallworld", "bp", "--nulls", 0, "--timing")["timing"].keys() == {"read_seconds", "compute_seconds"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("evalute kiii", "did you mean evaluate"),
        ("compare bp lenet", "allowed: bp, dbn, lenet5, kiii"),
        ("run bp:epoch=3", "did you mean epochs"),
        ("run kiii:channels=1", "a whole number from 3"),
        ("smallworld bp --nuls 3", "did you mean --nulls"),
        ("run bp --data nowhere.zip", "nowhere.zip"),
        ("run bp --save r.docx", "ends in .json"),
        ("smallworld bp:layers=7-100000000-40", "GB"),
        ("run bp:layers=7-100000000-40", "GB"),
        ("synchrony kiii --record M3", "the layers are"),
    ],
)
def test_bad_input_names_the_cause_and_exits_2(binary, words, message):
    done = subprocess.run([binary, *words.split()], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_an_interrupt_ends_the_command_and_keeps_the_old_file(binary, tmp_path):
    out = tmp_path / "run.npz"
    out.write_text("old")
    with subprocess.Popen(
        [binary, "run", "lenet5:epochs=100000", "--out", out, "--force"], stderr=subprocess.PIPE, text=True
    ) as run:
        assert "lenet5" in run.stderr.readline()  # its progress
        run.send_signal(signal.SIGINT)
        assert "interrupted" in run.communicate(timeout=10)[1]
    assert (run.returncode, out.read_text(), len(list(tmp_path.iterdir()))) == (1, "old", 1)


def test_shells_get_completions(binary):
    def offers(*words):
        lines = subprocess.check_output([binary, "__complete", *words], text=True, stderr=subprocess.DEVNULL).splitlines()
        return [line.split("\t")[0] for line in lines[:-1]]

    assert offers("smallworld", "ki") == ["kiii"]
    assert offers("smallworld", "--conv") == ["--convention"]
    assert offers("smallworld", "--convention", "") == ["sound", "paper"]


def test_event_codes_do_not_enter_a_recordings_synchrony(bionic, data):
    def measures(*options):
        return values(bionic("synchrony", data("recordings/biosemi.bdf"), *options))

    assert measures()["channels"] == 3
    assert measures()["mean_plv"] == measures("--record", "C3,C4,Cz")["mean_plv"]
    assert measures()["mean_plv"] != measures("--record", "C3,C4,Cz,Status")["mean_plv"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
def test_the_memory_limit_follows_ulimit(binary):
    line = 'ulimit -v 7000000; exec "$0" smallworld bp:layers=8000-8000-8000'
    done = subprocess.run(["sh", "-c", line, binary], capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert "the limit is" in done.stderr
