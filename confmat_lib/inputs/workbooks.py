"""One sheet of an .xlsx workbook, as comma-separated text."""

import csv
import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.header import SEARCHED_ROWS, find_header

_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")


def as_text(
    name: str,
    content: bytes,
    columns: Sequence[str] | None,
    wanted: str | None,
    check_size: Callable[[int, str], None],
) -> tuple[bytes, str, list[str]]:
    """The text, the sheet's title, and the titles of the other sheets that hold anything."""
    from openpyxl import load_workbook

    try:
        check_size(
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()), name
        )
        with warnings.catch_warnings(action="ignore"):  # about styles and charts, which we skip
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = {sheet.title: sheet for sheet in book.worksheets}
            heads = {
                title: _as_text(islice(_rows(s), SEARCHED_ROWS)) for title, s in sheets.items()
            }
            filled = {title: head for title, head in heads.items() if head.strip(b',"\r\n')}
            title = _choose_sheet(filled or heads, columns, wanted)
            text = _as_text(_unmerged(sheets[title]))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise
        message = _(
            "{file!r} is damaged, or is not an .xlsx workbook. Save it again as CSV or .xlsx."
        )
        raise InputError(message.format(file=name)) from error
    return text, title, [other for other in filled if other != title]


def _choose_sheet(
    heads: dict[str, bytes], columns: Sequence[str] | None, wanted: str | None
) -> str:
    if wanted is not None:
        fitting = [
            title for title in heads if title.strip().casefold() == wanted.strip().casefold()
        ]
    elif columns is not None:
        fitting = [title for title, head in heads.items() if columns and find_header(head, columns)]
        fitting = fitting or [*heads]
    else:
        fitting = [max(heads, key=lambda title: heads[title].count(b'","'))]  # the fullest
    if len(fitting) != 1:
        problem = _("Choose one of the workbook's sheets with --sheet: {sheets}.")
        if columns:
            problem = _(
                "Check the columns' names, and choose one of the sheets with --sheet: {sheets}."
            )
        raise InputError(problem.format(sheets=formats.listing(fitting or heads, most=30)))
    return fitting[0]


def _unmerged(sheet: Any) -> Iterator[Sequence[object]]:
    """The rows, with a merged range's value in each of its cells that stands for data."""
    from openpyxl.utils import range_boundaries

    starting = defaultdict(list)
    # A sheet opened to be streamed does not give its ranges, which come after its rows.
    with sheet._get_source() as xml:
        for reference in _MERGE.findall(xml.read()):
            left, top, right, bottom = range_boundaries(reference.decode())
            starting[top].append((left - 1, right, bottom))
    held: dict[int, tuple[object, int]] = {}  # by column: a value, and the last row that has it
    headed: set[int] = set()
    for number, row in enumerate(_rows(sheet), 1):
        for left, right, bottom in starting.get(number, ()):
            # A title, a heading or a footnote that is spread across columns is still one value.
            across = {column for column in headed if left <= column < right}
            for column in {left} | (across if across < headed else set()):
                held[column] = (row[left] if left < len(row) else None), bottom
        if starting:
            held = {
                column: (value, last) for column, (value, last) in held.items() if last >= number
            }
            row += [None] * (max(held, default=-1) + 1 - len(row))
            for column, (value, _last) in held.items():
                row[column] = value
            if len(filled := {i for i, cell in enumerate(row) if cell is not None}) > 1:
                headed |= filled
        yield row


def _rows(sheet: Any) -> Iterator[list[object]]:
    sheet.reset_dimensions()  # some programs record them wrongly
    for row in sheet.iter_rows(values_only=True):
        # One line for each row keeps the row numbers in messages right.
        yield [" ".join(cell.splitlines()) if isinstance(cell, str) else cell for cell in row]


def _as_text(rows: Iterator[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode()
