"""Rows as a CSV file or a workbook that is safe to open with a double click."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from confmat_lib.display import formats

# Where the list separator is a semicolon, Excel starts a new cell after one.
_FORMULA = re.compile(r"(^|;)(?=\s*[-=+@＝＋－＠])")  # noqa: RUF001
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDEST = 40  # digits, for a column


def inert(text: str) -> str:
    """With an apostrophe wherever a spreadsheet would start a formula."""
    return _FORMULA.sub(r"\1'", text)


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to see UTF-8


def as_xlsx(rows: Sequence[Sequence[str | int | None]], title: str) -> bytes:
    """Text is stored as text, so that =1+1 and 007 need no mark in front."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = title, "B2"
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if isinstance(value, int):
                sheet.cell(row, column, value)
            elif value:
                cell = sheet.cell(row, column, _NOT_XML.sub("\ufffd", value))
                cell.data_type, cell.quotePrefix = "s", True  # still text once it is edited
    for cells in sheet.columns:
        cells[0].font = Font("Calibri", 11, bold=True)
        widest = max(formats.width(str(cell.value or "")) for cell in cells)
        sheet.column_dimensions[cells[0].column_letter].width = min(widest + 3, _WIDEST)
    book.save(content := io.BytesIO())
    return content.getvalue()
