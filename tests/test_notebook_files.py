"""Notebooks run by nbconvert and papermill."""

import json
import shutil
import subprocess
from pathlib import Path

import nbformat
import papermill
import pytest
from nbformat.v4 import new_code_cell, new_notebook

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"


@pytest.mark.parametrize("name", sorted(path.name for path in NOTEBOOKS.glob("*.ipynb")))
def test_shipped_notebook_runs(name, tmp_path):
    folder = shutil.copytree(NOTEBOOKS, tmp_path / "notebooks")
    command = ["jupyter", "nbconvert", "--execute", "--to", "notebook", "--inplace", name]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr

    notebook = nbformat.read(folder / name, as_version=4)
    nbformat.validate(notebook)
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
    assert any("text/html" in data or "image/svg+xml" in data for data in shown)
    assert not any("<progress" in data.get("text/html", "") for data in shown)


def run_papermill(folder, code, **parameters):
    """Run one cell after the injected parameters, and return its outputs."""
    notebook = new_notebook(
        cells=[new_code_cell("values = None", metadata={"tags": ["parameters"]}), new_code_cell(code)],
        metadata=nbformat.read(NOTEBOOKS / "01-quickstart.ipynb", as_version=4).metadata,
    )
    nbformat.write(notebook, folder / "in.ipynb")
    done = papermill.execute_notebook(folder / "in.ipynb", folder / "out.ipynb", parameters, progress_bar=False)
    return done.cells[-1].outputs


def test_papermill_injects_every_kind_of_literal(tmp_path):
    values = {"caf\xe9": ['中 🧠 "quoted" \\xe9 \n%who', 1e-05, -3, 10**30, True, None], "empty": {}}
    outputs = run_papermill(
        tmp_path,
        "print(json.dumps([values, math.isnan(missing), lowest < -1e308]))",
        values=values,
        missing=float("nan"),
        lowest=float("-inf"),
    )
    assert json.loads(outputs[0].text) == [values, True, True]


def test_papermill_sees_a_failed_magic(tmp_path):
    with pytest.raises(papermill.PapermillExecutionError, match="did you mean channels"):
        run_papermill(tmp_path, "%smallworld kiii:chanels=$values", values=3)
