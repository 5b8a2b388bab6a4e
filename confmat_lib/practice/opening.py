"""Opens each kind of card, on the record of whoever is running this."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from confmat_lib.display.colours import GREEN
from confmat_lib.display.language import _, ngettext
from confmat_lib.display.notes import Note
from confmat_lib.errors import InputError
from confmat_lib.inputs.checks import whole_count
from confmat_lib.memory import kernel
from confmat_lib.memory.record import Record
from confmat_lib.practice import lessons as course
from confmat_lib.practice.cards.card import Card
from confmat_lib.practice.catalogue import exercises_and_tasks, named, predictions
from confmat_lib.practice.guessing import Guess, Outcome
from confmat_lib.practice.overview import Overview, overview
from confmat_lib.practice.rounds import FinalCheck, Quiz, Review
from confmat_lib.practice.standing import EXTRA
from confmat_lib.practice.studies import Case
from confmat_lib.practice.task import Task


def exercise(name: str, *, variant: int | None = None) -> Task:
    """Show a question's card as it was left, and return its task.

    Variant 0 has the lesson's numbers, and any other is a repeatable draw.
    """
    return _shown(_task(kernel.record(), name, variant))


def predict(name: str) -> Guess:
    """Ask for a guess. It is never counted as a mistake."""
    return _shown(Guess(name, named(name, predictions()), kernel.record()))


def outcome(name: str) -> Outcome:
    """Show a guess beside what happened."""
    return _shown(Outcome(name, named(name, predictions()), kernel.record()))


def review() -> Review:
    """Ask what is due again today, with new numbers and the lessons mixed."""
    return _shown(Review(kernel.record()))


def quiz(lessons: str | int | Iterable[int] | None = None) -> Quiz:
    """Ask three questions on each lesson, or on those given as in "1-3", and say what to study."""
    numbers = course.numbered(course.with_exercises() if lessons is None else lessons)
    return _shown(Quiz(numbers, kernel.record()))


def final_check() -> FinalCheck:
    """Ask eight questions from eight lessons, without saying which."""
    return _shown(FinalCheck(kernel.record()))


def case(*, seed: int) -> Case:
    """A case to work through, which displays as its brief. Each seed gives another."""
    return Case(seed, kernel.record())


def progress() -> Overview:
    """The whole course, the mistakes that recur, and what to do next."""
    return overview(kernel.record())


def import_progress(file: str | Path) -> Note:
    """Add the progress in a file, such as one exported from the site, to what is kept here."""
    try:
        content = Path(file).read_bytes()
    except OSError as error:
        message = _("{file} cannot be read ({why}).")
        raise InputError(message.format(file=file, why=error.strerror)) from None
    return imported(content, kernel.record())


def imported(content: bytes, record: Record) -> Note:
    n = record.merge(content)
    added = ngettext("{n} step was added.", "{n} steps were added.", n).format(n=n)
    return Note(_("Imported"), [added if n else _("All of it was here already.")], GREEN)


def again(call: dict[str, Any], record: Record) -> Card | Overview | None:
    """What a saved output would show now."""
    match call:
        case {"card": "exercise", "name": name}:
            return _task(record, name, call.get("variant"))
        case {"card": "predict" | "outcome" as card, "name": name}:
            kind = Guess if card == "predict" else Outcome
            return kind(name, named(name, predictions()), record)
        case {"card": "review"}:
            return Review(record)
        case {"card": "quiz", "lessons": lessons}:
            return Quiz(course.numbered(lessons), record)
        case {"card": "final-check"}:
            return FinalCheck(record)
        case {"card": "case-questions", "seed": seed}:
            return Case(seed, record).questions()
        case {"card": "case-hidden", "seed": seed}:
            return Case(seed, record).hidden()
        case {"card": "progress"}:
            return overview(record)
    return None


def _task(record: Record, name: str, variant: int | None) -> Task:
    if variant is None:
        return Task(named(name, exercises_and_tasks()), None, record)
    return Task(named(name, exercises_and_tasks()), whole_count(variant, "variant"), record, EXTRA)


def _shown[C: Card](card: C) -> C:
    card.show()
    return card
