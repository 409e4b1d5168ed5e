"""Faulty plugins, killed hosts and requests that are too large, as a user meets them."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil
import pytest
from jupyter_client.manager import start_new_kernel


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A folder that holds the plugin ./faulty."""
    folder = tmp_path_factory.mktemp("faults")
    subprocess.run(["go", "build", "-o", folder, "./testdata/faulty"], cwd=Path(__file__).parent, check=True)
    return folder


class Kernel:
    def __init__(self, folder, **env):
        self.manager, self.client = start_new_kernel(
            kernel_name="bionic", cwd=folder, env=os.environ | env, stderr=subprocess.DEVNULL
        )
        self.process = psutil.Process(self.manager.provisioner.pid)

    def run(self, code):
        """Return a cell's reply, and what it printed."""
        outputs = []
        reply = self.client.execute_interactive(code, output_hook=outputs.append, timeout=60)["content"]
        return reply, "".join(output["content"]["text"] for output in outputs if output["msg_type"] == "stream")

    def prints(self, code):
        reply, printed = self.run(code)
        assert reply["status"] == "ok", reply
        return printed.strip()

    def fails(self, code):
        """Return a cell's error, having checked that variables and plugins still work."""
        reply, _ = self.run(code)
        assert reply["status"] == "error"
        # A new seed keeps the answer from being a remembered one.
        assert self.prints(f"print(kept, run('./faulty', seed={reply['execution_count']}).samples)") == "[1, 2] 1"
        return reply["evalue"]


@contextmanager
def started(folder, **env):
    kernel = Kernel(folder, **env)
    try:
        kernel.prints("kept = [1, 2]")
        yield kernel
    finally:
        kernel.client.stop_channels()
        kernel.manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def kernel(folder):
    with started(folder, GOMEMLIMIT="200MiB") as kernel:
        yield kernel


def eventually(what, condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.02)


def alive(process):
    """A zombie counts as gone: in a container nobody may be there to reap it."""
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def plugins(host):
    return [child for child in host.children() if child.name() == "faulty"]


@pytest.mark.parametrize(
    ("command", "mode", "cause"),
    [
        ("run", "crash", "it crashed (exit status 7)"),
        ("run", "panic", "panic: oops"),
        ("run", "flood", "it floods its output"),
        ("run", "nan", "sample 1 of only is NaN"),
        ("run", "endless", "its stream is endless"),
        ("smallworld --untrained", "nan", "an edge has the weight NaN"),
        ("smallworld --untrained", "dangling", "edge 0→99 leads to a missing node"),
        ("smallworld --untrained", "endless", "its stream is endless"),
    ],
)
def test_a_fault_fails_the_cell_and_ends_the_plugin(kernel, command, mode, cause):
    kernel.prints(f"run('./faulty:mode=before-{command[:3]}-{mode}')")
    (plugin,) = plugins(kernel.process)
    error = kernel.fails(f"%{command} ./faulty:mode={mode}")
    assert "./faulty: " in error
    assert cause in error
    assert not alive(plugin)


@pytest.mark.parametrize(("mode", "cause"), [("hang", "it hangs"), ("stop", "it is stopped or frozen")])
def test_a_silent_plugin_fails_the_cell(folder, mode, cause):
    with started(folder, BIONIC_PLUGIN_TIMEOUT="2s") as kernel:
        assert f"plugin ./faulty: {cause}" in kernel.fails(f"%run ./faulty:mode={mode}")


def test_a_plugin_that_died_between_cells_is_started_again(kernel):
    kernel.prints("run('./faulty:mode=before')")
    (plugin,) = plugins(kernel.process)
    plugin.kill()
    eventually("the kernel to reap the plugin", lambda: not plugin.is_running(), 10)
    assert kernel.prints("print(run('./faulty:mode=after').samples)") == "1"


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("%smallworld bp:layers=10-100000000-100000000-10", "the limit is"),
        ("%run bp:layers=10304-100000000-40", "needs about"),
        ("%run bp:layers=10304-1000000000-40", "needs about"),
        ("%synchrony kiii --samples 100000000000", "the limit is"),
        ("def down(n): return down(n + 1)\ndown(0)", "deep"),
    ],
)
def test_a_request_that_is_too_large_is_refused(kernel, code, says):
    assert says in kernel.fails(code)


def test_plv_of_too_many_channels_is_refused(folder):
    np.save(folder / "wide.npy", np.random.default_rng(1).integers(-99, 99, (100_000, 200), dtype=np.int8))
    with started(folder, GOMEMLIMIT="2GiB") as kernel:
        error = kernel.fails("%synchrony wide.npy --channels rows")
    assert "100000 channels" in error
    assert "needs about" in error
    assert "the limit is 2.1 GB" in error
    assert "--record" in error


def test_a_file_that_a_parameter_names_is_never_stale(kernel, folder):
    nodes = "print(graph('./faulty:file=weights').nodes)"
    for size in (1, 2):
        (folder / "weights").write_text("x" * size)
        assert kernel.prints(nodes) == str(2 + size)


def test_a_plugin_follows_the_kernel_to_another_folder(kernel, folder, tmp_path):
    try:
        for size, place in enumerate([folder, tmp_path]):
            (place / "local").write_text("x" * size)
            kernel.prints(f"%cd '{place}'")
            assert kernel.prints(f"print(graph('{folder}/faulty:file=local').nodes)") == str(2 + size)
    finally:
        kernel.prints(f"%cd '{folder}'")


@pytest.mark.skipif(not psutil.LINUX, reason="it reads /proc")
def test_plugins_never_see_the_key(kernel):
    def descriptors(process):
        return {os.readlink(link) for link in Path(f"/proc/{process.pid}/fd").iterdir() if int(link.name) > 2}

    kernel.prints("run('./faulty:mode=watched')")
    secrets = [kernel.manager.session.key.decode(), Path(kernel.manager.connection_file).name, "JPY_"]
    channels = {link for link in descriptors(kernel.process) if link.startswith("socket:")}
    assert len(channels) >= 5
    assert plugins(kernel.process)
    for child in kernel.process.children():
        seen = str([child.environ(), child.cmdline(), descriptors(child)])
        assert not [secret for secret in [*secrets, *channels] if secret in seen]


@pytest.fixture(params=["kernel", "command line"])
def host(request, binary, folder):
    """A host whose plugin has started a child and then frozen, and the folder of its sockets."""
    sockets = Path(tempfile.mkdtemp())  # tmp_path is too long to hold a socket
    request.addfinalizer(lambda: shutil.rmtree(sockets))
    if request.param == "kernel":
        with started(folder, TMPDIR=str(sockets)) as kernel:
            kernel.client.execute("%run ./faulty:mode=parent")
            yield kernel.process, sockets
    else:
        with subprocess.Popen(
            [binary, "run", "./faulty:mode=parent"], cwd=folder, env=os.environ | {"TMPDIR": str(sockets)}
        ) as process:
            yield psutil.Process(process.pid), sockets


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=lambda how: how.name)
def test_nothing_outlives_the_host(host, how):
    process, sockets = host
    eventually("the plugin to freeze", lambda: any(p.status() == psutil.STATUS_STOPPED for p in plugins(process)), 30)
    family = [process, *process.children(recursive=True)]
    assert "sleep" in [member.name() for member in family]
    assert any(path.is_socket() for path in sockets.glob("*/*"))
    process.send_signal(how)
    eventually("the processes and the socket to go", lambda: not any(map(alive, family)) and not any(sockets.iterdir()), 3)
