"""A file that is already a table of counts, turned into one row for each of its cells."""

import re
from collections.abc import Sequence
from typing import Any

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
from confmat_lib.inputs.spellings import is_whole, key
from confmat_lib.inputs.totals import without_margins

ACTUAL, MODEL, COUNT = "actual", "table", "count"
# As in "actual spam", "predicted: spam" and "predicted.as.spam".
_SIDES = [
    re.compile(rf"^(?:{words})(?:[ _.]as)?[ _:.]+(?=.)", re.I)
    for words in ("actual|true|observed|reference", "predicted|prediction|pred|classified")
]
_NAME_OF_A_RATE = re.compile(
    r"\b(error|rate|recall|precision|accuracy|sensitivity|specificity|f1|[pn]pv)\b|%|率", re.I
)
# A percentage, a fraction such as H2O's "=9/90", a 0/0, or decimals that are not thousands.
_RATE = re.compile(
    r".*\d ?%|[=( ]*[\d,.]+ ?/ ?[\d,.]+\)?|nan|#div/0!"
    r"|(?![1-9]\d{0,2}[.,]\d{3}$)\d{0,2}[.,]\d*[1-9]\d*(e-\d+)?",
    re.I,
)


def columns_from_table(
    source: Source, rows_are_actual: bool, listed: Sequence[str] | None
) -> Columns:
    texts, places = _table_in(source)
    down_word, across_word = _SIDES if rows_are_actual else _SIDES[::-1]
    texts.index = [down_word.sub("", name) for name in texts.index]
    texts.columns = [across_word.sub("", name) for name in texts.columns]
    place_of = dict(zip(texts.index, places, strict=True))
    kept = _without_rates(texts, listed or ())
    if not all([*kept.columns, *kept.index]) or not (kept.index.is_unique and kept.size):
        raise InputError(_("Each row and each column of the table needs a class name of its own."))
    flat = [cell or "0" for cell in kept.to_numpy().flat]  # a pivot table leaves its zeros blank
    try:
        english = likeliest_header(source.text).delimiter == ","
        counts = numbers.parse(flat, counts=True, english=english).reshape(kept.shape)
    except numbers.BadNumber as error:
        place = place_of[kept.index[error.index // kept.shape[1]]]
        message = _("On {place}, {value!r} {problem}.")
        raise InputError(
            message.format(place=place, value=flat[error.index], problem=error)
        ) from None
    table = without_margins(pd.DataFrame(counts, kept.index, kept.columns), by_any_name=not listed)
    # A name on one side only may be a footer, or a class that is never predicted.
    if not listed and set(map(key, table.index)) != set(map(key, table.columns)):
        raise InputError(
            _(
                "The table's rows ({rows}) and columns ({columns}) must name the same classes. "
                "Remove any row or column that is not a class or, if they all are, list them with "
                "--labels."
            ).format(rows=formats.listing(table.index), columns=formats.listing(table.columns))
        )
    dropped = [
        n for old, new in zip(texts.axes, table.axes, strict=True) for n in old if n not in new
    ]
    note = _("These rows and columns hold totals or rates, and are left out: {names}.")
    notes = [note.format(names=formats.quoted(*dict.fromkeys(dropped)))] if dropped else []
    down, across = np.indices(table.shape).reshape(2, -1)
    sides = [pd.Categorical(table.index[down]), pd.Categorical(table.columns[across])]
    actual, predicted = sides if rows_are_actual else sides[::-1]
    values = {ACTUAL: actual, MODEL: predicted, COUNT: table.to_numpy().ravel()}
    return Columns(values, lambda cell: place_of[table.index[down[cell]]], [*source.notes, *notes])


def _table_in(source: Source) -> tuple[pd.DataFrame, Sequence[str]]:
    """The cells as text, under their headings and beside their names, and where each row is."""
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
    width, headed = (
        max(i for row in part for i, cell in enumerate(row) if cell) + 1 for part in (rows, [above])
    )
    cells = np.array(
        [[*row, *[""] * (width + headed)][: max(width, headed)] for row in rows], object
    )
    # To the left of the names there may be a word such as "Actual", in one cell or down them all.
    start = next((i for i, column in enumerate(cells.T) if _could_be_names(column)), 0) + 1
    if width == headed + 1 and above[start - 1]:
        above = ["", *above]  # R leaves out the corner cell
    headings = [*above, *[""] * width][start : cells.shape[1]]
    table = pd.DataFrame(cells[:, start:], cells[:, start - 1], headings)
    return table.loc[
        :, [bool(h) or any(c) for h, c in zip(headings, cells.T[start:], strict=True)]
    ], places


def _could_be_names(column: Sequence[str]) -> bool:
    return all(column[:2]) and len(set(column[:2])) == len(column[:2])


def _without_rates(table: pd.DataFrame, listed: Sequence[str]) -> pd.DataFrame:
    """A class is named on both sides, or listed. Any other row or column may hold rates."""
    classes = set(map(key, table.index)) & set(map(key, table.columns)) | set(map(key, listed))
    rows, columns = (np.array([key(name) in classes for name in axis]) for axis in table.axes)
    if not (rows.any() and columns.any()):
        return table
    cells = table.to_numpy()

    def wanted(
        names: Sequence[str], is_class: Sequence[bool], lines: Any, beside: Any
    ) -> list[bool]:
        return [
            known or not _holds_rates(name, [*filter(None, line[beside])] or [*filter(None, line)])
            for name, known, line in zip(names, is_class, lines, strict=True)
        ]

    return table.loc[
        wanted(table.index, rows.tolist(), cells, columns),
        wanted(table.columns, columns.tolist(), cells.T, rows),
    ]


def _holds_rates(name: str, cells: list[str]) -> bool:
    telling = [cell for cell in map(key, cells) if cell not in ("0", "1", "100")]
    if telling and all(map(_RATE.fullmatch, telling)):
        return True
    return bool(_NAME_OF_A_RATE.search(name)) and not any(map(is_whole, telling))


def _is_counts(row: list[str], above: list[str]) -> bool:
    """Whether this could be a name and its counts, under a row with a heading for each."""
    _name, *others = filter(None, row)
    numeric = sum(cell[0].isdecimal() for cell in others)
    return 0 < numeric <= len([*filter(None, above)])
