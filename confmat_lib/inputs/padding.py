"""Whole numbers that a workbook pads with zeros, such as an ID of 7 that is shown as 007."""

import io
import re
import warnings
from collections.abc import Iterable
from contextlib import closing

# A number format's zeros, and the text that it puts among them.
_PART = re.compile(r'(0)|"([^"]*)"|\\(.)|([-/ ])')


def padded(rows: Iterable[list[str]], content: bytes, title: str) -> list[list[str]]:
    """Calamine, which read the rows, does not give the cells' formats."""
    from openpyxl import load_workbook

    rows = [*rows]
    with (
        warnings.catch_warnings(action="ignore"),  # about styles and extensions that it skips
        closing(load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as book,
    ):
        book[title].reset_dimensions()  # some programs write them wrongly
        for row, cells in zip(rows, book[title].iter_rows(), strict=False):
            for column, (text, cell) in enumerate(zip(row, cells, strict=False)):
                if text.isdecimal() and cell.data_type == "n":
                    row[column] = _shown(text, cell.number_format or "")
    return rows


def _shown(digits: str, form: str) -> str:
    """As a format shows them, unless it is one for amounts.

    >>> _shown("7", "000"), _shown("1234", '"S"00-000'), _shown("1234", "00"), _shown("7", "0.00")
    ('007', 'S01-234', '1234', '7')
    """
    form = form.partition(";")[0]
    parts = _PART.findall(form)
    places = sum(bool(zero) for zero, *_text in parts)
    if _PART.sub("", form) or not places:
        return digits
    digits = digits.zfill(places)
    first = len(digits) - places + 1  # the first place takes all that do not fit
    each = iter([digits[:first], *digits[first:]])
    return "".join(next(each) if zero else "".join(text) for zero, *text in parts)
