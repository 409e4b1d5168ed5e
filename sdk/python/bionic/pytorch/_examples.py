"""Cuts a module's inputs into examples."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import torch
from torch import nn

from ._copies import private_copy
from ._operation import tensors


class Examples:
    """The arguments of forward, of which those as long as the first are cut into examples."""

    def __init__(self, inputs: list[Any], axis: int) -> None:
        self._inputs, self._axis = inputs, axis
        self.count: int = inputs[0].shape[axis]

    def take(self, chosen: Iterable[int] | None) -> list[Any]:
        """Copies, since a module may write to its inputs. None takes them all."""
        indices = torch.tensor(list(range(self.count) if chosen is None else chosen))

        def cut(value: torch.Tensor) -> torch.Tensor:
            along = value.ndim > self._axis and value.shape[self._axis] == self.count
            return value.index_select(self._axis, indices) if along else value.clone()

        return [cut(value) if isinstance(value, torch.Tensor) else value for value in self._inputs]


def split(module: nn.Module, inputs: list[Any]) -> Examples:
    """Examples lie along the first axis, unless a part that wants time first shows that time does."""
    along_first = Examples(inputs, 0)
    if inputs[0].ndim < 2 or all(getattr(part, "batch_first", True) for part in module.modules()):
        return along_first
    copy = private_copy(module)
    heard: list[torch.Size] = []
    for part in copy.modules():
        if not getattr(part, "batch_first", True):
            part.register_forward_pre_hook(lambda _, args: heard.extend(tensor.shape[:-1] for tensor in tensors(args[:1])))
    with torch.no_grad(), suppress(RuntimeError, AssertionError):  # the wrong cut may not fit at all
        copy(*along_first.take([0]))
    return Examples(inputs, 1) if heard[:1] == [(1, inputs[0].shape[1])] else along_first
