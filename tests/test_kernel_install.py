"""`bionic kernel install` and `bionic doctor`, against the real jupyter."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from jupyter_client.kernelspec import KernelSpecManager


def test_the_spec_names_the_real_binary(binary, tmp_path, monkeypatch):
    monkeypatch.delenv("JUPYTER_DATA_DIR")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "link").symlink_to(binary)
    subprocess.run(["./link", "kernel", "install", "--name", "Mine", "--display-name", "My λ"], cwd=tmp_path, check=True)
    spec = KernelSpecManager().get_kernel_spec("mine")
    assert Path(spec.argv[0]).is_absolute()
    assert Path(spec.argv[0]).samefile(binary)
    assert (spec.display_name, spec.language, spec.interrupt_mode) == ("My λ", "starlark", "message")


def test_prefixes(bionic, tmp_path):
    bionic("kernel", "install", "--prefix", "a", cwd=tmp_path)
    bionic("kernel", "install", "--sys-prefix", env={**os.environ, "VIRTUAL_ENV": str(tmp_path / "b")})
    for prefix in "ab":
        assert (tmp_path / prefix / "share/jupyter/kernels/bionic/kernel.json").exists()


@pytest.mark.parametrize("words", [["--name", "../x"], ["--sys-prefix"], ["--user", "--prefix", "x"]])
def test_refusals(binary, tmp_path, words):
    env = {**os.environ, "VIRTUAL_ENV": "", "CONDA_PREFIX": ""}
    done = subprocess.run([binary, "kernel", "install", *words], env=env, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2
    assert words[0] in done.stderr


def test_doctor_names_each_fault(bionic, tmp_path, monkeypatch):
    def diagnosis():
        result = bionic("doctor", "--name", "patient")
        assert result["verdict"] == "not ready"
        return result["reason"]

    assert bionic("doctor")["verdict"] == "ready"
    assert "run `bionic kernel install --name patient`" in diagnosis()

    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    spec = tmp_path / "kernels/patient/kernel.json"
    spec.parent.mkdir(parents=True)
    spec.write_text("{")
    assert "damaged" in diagnosis()
    for program, fault in [("bionic", "not absolute"), (str(tmp_path / "moved"), "does not run"), ("/bin/echo", "not version")]:
        spec.write_text(json.dumps({"argv": [program, "{connection_file}"]}))
        reason = diagnosis()
        assert fault in reason
        assert f"delete {spec.parent}" in reason

    monkeypatch.setenv("PATH", "")
    assert "no jupyter on PATH" in diagnosis()
