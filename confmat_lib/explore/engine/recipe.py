"""An explorer, and how a lesson declares one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from confmat_lib.explore.engine.backdrop import Backdrop
from confmat_lib.explore.engine.controls import Control, Slider
from confmat_lib.explore.engine.frame import Frame

Data = dict[str, Any]  # NumPy arrays by name


@dataclass(frozen=True)
class Explorer:
    controls: Sequence[Control]
    draw: Callable[..., Frame]  # takes each control's value by name
    backdrop: Backdrop | None = None
    main: str = ""  # the slider that matters most, if that is not the first

    @property
    def main_slider(self) -> Slider | None:
        sliders = (c for c in self.controls if isinstance(c, Slider) and self.main in ("", c.name))
        return next(sliders, None)


@dataclass(frozen=True)
class Recipe:
    """`prepare` may use any library. `build` takes its arrays by name, and only NumPy."""

    prepare: Callable[..., Data]
    build: Callable[..., Explorer]


def explorer(
    prepare: Callable[..., Data] = lambda: {},
) -> Callable[[Callable[..., Explorer]], Recipe]:
    """A decorator. The function's name is the explorer's public name in `confmat_lib.explore`."""
    return lambda build: Recipe(prepare, build)
