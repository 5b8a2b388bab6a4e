"""The marks, and every answer, as CSV files that a spreadsheet opens unchanged."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from confmat_lib.display import formats, spreadsheet
from confmat_lib.display.language import _
from confmat_lib.files import write_whole
from confmat_lib.homework.key import Key
from confmat_lib.homework.marking import Result
from confmat_lib.practice.checker.question import Feedback

Row = Sequence[str | int | None]
_NUMBER_OR_DATE = re.compile(r"(?![1-9]\d{0,10}$)[\d.(]|[a-z]{3,9}[ /-]?\d|(true|false)$", re.I)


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
        each: Row = [int(bool(feedback)) for _answer, feedback in result.marked]
        about = [_(result.status), formats.sentences(*result.notes), result.paper.file]
        row = [*result.paper.student, result.mark, len(questions), len(result.to_check), *about]
        yield [*row, *(each or [None] * len(questions))]


def answers(key: Key, results: list[Result]) -> Iterator[Row]:
    columns = [
        _("question"),
        _("exercise"),
        _("answer"),
        _("read as"),
        _("right answer"),
        _("verdict"),
    ]
    yield [_("name"), _("id"), *columns, _("mistake")]
    for result in results:
        for index, (answer, feedback) in enumerate(result.marked):
            right = result.paper.questions[index].answer_text
            mistake = _(feedback.misconception.name) if feedback.misconception else ""
            found = [
                answer.typed[:500],
                str(answer.value)[:500] * bool(answer.typed),
                right,
                verdict(answer.typed, feedback),
                mistake,
            ]
            yield [*result.paper.student, index + 1, key.exercises[index], *found]


def verdict(typed: str, feedback: Feedback) -> str:
    if feedback.verdict in ("right", "wrong"):
        return _("right") if feedback else _("wrong")
    return _("to check") if typed else _("blank")


def write_sheet(path: Path, rows: Iterator[Row]) -> Path | None:
    """An earlier sheet may hold the lecturer's edits, so it is kept, at the path returned."""
    content = spreadsheet.as_csv(map(_as_text, row) for row in rows)
    kept = None
    if path.exists() and path.read_bytes() != content:
        spares = (path.with_suffix(f".old{number}.csv") for number in count(1))
        kept = path.rename(next(spare for spare in spares if not spare.exists()))
    write_whole(path, content, private=True)
    return kept


def _as_text(cell: str | int | None) -> str | int | None:
    """Stop Excel from running =1+1, cutting 007 to 7, or turning 8/17 into a date."""
    if not isinstance(cell, str):
        return cell
    return "\t" * bool(_NUMBER_OR_DATE.match(cell)) + spreadsheet.inert(cell)
