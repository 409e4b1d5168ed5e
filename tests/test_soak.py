"""A long run of cells, plugin launches and interrupts. `make soak` runs it at full length."""

import os
import random
import time
from pathlib import Path

import psutil
from jupyter_client.manager import start_new_kernel

CELLS = int(os.environ.get("SOAK_CELLS", 600))


def execute(client, code, interrupt=None):
    """Return the reply's status and what was printed, having checked the order of the messages."""
    request = client.execute(code, stop_on_error=False)
    messages = []
    while not messages or messages[-1]["content"].get("execution_state") != "idle":
        message = client.get_iopub_msg(timeout=60)
        if message["parent_header"]["msg_type"] == "interrupt_request":
            continue
        assert message["parent_header"]["msg_id"] == request
        messages.append(message)
        if interrupt and message["msg_type"] == "execute_input":
            interrupt()
    assert messages[0]["content"]["execution_state"] == "busy"
    assert messages[1]["content"]["code"] == code
    reply = client.get_shell_msg(timeout=60)
    assert reply["parent_header"]["msg_id"] == request
    return reply["content"], "".join(m["content"]["text"] for m in messages if m["msg_type"] == "stream")


def test_nothing_is_lost_and_nothing_grows(tmp_path):
    rng = random.Random(1)
    with open(tmp_path / "stderr", "w") as stderr:
        manager, client = start_new_kernel(kernel_name="bionic", stderr=stderr)
    kernel = psutil.Process(manager.provisioner.pid)
    plugins, usage = set(), []

    def interrupt():
        # An interrupted plugin is killed, so the next one is a new launch.
        time.sleep(rng.uniform(0.05, 0.12))
        plugins.update(child.pid for child in kernel.children() if "serve-model" in child.cmdline())
        manager.interrupt_kernel()

    try:
        # This also reads away what is left of the start-up.
        client.execute_interactive("count = 0", output_hook=lambda _: None, timeout=60)
        count = 0
        for cell in range(CELLS):
            if cell % 16 == 0:
                reply, _ = execute(client, "%synchrony kiii --record M1:1-2 --samples 10000000", interrupt)
                assert reply["ename"] == "KeyboardInterrupt"
            elif cell % 50 == 1:
                assert execute(client, "while True: pass", interrupt)[0]["ename"] == "KeyboardInterrupt"
            elif cell % 50 == 2:
                assert execute(client, f"r = smallworld('bp:layers=3-9-3', nulls=0, seed={cell})")[0]["status"] == "ok"
            else:
                count += 1
                reply, printed = execute(client, "count += 1\nfor i in range(3): print(count, i)")
                assert printed == "".join(f"{count} {i}\n" for i in range(3))
                assert reply["execution_count"] == cell + 2
            if cell % (CELLS // 10) == 5:
                usage.append((kernel.memory_info().rss / 1e6, kernel.num_fds(), kernel.num_threads(), len(kernel.children())))
        # On SIGQUIT, Go lists its goroutines and exits.
        manager.signal_kernel(3)
        manager.provisioner.process.wait(10)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)

    goroutines = Path(stderr.name).read_text().count("\ngoroutine ")
    print(f"{CELLS} cells, {len(plugins)} plugins seen, {goroutines} goroutines at the end; MB, descriptors, threads, children:")
    print(*usage, sep="\n")
    assert len(plugins) >= CELLS / 20
    assert 0 < goroutines < 60 + 3 * os.cpu_count()
    for late, early, slack in zip(usage[-1], map(max, *usage[:5]), (30, 8, 8, 2), strict=True):
        assert late <= early + slack
