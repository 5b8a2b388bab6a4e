"""How a misconception is declared."""

from collections.abc import Callable
from typing import Any

from confmat_lib.practice.checker.quantities import Story as Story
from confmat_lib.practice.checker.question import Misconception, Slip

Outcome = tuple[Any, str]  # the value that the mistake gives, and the message


class Mistake[**P]:
    """Called with a question's numbers, it gives the slip."""

    def __init__(self, misconception: Misconception, work: Callable[P, Outcome]) -> None:
        self.misconception, self._work = misconception, work

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Slip:
        return Slip(self.misconception, *self._work(*args, **kwargs))


def mistake[**P](
    name: str, lesson: int, section: str
) -> Callable[[Callable[P, Outcome]], Mistake[P]]:
    return lambda work: Mistake(Misconception(name, lesson, section), work)
