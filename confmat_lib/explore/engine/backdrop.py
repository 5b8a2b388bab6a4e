"""The part of an explorer's picture that is painted once: axes, ticks and fixed data."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from confmat_lib.explore.engine.frame import Mark

if TYPE_CHECKING:
    import matplotlib.axes

type Axes = matplotlib.axes.Axes


class Backdrop(NamedTuple):
    """`paint` gets one set of axes per name in `panels`, side by side at those relative widths."""

    size: tuple[int, int]
    panels: Mapping[str, float]
    paint: Callable[..., object]


class Scale(NamedTuple):
    first: float  # the value at the left, or at the top
    last: float
    logarithmic: bool

    def shares(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """How far along the axis each value lies."""
        first, last = self.first, self.last
        if self.logarithmic:
            first, last, values = np.log(first), np.log(last), np.log(np.maximum(values, 1e-300))
        return (values - first) / (last - first)


class Panel(NamedTuple):
    """One set of axes, in CSS pixels from the top left of the backdrop."""

    x: Scale
    y: Scale
    box: tuple[float, float, float, float]  # left, top, width, height

    def pixels(self, mark: Mark) -> NDArray[np.float64]:
        """The mark's points as an array of shape (shapes, points, 2)."""
        left, top, width, height = self.box
        x, y = (np.array(values, float, ndmin=2) for values in (mark.x, mark.y))
        points = np.empty((*np.broadcast(x, y).shape, 2))
        points[..., 0] = left + width * self.x.shares(x)
        points[..., 1] = top + height * self.y.shares(y)
        return points


class Painted(NamedTuple):
    """A finished backdrop, as plain data."""

    width: int
    height: int
    png: str  # in base 64
    panels: Mapping[str, Panel]
