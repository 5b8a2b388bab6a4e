"""Exercises that say which mistake a wrong answer made.

The checker runs on the learner's own machine, so its answers can be read. It is for practice.
"""

from confmat_lib.practice import catalogue
from confmat_lib.practice.checker.drawing import Exercise
from confmat_lib.practice.opening import (
    case,
    exercise,
    final_check,
    import_progress,
    outcome,
    predict,
    progress,
    quiz,
    review,
)

__all__ = [
    "EXERCISES",
    "case",
    "exercise",
    "final_check",
    "import_progress",
    "outcome",
    "predict",
    "progress",
    "quiz",
    "review",
]

EXERCISES: dict[str, Exercise]


def __getattr__(name: str) -> dict[str, Exercise]:
    # The lessons import the checker from here, so they are found on first use.
    if name == "EXERCISES":
        return catalogue.exercises()
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
