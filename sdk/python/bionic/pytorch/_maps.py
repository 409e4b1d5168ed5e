"""The wiring of convolution and pooling, over any number of axes."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ._network import Labels, compact
from ._operation import Operation, Rule


def _maps(op: Operation, axes: int) -> Labels:
    """The labels of the input as examples × maps × places."""
    labels = op.labels(op.first)
    op.network.read(labels, -axes - 1, maps=True)
    return labels.reshape(-1, *labels.shape[-axes - 1 :])


def _per_axis(op: Operation, name: str, axes: int, usual: Sequence[int]) -> Labels:
    return np.broadcast_to(op.arguments.get(name) or usual, axes)


def _windows(op: Operation, kernel: Sequence[int], usual_stride: Sequence[int]) -> list[Labels]:
    """For each axis, the places of the input that each place of the output sees, which may be outside it."""
    axes = len(kernel)
    strides, dilations = _per_axis(op, "stride", axes, usual_stride), _per_axis(op, "dilation", axes, [1])
    if isinstance(op["padding"], str):
        paddings = dilations * (np.array(kernel) - 1) // 2 * (op["padding"] == "same")
    else:
        paddings = _per_axis(op, "padding", axes, [0])
    windows = []
    for size, width, stride, dilation, padding in zip(
        op.outputs[0].shape[-axes:], kernel, strides, dilations, paddings, strict=True
    ):
        places, offsets = np.arange(size)[:, None], np.arange(width) * dilation - padding
        if _transposed(op):
            windows.append(np.where((places - offsets) % stride == 0, (places - offsets) // stride, -1))
        else:
            windows.append(places * stride + offsets)
    return windows


def _transposed(op: Operation) -> bool:
    return "transpose" in op.name or bool(op.arguments.get("transposed"))


def _patches(maps: Labels, windows: list[Labels]) -> Labels:
    """The labels in each window, as examples × maps × places of the output × places in the window."""
    axes = len(windows)
    indices: list[Any] = [slice(None)] * 2
    for axis, window in enumerate(windows):
        shape = [1] * 2 * axes
        shape[axis], shape[axes + axis] = window.shape
        indices.append(np.where((window >= 0) & (window < maps.shape[2 + axis]), window, -1).reshape(shape))
    patches: Labels = np.pad(maps, [(0, 0)] * 2 + [(0, 1)] * axes)[tuple(indices)]
    return patches.reshape(*patches.shape[: 2 + axes], -1)


def _convolve(op: Operation) -> Labels:
    network, weights, groups = op.network, op.weights(op["weight"]), op["groups"]
    kernel = weights.shape[2:]
    maps = _maps(op, len(kernel))
    # groups × maps out × maps in × places in the kernel
    weights = weights.reshape(groups, -1, weights.shape[1], int(np.prod(kernel)))
    if _transposed(op):
        weights = weights.swapaxes(1, 2)
    count, places = groups * weights.shape[1], op.outputs[0].shape[-len(kernel) :]
    if not network.request.by_neuron:
        layer = network.layer("conv", count, op.identity(op["weight"]))
        rows = np.moveaxis(compact(maps, keep=1), 1, -1).reshape(-1, groups, weights.shape[2])
        for group, targets in enumerate(layer.nodes.reshape(groups, -1)):
            network.project(layer, targets, rows[:, group], weights[group])
        return layer.nodes.reshape(count, *[1] * len(kernel))
    if (maps != maps[0]).any():
        raise op.unknown("by neuron, on a batch of different layers")
    network.reserve(weights.size * places.numel())
    layer = network.layer("conv", count * places.numel(), op.identity(op["weight"]))
    sources = _patches(maps[:1], _windows(op, kernel, [1])).reshape(groups, 1, weights.shape[2], places.numel(), -1)
    targets = layer.nodes.reshape(groups, -1, 1, places.numel(), 1)
    network.link(layer, maps[0].tobytes(), sources, targets, weights[:, :, :, None, :])
    return layer.nodes.reshape(count, *places)


def _adaptive_window(inputs: int, outputs: int) -> Labels:
    places = np.arange(outputs)[:, None]
    starts, ends = places * inputs // outputs, -(-(places + 1) * inputs // outputs)
    window = starts + np.arange((ends - starts).max())
    return np.where(window < ends, window, -1)


def _pool(axes: int, op: Operation) -> Labels:
    maps, output = _maps(op, axes), op.outputs[0]
    small = compact(maps, keep=1)
    if small.shape[2:] == (1,) * axes:
        groups = small[..., None]
    elif "kernel_size" in op.arguments:
        kernel = list(_per_axis(op, "kernel_size", axes, []))
        groups = _patches(maps[: len(small)], _windows(op, kernel, kernel))
    else:
        groups = _patches(maps[: len(small)], list(map(_adaptive_window, maps.shape[2:], output.shape[-axes:])))
    pooled = op.network.merge("pool", groups, (op.name, output.shape[-axes:], str(op.arguments.get("kernel_size"))))
    return pooled if output.ndim == pooled.ndim else pooled[0]


def _interpolate(op: Operation) -> Labels:
    labels = compact(op.labels(op.first))
    if max(labels.shape[2:]) > 1:
        raise op.unknown("between different neurons")
    return labels


CONVOLUTIONS: dict[str, Rule] = dict.fromkeys(
    ("convolution", "conv1d", "conv2d", "conv3d", "conv_transpose1d", "conv_transpose2d", "conv_transpose3d"), _convolve
)
RULES: dict[str, Rule] = {
    **CONVOLUTIONS,
    **{
        f"{kind}_pool{axes}d{ending}": partial(_pool, axes)
        for kind in ("max", "avg", "adaptive_max", "adaptive_avg")
        for axes in (1, 2, 3)
        for ending in ("", "_with_indices")
    },
    **dict.fromkeys(("upsample_linear1d", "upsample_bilinear2d", "upsample_bicubic2d", "upsample_trilinear3d"), _interpolate),
}
