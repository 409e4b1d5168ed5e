"""Streams a network to the host as it is drawn."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ._request import Invalid
from ._wire import CHUNK_BYTES, Send, messages

_MOST_NODES = 2**31 - 1
_EDGES_A_CHUNK = CHUNK_BYTES // 16
_LABELS_A_CHUNK = 4096


class Graph:
    """Where a model draws its network, nodes before their edges. Its methods block while the host is behind."""

    def __init__(self, send: Send) -> None:
        self.directed = True
        self.node_kind = "neuron"
        self._send = send
        self._nodes = 0
        self._singles: list[tuple[int, int, float]] = []

    def add_layer(self, name: str, nodes: int | Sequence[str]) -> range:
        """Add so many nodes, named "name:1" and so on, or a node for each label. Returns their numbers."""
        first = self._nodes
        self._nodes += int(nodes) if isinstance(nodes, int | np.integer) else len(nodes)
        if self._nodes > _MOST_NODES:
            raise Invalid(f"the graph has {self._nodes} nodes, and the limit is {_MOST_NODES}")
        if isinstance(nodes, int | np.integer):
            self._send(messages.GraphChunk(nodes={"layer": name, "count": int(nodes)}))
        else:
            for start in range(0, len(nodes), _LABELS_A_CHUNK):
                labels = list(nodes[start : start + _LABELS_A_CHUNK])
                self._send(messages.GraphChunk(nodes={"layer": name, "count": len(labels), "labels": labels}))
        return range(first, self._nodes)

    def connect(self, source: ArrayLike, target: ArrayLike, weight: ArrayLike = 1.0) -> None:
        """Add one edge, or many: the three arguments are broadcast against each other."""
        if isinstance(source, int | np.integer) and isinstance(target, int | np.integer) and isinstance(weight, int | float):
            self._singles.append((int(source), int(target), weight))
            if len(self._singles) == _EDGES_A_CHUNK:
                self._flush()
        else:
            self._flush()
            self._send_edges(source, target, weight)

    def connect_all(self, sources: range, targets: range, weights: ArrayLike | None = None) -> None:
        """Add an edge from each source to each target. Weights has a row for each target, and a 0 in it is no edge."""
        if weights is None and sources.step == targets.step == 1:
            block = {"first_source": sources.start, "sources": len(sources), "first_target": targets.start}
            self._send(messages.GraphChunk(block=block | {"targets": len(targets)}))
            return
        matrix = np.ones((len(targets), len(sources))) if weights is None else np.asarray(weights)
        if matrix.shape != (len(targets), len(sources)):
            raise ValueError(f"connect_all got weights of shape {matrix.shape}, and wants {len(targets), len(sources)}")
        rows, columns = np.nonzero(matrix)
        self.connect(np.asarray(sources)[columns], np.asarray(targets)[rows], matrix[rows, columns])

    def _send_edges(self, source: ArrayLike, target: ArrayLike, weight: ArrayLike) -> None:
        sources, targets, weights = np.broadcast_arrays(source, target, weight)
        for ends in (sources, targets):
            # Packing would turn a fraction or a huge number into some other node.
            if ends.size and (ends.dtype.kind not in "iu" or ends.min() < 0 or ends.max() >= self._nodes):
                raise ValueError(
                    f"edges end at {ends.dtype} values from {ends.min()} to {ends.max()}, "
                    f"and the nodes are the integers from 0 to {self._nodes - 1}"
                )
        for start in range(0, sources.size, _EDGES_A_CHUNK):
            some = slice(start, start + _EDGES_A_CHUNK)
            edges = messages.Edges(
                sources=sources.flat[some].astype("<i4").tobytes(),
                targets=targets.flat[some].astype("<i4").tobytes(),
                weights=weights.flat[some].astype("<f8").tobytes(),
            )
            self._send(messages.GraphChunk(edges=edges))

    def _flush(self) -> None:
        if self._singles:
            self._send_edges(*zip(*self._singles, strict=True))
            self._singles = []

    def _close(self) -> None:
        self._flush()
        if self._nodes:
            self._send(messages.GraphChunk(info={"undirected": not self.directed, "node_kind": self.node_kind}))
