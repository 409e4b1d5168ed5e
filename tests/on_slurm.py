"""Sweeps through a real one-node Slurm, which lives in a temporary folder and listens on loopback.

`make test-slurm` runs this file; a plain `pytest` does not collect it.
"""

import contextlib
import csv
import getpass
import ipaddress
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest

CONFIG = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={home}/munge.socket
SlurmUser={user}
SlurmdUser={user}
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=500
SlurmdParameters=config_overrides
MaxArraySize=4
SchedulerParameters=max_array_tasks=3,batch_sched_delay=0,sched_interval=1
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=2000
PartitionName=usual Nodes=ALL Default=YES
PartitionName=chosen Nodes=ALL
PartitionName=closed Nodes=ALL State=DOWN
"""

AWKWARD = """a b 'c' "d" 100%j $HOME $(touch oops) `touch oops`;é"""


def output(*words):
    return subprocess.run(words, capture_output=True, text=True, check=False).stdout


def wait_for(what, condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        return [server.getsockname()[1] for server in (first, second)]


def listening_on(ports):
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    listening = [fields[1].split(":") for fields in sockets if fields[3] == "0A"]
    return [ipaddress.ip_address(socket.ntohl(int(address, 16))) for address, port in listening if int(port, 16) in ports]


@contextlib.contextmanager
def daemon(*words):
    with subprocess.Popen(words) as process:
        try:
            yield
        finally:
            process.terminate()


def empty_the_queue():
    output("scancel", "--user", getpass.getuser())
    wait_for("an empty queue", lambda: not output("squeue", "--noheader"))


@pytest.fixture(scope="module", autouse=True)
def cluster():
    with contextlib.ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.setenv("PATH", os.environ["PATH"] + os.pathsep + "/usr/sbin")
        if missing := [name for name in ("munged", "slurmctld", "slurmd", "sbatch") if not shutil.which(name)]:
            pytest.exit(f"{', '.join(missing)} not found: apt-get install --no-install-recommends slurm-wlm munge", 1)
        host = socket.gethostname()
        if not ipaddress.ip_address(socket.gethostbyname(host)).is_loopback:
            pytest.exit(f"Slurm listens where the host's name leads, and {host} is not a loopback address in /etc/hosts", 1)
        for name in [name for name in os.environ if name.startswith(("SLURM_", "SBATCH_", "SQUEUE_", "SCANCEL_"))]:
            patch.delenv(name)

        # munged wants its socket's folder open to all, and its key closed.
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        home.chmod(0o755)
        (home / "munge.key").touch(0o600)
        (home / "munge.key").write_bytes(os.urandom(128))
        ports = free_ports()
        (home / "slurm.conf").write_text(CONFIG.format(host=host.split(".")[0], ports=ports, home=home, user=getpass.getuser()))
        patch.setenv("SLURM_CONF", str(home / "slurm.conf"))

        files = {"socket": "socket", "key-file": "key", "pid-file": "pid", "seed-file": "seed"}
        stack.enter_context(
            daemon("munged", "--foreground", *(f"--{option}={home}/munge.{end}" for option, end in files.items()))
        )
        wait_for("munged", (home / "munge.socket").exists)
        stack.enter_context(daemon("slurmctld", "-D"))
        stack.enter_context(daemon("slurmd", "-D"))
        wait_for("an idle node", lambda: "idle" in output("sinfo", "--noheader", "--format=%T").split(), 30)
        assert [address.is_loopback for address in listening_on(ports)] == [True, True]
        stack.callback(empty_the_queue)
        yield


@pytest.fixture
def ended(bionic):
    """Wait for a folder's job, and return its status."""

    def ended(folder):
        wait_for("the job", lambda: not output("squeue", "--noheader"))
        return bionic("sweep", "status", folder)

    return ended


