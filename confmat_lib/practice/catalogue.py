"""Every exercise and prediction, by its id."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import cache

from confmat_lib.discovery import by_name
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.practice.checker import Function
from confmat_lib.practice.checker.drawing import Exercise
from confmat_lib.practice.guessing import Prediction


@cache
def exercises() -> dict[str, Exercise]:
    return _declared_in("exercises")


@cache
def tasks() -> dict[str, Exercise]:
    """Those that are done on data. Drawing one needs scikit-learn, so they are kept apart."""
    return _declared_in("tasks")


def exercises_and_tasks() -> dict[str, Exercise]:
    return exercises() | tasks()


def _declared_in(file: str) -> dict[str, Exercise]:
    found = by_name(file, Exercise).values()
    return {own.id: replace(own, lesson=lesson) for lesson, own in found}


def without_code() -> list[Exercise]:
    """The exercises that are answered on their card."""
    return [own for own in exercises().values() if own.kind is not Function]


@cache
def predictions() -> dict[str, Prediction]:
    found = by_name("lesson", Prediction)
    return {name.replace("_", "-"): own for name, (_lesson, own) in found.items()}


def named[T](name: str, among: Mapping[str, T]) -> T:
    if not isinstance(name, str) or name not in among:
        near = get_close_matches(str(name), among, cutoff=0)
        raise InputError(
            _("There is no question {name!r}. The nearest are {near}.").format(
                name=name, near=formats.listing(near)
            )
        )
    return among[name]
