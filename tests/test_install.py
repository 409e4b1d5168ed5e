"""A stranger's first try: outside the checkout, with an empty home folder."""

import hashlib
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def go_env(*names):
    return dict(zip(names, subprocess.check_output(["go", "env", *names], text=True).splitlines(), strict=True))


def from_archive(folder):
    platform = "/".join(go_env("GOOS", "GOARCH").values())
    subprocess.run([ROOT / "scripts" / "dist"], env=os.environ | {"DIST": str(folder), "PLATFORMS": platform}, check=True)
    sums = {name: digest for digest, name in map(str.split, (folder / "SHA256SUMS").read_text().splitlines())}
    assert sorted(Path(name).suffix for name in sums) == [".gz", ".whl"]
    for name, digest in sums.items():
        assert hashlib.sha256((folder / name).read_bytes()).hexdigest() == digest
    with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
        archive.extractall(folder / "unpacked", filter="data")
    top = next((folder / "unpacked").iterdir())
    return top / "bionic", top


def from_clone(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy of the source is not a git checkout")
    subprocess.run(["git", "clone", "--quiet", ROOT.as_uri(), folder], check=True)
    subprocess.run(["make", "build"], cwd=folder, check=True)
    return folder / "bin" / "bionic", folder


@pytest.mark.parametrize("obtain", [from_archive, from_clone])
def test_a_fresh_install_does_the_main_jobs(obtain, tmp_path):
    binary, top = obtain(tmp_path / "obtained")
    home = tmp_path / "home"
    home.mkdir()
    path = [folder for folder in os.environ["PATH"].split(os.pathsep) if folder != str(ROOT / "bin")]
    # Only Go's caches are shared, to spare the test a download and a cold build.
    env = {"HOME": str(home), "PATH": os.pathsep.join(path)} | go_env("GOCACHE", "GOMODCACHE", "GOFLAGS", "CGO_ENABLED")

    def run(*command, cwd=home):
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert "small-world" in run(binary, "compare")

    run(binary, "kernel", "install")
    run(binary, "doctor")
    shutil.copy(top / "notebooks" / "01-quickstart.ipynb", home / "first.ipynb")
    assert "small-world" in run("jupyter", "nbconvert", "--execute", "--to", "markdown", "--stdout", "first.ipynb")

    run(binary, "plugin", "new", "ring")
    run("go", "build", cwd=home / "ring")
    assert "lattice-like" in run(binary, "smallworld", "ring/ring")
