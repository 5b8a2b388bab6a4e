"""The four counts of a 2×2, and what lets a formula on them be written as it is in a book."""

import inspect
import math
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

type Amount = Any  # a number, or a NumPy array of numbers


class Cells(NamedTuple):
    tp: Amount
    fn: Amount
    fp: Amount
    tn: Amount

    def total(self, names: tuple[str, ...] = ("tp", "fn", "fp", "tn")) -> Amount:
        first, *rest = (getattr(self, name) for name in names)
        return sum(rest, first)


type Measure = Callable[[Cells], Amount]


class Formula:
    """Turns a function of some of the counts into a function of `Cells`, where 0/0 is NaN."""

    def __init__(self, function: Callable[..., Amount]) -> None:
        self.function = function
        self.among = tuple(n for n in inspect.signature(function).parameters if n in Cells._fields)

    def __call__(self, cells: Cells, **settings: float) -> Amount:
        try:
            with np.errstate(invalid="ignore"):
                return self.function(*(getattr(cells, name) for name in self.among), **settings)
        except ZeroDivisionError:
            return math.nan

    @cached_property
    def of(self) -> tuple[str, ...]:
        """The cells that raise it. A share is the total `of` these `among` all that it reads."""
        even = Cells(1, 1, 1, 1)
        return tuple(name for name in self.among if self(even._replace(**{name: 2})) > self(even))


def divide(top: Amount, bottom: Amount) -> Amount:
    """top / bottom, where 0/0 is NaN."""
    if isinstance(bottom, np.ndarray):
        with np.errstate(invalid="ignore"):
            return top / bottom
    return top / bottom if bottom else math.nan
