"""Finds which axes of an input hold its features or channels.

A tensor does not say. So each element gets a label of its own until a layer reads
it; that shows the axes, and the forward pass begins again with them known.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Axes = tuple[int, ...]


class Settled(BaseException):
    """Ends a pass that has shown which axes of an input tell its nodes apart."""

    def __init__(self, number: int, axes: Axes) -> None:
        self.number, self.axes = number, axes


@dataclass
class Unsettled:
    """An input whose elements are labelled in order, from first."""

    number: int
    shape: Axes
    first: int
    by_neuron: bool

    def settle(self, labels: NDArray[np.int32], axis: int | None, maps: bool) -> None:
        """Settle the input if it is among the labels, which a layer takes features from along an axis, if it has one."""
        own = (labels >= self.first) & (labels < self.first + np.prod(self.shape))
        if not own.any():
            return
        rank = len(self.shape)
        if self.by_neuron and (maps or rank > 3):
            raise Settled(self.number, tuple(range(1, rank)))
        usual = 1 if maps or rank > 3 else rank - 1
        if axis is None or rank < 2:
            raise Settled(self.number, (usual,))
        places = np.unravel_index(np.where(own, labels - self.first, 0), self.shape)
        varies = [(own & (place != place.max(axis=axis, keepdims=True))).any() for place in places]
        # A layer may take just one of several features.
        varies[usual] |= not any(varies) and np.ptp(places[usual][own]) == 0
        raise Settled(self.number, tuple(np.flatnonzero(varies).tolist()))
