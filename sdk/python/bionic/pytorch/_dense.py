"""The wiring of dense layers, embeddings, matrix products and attention."""

import numpy as np
import torch

from ._elements import join
from ._network import Labels, compact, distinct
from ._operation import Operation, Rule


def dense(op: Operation, labels: Labels, weight: torch.Tensor) -> Labels:
    """A layer with a neuron for each row of the weights. By neuron, each place in a feature map has its own."""
    network, weights = op.network, op.weights(weight)
    network.read(labels, -1)
    rows, which = distinct(compact(labels, keep=-1))
    places = len(rows) if network.request.by_neuron else 1
    network.reserve(places * weights.size)
    layer = network.layer("linear", places * len(weights), op.identity(weight))
    nodes = layer.nodes.reshape(len(weights), places).T
    for targets, sources in zip(nodes, np.split(rows, places), strict=True):
        network.project(layer, targets, sources, weights)
    return np.asarray(nodes[which if places > 1 else 0])


def _linear(op: Operation) -> Labels:
    if op["weight"].ndim != 2 or op.labels(op["weight"]).any():
        return _product(op, op["input"], op["weight"].t())
    return _biased(op, dense(op, op.labels(op["input"]), op["weight"]), op["bias"])


def _biased(op: Operation, labels: Labels, bias: torch.Tensor | None) -> Labels:
    return labels if bias is None else join(op.network, "add", [labels, op.labels(bias)])


def _embedding(op: Operation) -> Labels:
    """A dense layer on one-hot tokens."""
    weights, identity = op.weights(op["weight"]), op.identity(op["weight"])
    tokens = op.network.layer("tokens", len(weights), identity)
    if op.labels(op["indices"]).any():
        raise op.unknown("at indices that the net computes")
    layer = op.network.layer("embedding", weights.shape[1], identity)
    op.network.project(layer, layer.nodes, tokens.nodes, weights.T)
    return layer.nodes


def _product(op: Operation, left: torch.Tensor, right: torch.Tensor) -> Labels:
    if right.ndim == 1:
        return _product(op, left, right[:, None])[..., 0]
    of_left, of_right = op.labels(left), op.labels(right)
    if of_left.any() and of_right.any():
        return _meeting(op, "product", np.atleast_2d(of_left), of_right)
    if of_left.any():
        return dense(op, of_left, _matrix(op, right).t())
    if of_right.any():
        return np.atleast_2d(dense(op, of_right.swapaxes(-1, -2), _matrix(op, left))).swapaxes(-1, -2)
    return np.zeros((1, 1), np.int32)


def _matrix(op: Operation, weights: torch.Tensor) -> torch.Tensor:
    if weights.ndim == 3 and not bool((weights == weights[0]).all()):
        raise op.unknown("with a different matrix of weights for each item")
    return weights[0] if weights.ndim == 3 else torch.atleast_2d(weights)


def _meeting(op: Operation, kind: str, left: Labels, right: Labels) -> Labels:
    """A product of two activities: a node for each different meeting of a row and a column."""
    sides = compact(left)[..., :, None, :], compact(right).swapaxes(-1, -2)[..., None, :, :]
    shape = np.broadcast_shapes(*(side.shape[:-1] for side in sides))
    op.network.reserve(float(np.prod(shape)) * sum(side.shape[-1] for side in sides))
    return op.network.merge(kind, np.concatenate([np.broadcast_to(side, (*shape, side.shape[-1])) for side in sides], -1))


def _attention(op: Operation) -> Labels:
    """As its two products would give: a score for each head, which weighs each of the head's values."""
    query, key, value = (op.labels(op[name]) for name in ("query", "key", "value"))
    if op.arguments.get("enable_gqa"):
        key, value = (side.repeat(query.shape[-3] // side.shape[-3], axis=-3) for side in (key, value))
    return _meeting(op, "attention", _meeting(op, "scores", query, key.swapaxes(-1, -2)), value)


def _plain_product(op: Operation) -> Labels:
    left, right = tuple(op.arguments.values())[:2]
    return _product(op, left, right)


def _added_product(op: Operation) -> Labels:
    bias, left, right = tuple(op.arguments.values())[:3]
    return _biased(op, _product(op, left, right), bias)


RULES: dict[str, Rule] = {
    "linear": _linear,
    "embedding": _embedding,
    "scaled_dot_product_attention": _attention,
    **dict.fromkeys(("mm", "bmm", "mv"), _plain_product),
    **dict.fromkeys(("addmm", "baddbmm", "addmv"), _added_product),
}
