"""What an explorer shows for one setting of its controls, as data.

Positions are in the data coordinates of a panel. Sizes, widths and nudges are in pixels.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from confmat_lib.display.colours import INK, PAPER
from confmat_lib.display.tables import Table

WIDTH = 780  # what JupyterLab leaves on a 1280-pixel screen with its file browser open


@dataclass(frozen=True)
class Mark:
    x: ArrayLike
    y: ArrayLike


@dataclass(frozen=True)
class Line(Mark):
    """One line or, given a row of points for each, several."""

    colour: str = INK
    width: float = 2
    dashed: bool = False


@dataclass(frozen=True)
class Area(Mark):
    """One polygon or, given a row of corners for each, several."""

    fill: str
    edge: str = PAPER
    opacity: float = 1


@dataclass(frozen=True)
class Dots(Mark):
    colour: str = INK
    size: float = 10
    shape: str = "circle"  # or "square", "triangle" or "cross"


@dataclass(frozen=True)
class Text(Mark):
    text: str
    align: Literal["left", "center", "right"] = "center"
    colour: str = INK
    size: float = 12
    bold: bool = False
    nudge: tuple[float, float] = (0, 0)  # right and up


@dataclass(frozen=True)
class Picture(Mark):
    """Grey pixels, stretched over x = (left, right) and y = (top, bottom)."""

    pixels: NDArray[np.uint8]


def boxes(left: ArrayLike, right: ArrayLike, bottom: ArrayLike, top: ArrayLike, fill: str) -> Area:
    left, right, bottom, top = np.broadcast_arrays(left, right, bottom, top)
    x, y = np.array([left, right, right, left]).T, np.array([bottom, bottom, top, top]).T
    return Area(x, y, fill)


@dataclass(frozen=True)
class Frame:
    says: str  # the picture's meaning in a sentence or two
    marks: Mapping[str, Sequence[Mark]] = field(default_factory=dict)  # by panel
    tables: Sequence[Table] = ()
    formula: str = ""

    def __str__(self) -> str:
        return "\n".join(filter(None, [*map(repr, self.tables), self.formula, self.says]))
