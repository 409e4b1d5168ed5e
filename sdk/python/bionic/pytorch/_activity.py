"""Records the outputs of a module's parts."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from .._request import Invalid, Neuron, Request
from ._operation import tensors

_USUAL_CHANNELS = 32
_USUAL_LAYERS = 4
_FEATURES_LAST = (nn.Linear, nn.Embedding, nn.LayerNorm, nn.RNNBase, nn.MultiheadAttention)


def usual(layers: Sequence[str]) -> list[str]:
    """What is recorded unless the user chooses: the first neurons of a few layers, spread over the depth."""
    chosen = np.unique(np.linspace(0, len(layers) - 1, _USUAL_LAYERS).round().astype(int))
    return [f"{layers[index]}:1-{_USUAL_CHANNELS // len(chosen)}" for index in chosen]


class Probe:
    """Hooks a module so that each forward pass gives one sample. The module's own output is the layer "output"."""

    def __init__(self, module: nn.Module, example: Sequence[Any], request: Request) -> None:
        self._by_neuron = request.by_neuron
        self._channels_first = False
        self._axes: dict[str, int] = {}
        self._activity: dict[str, torch.Tensor] = {}
        parts = {path or "output": part for path, part in module.named_modules()}
        hooks = {name: part.register_forward_hook(partial(self._hear, name)) for name, part in parts.items()}
        with torch.no_grad():
            module(*example)
        if not self._activity:
            raise Invalid("no part of the module returns a tensor, so there is nothing to record")
        # The layers are the parts with a matrix of weights, which norms lack.
        weighted = [name for name in self._activity if any(p.ndim > 1 for p in parts[name].parameters(recurse=False))]
        sizes = {name: len(activity) for name, activity in self._activity.items()}
        self.neurons: list[Neuron] = request.select(sizes, *usual(weighted or list(sizes)))
        for name in hooks.keys() - {neuron.layer for neuron in self.neurons}:
            hooks[name].remove()
        self._hooks = list(hooks.values())

    def remove(self) -> None:
        for hook in self._hooks:
            hook.remove()

    def sample(self) -> NDArray[np.float64]:
        """The chosen neurons' activity in the last pass: the mean over the batch, and over a map or a sequence."""
        layers = {name: self._activity[name].numpy() for name in {neuron.layer for neuron in self.neurons}}
        return np.array([layers[neuron.layer][neuron.position] for neuron in self.neurons])

    def _hear(self, name: str, part: nn.Module, _: Any, output: Any) -> None:
        tensor = next(tensors(output), None)
        if tensor is None:
            return
        tensor = torch.atleast_2d(tensor.detach().double())
        if name not in self._axes:
            self._axes[name] = self._feature_axis(part, tensor)
        if self._by_neuron and self._axes[name] == 1:
            self._activity[name] = tensor.mean(dim=0).flatten()
        else:
            self._activity[name] = tensor.movedim(self._axes[name], 0).flatten(1).mean(dim=1)

    def _feature_axis(self, part: nn.Module, output: torch.Tensor) -> int:
        """A part that could take either layout, such as an activation, keeps that of the part before it."""
        if isinstance(part, _FEATURES_LAST):
            self._channels_first = False
        elif output.ndim > 3 or "1d" in type(part).__name__:
            self._channels_first = True
        return 1 if self._channels_first else -1