def test_the_table_is_that_of_one_machine(bionic, ended, tmp_path):
    study = ["sweep", "kiii", "--vary", "channels=4,6", "--seeds", 4, "--out"]
    asked = ["--slurm", "--partition", "chosen", "--time", "0:07:00", "--mem", "900M"]
    job = bionic(*study, tmp_path / "slurm", *asked)["settings"]
    assert job["tasks"] == 3
    given = dict(re.findall(r"(\w+)=(\S*)", output("scontrol", "show", "job", job["job"])))
    assert (given["Partition"], given["TimeLimit"], given["MinMemoryNode"]) == ("chosen", "00:07:00", "900M")
    assert ended(tmp_path / "slurm")["verdict"] == "complete"
    bionic(*study, tmp_path / "here")
    assert (tmp_path / "slurm" / "results.csv").read_bytes() == (tmp_path / "here" / "results.csv").read_bytes()
    # Either way of running takes up what the other has done.
    again = bionic(*study, tmp_path / "here", "--slurm")
    assert (again["verdict"], again["settings"]["reused"]) == ("complete", 8)
    assert bionic(*study, tmp_path / "slurm")["settings"]["reused"] == 8


@pytest.mark.parametrize("name", [AWKWARD, r"back\slash %a"], ids=["quotes", "backslash"])
def test_paths_and_parameters_reach_the_job_as_text(bionic, binary, ended, tmp_path, name):
    home = tmp_path / name
    home.mkdir()
    program = shutil.copy(binary, home / name)
    noise = np.random.default_rng(1)
    np.savez(home / f"{name}.npz", **{AWKWARD: noise.normal(size=(500, 2)), "plain": noise.normal(size=(500, 3))})
    study = ["sweep", f"{name}.npz", "--command", "synchrony", "--surrogates", 0, "--vary", f"variable={AWKWARD},plain"]
    bionic(*study, "--out", f"out {name}", "--slurm", cwd=home, executable=program)
    folder = home / f"out {name}"
    assert ended(folder)["verdict"] == "complete"
    with open(folder / "results.csv", newline="") as table:
        got = [(row["target"], row["variable"], row["value"]) for row in csv.DictReader(table) if row["measure"] == "channels"]
    assert got == [(f"{name}.npz", AWKWARD, "2"), (f"{name}.npz", "plain", "3")]
    assert "".join(log.read_text() for log in folder.glob("sweep-state/slurm/*.log")).count("runs have finished") == 2
    assert not list(tmp_path.rglob("oops"))


def test_a_queued_job_holds_its_folder_and_a_cancelled_one_resumes(bionic, binary, ended, tmp_path):
    study = ["sweep", "kiii", "--command", "smallworld", "--seeds", "4", "--out", tmp_path, "--slurm"]
    job = bionic(*study, "--partition", "closed")["settings"]["job"]
    status = bionic("sweep", "status", tmp_path)
    assert status["verdict"] == "running" and "0 tasks running and 3 waiting" in status["reason"]
    second = subprocess.run([binary, *study], capture_output=True, text=True, check=False)
    assert second.returncode == 2 and f"scancel {job}" in second.stderr
    empty_the_queue()
    bionic_task = subprocess.run([binary, "sweep", "task", tmp_path, "--index", "0"], capture_output=True, check=False)
    assert bionic_task.returncode == 0
    assert ended(tmp_path)["verdict"] == "incomplete"
    assert bionic(*study)["settings"]["reused"] == 2
    assert ended(tmp_path)["verdict"] == "complete"


def test_a_task_that_slurm_ends_fails_no_run(bionic, ended, tmp_path):
    bionic("sweep", "lenet5:epochs=100000", "--command", "run", "--out", tmp_path, "--slurm")
    wait_for("training", lambda: any("lenet5" in log.read_text() for log in tmp_path.glob("sweep-state/slurm/*.log")))
    empty_the_queue()
    status = ended(tmp_path)
    assert (status["verdict"], status["settings"]["failed"]) == ("incomplete", 0)


def test_what_sbatch_refuses_is_passed_on(binary, tmp_path):
    words = [binary, "sweep", "kiii", "--out", tmp_path, "--slurm", "--partition", "nowhere"]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert done.returncode == 2 and "invalid partition" in done.stderr.lower()
