"""Keeps the user's module, and the random generators, as they were."""

import copy
import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import nn

_generators = threading.RLock()


def private_copy(module: nn.Module) -> nn.Module:
    """A copy on the CPU, in evaluation mode."""
    # Pruning leaves computed weights among a module's attributes, which deepcopy refuses.
    computed: dict[int, Any] = {
        id(value): value.detach().clone()
        for part in module.modules()
        for held in (*vars(part).values(), *part.buffers(recurse=False))
        for value in (held if isinstance(held, list | tuple) else [held])
        if isinstance(value, torch.Tensor) and not value.is_leaf
    }
    return copy.deepcopy(module, computed).cpu().eval()


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Lend out the global generators, seeded, to one call at a time."""
    with _generators, torch.random.fork_rng(devices=[]):
        of_python, of_numpy = random.getstate(), np.random.get_state()
        torch.default_generator.manual_seed(seed)
        random.seed(seed)
        np.random.seed(seed % 2**32)
        try:
            yield
        finally:
            random.setstate(of_python)
            np.random.set_state(of_numpy)
