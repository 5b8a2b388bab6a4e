"""What a learner has tried, solved and got wrong. Nothing is stored outside the kernel."""

from collections import Counter
from collections.abc import Sequence

from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Note
from confmat_lib.display.tables import Table
from confmat_lib.practice.checker.drawing import Exercise
from confmat_lib.practice.checker.question import Feedback, Misconception


class Record:
    def __init__(self) -> None:
        self._lessons: set[int] = set()
        self._tried: set[str] = set()
        self._solved: set[str] = set()
        self._copied: set[str] = set()
        self._revealed: set[tuple[str, int]] = set()
        # Keys, in order, so that running the same cell twice is not two mistakes.
        self._mistakes: dict[tuple[str, int, Misconception], None] = {}

    def opened(self, exercise: Exercise) -> None:
        self._lessons.add(exercise.lesson)

    def revealed(self, exercise: Exercise, variant: int) -> None:
        self._revealed.add((exercise.id, variant))

    def answered(self, exercise: Exercise, variant: int, feedback: Feedback) -> None:
        if feedback:
            seen = (exercise.id, variant) in self._revealed
            (self._copied if seen else self._solved).add(exercise.id)
        elif feedback.verdict != "blank":
            self._tried.add(exercise.id)
        if feedback.misconception:
            self._mistakes[exercise.id, variant, feedback.misconception] = None

    def report(self, exercises: Sequence[Exercise]) -> Note:
        blocks: list[Block] = []
        for lesson in sorted(self._lessons):
            own = [exercise.id for exercise in exercises if exercise.lesson == lesson]
            title = _("Lesson {lesson:02}: {done} of {all} done").format(
                lesson=lesson, done=len(self._solved.intersection(own)), all=len(own)
            )
            blocks.append(Table([], [[name, self._state(name)] for name in own], title))
        if times := Counter(mistake for _id, _variant, mistake in self._mistakes):
            rows = [
                [_(mistake.name), str(n), self._to_reread(mistake)]
                for mistake, n in times.most_common()
            ]
            header = [_("mistake"), _("questions"), _("reread")]
            blocks.append(Table(header, rows, _("Your mistakes, the most repeated first")))
        return Note(
            _("Progress since this kernel started"), blocks or [_("No exercise is open yet.")]
        )

    def _to_reread(self, mistake: Misconception) -> str:
        """Nothing, if the section that corrects it is in a lesson still to come."""
        return mistake.where if mistake.lesson <= max(self._lessons) else "–"

    def _state(self, name: str) -> str:
        if name in self._solved:
            return _("✓ done")
        if name in self._copied:
            return _("right after seeing the solution: try another()")
        return _("tried") if name in self._tried else _("to do")
