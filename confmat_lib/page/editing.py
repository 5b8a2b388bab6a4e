"""An exercise that asks for a function, with an editor on its card."""

import inspect
from dataclasses import replace
from typing import Any

from confmat_lib.display.language import _
from confmat_lib.display.notes import Note
from confmat_lib.memory.record import Entry
from confmat_lib.page.running import feedback_from
from confmat_lib.practice.cards.card import View
from confmat_lib.practice.cards.forms import Editor
from confmat_lib.practice.checker import Function
from confmat_lib.practice.checker.question import Feedback
from confmat_lib.practice.task import Task


class FunctionTask(Task):
    """The function is run elsewhere, and this is told the result."""

    def ran(self, source: str, result: dict[str, Any] | None) -> None:
        """With no result, the run was stopped."""
        stopped = _("It was stopped before it finished. Look for a loop that never ends.")
        feedback = feedback_from(result) if result else Feedback("unclear", [stopped])
        self._answered([source[: self._form.longest]], feedback)

    def view(self) -> View:
        view = super().view()
        return replace(view, buttons={**view.buttons, "stop": _("Stop")})

    def _act(self, action: str, fields: list[str]) -> None:
        if action in ("hint", "solution", "another"):
            super()._act(action, fields)
            self._fields = fields or self._fields  # other numbers need the same function

    def _ask(self, variant: int) -> None:
        super()._ask(variant)
        assert isinstance(self.question, Function)
        model = self.question.answer
        start = f"def {model.__name__}({', '.join(inspect.signature(model).parameters)}):"
        self._form = Editor(self.question.how_to_answer(), f"{start}\n    return ...")

    def _recall(self, entry: Entry) -> None:
        if entry.did != "answer":
            return super()._recall(entry)
        self._fields = self._given = entry.answer
        self.feedback = Feedback("right")
        if entry.verdict != "right":
            verdict: Any = "wrong" if entry.verdict == "wrong" else "unclear"
            self.feedback = Feedback(verdict, [_("Press Check to see why.")])
        return None

    def _reply(self, feedback: Feedback) -> Note:
        return feedback.note()
