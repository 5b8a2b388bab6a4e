"""One answer against one question, by the lessons' own checker."""

from typing import Any, Literal, NamedTuple

from confmat_lib.display import formats
from confmat_lib.display.language import N_, _
from confmat_lib.homework.answers import Answer
from confmat_lib.practice.checker import Amount, Choice, Matrix
from confmat_lib.practice.checker.grids import cells_of
from confmat_lib.practice.checker.question import Feedback, Question
from confmat_lib.practice.checker.typed import readings

type Verdict = Literal["right", "partly right", "wrong", "to check", "blank"]
_VERDICTS = N_("right"), N_("partly right"), N_("wrong"), N_("to check"), N_("blank")
_LONGEST = 500


class Judged(NamedTuple):
    typed: str
    read_as: str  # empty if it could not be read
    verdict: Verdict
    feedback: Feedback


def judged(question: Question, answer: Answer | None) -> Judged:
    if answer is None:
        return Judged("", "", "blank", Feedback("blank"))
    typed = answer.typed[:_LONGEST] + "…" * (len(answer.typed) > _LONGEST)
    feedback = question.mark(answer.value)
    if feedback.verdict == "blank" or (not answer.is_sure and not feedback):
        return Judged(
            typed, "", "to check", Feedback("unclear", [_("It could not be read for sure.")])
        )
    verdict = "to check" if feedback.verdict == "unclear" else feedback.verdict
    return Judged(typed, _read_as(question, answer.value), verdict, feedback)


def settled(own: Judged, mark: float | None) -> Judged:
    """With the lecturer's mark, if there is one. Only a mistake that still costs is explained."""
    if mark is None:
        return own
    verdict: Verdict = "right" if mark == 1 else "partly right" if mark else "wrong"
    stands = own.verdict == "wrong" and mark < 1
    return own._replace(verdict=verdict, feedback=own.feedback if stands else Feedback("blank"))


def are_alike(question: Question, first: Answer, second: Answer) -> bool:
    """Whether two hand-ins give one answer, however it is spaced or spelt."""
    if first == second:
        return True
    a, b = judged(question, first), judged(question, second)
    if "to check" in (a.verdict, b.verdict):
        return a.verdict == b.verdict and "".join(a.typed.split()) == "".join(b.typed.split())
    return a.verdict == b.verdict and (a.verdict == "right" or a.read_as == b.read_as)


def _read_as(question: Question, value: Any) -> str:
    if isinstance(question, Choice):
        return question.letter_of(value)
    if isinstance(question, Amount):
        return "".join(
            formats.exact(round(r.value, 6) or r.value) for r in question.meanings(value)[:1]
        )
    assert isinstance(question, Matrix)
    cells = cells_of(value)
    rows = [[readings(cell) for cell in row] for row in cells] if cells.ndim == 2 else []
    if not rows or not all(map(all, rows)):
        return ""
    return str([[formats.exact(cell[0].value) for cell in row] for row in rows]).replace("'", "")
