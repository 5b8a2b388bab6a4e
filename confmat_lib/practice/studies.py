"""A case to work through: a brief, a file, questions in a fixed order, and what was hidden."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from numpy.typing import NDArray

from confmat_lib.discovery import declared
from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Note
from confmat_lib.inputs.checks import whole_count
from confmat_lib.memory.record import Entry, Record
from confmat_lib.practice.cards.card import Card, View
from confmat_lib.practice.checker.drawing import Draw, Exercise
from confmat_lib.practice.checker.question import Question
from confmat_lib.practice.rounds import results
from confmat_lib.practice.task import Task, to_answer, to_move_on

CASE = "case"  # its place in the record, which the review and the quiz never read


@dataclass(frozen=True)
class Study:
    """What one seed gives."""

    brief: Sequence[Block]
    columns: Mapping[str, NDArray[Any]]
    questions: Mapping[str, Question]  # a later one may give away an earlier one's answer
    hidden: Sequence[Block]


@dataclass(frozen=True)
class Studies:
    draw: Callable[[int], Study]
    questions: int  # in each


@cache
def _studies() -> tuple[int, Studies]:
    return next((lesson, found) for lesson, _name, found in declared("study", Studies))


def case_progress(entries: Iterable[Entry]) -> tuple[int, int, int]:
    """The case's lesson, the most questions settled in one case, and how many a case has."""
    lesson, studies = _studies()
    by_seed = Counter(seed for _name, seed in _settled(entries))
    return lesson, max(by_seed.values(), default=0), studies.questions


class Case:
    """The same seed always gives the same case."""

    def __init__(self, seed: int, record: Record) -> None:
        self.seed, self._record = whole_count(seed, "seed"), record
        self._study = _studies()[1].draw(self.seed)

    def brief(self) -> Note:
        return Note(_("Case study {seed}: the brief").format(seed=self.seed), self._study.brief)

    def rows(self) -> Any:
        """The simulated file, as a pandas DataFrame."""
        from pandas import DataFrame

        return DataFrame(self._study.columns)

    def questions(self) -> "Questions":
        return Questions(self.seed, self._study, self._record)

    def hidden(self) -> "Hidden":
        """A card that tells nothing until its button is pressed."""
        return Hidden(self.seed, self._study, self._record)

    def __repr__(self) -> str:
        return repr(self.brief())

    def _repr_html_(self) -> str:
        return self.brief()._repr_html_()


class Questions(Card):
    """The next one opens when this one is right, or its solution has been seen."""

    def __init__(self, seed: int, study: Study, record: Record) -> None:
        super().__init__(record, card="case-questions", seed=seed)
        self._seed = seed
        self._exercises = [
            Exercise(name, partial(_always, question)) for name, question in study.questions.items()
        ]
        self._go_on()

    def view(self) -> View:
        heading = _("Case study {seed}").format(seed=self._seed)
        if self.task is None:
            asked = [(own, self._seed) for own in self._exercises]
            right = results(asked, CASE, self._record.entries()).count(True)
            score = _("Right at the first try: {right} of {all}.")
            return View(heading, [score.format(right=right, all=len(asked))])
        buttons = to_answer()
        if is_settled := self._is_settled(self._exercises[self._position]):
            buttons = to_move_on()
        count = _("question {n} of {all}").format(n=self._position + 1, all=len(self._exercises))
        view = self.task.view()
        return replace(view, heading=heading, state=count, buttons=buttons, is_locked=is_settled)

    def _act(self, action: str, fields: list[str]) -> None:
        if action == "next":
            self._go_on()
        elif self.task:
            self.task.act(action, fields)

    def _go_on(self) -> None:
        self.task: Task | None = None
        left = [i for i, own in enumerate(self._exercises) if not self._is_settled(own)]
        if left:
            self._position = left[0]
            self.task = Task(self._exercises[left[0]], self._seed, self._record, CASE)

    def _is_settled(self, own: Exercise) -> bool:
        return (own.id, self._seed) in _settled(self._record.entries())


class Hidden(Card):
    def __init__(self, seed: int, study: Study, record: Record) -> None:
        super().__init__(record, card="case-hidden", seed=seed)
        self._seed, self._study = seed, study

    def view(self) -> View:
        heading = _("Case study {seed}: what was hidden").format(seed=self._seed)
        if any((e.did, e.variant) == ("reveal", self._seed) for e in self._record.entries()):
            return View(heading, self._study.hidden, asked="shown")
        warning = _("This gives away every answer, so finish your own work first.")
        return View(heading, [warning], buttons={"reveal": _("Show what was hidden")})

    def _act(self, action: str, fields: list[str]) -> None:
        if action == "reveal":
            self._record.add(Entry("reveal", CASE, CASE, self._seed))


def _settled(entries: Iterable[Entry]) -> set[tuple[str, int]]:
    own = (entry for entry in entries if entry.place == CASE)
    return {(e.name, e.variant) for e in own if e.did == "solution" or e.verdict == "right"}


def _always(question: Question, _draw: Draw) -> Question:
    return question
