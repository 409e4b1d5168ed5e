"""Notebooks run by nbconvert and papermill."""

import json
import subprocess

import nbformat
import papermill
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from shipped import NOTEBOOKS, run_notebook


# The paper's is run once, for the tests of its pages.
@pytest.mark.parametrize("name", sorted({path.stem for path in NOTEBOOKS.glob("*.ipynb")} - {"02-the-paper"}))
def test_shipped_notebook_runs_and_its_prose_is_true(name, data, tmp_path, monkeypatch):
    run_notebook(name, data, tmp_path, monkeypatch)


def new_bionic_notebook(*cells):
    return new_notebook(cells=list(cells), metadata=nbformat.read(NOTEBOOKS / "01-quickstart.ipynb", as_version=4).metadata)


def test_nbconvert_executes_to_html(tmp_path):
    nbformat.write(new_bionic_notebook(new_code_cell("%smallworld kiii")), tmp_path / "in.ipynb")
    command = ["jupyter", "nbconvert", "--execute", "--to", "html", "--stdout", "in.ipynb"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "small-world" in done.stdout


def run_papermill(folder, code, **parameters):
    """Run one cell after the injected parameters, and return its outputs."""
    notebook = new_bionic_notebook(new_code_cell("values = None", metadata={"tags": ["parameters"]}), new_code_cell(code))
    nbformat.write(notebook, folder / "in.ipynb")
    done = papermill.execute_notebook(folder / "in.ipynb", folder / "out.ipynb", parameters, progress_bar=False)
    return done.cells[-1].outputs


def test_papermill_injects_every_kind_of_literal(tmp_path):
    values = {"caf\xe9": ['中 🧠 "quoted" \\xe9 \n%who', 1e-05, -3, 10**30, True, None], "empty": {}}
    outputs = run_papermill(
        tmp_path,
        "print(json.dumps([values, lowest < -1e308]))",
        values=values,
        lowest=float("-inf"),
    )
    assert json.loads(outputs[0].text) == [values, True]


def test_papermill_sees_a_failed_magic(tmp_path):
    with pytest.raises(papermill.PapermillExecutionError, match="did you mean channels"):
        run_papermill(tmp_path, "%smallworld kiii:chanels=$values", values=3)
