"""marks.xlsx, which is written for the lecturer and read back for the marks that they type in.

A hidden sheet records what the program put in each cell, so any other value is the lecturer's.
It travels with the file, so that holds for an old copy too.
"""

import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.homework.by_hand import Given, tags
from confmat_lib.homework.marking import TO_CHECK, Result
from confmat_lib.homework.sheets import Row

MARKBOOK = "marks.xlsx"
_RECORD = "confmat"
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDEST = 40  # digits, for a column
_AMBER, _BLUE = (PatternFill("solid", fgColor=colour) for colour in ("FFE2A0", "CFE6F7"))


def markbook(rows: Sequence[Row], results: Sequence[Result], given: Mapping[str, Given]) -> bytes:
    """`rows` has the headings and then a row for each result, which ends in its questions."""
    book = Workbook()
    sheet, record = book.active, book.create_sheet(_RECORD)
    sheet.title, sheet.freeze_panes, record.sheet_state = _("marks"), "B2", "hidden"
    _fill(sheet, rows)
    headings = [*rows[0]]
    before = len(headings) - len(results[0].paper.questions)
    record.append([json.dumps([sheet.title, _("file"), _("mark"), *headings[before:]])])
    for row, result in enumerate(results, 2):
        file, scores = result.paper.file, [result.added_up, *result.automatic_scores]
        automatic = dict(zip(tags(result), scores, strict=True))
        record.append([json.dumps([file, automatic, given.get(file, {})])])
        for number, own in enumerate(result.automatic, 1):
            if own.verdict == "to check":
                cell = sheet.cell(row, before + number)
                cell.fill, cell.comment = _AMBER, _what_to_check(result, number)
        for number in result.by_hand:
            sheet.cell(row, before + number).fill = _BLUE
        if result.total_by_hand is not None:
            sheet.cell(row, headings.index(_("mark")) + 1).fill = _BLUE
    book.save(content := io.BytesIO())
    return content.getvalue()


def _fill(sheet: Any, rows: Sequence[Row]) -> None:
    """Text is stored as text, so that =1+1 and 007 need no mark in front."""
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if not isinstance(value, str):
                sheet.cell(row, column, value)
            elif value:
                cell = sheet.cell(row, column, _NOT_XML.sub("\ufffd", value))
                cell.data_type, cell.quotePrefix = "s", value != TO_CHECK  # text once edited, too
    for cells in sheet.columns:
        cells[0].font = Font("Calibri", 11, bold=True)
        widest = max(formats.width(str(cell.value or "")) for cell in cells)
        sheet.column_dimensions[cells[0].column_letter].width = min(widest + 3, _WIDEST)


def _what_to_check(result: Result, number: int) -> Comment:
    why = [
        block for block in result.automatic[number - 1].feedback.blocks if isinstance(block, str)
    ]
    right = _("Right answer: {answer}").format(
        answer=result.paper.questions[number - 1].answer_text
    )
    text = "\n".join([right, *why, "", result.work[number][:2000]])
    return Comment(_NOT_XML.sub("\ufffd", text), _RECORD, height=240, width=480)


def marks_given(path: Path) -> dict[str, Given]:
    """By each student's notebook."""
    if not path.exists():
        return {}
    try:
        book = load_workbook(path, data_only=True)
        (title, *headings), *students = (json.loads(row[0]) for row in book[_RECORD].values)
        written = {file: automatic for file, automatic, _given in students}
        given = {file: own for file, _automatic, own in students}
        rows = [*_under(headings, book[title])]
    except (BadZipFile, LookupError, SyntaxError, TypeError, ValueError):
        problem = _(
            "Your marks cannot be read from {path!r}, so nothing was changed. It must keep the "
            "sheets and the headings that it was written with. Undo the change, or rename the "
            "file to mark without it."
        )
        raise InputError(problem.format(path=str(path))) from None
    for file, *cells in rows:
        if file.value is None:
            continue  # such as a row of averages
        if file.value not in written:
            problem = _(
                "Row {row} of {path!r} repeats a student or names an unknown file, so nothing was "
                "changed."
            )
            raise InputError(problem.format(row=file.row, path=str(path)))
        for cell, (tag, automatic) in zip(cells, written.pop(file.value).items(), strict=True):
            mark = _mark_in(cell, len(cells) - 1 if cell is cells[0] else 1, path)
            given[file.value].pop(tag, None)
            if mark not in (None, automatic):
                given[file.value][tag] = mark
    return given


def _under(headings: list[str], sheet: Any) -> Iterator[list[Any]]:
    """The lecturer may have sorted the rows, or added rows and columns."""
    for number, row in enumerate(sheet.values, 1):
        if set(headings) <= set(row):
            columns = [*map(row.index, headings)]
            return ([cells[at] for at in columns] for cells in sheet.iter_rows(number + 1))
    raise LookupError(headings)


def _mark_in(cell: Any, most: int, path: Path) -> float | None:
    text = "" if cell.value is None else str(cell.value).strip()
    if text in ("", TO_CHECK):
        return None
    if re.fullmatch(r"\d*[.,]?\d+", text) and (mark := float(text.replace(",", "."))) <= most:
        return int(mark) if mark.is_integer() else round(mark, 4)
    problem = _(
        "Cell {cell} of {path!r} holds {text!r}, so nothing was changed. Type a mark from 0 to "
        "{most}, or empty the cell."
    )
    raise InputError(problem.format(cell=cell.coordinate, path=str(path), text=text, most=most))
