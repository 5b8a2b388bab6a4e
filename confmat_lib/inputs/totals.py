"""Rows and columns of totals, which would otherwise be counted as a case or as a class."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display.language import _
from confmat_lib.errors import InputError

_HEADINGS = ("total", "totals", "grand total", "sum", "合计", "总计")
_PARTS = ("subtotal", "sub-total", "小计", "汇总")
_AROUND = ' ":：'


def is_total(heading: object) -> bool:
    return str(heading).strip(_AROUND).casefold() in _HEADINGS


def is_subtotal(heading: object) -> bool:
    """As in "Subtotal", "EU Total" and "华东 小计"."""
    *name, last = str(heading).casefold().split() or [""]
    return len(name) < 3 and (is_total(last) or last.strip(_AROUND) in _PARTS)


def without_last_row(text: bytes, offset: int, delimiter: str) -> tuple[bytes, str]:
    """A file without its row of totals, and that row's heading. Its data starts at `offset`."""
    tail = max(offset, len(text) - 10_000)
    end = tail + len(text[tail:].rstrip(b' \t\r\n,;|"'))
    start = text.rfind(b"\n", tail, end) + 1
    cells = text[start:end].decode(errors="ignore").split(delimiter) if start else []
    heading, *figures = [*dict.fromkeys(filter(None, (c.strip(_AROUND) for c in cells)))] or [""]
    if (
        is_total(heading)
        and figures
        and all(any(map(str.isdigit, figure)) for figure in figures)  # Sum is a surname too
        and text.find(heading.encode(), offset, start) < 0  # a class would be on other rows too
    ):
        return text[:start], heading
    return text, ""


def footers(truth: Any, answered: NDArray[np.bool_]) -> set[str]:
    """Labels, such as "(4 rows)", that are only on rows for which no model has a value."""
    in_use = np.bincount(truth.codes[answered], minlength=len(truth.categories))
    idle = {text for text, n in zip(truth.categories, in_use, strict=True) if not n}
    return idle if in_use.any() else set()


def without_margins(frame: Any, *, by_any_name: bool = False) -> Any:
    """A DataFrame without a last row or column of totals, such as `crosstab(margins=True)` adds.

    `by_any_name` also drops one, such as "support", that only adds up and is on one side alone.
    In a crosstab that could be a class which is never predicted, so it is not the default.
    """
    if min(frame.shape) < 2:
        return frame
    row, column = (str(axis[-1]).casefold() for axis in frame.axes)
    # The corner is left out of both checks, as people often leave it blank.
    inner = frame.iloc[:-1, :-1]
    row_adds_up = (inner.sum(axis=0).to_numpy() == frame.iloc[-1, :-1].to_numpy()).all()
    column_adds_up = (inner.sum(axis=1).to_numpy() == frame.iloc[:-1, -1].to_numpy()).all()
    both = row_adds_up and column_adds_up
    plainly = both and len(inner) > 1 and inner.to_numpy().sum() > 20
    for name, adds_up, across in (
        (row, row_adds_up, frame.columns),
        (column, column_adds_up, frame.index),
    ):
        one_sided = name not in (str(label).casefold() for label in across)
        corner_too = both or frame.iloc[:-1, -1].sum() == frame.iloc[-1, -1]
        unnamed = by_any_name and one_sided and len(frame) > 2 and corner_too
        if adds_up and (plainly or is_total(name) or name == "all" or unnamed):
            frame = frame.iloc[:-1]
        elif is_total(name):
            message = _(
                "The counts do not add up to those under {name!r}. Correct or remove the totals."
            )
            raise InputError(message.format(name=frame.index[-1]))
        frame = frame.T
    return frame
