"""Turns Python values into targets that the binary can read."""

import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from ._model import Model
from ._server import listen

# A live model is served from this process. The plugin that the binary starts only says where.
_LAUNCHER = "import sys\nprint({handshake!r}, file=sys.__stdout__, flush=True)\nsys.stdin.read()\n"


def is_a(value: object, module: str, kind: str) -> bool:
    """Like isinstance, without importing a library that the user has not."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], kind))


def named(values: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    """Pair each PyTorch module with the inputs after it, and give each target of a mapping its key as a name."""
    rest = iter(values)
    for value in rest:
        if isinstance(value, Mapping):
            yield from ((str(name), target) for name, entry in value.items() for _, target in named([entry]))
        elif isinstance(value, tuple) and value and is_a(value[0], "torch.nn", "Module"):
            yield from named(value)
        elif is_a(value, "torch.nn", "Module"):
            from .pytorch import TorchModel

            yield "", TorchModel(value, next(rest, None))
        else:
            yield "", value


def stage(name: str, value: Any, folder: Path, cleanup: ExitStack) -> str:
    """Put a value into the folder, and return its file's name."""

    def place(usual: str, extension: str) -> Path:
        stem = re.sub(r"[^\w.]+", "-", name or usual).strip("-")[:60] or "model"
        path, copies = folder / (stem + extension), 1
        while path.exists():
            copies += 1
            path = folder / f"{stem}-{copies}{extension}"
        return path

    if isinstance(value, Model):
        path = place(value.name, ".py")
        server, handshake = listen(value, str(folder / f"{len(os.listdir(folder))}.sock"), lambda: None)
        cleanup.callback(lambda: server.stop(None).wait())
        path.write_text(_LAUNCHER.format(handshake=handshake), encoding="utf-8")
    elif is_a(value, "networkx", "Graph"):
        _save_graph(path := place("graph", ".npz"), value)
    elif is_a(value, "pandas", "DataFrame") or is_a(value, "pandas", "Series"):
        value.to_csv(path := place("frame", ".csv"))
    elif "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value):
        sys.modules["scipy.sparse"].save_npz(path := place("matrix", ".npz"), value.tocsr(), compressed=False)
    else:
        np.save(path := place("array", ".npy"), _numbers(value))
    return path.name


def _numbers(value: Any) -> np.ndarray[Any, Any]:
    if is_a(value, "torch", "Tensor"):
        value = value.detach().cpu().double()
    elif np.ma.isMaskedArray(value):
        value = np.ma.filled(value.astype(float), np.nan)
    array = np.asarray(value)
    if array.dtype.kind not in "biuf" or array.ndim == 0:
        raise TypeError(
            f"cannot measure this {type(value).__name__}; give a model's name, a file, a PyTorch module with inputs, "
            "a bionic.Model, an array of real numbers, a sparse matrix, a pandas frame or a networkx graph"
        )
    return array


def _save_graph(path: Path, graph: Any) -> None:
    """Write a networkx graph as bionic's own .npz, which keeps isolated nodes, labels and direction."""
    numbers = {node: number for number, node in enumerate(graph)}
    edges = graph.edges(data="weight", default=1)
    weights = np.array([weight for _, _, weight in edges], float)
    if not np.isfinite(weights).all():
        raise ValueError(f"an edge of the graph has the weight {weights[~np.isfinite(weights)][0]}; weights must be finite")
    facts = f"bionic_format=1 nodes={len(numbers)} directed={graph.is_directed()} weighted={bool((weights != 1).any())}"
    np.savez(
        path,
        bionic_format="1",
        graph_facts=facts,
        edges=np.array([(numbers[source], numbers[target]) for source, target, _ in edges], np.int64).reshape(-1, 2),
        weights=weights,
        labels=np.array([str(node) for node in graph], str),
    )
