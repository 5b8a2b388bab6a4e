"""The marks, and every answer, as tables that a spreadsheet opens unchanged."""

import re
from collections.abc import Iterator, Sequence

from confmat_lib.display import spreadsheet
from confmat_lib.display.formats import sentences
from confmat_lib.display.language import _
from confmat_lib.homework.key import Key
from confmat_lib.homework.marking import Result

Row = Sequence[str | int | None]
_NUMBER_OR_DATE = re.compile(
    r"(?![1-9]\d{0,10}$)[\d.(]|[a-z]{3,9}[ /-]?\d[\d ,/-]*$|(true|false)$", re.I
)
_SCORES: dict[str, str | int] = {"right": 1, "wrong": 0, "blank": 0, "to check": "?"}


def sheets(key: Key, results: list[Result]) -> dict[str, bytes]:
    marks = [*_marks(key, results)]
    return {
        "marks.xlsx": spreadsheet.as_xlsx(marks, _("marks")),
        "marks.csv": spreadsheet.as_csv(map(_as_text, row) for row in marks),
        "answers.csv": spreadsheet.as_csv(map(_as_text, row) for row in _answers(key, results)),
    }


def _marks(key: Key, results: list[Result]) -> Iterator[Row]:
    questions = [f"Q{number} {name}" for number, name in enumerate(key.exercises, 1)]
    yield [
        _("name"),
        _("id"),
        _("mark"),
        _("out of"),
        _("to check"),
        _("status"),
        _("notes"),
        _("file"),
        *questions,
    ]
    for result in results:
        each: Row = [_SCORES[own.verdict] for own in result.marked]
        about = [_(result.status), sentences(*result.notes), result.paper.file]
        row = [*result.paper.student, result.mark, len(questions), len(result.to_check), *about]
        yield [*row, *(each or [None] * len(questions))]


def _answers(key: Key, results: list[Result]) -> Iterator[Row]:
    columns = [
        _("question"),
        _("exercise"),
        _("answer"),
        _("read as"),
        _("right answer"),
        _("verdict"),
    ]
    yield [_("name"), _("id"), *columns, _("mistake"), _("file")]
    for result in results:
        paper = result.paper
        for index, own in enumerate(result.marked):
            mistake = own.feedback.misconception
            found = [own.typed, own.read_as, paper.questions[index].answer_text, _(own.verdict)]
            found += [_(mistake.name) if mistake else "", paper.file]
            yield [*paper.student, index + 1, key.exercises[index], *found]


def _as_text(cell: str | int | None) -> str | int | None:
    """Stop Excel from running =1+1, cutting 007 to 7, or turning 8/17 into a date."""
    if not isinstance(cell, str):
        return cell
    return "\t" * bool(_NUMBER_OR_DATE.match(cell)) + spreadsheet.inert(cell)
