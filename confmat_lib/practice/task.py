"""One exercise in front of one learner."""

import sys
from typing import Any

from confmat_lib.display.colours import GREY
from confmat_lib.display.language import _
from confmat_lib.display.notes import Note
from confmat_lib.practice.checker.drawing import Exercise
from confmat_lib.practice.checker.question import Feedback
from confmat_lib.practice.record import Record


class Task:
    def __init__(self, exercise: Exercise, variant: int, record: Record) -> None:
        self._exercise, self._record = exercise, record
        self._shown_in_cell: int | None = None
        self._hints_given = 0
        self._ask(variant)
        record.opened(exercise)

    def check(self, answer: Any = ..., *more: Any) -> Feedback:
        """Feedback that displays, and is truthy only if the answer is right."""
        if more:  # 0,47 without quotes, or rows without their outer brackets
            answer = (answer, *more)
        feedback = self.question.mark(answer)
        self._record.answered(self._exercise, self.variant, feedback)
        return feedback

    def hint(self) -> Note:
        """The hints so far, and one more each time."""
        hints = self.question.hints
        self._hints_given = min(self._hints_given + 1, len(hints))
        blocks = list(hints[: self._hints_given])
        if self._hints_given == len(hints):
            blocks.append(_("That is the last hint. `.solution()` shows the working."))
        heading = _("Hint {n} of {all}").format(n=self._hints_given, all=len(hints))
        return Note(heading, blocks, GREY)

    def solution(self) -> Note:
        self._record.revealed(self._exercise, self.variant)
        again = _("To try it for yourself, `.another()` asks it afresh.")
        return Note(_("Solution"), [*self.question.solution(), again], GREY)

    def another(self) -> "Task":
        """Change this task to the same question with new numbers, show it, and return it."""
        before = self._numbers()
        while self._numbers() == before:
            self._ask(self.variant + 1)
        self.show()
        return self

    def show(self) -> None:
        shell = _shell()
        if shell is None:
            print(self)
        else:
            from IPython.display import display

            display(self.note())
            self._shown_in_cell = shell.execution_count

    def _ask(self, variant: int) -> None:
        self.variant, self.question = variant, self._exercise.question(variant)
        self._hints_given = 0

    def _numbers(self) -> str:
        return Note("", [*self.question.ask, self.question.how_to_answer()]).body_html()

    def note(self) -> Note:
        return Note(_("Exercise: {name}").format(name=self._exercise.id), self.question.as_asked())

    def __repr__(self) -> str:
        return repr(self.note())

    def _ipython_display_(self) -> None:
        # A cell that ends on `task.another()` would otherwise show the question twice.
        shell = _shell()
        if shell is None or shell.execution_count != self._shown_in_cell:
            self.show()


def _shell() -> Any:
    """IPython's, if this is running in one. A script does not have to load it to find out."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
