"""The functions that an ordinary Python notebook calls."""

import re
import tempfile
from pathlib import Path

import bionic
import networkx as nx
import numpy as np
import pandas as pd
import psutil
import pytest
from jupyter_client.manager import start_new_kernel

SDK = Path(bionic.__file__).parent.parent


def test_every_form_of_a_graph_gives_the_answer_of_networkx(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    graph = nx.karate_club_graph()
    nx.write_graphml(graph, "karate.graphml")
    forms = nx.to_numpy_array, nx.to_scipy_sparse_array, nx.to_pandas_adjacency, nx.to_pandas_edgelist
    for target in (graph, *(form(graph) for form in forms), "karate.graphml", Path("karate.graphml")):
        result = bionic.smallworld(target, nulls=0)
        assert (result["nodes"], result["edges"]) == (34, 78)
        assert result["path_length"] == pytest.approx(nx.average_shortest_path_length(graph))


def test_isolated_nodes_and_direction_survive():
    graph = nx.DiGraph([("a", "b"), ("b", "a"), ("b", (1, 2))])
    graph.add_node("alone")
    result = bionic.smallworld(graph, nulls=0, directed=True)
    assert (result["nodes"], result["edges"]) == (4, 3)


def test_traces_as_an_array_or_a_frame():
    time = np.arange(2000) / 250
    locked = np.column_stack([np.sin(2 * np.pi * 10 * time + lag) for lag in (0, 1, 2)])
    frame = pd.DataFrame(locked, pd.Index(time, name="time"), ["a", "b", "c"])
    for result in (
        bionic.synchrony(locked[:, :2], rate=250, band=(8, 12), surrogates=0),
        bionic.synchrony(frame, band=(8, 12), surrogates=0, record=["a", "c"]),
    ):
        assert result["channels"] == 2 and result["mean_plv"] == pytest.approx(1, abs=0.01)


def test_compare_mixes_values_and_files_and_converts_to_pandas(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", tempfile.mkdtemp())
    nx.write_gml(nx.cycle_graph(9), "cycle.gml")
    result = bionic.compare({"ring": nx.cycle_graph(12)}, "cycle.gml", nulls=0, save=["table.csv"])
    frame = result.to_pandas()
    assert frame[frame.measure == "nodes"].value.tolist() == [12, 9]
    assert "ring.npz" in result.tables["compare"].columns and "ring.npz" in Path("table.csv").read_text()
    assert result._repr_html_().startswith("<div") and "ring.npz" in repr(result)
    Path(tempfile.tempdir).rmdir()  # so it is empty


def test_the_manuals_examples_run():
    page = (SDK.parent.parent / "docs" / "python.md").read_text()
    names = {}
    exec("".join(re.findall(r"^```python\n(.*?)^```", page, re.S | re.M)), names)
    assert names["result"]["edges"] == 8 * 32 + 32 * 4


def test_errors_carry_the_binarys_message(monkeypatch):
    with pytest.raises(bionic.InputError, match="nuls.*nulls"):
        bionic.smallworld("kiii", nuls=0)
    with pytest.raises(TypeError, match="cannot measure this object"):
        bionic.evaluate(object())
    monkeypatch.setenv("PATH", "")
    with pytest.raises(bionic.BionicError, match="not on PATH.*BIONIC_BINARY"):
        bionic.evaluate("kiii")


def test_a_real_notebook_measures_its_own_classes_and_can_be_interrupted(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(SDK))
    monkeypatch.setenv("TMPDIR", temporary := tempfile.mkdtemp())
    manager, client = start_new_kernel(kernel_name="python3", cwd=str(tmp_path))

    def execute(code, hook=lambda message: None):
        return client.execute_interactive(code, output_hook=hook, timeout=120)["content"]

    try:
        cell = """
import bionic, torch
class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden, self.out = torch.nn.Linear(4, 6), torch.nn.Linear(6, 2)
    def forward(self, x):
        return self.out(self.hidden(x).tanh())
bionic.evaluate(Net(), torch.randn(300, 4), nulls=2, surrogates=0)
"""
        shown = {}
        assert execute(cell, lambda message: shown.update(message["content"].get("data", {})))["status"] == "ok"
        assert "Net.py" in shown["text/plain"] and "<table" in shown["text/html"]

        cell = """
class Endless(bionic.Model):
    def run(self, request, recorder):
        try:
            while True:
                recorder.progress("spinning", 0, 1)
        finally:
            ended.set()
import threading
ended = threading.Event()
bionic.run(Endless())
"""
        interrupts = [manager.interrupt_kernel]

        def interrupt(message):
            if "spinning" in message["content"].get("text", "") and interrupts:
                interrupts.pop()()

        assert execute(cell, interrupt)["ename"] == "KeyboardInterrupt"
        assert execute("assert ended.wait(3)")["status"] == "ok"
        assert psutil.Process(manager.provisioner.pid).children() == []
        assert [path for path in Path(temporary).iterdir() if path.name.startswith(("bionic", "plugin"))] == []
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
