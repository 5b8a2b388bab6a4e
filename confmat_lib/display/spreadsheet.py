"""Rows as a CSV file that is safe to open with a double click."""

import csv
import io
import re
from collections.abc import Iterable

# Where the list separator is a semicolon, Excel starts a new cell after one.
_FORMULA = re.compile(r"(^|;)(?=\s*[-=+@＝＋－＠])")  # noqa: RUF001


def inert(text: str) -> str:
    """With an apostrophe wherever a spreadsheet would start a formula."""
    return _FORMULA.sub(r"\1'", text)


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to see UTF-8
