"""An explorer's controls. Each has a finite list of values, so every setting can be tested."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Control:
    name: str  # of the keyword that the explorer's function takes
    label: str
    values: Sequence[Any]
    start: Any
    show: Callable[[Any], str] = str


class Slider(Control):
    """For values that have an order."""


class Choice(Control):
    """A button for each value."""
