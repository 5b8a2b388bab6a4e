"""Every exercise by its id, and what the learner has done with them in this kernel."""

from dataclasses import replace
from difflib import get_close_matches
from functools import cache

from confmat_lib.discovery import declared
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.notes import Note
from confmat_lib.errors import InputError
from confmat_lib.inputs.checks import whole_count
from confmat_lib.practice.checker.drawing import Exercise
from confmat_lib.practice.record import Record
from confmat_lib.practice.task import Task

_record = Record()


@cache
def exercises() -> dict[str, Exercise]:
    found = declared("exercises", Exercise).values()
    return {own.id: replace(own, lesson=lesson) for lesson, own in found}


def exercise(name: str, *, variant: int = 0) -> Task:
    """Show a question, and return the task that checks it. Variant 0 has the lesson's numbers."""
    if not isinstance(name, str) or name not in exercises():
        near = get_close_matches(str(name), exercises(), cutoff=0)
        raise InputError(
            _("There is no exercise {name!r}. The nearest are {near}.").format(
                name=name, near=formats.listing(near)
            )
        )
    task = Task(exercises()[name], whole_count(variant, "variant"), _record)
    task.show()
    return task


def progress() -> Note:
    """What is done since this kernel started, and the mistakes that came up."""
    return _record.report(list(exercises().values()))
