"""A stranger's first try: outside the checkout, with an empty home folder."""

import hashlib
import os
import shutil
import subprocess
import tarfile
import tomllib
import venv
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).resolve().parent.parent


def go_env(*names):
    return dict(zip(names, subprocess.check_output(["go", "env", *names], text=True).splitlines(), strict=True))


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    platform = "/".join(go_env("GOOS", "GOARCH").values())
    subprocess.run([ROOT / "scripts" / "dist"], env=os.environ | {"DIST": str(folder), "PLATFORMS": platform}, check=True)
    sums = {name: digest for digest, name in map(str.split, (folder / "SHA256SUMS").read_text().splitlines())}
    assert sorted(Path(name).suffix for name in sums) == [".gz", ".whl"]
    for name, digest in sums.items():
        assert hashlib.sha256((folder / name).read_bytes()).hexdigest() == digest
    return folder


def run_in(home, env):
    def run(*command, cwd=home):
        done = subprocess.run(command, cwd=cwd, env=env | {"HOME": str(home)}, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    home.mkdir()
    return run


def test_the_archive_does_the_main_jobs(release, tmp_path):
    with tarfile.open(next(release.glob("*.tar.gz"))) as archive:
        archive.extractall(tmp_path / "unpacked", filter="data")
    top = next((tmp_path / "unpacked").iterdir())
    binary, home = top / "bionic", tmp_path / "home"
    path = [folder for folder in os.environ["PATH"].split(os.pathsep) if folder != str(ROOT / "bin")]
    # Only Go's caches are shared, to spare the test a download and a cold build.
    run = run_in(home, {"PATH": os.pathsep.join(path)} | go_env("GOCACHE", "GOMODCACHE", "GOFLAGS", "CGO_ENABLED"))
    assert "small-world" in run(binary, "compare", "--quick")

    run(binary, "kernel", "install")
    run(binary, "doctor")
    shutil.copy(top / "notebooks" / "03-where-the-tests-mislead.ipynb", home / "first.ipynb")
    assert "small-world" in run("jupyter", "nbconvert", "--execute", "--to", "markdown", "--stdout", "first.ipynb")

    run(binary, "plugin", "new", "ring")
    run("go", "build", cwd=home / "ring")
    assert "lattice-like" in run(binary, "smallworld", "ring/ring")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_installs_the_command_the_package_and_the_kernel(source, release, tmp_path):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("this copy of the source is not a git checkout")
    # The environment borrows numpy, Jupyter and the build backend, so that no index is needed.
    venv.create(tmp_path / "env", system_site_packages=True, symlinks=True)
    python, binary = tmp_path / "env" / "bin" / "python", tmp_path / "env" / "bin" / "bionic"
    address = next(release.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    subprocess.run([python, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation", address], check=True)
    run = run_in(tmp_path / "home", {"PATH": ""})

    assert "small-world" in run(binary, "compare", "--quick")
    version = run(python, "-c", "import importlib.metadata as m; print(m.version('bionic-eval'))")
    assert run(binary, "--version").endswith(" " + version)
    assert run(python, "-c", "import bionic; print(bionic.smallworld('kiii').verdict)") == "small-world\n"

    run(binary, "plugin", "new", "--python", "ring")
    assert "lattice-like" in run(binary, "smallworld", "ring/model.py")
    cell = nbformat.v4.new_code_cell("%smallworld ring/model.py")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "home" / "first.ipynb")
    words = ["--execute", "--ExecutePreprocessor.kernel_name=bionic", "--to", "notebook", "--stdout", "first.ipynb"]
    assert "lattice-like" in run(python, "-m", "nbconvert", *words)


def test_the_checkout_and_the_sdk_are_one_distribution():
    checkout, sdk = (tomllib.loads((folder / "pyproject.toml").read_text()) for folder in (ROOT, ROOT / "sdk" / "python"))
    assert (checkout["project"], checkout["build-system"]) == (sdk["project"], sdk["build-system"])
