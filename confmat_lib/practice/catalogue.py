"""Every exercise by its id, and what the learner has done with them in this kernel."""

from difflib import get_close_matches

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.notes import Note
from confmat_lib.errors import InputError
from confmat_lib.metrics.checks import whole_count
from confmat_lib.practice import (
    lesson01,
    lesson02,
    lesson03,
    lesson04,
    lesson05,
    lesson06,
    lesson07,
    lesson08,
    lesson09,
)
from confmat_lib.practice.checker.record import Record
from confmat_lib.practice.checker.task import Task

_LESSONS = [
    lesson01,
    lesson02,
    lesson03,
    lesson04,
    lesson05,
    lesson06,
    lesson07,
    lesson08,
    lesson09,
]
EXERCISES = {found.id: found for module in _LESSONS for found in module.lesson.exercises}
_record = Record()


def exercise(name: str, *, variant: int = 0) -> Task:
    """Show a question, and return the task that checks it. Variant 0 has the lesson's numbers."""
    if not isinstance(name, str) or name not in EXERCISES:
        near = get_close_matches(str(name), EXERCISES, cutoff=0)
        raise InputError(
            _("There is no exercise {name!r}. The nearest are {near}.").format(
                name=name, near=formats.listing(near)
            )
        )
    task = Task(EXERCISES[name], whole_count(variant, "variant"), _record)
    task.show()
    return task


def progress() -> Note:
    """What is done since this kernel started, and the mistakes that came up."""
    return _record.report(list(EXERCISES.values()))
