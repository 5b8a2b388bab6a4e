"""From a table of counts, as lists, an array or a DataFrame, to a checked square array."""

import re
from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.arrays import Column, numbers, whole_counts
from confmat_lib.inputs.coding import plain, refuse_too_many
from confmat_lib.inputs.labels import classes_of, listed
from confmat_lib.inputs.totals import without_margins

_SIDE = re.compile(
    r"(?P<predicted>(?<![a-z])y?pred(?:s|ict(?:ed|ions?)?)?(?![a-z])|预测)"
    r"|(?P<actual>(?<![a-z])y?(?:actuals?|act|true|truth|real|observed|reference)(?![a-z])|实际|真实)"
)


def counts_and_classes(
    counts: ArrayLike, labels: Column | None
) -> tuple[NDArray[np.int64], list[Hashable]]:
    if hasattr(counts, "iloc") and hasattr(counts, "columns"):
        counts, labels = _by_name(counts, labels)
    square = _square_of_counts(counts)
    classes: list[Hashable] = list(range(len(square))) if labels is None else listed(labels)
    if len(classes) != len(square):
        message = _("The table has {rows} rows, but labels names {n}. Give one label per row.")
        raise InputError(message.format(rows=len(square), n=len(classes)))
    return square, classes


def _by_name(frame: Any, labels: Column | None) -> tuple[ArrayLike, Column]:
    """A DataFrame's counts and classes, going by its headings and not by their positions."""
    if _rows_are_predicted(frame):
        frame = frame.T
    frame = without_margins(frame)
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


def _rows_are_predicted(frame: Any) -> bool:
    """By the axes' names. Read from a file, the corner cell becomes the name of the rows."""
    corner = str(frame.index.name)
    down, across = _sides(corner), _sides(str(frame.columns.name))
    if len(down) < 2:
        return down != across and (down == ["predicted"] or across == ["actual"])
    if re.search("↓.*→|→.*↓", corner):
        return down[corner.index("↓") > corner.index("→")] == "predicted"
    said = re.findall("rows?|col|行|列", corner.casefold())
    if said or down[0] == "actual" or re.search(r"[\\/|]", corner):
        return down[said[:1] in (["col"], ["列"])] == "predicted"
    raise InputError(
        _(
            "The table's corner, {corner!r}, does not say which way it runs. Set its index.name to "
            '"actual" or "predicted", whichever its rows are.'
        ).format(corner=corner)
    )


def _sides(name: str) -> list[str]:
    """Which of "actual" and "predicted" a name speaks of, in its order."""
    words = re.sub("(?<=[a-z])(?=[A-Z])", " ", name).casefold()
    return list(dict.fromkeys(str(found.lastgroup) for found in _SIDE.finditer(words)))


def _square_of_counts(counts: ArrayLike) -> NDArray[np.int64]:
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
