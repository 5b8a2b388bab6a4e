"""The marks, and every answer, as tables that a spreadsheet opens unchanged."""

import re
from collections.abc import Iterable, Iterator, Sequence

from confmat_lib.display import spreadsheet
from confmat_lib.display.formats import sentences
from confmat_lib.display.language import _
from confmat_lib.homework.key import Key
from confmat_lib.homework.marking import Result

Row = Sequence[str | float | None]
_NUMBER_OR_DATE = re.compile(
    r"(?![1-9]\d{0,10}$)[\d.(]|[a-z]{3,9}[ /-]?\d[\d ,/-]*$|(true|false)$", re.I
)


def as_csv(rows: Iterable[Row]) -> bytes:
    return spreadsheet.as_csv(map(_as_text, row) for row in rows)


def marks(key: Key, results: list[Result]) -> Iterator[Row]:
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
        about = [_(result.status), sentences(*result.all_notes), result.paper.file]
        row = [*result.paper.student, result.mark, len(questions), len(result.to_check), *about]
        yield [*row, *result.scores]


def answers(key: Key, results: list[Result]) -> Iterator[Row]:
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


def _as_text(cell: str | float | None) -> str | float | None:
    """Stop Excel from running =1+1, cutting 007 to 7, or turning 8/17 into a date."""
    if not isinstance(cell, str):
        return cell
    return "\t" * bool(_NUMBER_OR_DATE.match(cell)) + spreadsheet.inert(cell)
