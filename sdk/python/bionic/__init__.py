"""How brain-like is a neural network? The Python side of bionic.

To measure something, call `evaluate` or one of its kin; the `bionic` binary does the work.
To write a plugin, subclass `Model` and pass it to `serve`. `bionic.pytorch` makes a model of a PyTorch module.
"""

from ._commands import BionicError, InputError, chaos, compare, criticality, evaluate, run, score, smallworld, synchrony
from ._graph import Graph
from ._model import Clock, Model, System
from ._param import Param
from ._recorder import Recorder
from ._request import Dataset, Images, Invalid, Neuron, Request, Stimulus
from ._result import Result
from ._server import serve

__all__ = [
    "BionicError",
    "Clock",
    "Dataset",
    "Graph",
    "Images",
    "InputError",
    "Invalid",
    "Model",
    "Neuron",
    "Param",
    "Recorder",
    "Request",
    "Result",
    "Stimulus",
    "System",
    "chaos",
    "compare",
    "criticality",
    "evaluate",
    "run",
    "score",
    "serve",
    "smallworld",
    "synchrony",
]
