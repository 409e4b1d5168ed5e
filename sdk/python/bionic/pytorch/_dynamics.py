"""A net's recurrent modules as one map from state to state, driven by what they heard of the example inputs."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from .._model import System
from .._recorder import Recorder
from .._request import Invalid, Request
from ._activity import usual
from ._copies import private_copy
from ._operation import tensors
from ._tracer import trace

Recurrent = nn.RNNBase | nn.RNNCellBase
State = list[torch.Tensor]

_USUAL_STEPS = 4000
_STEPS_AT_ONCE = 256


class _Call(NamedTuple):
    inputs: Any
    before: State
    after: State


class _Core:
    """One recurrent module in double precision. Its state is h, and for an LSTM also c, of one sequence."""

    def __init__(self, name: str, module: Recurrent, calls: list[_Call], alone: bool) -> None:
        self.module = module.double()
        self._is_cell = isinstance(module, nn.RNNCellBase)
        if isinstance(module, nn.RNNBase):
            steps = [
                call.inputs.transpose(0, 1) if module.batch_first and call.inputs.ndim == 3 else call.inputs for call in calls
            ]
        else:
            steps = [call.inputs[None] for call in calls]
        sequences = torch.cat(steps).double()
        sequences = sequences.reshape(len(sequences), -1, module.input_size).transpose(0, 1)
        self.inputs = sequences.flatten(0, 1) if alone else sequences[0]
        state = calls[0].before or [torch.zeros_like(part) for part in calls[0].after]
        batched = state[0].ndim == (2 if self._is_cell else 3)
        self.start = [(part.select(-2, 0) if batched else part).double() for part in state]
        depth = 1 if self._is_cell else len(self.start[0])
        self.layers = [name] if depth == 1 else [f"{name}.{level + 1}" for level in range(depth)]

    def advance(self, state: State, start: int, steps: int) -> State:
        inputs = self.inputs[torch.arange(start, start + steps) % len(self.inputs)]
        for given in inputs if self._is_cell else [inputs]:
            state = list(tensors(self.module(given, state[0] if len(state) == 1 else tuple(state))))[-len(state) :]
        return state


class Dynamics:
    """A lone recurrent module hears the example sequences end to end, over and over.

    Of several, each hears what it heard in the first sequence, once. With no feedback
    between them their Jacobian is block-triangular, so the exponents are the whole net's.
    """

    def __init__(self, cores: list[_Core], request: Request) -> None:
        self._cores, self._request = cores, request
        self._length = min(len(core.inputs) for core in cores)
        self._steps = max(self._length, _USUAL_STEPS) if len(cores) == 1 else self._length
        self._start = self._pack([core.start for core in cores])
        if not self._start.any() and not any(core.inputs.any() for core in cores):
            # With no input, rest may be a fixed point that says nothing of the net.
            self._start = request.rng().uniform(-1, 1, self._start.shape)

    def system(self) -> System:
        return System(self._start, self._advance, steps=self._steps)

    def record(self, recorder: Recorder) -> None:
        """Record hidden states, a sample a step."""
        sizes, offsets, first = {}, {}, 0
        for core in self._cores:
            for level, name in enumerate(core.layers):
                sizes[name] = core.start[0].shape[-1]
                offsets[name] = first + level * sizes[name]
            first += sum(part.numel() for part in core.start)
        neurons = self._request.select(sizes, *usual(list(sizes)))
        chosen = [offsets[neuron.layer] + neuron.position for neuron in neurons]
        recorder.begin(neurons, "steps")
        # Repeating the inputs would make any traces periodic, unless the inputs never change.
        steady = all(bool((core.inputs == core.inputs[0]).all()) for core in self._cores)
        state, samples = self._start, self._request.samples or (self._steps if steady else self._length)
        for step in range(samples):
            state = self._advance(state, step, 1)
            recorder.sample(state[chosen])
            recorder.progress("running", step + 1, samples)

    def _advance(self, state: NDArray[np.float64], start: int, steps: int) -> NDArray[np.float64]:
        if len(self._cores) > 1 and start + steps > self._length:
            raise Invalid(f"a net of several recurrent modules runs only for the {self._length} steps of its example sequence")
        parts = iter(torch.from_numpy(state).split([part.numel() for core in self._cores for part in core.start]))
        states = [[next(parts).view_as(part) for part in core.start] for core in self._cores]
        with torch.no_grad():
            for step in range(start, start + steps, _STEPS_AT_ONCE):
                self._request.check()
                count = min(_STEPS_AT_ONCE, start + steps - step)
                states = [core.advance(its, step, count) for core, its in zip(self._cores, states, strict=True)]
        return self._pack(states)

    @staticmethod
    def _pack(states: list[State]) -> NDArray[np.float64]:
        return torch.cat([part.flatten() for part in tensors(states)]).numpy()


def find(module: nn.Module, inputs: Sequence[Any], request: Request) -> Dynamics | None:
    """The module's dynamics, or None unless its recurrent modules hold all of its state and run forward in time."""
    copy = private_copy(module)
    parts = {path or "hidden": part for path, part in copy.named_modules() if isinstance(part, Recurrent)}
    calls: dict[str, list[_Call]] = {}

    def hear(name: str, part: Recurrent, args: Any, kwargs: Any, output: Any) -> None:
        named = dict(zip(("input", "hx"), args, strict=False)) | kwargs
        given, state = named["input"], named.get("hx")
        after = output if isinstance(part, nn.RNNCellBase) else output[1]
        calls.setdefault(name, []).append(_Call(given, *([t.clone() for t in tensors(side)] for side in (state, after))))

    hooks = [part.register_forward_hook(partial(hear, name), with_kwargs=True) for name, part in parts.items()]
    with torch.no_grad():
        if isinstance(copy, nn.RNNCellBase):  # each row of the inputs is a step
            state = inputs[1] if len(inputs) > 1 else None
            for row in inputs[0]:
                state = copy(row, state)
        else:
            copy(*inputs)
    for hook in hooks:
        hook.remove()
    if not calls or not all(_runs_forward(parts[name], its) for name, its in calls.items()):
        return None
    if copy not in parts.values() and any(len(its) > 1 for its in calls.values()) and _feeds_back(module, inputs, request):
        return None
    return Dynamics([_Core(name, parts[name], its, len(calls) == 1) for name, its in calls.items()], request)


def _runs_forward(part: Recurrent, calls: list[_Call]) -> bool:
    """Whether it runs one way over plain sequences, and each call takes up the state that the last one left."""
    if getattr(part, "bidirectional", False) or not all(isinstance(call.inputs, torch.Tensor) for call in calls):
        return False
    return all(
        len(call.before) == len(last.after) and all(map(torch.equal, call.before, last.after))
        for last, call in zip(calls, calls[1:], strict=False)
    )


def _feeds_back(module: nn.Module, inputs: Sequence[Any], request: Request) -> bool:
    try:
        return trace(module, inputs, request).feeds_back()
    except Invalid:  # then nobody can tell that it does not
        return True
