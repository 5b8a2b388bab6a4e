"""A file that is already a table of counts, turned into one row for each of its cells."""

import re

import numpy as np
import pandas as pd

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs import numbers
from confmat_lib.inputs.coding import MOST_CLASSES, refuse_too_many
from confmat_lib.inputs.columns import Columns, read_grid
from confmat_lib.inputs.header import likeliest_header
from confmat_lib.inputs.source import Source
from confmat_lib.inputs.spellings import key
from confmat_lib.inputs.totals import without_margins

ACTUAL, MODEL, COUNT = "actual", "table", "count"
# As in "actual spam" and "predicted: spam".
_SIDES = [re.compile(rf"^(?:{words})[ _:]+", re.I) for words in ("actual|true", "predicted|pred")]


def columns_from_table(source: Source, rows_are_actual: bool, listed: bool) -> Columns:
    grid = read_grid(source, most=MOST_CLASSES + 10)
    refuse_too_many(len(grid) - 5, _("the table"))
    first_row = next(
        (i for i, (_place, row) in enumerate(grid) if i and _is_counts(row, grid[i - 1][1])), 0
    )
    if not first_row:
        raise InputError(
            _(
                "No table of counts was found. It needs a row of class names, and under it a row "
                "for each class that begins with its name."
            )
        )
    above = grid[first_row - 1][1]
    places, rows = zip(*grid[first_row:], strict=True)
    start = max(next(i for i, cell in enumerate(row) if cell) for row in rows) + 1
    start -= not all(row[start - 1] for row in rows)
    width, headed = (
        max(i for row in part for i, cell in enumerate(row) if cell) + 1 for part in (rows, [above])
    )
    if width == headed + 1 and above[start - 1]:
        above = ["", *above]  # R leaves out the corner cell
    width = max(width, headed)
    headings, *cells = ([*row, *[""] * width][start:width] for row in (above, *rows))
    names = [row[start - 1] for row in rows]
    if not all([*headings, *names]) or len(set(names)) < len(names):
        raise InputError(_("Each row and each column of the table needs a class name of its own."))
    flat = [cell or "0" for row in cells for cell in row]  # a pivot table leaves its zeros blank
    try:
        english = likeliest_header(source.text).delimiter == ","
        counts = numbers.parse(flat, counts=True, english=english).reshape(len(rows), -1)
    except numbers.BadNumber as error:
        place = places[error.index // len(headings)]
        raise InputError(
            _("On {place}, {value!r} {problem}.").format(
                place=place, value=flat[error.index], problem=error
            )
        ) from None
    down_word, across_word = _SIDES if rows_are_actual else _SIDES[::-1]
    names, headings = (
        [down_word.sub("", n) for n in names],
        [across_word.sub("", h) for h in headings],
    )
    table = without_margins(pd.DataFrame(counts, names, headings), by_any_name=not listed)
    # A name on one side only may be a footer, or a class that is never predicted.
    if not listed and set(map(key, table.index)) != set(map(key, table.columns)):
        raise InputError(
            _(
                "The table's rows ({rows}) and columns ({columns}) must name the same classes. "
                "Remove any row or column that is not a class or, if they all are, list them with "
                "--labels."
            ).format(rows=formats.listing(table.index), columns=formats.listing(table.columns))
        )
    down, across = np.indices(table.shape).reshape(2, -1)
    sides = [pd.Categorical(table.index[down]), pd.Categorical(table.columns[across])]
    actual, predicted = sides if rows_are_actual else sides[::-1]
    values = {ACTUAL: actual, MODEL: predicted, COUNT: table.to_numpy().ravel()}
    return Columns(values, lambda cell: places[down[cell]])


def _is_counts(row: list[str], above: list[str]) -> bool:
    """Whether this could be a name and its counts, under a row with a heading for each."""
    _name, *others = filter(None, row)
    numeric = sum(cell[0].isdecimal() for cell in others)
    return 0 < numeric <= len([*filter(None, above)])
