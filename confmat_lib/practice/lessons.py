"""The lessons, as each one's folder declares it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import quote

from confmat_lib.discovery import declared
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.practice.catalogue import without_code
from confmat_lib.practice.checker.drawing import Exercise

REVIEW_FILE = "review.ipynb"


@dataclass(frozen=True)
class Lesson:
    file: str
    title: str
    titles: Mapping[str, str] = field(default_factory=dict)  # of its exercises and its task, by id
    optional: Sequence[str] = ()  # the exercises on cards that are outside its core

    @property
    def name(self) -> str:
        return f"{self.file[:2]} · {_(self.title)}"

    def link(self, section: str = "") -> str:
        """From a notebook in the same folder."""
        return self.file + ("#" + quote(_(section).replace(" ", "-")) if section else "")


@cache
def lessons() -> dict[int, Lesson]:
    return {number: lesson for number, _name, lesson in declared("lesson", Lesson)}


def title_of(exercise: Exercise) -> str:
    """One that belongs to no lesson, such as a step of the final case, goes by its id."""
    return _(lessons()[exercise.lesson].titles[exercise.id]) if exercise.lesson else exercise.id


def in_the_cores() -> list[Exercise]:
    """The exercises that it takes to finish a lesson. The others are its extras."""
    return [own for own in without_code() if own.id not in lessons()[own.lesson].optional]


def with_exercises() -> list[int]:
    """The lessons that a quiz or homework can ask about. The final check has none of its own."""
    return sorted({exercise.lesson for exercise in without_code()})


def numbered(wanted: str | int | Iterable[int]) -> list[int]:
    """The lessons that are named as in "1-3" or "1,4-5".

    >>> numbered("1,4-5"), numbered(2), numbered([3, 1])
    ([1, 4, 5], [2], [1, 3])
    """
    if isinstance(wanted, Iterable) and not isinstance(wanted, str):
        wanted = ",".join(map(str, wanted))
    last, numbers = max(with_exercises()), set[int]()
    for part in re.split("[,，]", str(wanted)):
        found = re.fullmatch(r"(\d\d?)(?:[-–](\d\d?))?", part.replace(" ", ""))
        low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= low <= high <= last:
            raise InputError(
                _("Choose lessons from 1 to {last}, as in --lessons {example!r}.").format(
                    last=last, example="1-3"
                )
            )
        numbers.update(range(low, high + 1))
    return sorted(numbers)
