"""From a table of counts, as lists, an array or a DataFrame, to a checked square array."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.matrices import TOTALS
from confmat_lib.errors import InputError
from confmat_lib.metrics.coding import plain, refuse_too_many
from confmat_lib.metrics.columns import Column, numbers, whole_counts
from confmat_lib.metrics.labels import classes_of, listed


def by_name(frame: Any, labels: Column | None) -> tuple[ArrayLike, Column]:
    """A DataFrame's counts and classes, going by its headings and not by their positions."""
    if "pred" in str(frame.index.name).lower() and "pred" not in str(frame.columns.name).lower():
        frame = frame.T
    frame = without_totals(frame)
    rows, columns = ([plain(label) for label in axis] for axis in frame.axes)
    unnamed = rows == columns == list(range(len(rows)))
    if unnamed and labels is not None and not set(rows) <= set(listed(labels)):
        return frame.to_numpy(), labels
    repeats = len(set(rows)) < len(rows) or len(set(columns)) < len(columns)
    if repeats or set(rows).isdisjoint(columns):
        raise InputError(
            _(
                "The table's rows ({rows}) and columns ({columns}) must name the same classes, "
                "once each. Rename them, or pass .to_numpy() of the table with labels=."
            ).format(rows=formats.listing(rows), columns=formats.listing(columns))
        )
    order = list(dict.fromkeys(rows + columns))
    checked = classes_of(order, [], labels)
    order = order if labels is None else checked
    position = {label: index for index, label in enumerate(order)}
    values = frame.to_numpy()
    counts = np.zeros((len(order), len(order)), dtype=values.dtype)
    counts[np.ix_([position[x] for x in rows], [position[x] for x in columns])] = values
    return counts, order


def without_totals(frame: Any, *, by_any_name: bool = False) -> Any:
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
    both = row_adds_up and column_adds_up and len(inner) > 1 and inner.to_numpy().sum() > 20
    for name, adds_up, across in (
        (row, row_adds_up, frame.columns),
        (column, column_adds_up, frame.index),
    ):
        one_sided = name not in (str(label).casefold() for label in across)
        corner_too = (row_adds_up and column_adds_up) or frame.iloc[:-1, -1].sum() == frame.iloc[
            -1, -1
        ]
        unnamed = by_any_name and one_sided and len(frame) > 2 and corner_too
        if adds_up and (both or name in (*TOTALS, "all") or unnamed):
            frame = frame.iloc[:-1]
        elif name in TOTALS:
            message = _(
                "The counts do not add up to those under {name!r}. Correct or remove the totals."
            )
            raise InputError(message.format(name=frame.index[-1]))
        frame = frame.T
    return frame


def square_of_counts(counts: ArrayLike) -> NDArray[np.int64]:
    try:
        table = np.asarray(counts)
    except ValueError as error:
        message = _("The table of counts must be square, but its rows differ in length.")
        raise InputError(message) from error
    if table.ndim != 2 or table.shape[0] != table.shape[1] or not table.size:
        raise InputError(
            _(
                "The table of counts must be square, with a row and a column for each class, but "
                "its shape is {shape}. To count labels, use ConfusionMatrix.from_labels."
            ).format(shape=table.shape)
        )
    refuse_too_many(len(table), "counts")
    if table.dtype.kind not in "biuf":
        rows = np.array(counts, dtype=object)
        table = np.array([numbers(row, f"counts[{i}]") for i, row in enumerate(rows)])
    return whole_counts(table, "counts")
