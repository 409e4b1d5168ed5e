"""go-plugin's side of a plugin: the socket, the handshake, health and shutdown."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NoReturn
from urllib.parse import quote

import grpc

from ._model import Model
from ._service import Service
from ._wire import MAX_MESSAGE_BYTES, VERSION

# grpc.health.v1.HealthCheckResponse with the status SERVING.
_SERVING = b"\x08\x01"
# Threads are made as calls need them. A health check must never wait for one.
_MOST_CALLS = 1024


def serve(model: Model) -> NoReturn:
    """Run a model as a plugin until the host is done with it."""
    if os.environ.get("BIONIC_PLUGIN") != "model":
        print(f"This is a bionic plugin. Try: bionic evaluate {sys.argv[0]}", file=sys.stderr)
        sys.exit(2)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is the host's to act on
    done = threading.Event()

    def watch_host() -> None:
        # Only the host holds the other end of standard input, so its end is the host's death.
        while os.read(0, 4096):
            pass
        done.set()

    threading.Thread(target=watch_host, daemon=True).start()
    server, handshake = listen(model, os.path.join(os.environ["PLUGIN_UNIX_SOCKET_DIR"], "model"), done.set)
    print(handshake, file=sys.__stdout__, flush=True)
    done.wait()
    server.stop(0.05).wait(0.1)
    sys.stdout.flush()
    os._exit(0)  # a model's threads may never return


def listen(model: Model, socket: str, shutdown: Callable[[], None]) -> tuple[grpc.Server, str]:
    """Start serving, and return the server and its handshake. Windows gets a loopback port in place of the socket."""
    if not isinstance(model, Model):
        raise TypeError(f"{model!r} is no instance of bionic.Model; wrap a PyTorch module in bionic.pytorch.TorchModel")

    def service(name: str, method: str, answer: Callable[[], bytes | None]) -> grpc.GenericRpcHandler:
        handler = grpc.unary_unary_rpc_method_handler(lambda request, context: answer() or b"")
        return grpc.method_handlers_generic_handler(name, {method: handler})

    handlers = [
        Service(model).handler(),
        service("grpc.health.v1.Health", "Check", lambda: _SERVING),
        service("plugin.GRPCController", "Shutdown", shutdown),
    ]
    options = [("grpc.max_receive_message_length", MAX_MESSAGE_BYTES)]
    server = grpc.server(ThreadPoolExecutor(_MOST_CALLS), handlers, options=options)
    if os.name == "nt":
        address = f"tcp|127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    else:
        server.add_insecure_port("unix:" + quote(socket))
        address = "unix|" + socket
    server.start()
    return server, f"1|{VERSION}|{address}|grpc"
