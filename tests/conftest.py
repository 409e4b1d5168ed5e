"""Fixtures for the tests that drive a built bionic from outside."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from selenium import webdriver

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def binary():
    """The path of bionic, built from this checkout."""
    path = ROOT / "bin" / "bionic"
    subprocess.run(["go", "build", "-o", path, "./cmd/bionic"], cwd=ROOT, check=True)
    return path


@pytest.fixture(scope="session", autouse=True)
def own_folders(binary, tmp_path_factory):
    """Keep the user's settings out of it, and install the kernel where only the tests see it."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR", "BIONIC_CACHE"):
            patch.setenv(name, str(home / name.lower()))
        # Go keeps its own settings in the folder that is about to move.
        patch.setenv("GOENV", subprocess.check_output(["go", "env", "GOENV"], text=True).strip())
        patch.setenv("XDG_CONFIG_HOME", str(home / "config"))
        patch.setenv("PATH", os.pathsep.join([str(binary.parent), str(Path(sys.executable).parent), os.environ["PATH"]]))
        subprocess.run([binary, "kernel", "install"], check=True, capture_output=True)
        yield


@pytest.fixture(scope="session")
def bionic(binary):
    """Run a command and return its JSON."""

    def run(*args, **options):
        done = subprocess.run([binary, *map(str, args), "--json"], capture_output=True, text=True, check=False, **options)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="session")
def data():
    """Find a real data file. A missing one skips the test, except in CI."""

    def find(name):
        for folder in (ROOT.parent / "shared" / "data", ROOT / "data"):
            if (folder / name).exists():
                return folder / name
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        return missing(f"data file {name} is missing; `make data` downloads the public ones")

    return find


CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--window-size=1000,1510",
]


@pytest.fixture
def browser(tmp_path):
    chromium, driver = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    if not (chromium and driver):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium and chromedriver are not on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in [*CHROMIUM_FLAGS, f"--user-data-dir={tmp_path / 'profile'}"]:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser
        browser.save_screenshot(tmp_path / "last.png")  # to look at after a failure
