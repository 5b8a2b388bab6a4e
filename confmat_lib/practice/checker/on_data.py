"""Tasks: questions that are answered by running scikit-learn or pandas on a data set."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Code
from confmat_lib.practice.checker.question import Feedback, Question


@dataclass(frozen=True, kw_only=True)
class OnData(Question):
    """Both pieces of code are only shown. The tests run them, and `result` marks what they give."""

    result: Question
    given: str  # loads the data, and stands in the lesson's blank cell
    steps: str  # goes on from there, and sets `answer`

    @property
    def answer_text(self) -> str:
        return self.result.answer_text

    def mark(self, answer: Any) -> Feedback:
        if answer is None:
            why = _("The answer is `None`. If you used `print`, remove it: it only shows a value.")
            return Feedback("blank", [why])
        return super().mark(answer)

    def judge(self, answer: Any) -> Feedback:
        return self.result.judge(answer)

    def how_to_answer(self) -> str:
        return _("Work it out in a code cell, and pass the result to `check`.")

    def solution(self) -> Sequence[Block]:
        code = Code(f"{self.given}\n\n{self.steps}")
        return [_("Here is one way to write it."), code, *self.result.solution()]

    def is_fair(self) -> bool:
        return self.result.is_fair()


def on_data(result: Question, *, given: str, steps: str) -> OnData:
    """A question of any kind as a task, with the code that answers it."""
    given, steps = dedent(given).strip(), dedent(steps).strip()
    return OnData(ask=result.ask, hints=result.hints, result=result, given=given, steps=steps)
