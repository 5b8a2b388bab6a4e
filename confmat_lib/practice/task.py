"""One exercise in front of one learner, who may use its card or call it from code."""

from dataclasses import replace
from typing import Any

from confmat_lib.display.colours import GREY
from confmat_lib.display.language import _
from confmat_lib.display.notes import Note
from confmat_lib.memory import kernel
from confmat_lib.memory.record import Entry, Record
from confmat_lib.practice.cards.card import Card, View
from confmat_lib.practice.cards.forms import InCode, form_for
from confmat_lib.practice.checker.drawing import Exercise
from confmat_lib.practice.checker.question import Feedback, Question
from confmat_lib.practice.lessons import title_of
from confmat_lib.practice.standing import EXTRA, LESSON, standings


class Task(Card):
    """With no variant, it takes up the question that was last asked in this place."""

    feedback: Feedback | None
    _fields: list[str]  # what is in the form
    _given: list[str]  # what the feedback is about

    def __init__(
        self, exercise: Exercise, variant: int | None, record: Record, place: str = LESSON
    ) -> None:
        super().__init__(record, card="exercise", name=exercise.id, variant=variant)
        self._exercise, self._place = exercise, place
        self._calls: set[tuple[str, ...]] = set()
        earlier = self._earlier()
        if variant is None:
            variant = earlier[-1].variant if earlier else 0
        self._ask(variant)
        for entry in earlier:
            if entry.variant == variant:
                self._recall(entry)

    def check(self, answer: Any = ..., *more: Any) -> Feedback:
        """Feedback that displays, and is truthy only if the answer is right."""
        if more:  # 0,47 without quotes, or rows without their outer brackets
            answer = (answer, *more)
        fields = self._form.fields(answer)
        rerun = self._rerun("answer", fields)
        if rerun and rerun.variant != self.variant:
            question = self._exercise.question(rerun.variant)
            feedback = question.mark(answer)
            return replace(feedback, blocks=[*feedback.blocks, _asked_before(question)])
        feedback = self.question.mark(answer)
        # A function may be unchanged, and yet fare differently because what it calls has changed.
        if feedback.verdict != "blank" and not (rerun and rerun.verdict == feedback.verdict):
            self._answered(fields, feedback, kernel.cell())
        elif feedback:
            self._fields, self._given, self.feedback = fields, fields, feedback
        self.on_change()
        if feedback.verdict == "unclear":
            return replace(feedback, blocks=[*feedback.blocks, self.question.how_to_answer()])
        return feedback

    def hint(self) -> Note:
        """The hints so far, and one more each time."""
        if not self._rerun("hint"):
            self._hint(kernel.cell())
        self.on_change()
        return self._hints()

    def solution(self) -> Note:
        if rerun := self._rerun("solution"):
            return _solution(self._exercise.question(rerun.variant))
        self._solve(kernel.cell())
        self.on_change()
        return _solution(self.question)

    def another(self) -> "Task":
        """Change this task to the same question with new numbers, show it, and return it."""
        if not self._rerun("another"):
            self._another(kernel.cell())
        self.on_change()
        self.show()
        return self

    def view(self) -> View:
        replies = [self._hints()] if self._hints_given and not self.feedback else []
        if self._is_solution_shown:
            replies = [_solution(self.question)]
        if self.feedback is not None:
            replies.insert(0, self._reply(self.feedback))
        buttons = to_answer()
        if isinstance(self._form, InCode):
            del buttons["check"]
        own = [entry for entry in self._record.entries() if entry.name == self._exercise.id]
        if self._place == EXTRA:  # a look back is still to do, however the exercise went before
            own = [entry for entry in own if (entry.place, entry.variant) == (EXTRA, self.variant)]
        standing = standings(own)[self._exercise.id]
        return View(
            _("Exercise: {name}").format(name=title_of(self._exercise)),
            self.question.ask,
            f"{self._exercise.id}/{self.variant}",
            self._form,
            self._fields,
            buttons=buttons | {"another": _("Another")},
            replies=replies,
            state=standing.in_words() if standing.is_done or standing.was_copied else "",
        )

    def _act(self, action: str, fields: list[str]) -> None:
        self._fields = fields or self._fields
        if action == "hint":
            self._hint()
        elif action == "solution":
            self._solve()
        elif action == "another":
            self._another()
        elif (answer := self._form.answer(fields)) is None:
            self._given, self.feedback = [], Feedback("blank", [self._form.when_empty()])
        else:
            self._answered(fields, self.question.mark(answer))

    def _ask(self, variant: int) -> None:
        self.variant, self.question = variant, self._exercise.question(variant)
        self._form = form_for(self.question)
        self._fields, self._given, self.feedback = [], [], None
        self._hints_given, self._is_solution_shown = 0, False

    def _answered(self, fields: list[str], feedback: Feedback, cell: str = "") -> None:
        before = self._given, None if self.feedback is None else self.feedback.verdict
        if feedback.verdict != "blank" and (fields, feedback.verdict) != before:
            mistake = vars(feedback.misconception) if feedback.misconception else {}
            said = {name: str(value) for name, value in mistake.items()}
            self._note("answer", cell, answer=fields, verdict=feedback.verdict, mistake=said)
        elif cell and not self._done_by(cell, "answer", fields):
            # The card has this answer already. The cell is noted, so that its rerun is known.
            self._note("repeat", cell, answer=fields, verdict=feedback.verdict)
        self._fields, self._given, self.feedback = fields, fields, feedback

    def _hint(self, cell: str = "") -> None:
        if self._hints_given < len(self.question.hints):
            self._hints_given += 1
            self._note("hint", cell)

    def _solve(self, cell: str = "") -> None:
        if cell or not self._is_solution_shown:
            self._note("solution", cell)
        self._is_solution_shown = True

    def _another(self, cell: str = "") -> None:
        self._ask(self._exercise.unlike(self.variant, self.variant + 1))
        self._note("another", cell)

    def _note(self, did: str, cell: str, **more: Any) -> None:
        self._record.add(
            Entry(did, self._exercise.id, self._place, self.variant, cell=cell, **more)
        )

    def _earlier(self) -> list[Entry]:
        """Nothing in a script, which must do the same each time that it asks."""
        entries = self._record.entries() if self._record.path else []
        return [e for e in entries if (e.name, e.place) == (self._exercise.id, self._place)]

    def _recall(self, entry: Entry) -> None:
        if entry.did == "another":
            self._ask(entry.variant)
        elif entry.did == "hint":
            self._hints_given = min(self._hints_given + 1, len(self.question.hints))
        elif entry.did == "solution":
            self._is_solution_shown = True
        elif entry.did == "answer":
            feedback = self.question.mark(self._form.answer(entry.answer))
            if isinstance(self._form, InCode):
                feedback = Feedback("right" if entry.verdict == "right" else "wrong")
            # They differ if an upgrade has changed the question since.
            if feedback.verdict == entry.verdict:
                self._fields, self._given, self.feedback = entry.answer, entry.answer, feedback

    def _rerun(self, did: str, fields: list[str] | None = None) -> Entry | None:
        """What this cell did before the task was made again, as it is by Run All."""
        call = (kernel.cell(), did, *(fields or ()))
        is_first = call not in self._calls
        self._calls.add(call)
        return self._done_by(kernel.cell(), did, fields or []) if is_first else None

    def _done_by(self, cell: str, did: str, fields: list[str]) -> Entry | None:
        kinds = (did, "repeat") if did == "answer" else (did,)
        same = (e for e in reversed(self._earlier()) if e.did in kinds and e.cell == cell)
        return next((entry for entry in same if entry.answer == fields), None)

    def _reply(self, feedback: Feedback) -> Note:
        note = feedback.note()
        if isinstance(self._form, InCode):  # all the rest is under the learner's code
            return replace(note, blocks=[] if feedback else [_("Run your code to see why.")])
        echo = [self._form.echo(self._given)] if self._given else []
        return replace(note, blocks=[*echo, *note.blocks])

    def _hints(self) -> Note:
        hints, given = self.question.hints, max(self._hints_given, 1)
        return Note(_("Hint {n} of {all}").format(n=given, all=len(hints)), hints[:given], GREY)

    def __repr__(self) -> str:
        return repr(Note(self.view().heading, self.question.as_asked()))


def to_answer() -> dict[str, str]:
    return {"check": _("Check"), "hint": _("Hint"), "solution": _("Solution")}


def to_move_on() -> dict[str, str]:
    return {"next": _("Next"), "solution": _("Solution")}


def _solution(question: Question) -> Note:
    return Note(_("Solution"), question.solution(), GREY)


def _asked_before(question: Question) -> Note:
    how = _("To give this answer to the card's present question, run this cell again.")
    return Note(_("That was for an earlier question"), [*question.as_asked()[:-1], how], GREY)
