"""The whole course at a glance: what is done, what keeps going wrong, and what to do next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Link, Note
from confmat_lib.display.tables import Cell, Table
from confmat_lib.memory import kernel
from confmat_lib.memory.record import Entry, Record, now
from confmat_lib.practice import rounds
from confmat_lib.practice.catalogue import exercises, exercises_and_tasks, tasks
from confmat_lib.practice.checker.question import Misconception
from confmat_lib.practice.lessons import REVIEW_FILE, in_the_cores, lessons, title_of
from confmat_lib.practice.standing import LESSON, QUIZ, standings
from confmat_lib.practice.studies import case_progress

_MOST_MISTAKES = 8


@dataclass(frozen=True, repr=False)
class Overview(Note):
    """Not a widget, because JupyterLab follows links only in plain outputs."""

    def fallback(self) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._repr_html_()}

    def _repr_mimebundle_(self, **_options: object) -> tuple[dict[str, str], dict[str, Any]]:
        return self.fallback(), kernel.marked(card="progress")


def overview(record: Record) -> Overview:
    entries = record.entries()
    blocks = [*_what_next(entries), _by_lesson(entries), *_mistakes(entries), *_left(entries)]
    return Overview(_("Your progress"), [*blocks, *filter(None, [record.warning()])])


def _by_lesson(entries: Sequence[Entry]) -> Table:
    standing, scores = standings(entries), rounds.quiz_scores(entries)
    needed = {own.id for own in in_the_cores()}
    with_the_case, settled, asked = case_progress(entries)
    columns = needed, tasks().keys(), exercises().keys() - needed

    def done(names: list[str]) -> str:
        return _out_of(sum(standing[name].is_done for name in names), len(names))

    header = [_("lesson"), _("exercises done"), _("task on data"), _("extras")]
    header += [_("quiz")] * bool(scores)
    rows: list[Sequence[Cell | str]] = []
    for number, lesson in lessons().items():
        counts = [done([name for name in _of(number) if name in column]) for column in columns]
        if number == with_the_case:
            counts[0] = _out_of(settled, asked)
        quiz = rounds.advice(scores[number]) if number in scores else "–"
        rows.append([Cell(lesson.name, link=lesson.link()), *counts, *[quiz] * bool(scores)])
    return Table(header, rows)


def _out_of(done: int, total: int) -> str:
    count = _("{done} of {all}").format(done=done, all=total)
    return "–" if not total else f"✓ {count}" if done == total else count


def _left(entries: Sequence[Entry]) -> Iterator[Table]:
    """Each exercise of the lesson that was last worked on."""
    if number := _last_lesson(entries):
        standing = standings(entries)
        titles = lessons()[number].titles
        rows = [[_(titles[name]), standing[name].in_words()] for name in _of(number)]
        yield Table([], rows, lessons()[number].name)


def _of(lesson: int) -> list[str]:
    return [name for name, own in exercises_and_tasks().items() if own.lesson == lesson]


def _mistakes(entries: Sequence[Entry]) -> Iterator[Table]:
    known = exercises_and_tasks()
    studied = [e for e in entries if e.place != QUIZ and e.name in known]
    made = {(e.name, e.variant, m): None for e in studied if (m := _misconception(e))}
    furthest = max((known[entry.name].lesson for entry in studied), default=0)

    def to_reread(mistake: Misconception) -> Cell:
        """Nothing, if the section that corrects it is in a lesson still to come."""
        if mistake.lesson > furthest:
            return Cell("–")
        return Cell(mistake.where, link=lessons()[mistake.lesson].link(mistake.section))

    if times := Counter(mistake for _name, _variant, mistake in reversed(made)):
        yield Table(
            [_("mistake"), _("questions"), _("reread")],
            [[_(m.name), str(n), to_reread(m)] for m, n in times.most_common(_MOST_MISTAKES)],
            _("Your mistakes, the most repeated first"),
        )


def _misconception(entry: Entry) -> Misconception | None:
    name, lesson, section = (entry.mistake.get(key, "") for key in ("name", "lesson", "section"))
    is_whole = name and section and lesson in map(str, lessons())
    return Misconception(name, int(lesson), section) if is_whole else None


def _what_next(entries: Sequence[Entry]) -> Iterator[Block]:
    standing, scores, today = standings(entries), rounds.quiz_scores(entries), now().date()
    if rounds.due(entries, today):
        yield Link(rounds.schedule(entries, today), REVIEW_FILE)
    last = _last_lesson(entries)
    left = [
        own
        for own in in_the_cores()
        if not standing[own.id].is_done and scores.get(own.lesson) != rounds.FOR_EACH_LESSON
    ]
    with_the_case, settled, asked = case_progress(entries)
    if not left and settled < asked:
        lesson = lessons()[with_the_case]
        yield Link(_("Next: {lesson}.").format(lesson=lesson.name), lesson.link())
        return
    if not left:
        yield formats.sentences(_("No lesson is left to do."), rounds.schedule(entries, today))
        return
    own = min(left, key=lambda exercise: exercise.lesson < last)
    lesson = lessons()[own.lesson]
    step = _("Next: {exercise}, in {lesson}.") if own.lesson == last else _("Next: {lesson}.")
    yield Link(
        step.format(exercise=formats.quoted(title_of(own)), lesson=lesson.name), lesson.link()
    )


def _last_lesson(entries: Sequence[Entry]) -> int:
    known = exercises_and_tasks()
    worked = (e.name for e in reversed(entries) if e.place == LESSON and e.name in known)
    return next((known[name].lesson for name in worked), 0)
