"""The wiring of operations without weights: those that keep, move, join or sum up elements."""

from typing import Any

import numpy as np
import torch

from ._network import Labels, Network, compact
from ._operation import Operation, Rule, tensors


def join(network: Network, kind: str, branches: list[Labels]) -> Labels:
    """Combine branches element by element. Where different nodes meet, as in a residual sum, that is a new layer."""
    stack = np.stack(np.broadcast_arrays(*map(compact, branches)), axis=-1)
    highest: Labels = stack.max(axis=-1)
    if ((stack == 0) | (stack == highest[..., None])).all():
        return highest
    # Where a branch is constant only in places, as padding and class tokens are, those places are like the rest.
    stack = stack[..., stack.reshape(-1, len(branches)).any(axis=0)]
    whole = stack.all(axis=-1)
    if not whole.all():
        full, example = stack[whole], np.full(int(highest.max()) + 1, -1)
        example[full] = np.arange(len(full))[:, None]
        partial = ~whole & (example[highest] >= 0)
        stack[partial] = full[example[highest[partial]]]
    return network.merge(kind, stack)


def pointwise(op: Operation) -> Labels:
    # A mask chooses among values and is not one of them.
    values = [value for name, value in op.arguments.items() if name not in ("mask", "condition", "out")]
    branches = [op.labels(tensor) for tensor in tensors(values)]
    if not any(branch.any() for branch in branches):
        branches = [op.labels(tensor) for tensor in tensors(op.arguments)]
    return join(op.network, op.name, branches)


def _keep(op: Operation) -> Labels:
    return op.labels(op.first)


def _constant(op: Operation) -> Labels:
    return np.zeros((), np.int32)


def _move(op: Operation) -> list[Labels]:
    """Do to the labels what was done to the values."""

    def as_labels(name: str, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [as_labels(name, item) for item in value]
        if not isinstance(value, torch.Tensor):
            return 0 if name == "value" else value
        if name not in ("index", "indices", "lengths", "mask"):
            return torch.from_numpy(op.labels(value).astype(float))
        if op.labels(value).any():
            raise op.unknown("at indices that the net computes")
        return value

    if op.arguments.get("accumulate"):
        raise op.unknown("with accumulate")
    moved = op.function(**{name: as_labels(name, value) for name, value in op.arguments.items()})
    return [tensor.numpy() for tensor in tensors(moved) if tensor.is_floating_point()]


def _reduce(op: Operation) -> Labels | list[Labels]:
    """Pool over some axes."""
    if "other" in op.arguments:
        return pointwise(op)
    labels, dim = op.labels(op.first), op.arguments.get("dim")
    axes = (dim,) if isinstance(dim, int) else tuple(dim or range(labels.ndim))
    groups = np.moveaxis(compact(labels), axes, range(-len(axes), 0))
    merged = op.network.merge(op.name, groups.reshape(*groups.shape[: labels.ndim - len(axes)], -1))
    return [np.expand_dims(merged, axes) if op.arguments.get("keepdim") else merged] * len(op.outputs)


def _glu(op: Operation) -> Labels:
    return join(op.network, "glu", np.split(op.labels(op.first), 2, axis=op["dim"]))


def _each(names: str, rule: Rule) -> dict[str, Rule]:
    return dict.fromkeys(names.split(), rule)


RULES: dict[str, Rule] = {
    **_each("batch_norm instance_norm layer_norm group_norm rms_norm softmax log_softmax", _keep),
    **_each("native_batch_norm native_layer_norm native_group_norm _softmax _log_softmax", _keep),
    **_each("dropout feature_dropout alpha_dropout feature_alpha_dropout _to_copy clone tril triu", _keep),
    **_each("prelu rrelu elu celu hardswish hardsigmoid hardtanh leaky_relu log_sigmoid softplus threshold", _keep),
    **_each("masked_fill floor_divide", pointwise),
    **_each("zeros_like ones_like empty_like full_like rand_like randn_like zero normal uniform", _constant),
    **_each("new_zeros new_ones new_empty new_full _local_scalar_dense equal", _constant),
    **_each("cat stack repeat flip roll index index_select index_put gather im2col _pack_padded_sequence", _move),
    **_each("pixel_shuffle pixel_unshuffle channel_shuffle constant_pad_nd", _move),
    **{f"{kind}{axes}d": _move for kind in ("reflection_pad", "replication_pad", "upsample_nearest") for axes in (1, 2, 3)},
    **_each("sum mean amax amin argmax argmin max min prod var std logsumexp linalg_vector_norm", _reduce),
    "copy": lambda op: op.labels(op["src"]),
    "fill": lambda op: op.labels(op["value"]) if isinstance(op["value"], torch.Tensor) else _constant(op),
    "glu": _glu,
}
