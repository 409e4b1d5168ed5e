"""Runs a shipped notebook, and holds its prose to what it finds."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import papermill
from nbformat.v4 import new_code_cell

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
CLAIMS = Path(__file__).resolve().parent / "notebook_claims"

# The files that a notebook would download, and the parameters that make it quicker.
DOWNLOADS = {
    "02-the-paper": ["orl/att_faces.zip"],
    "04-worm-and-eeg": ["graphs/celegansneural.gml", "recordings/S001R01.edf"],
    "06-pruning": ["graphs/celegansneural.gml"],
    "08-representation": [
        f"responses/{name}"
        for name in ["92_brainRDMs.mat", "Kriegeskorte_Neuron2008_supplementalData.mat", "SqueezeNet_fp16.onnx"]
        + ["images_210325.zip", "responses_210325.npy"]
    ],
    "10-eyes-open-and-closed": [f"{'study' if s > 1 else 'recordings'}/S00{s}R0{r}.edf" for s in (1, 2, 4) for r in (1, 2)],
}
PARAMETERS = {
    "02-the-paper": {"seeds": 1, "width": 3.5},
    "08-representation": {"twins": 1, "layers": "pool5_1,fire8/concat_1"},
}

PRELUDE = """
def claim(holds, text):
    if not holds:
        fail("the notebook says, wrongly: " + text)
"""


def run_notebook(name, data, folder, monkeypatch):
    monkeypatch.setenv("BIONIC_CACHE", str(folder / "cache"))
    for file in DOWNLOADS.get(name, []):
        copy = folder / "cache" / file
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(data(file), copy)

    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells), "commit notebooks without outputs"
    for link in re.findall(r"\]\((.+?)\)", "".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")):
        assert (NOTEBOOKS / link).exists()

    (claims,) = CLAIMS.glob(f"{name}.*")
    notebook.cells.append(new_code_cell(PRELUDE + claims.read_text()))
    monkeypatch.setenv("PYTHONPATH", str(NOTEBOOKS.parent / "sdk" / "python"))
    nbformat.write(notebook, folder / "in.ipynb")
    done = papermill.execute_notebook(folder / "in.ipynb", None, PARAMETERS.get(name), cwd=folder, progress_bar=False)
    shown = [output["data"] for cell in done.cells for output in cell.get("outputs", []) if "data" in output]
    assert "image/svg" in json.dumps(shown), "a figure, by itself or in a result"
    assert not any("<progress" in bundle.get("text/html", "") for bundle in shown)
