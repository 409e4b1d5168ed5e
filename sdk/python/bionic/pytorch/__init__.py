"""A PyTorch module as a model: its graph, its traces and, if it is recurrent, its dynamics."""

from ._model import TorchModel

__all__ = ["TorchModel"]
