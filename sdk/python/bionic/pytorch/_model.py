"""The model that stands for a PyTorch module."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
import torch
from torch import nn

from .._graph import Graph
from .._model import Model, System
from .._param import Param
from .._recorder import Recorder
from .._request import Invalid, Request
from . import _dynamics
from ._activity import Probe
from ._copies import private_copy, seeded
from ._examples import Examples, split
from ._tracer import trace

_TRAINING = (
    Param("epochs", 10, "passes over the inputs", min=1),
    Param("batch", 32, "inputs in each step", min=1),
    Param("learning_rate", 0.001, "the optimiser's step size", min=0),
)


class TorchModel(Model):
    """A PyTorch module as a model. It works on copies, on the CPU, and never changes the module.

    `inputs` is a tensor or array of examples, or a tuple of the arguments of `forward`.
    With `targets`, a run trains a copy, by the parameters epochs, batch and learning_rate.
    `loss(output, targets)` is then cross-entropy for integer targets and otherwise the mean
    squared error, and `optimizer(parameters, lr=…)` is Adam.
    """

    version = "1"

    def __init__(
        self,
        module: nn.Module,
        inputs: Any,
        targets: Any = None,
        *,
        loss: Callable[[Any, torch.Tensor], torch.Tensor] | None = None,
        optimizer: Callable[..., torch.optim.Optimizer] = torch.optim.Adam,
        name: str = "",
    ) -> None:
        if inputs is None:
            raise TypeError("a PyTorch module needs example inputs, as in bionic.evaluate(module, inputs)")
        if any(isinstance(part, torch.jit.ScriptModule) for part in module.modules()):
            raise TypeError("a TorchScript module hides its parts; give the nn.Module that it was made from")
        self.name = name or type(module).__name__
        self.summary = f"the PyTorch module {type(module).__name__}"
        self.params = () if targets is None else _TRAINING
        self._module, self._loss, self._optimizer = module, loss, optimizer
        given = inputs if isinstance(inputs, tuple) else (inputs,)
        first = self._tensor(given[0])
        self._inputs: list[Any] = [first[None] if first.ndim == 1 and first.is_floating_point() else first]
        self._inputs += [self._tensor(value) if isinstance(value, torch.Tensor | np.ndarray) else value for value in given[1:]]
        self._targets = None if targets is None else self._tensor(targets)
        if not self._inputs[0].numel():
            raise ValueError(f"the inputs are empty: their shape is {tuple(self._inputs[0].shape)}")

    def offers(self, method: Literal["run", "system"]) -> bool:
        return method == "run" or self._dynamics(Request()) is not None

    def graph(self, request: Request, graph: Graph) -> None:
        with seeded(request.seed):
            self._draw(self._module, request, graph)

    def run(self, request: Request, recorder: Recorder) -> None:
        if request.stimuli:
            raise Invalid("a PyTorch module takes no stimulus; put it in the inputs")
        if dynamics := self._dynamics(request):
            return dynamics.record(recorder)
        with seeded(request.seed):
            module, examples = private_copy(self._module), split(self._module, self._inputs)
            probe = Probe(module, examples.take([0]), request)
            if self._targets is not None:
                return self._train(module, examples, self._targets, probe, request, recorder)
            recorder.begin(probe.neurons, "inputs")
            samples = min(request.samples or examples.count, examples.count)
            with torch.no_grad():
                for index in range(samples):
                    module(*examples.take([index]))
                    recorder.sample(probe.sample())
                    recorder.progress("running", index + 1, samples)

    def system(self, request: Request) -> System:
        if dynamics := self._dynamics(request):
            return dynamics.system()
        raise Invalid("the module has no recurrent state that can be stepped")

    def _tensor(self, value: Any) -> torch.Tensor:
        tensor = (value if isinstance(value, torch.Tensor) else torch.from_numpy(np.array(value))).detach().cpu()
        precision = next((p.dtype for p in self._module.parameters() if p.is_floating_point()), torch.get_default_dtype())
        return tensor.to(precision) if tensor.is_floating_point() else tensor

    def _dynamics(self, request: Request) -> _dynamics.Dynamics | None:
        if self._targets is not None or not any(isinstance(part, _dynamics.Recurrent) for part in self._module.modules()):
            return None
        with seeded(request.seed):
            return _dynamics.find(self._module, Examples(self._inputs, 0).take(None), request)

    def _draw(self, module: nn.Module, request: Request, graph: Graph) -> None:
        examples = split(self._module, self._inputs)
        # Two examples show all the wiring. Further arguments, such as states and masks, may not bear cutting.
        some = range(min(2, examples.count)) if len(self._inputs) == 1 else None
        trace(module, examples.take(some), request).draw(graph)

    def _train(
        self, module: nn.Module, examples: Examples, targets: torch.Tensor, probe: Probe, request: Request, recorder: Recorder
    ) -> None:
        if len(targets) != examples.count:
            raise Invalid(f"there are {examples.count} inputs and {len(targets)} targets; give one target for each input")
        loss = self._loss or (nn.functional.mse_loss if targets.is_floating_point() else nn.functional.cross_entropy)
        optimizer = self._optimizer(module.train().parameters(), lr=request.params["learning_rate"])
        batch = min(request.params["batch"], examples.count)
        batches = examples.count // batch  # a short one would be a jolt in the traces at each epoch's end
        steps, rng = request.samples or request.params["epochs"] * batches, request.rng()
        recorder.begin(probe.neurons, "training steps")
        for step in range(steps):
            if step % batches == 0:
                order = rng.permutation(examples.count)
            chosen = order[step % batches * batch :][:batch]
            optimizer.zero_grad()
            error = loss(module(*examples.take(chosen)), targets[chosen])
            error.backward()
            optimizer.step()
            recorder.sample(probe.sample())
            recorder.scalar("loss", error.item())
            recorder.progress("training", step + 1, steps)
        if recorder.trained_graph:
            probe.remove()
            self._draw(module, request, recorder.trained_graph)
