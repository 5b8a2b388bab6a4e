"""One sheet of an .xlsx workbook, as comma-separated text."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs import padding
from confmat_lib.inputs.header import SEARCHED_ROWS, find_header

# Stands for a line break in a cell, so that a line's number is also its row's.
BREAK = "\N{LINE SEPARATOR}"


def as_text(
    name: str,
    content: bytes,
    columns: Sequence[str] | None,
    wanted: str | None,
    check_size: Callable[[int, str], None],
    padded: bool,
) -> tuple[bytes, str, list[str]]:
    """The text, the sheet's title, and the titles of the other sheets that hold anything."""
    from python_calamine import SheetTypeEnum, load_workbook

    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        check_size(sum(part.file_size for part in archive.infolist()), name)
        book = load_workbook(io.BytesIO(content))
        sheets = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=True)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }
        heads = {title: as_csv(islice(_rows(s), SEARCHED_ROWS)) for title, s in sheets.items()}
        filled = {title: head for title, head in heads.items() if head.strip(b',"\n')}
        title = _choose_sheet(filled or heads, columns, wanted)
        rows: Iterable[list[str]] = _unmerged(sheets[title])
        if padded and "xl/workbook.xml" in archive.namelist():
            rows = padding.padded(rows, content, title)
        text = as_csv(rows)
    except InputError:
        raise
    except Exception as error:  # a damaged archive raises errors of many kinds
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


def _unmerged(sheet: Any) -> Iterator[list[str]]:
    """The rows, with a merged range's value in each of its cells that stands for data."""
    starting = defaultdict(list)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        starting[top].append((left, right + 1, bottom))
    held: dict[int, tuple[str, int]] = {}  # by column: a value, and the last row that has it
    headed: set[int] = set()
    for number, row in enumerate(_rows(sheet)):
        for left, right, bottom in starting.get(number, ()):
            # A title, a heading or a footnote that is spread across columns is still one value.
            across = {column for column in headed if left <= column < right}
            for column in {left} | (across if across < headed else set()):
                held[column] = (row[left] if left < len(row) else ""), bottom
        if starting:
            held = {
                column: (value, last) for column, (value, last) in held.items() if last >= number
            }
            row += [""] * (max(held, default=-1) + 1 - len(row))
            for column, (value, _last) in held.items():
                row[column] = value
            if len(filled := {i for i, cell in enumerate(row) if cell}) > 1:
                headed |= filled
        yield row


def _rows(sheet: Any) -> Iterator[list[str]]:
    """From A1 on. Calamine gives the empty rows above a table, but not the columns before it."""
    margin = [""] * (sheet.start or (0, 0))[1]
    for row in sheet.iter_rows(preserve_errors=True):
        yield [*margin, *map(_text, row)] if row.count("") < len(row) else []


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")  # a sheet has no integers, and an ID is not 1001.0
    if isinstance(cell, str):
        return BREAK.join(cell.splitlines())
    return str(getattr(cell, "value", cell))  # an error's value is its name, such as #DIV/0!


def as_csv(rows: Iterable[list[str]]) -> bytes:
    """Every cell is quoted, up to the last in its row that is filled."""
    lines = ("\n".join(row).rstrip("\n").replace('"', '""').replace("\n", '","') for row in rows)
    return "".join(f'"{line}"\n' for line in lines).encode()
