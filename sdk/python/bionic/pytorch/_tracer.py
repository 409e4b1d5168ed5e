"""Finds a module's graph by following each element of the inputs through one forward pass."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode

from .._request import Invalid, Request
from . import _dense, _elements, _maps, _recurrent
from ._copies import private_copy
from ._inputs import Axes, Settled, Unsettled
from ._network import Network, compact
from ._operation import Operation, Shadow, tensors, unknown

_RULES = _elements.RULES | _dense.RULES | _maps.RULES | _recurrent.RULES
# These are layers even when they hear only constants, as on the first step of a loop.
_LAYERS = {"linear", "embedding", *_maps.CONVOLUTIONS, *_recurrent.RULES}


def trace(module: nn.Module, inputs: Sequence[Any], request: Request) -> Network:
    axes: dict[int, Axes] = {}
    while True:
        try:
            # In inference mode, operations such as lstm and linear reach the tracer whole.
            with torch.inference_mode():
                return _trace(private_copy(module), inputs, request, axes)
        except Settled as settled:
            axes[settled.number] = settled.axes


def _trace(module: nn.Module, inputs: Sequence[Any], request: Request, axes: dict[int, Axes]) -> Network:
    tracer = _Tracer(module, request)
    inputs = [value.clone() if isinstance(value, torch.Tensor) else value for value in inputs]
    for number, tensor in enumerate(tensors(inputs)):
        if tensor.is_floating_point() or tensor.dtype == torch.uint8:  # the rest are tokens, lengths and masks
            tracer.add_input(number, tensor, axes.get(number))
    with _Escapes(tracer), tracer:
        returned = module(*inputs)
    if outputs := [np.unique(compact(tracer.shadow.read(tensor))) for tensor in tensors(returned)]:
        tracer.network.keep_sources_of(np.concatenate(outputs))
    for layer in tracer.network.layers.values():
        tracer.network.read(layer.nodes)  # an input that only passes through
    if not any(layer.links for layer in tracer.network.layers.values()):
        raise Invalid(
            "the module links nothing: no linear, convolution, pooling, recurrent or embedding layer leads to its output"
        )
    if not any(kind in ("input", "tokens") for _, kind, _, _ in tracer.network.layers):
        raise Invalid("the inputs are integers, which are taken for tokens, and the module has no embedding; give floats")
    return tracer.network


class _Tracer(TorchDispatchMode):
    def __init__(self, module: nn.Module, request: Request) -> None:
        super().__init__()
        self.network, self.shadow = Network(request), Shadow()
        held = (*module.parameters(), *module.buffers())
        self._stored = {tensor.untyped_storage().data_ptr() for tensor in held if tensor.layout == torch.strided}
        self._callers: list[tuple[str, bool]] = []
        for path, part in module.named_modules():
            part.register_forward_pre_hook(partial(self._enter, path))
            part.register_forward_hook(self._leave)

    def add_input(self, number: int, tensor: torch.Tensor, axes: Axes | None) -> None:
        shape = [size if axes is None or axis in axes else 1 for axis, size in enumerate(tensor.shape)]
        nodes = self.network.layer("input", int(np.prod(shape)), number).nodes
        self.shadow.write(tensor, nodes.reshape(shape))
        if axes is None and nodes.size:
            self.network.unsettled.append(Unsettled(number, tuple(shape), nodes[0], self.network.request.by_neuron))

    def _enter(self, path: str, part: nn.Module, _: Any) -> None:
        self._callers.append((self.network.module, self.network.in_leaf))
        leaf = all(name == "parametrizations" for name, _ in part.named_children())
        self.network.module, self.network.in_leaf = path, leaf and bool(path)

    def _leave(self, *_: Any) -> None:
        self.network.module, self.network.in_leaf = self._callers.pop()

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        self.network.request.check()
        kwargs = kwargs or {}
        name = func.overloadpacket.__name__.removesuffix("_")
        if name not in _LAYERS and not any(map(self.shadow.has, tensors((args, kwargs)))):
            return func(*args, **kwargs)
        rule = _RULES.get(name, _elements.pointwise if torch.Tag.pointwise in func.tags else None)
        if rule is None:
            with self:
                if (result := func.decompose(*args, **kwargs)) is not NotImplemented:
                    return result
        result = func(*args, **kwargs)
        outputs = list(tensors(result))
        if rule is None:
            view = func.is_view or torch.Tag.inplace_view in func.tags or name.lstrip("_").startswith("unsafe_")
            if not view or not all(out.dtype == args[0].dtype and (self.shadow.has(out) or not out.numel()) for out in outputs):
                raise unknown(name, self.network)
            return result
        labels = rule(Operation(name, func, _by_name(func, args, kwargs), outputs, self.network, self.shadow, self._stored))
        for output, its_labels in zip(outputs, labels if isinstance(labels, list) else [labels], strict=False):
            self.shadow.write(output, its_labels)
        return result


def _by_name(func: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
    return {
        declared.name: args[position] if position < len(args) else kwargs.get(declared.name, declared.default_value)
        for position, declared in enumerate(func._schema.arguments)
    }


class _Escapes(TorchFunctionMode):
    """Refuses activity that leaves PyTorch. That it is active also keeps attention off its fused, opaque path."""

    def __init__(self, tracer: _Tracer) -> None:
        super().__init__()
        self._tracer = tracer

    def __torch_function__(self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func in (torch.Tensor.numpy, torch.Tensor.tolist, torch.Tensor.__array__) and self._tracer.shadow.has(args[0]):
            raise unknown(func.__name__, self._tracer.network)
        return func(*args, **(kwargs or {}))
