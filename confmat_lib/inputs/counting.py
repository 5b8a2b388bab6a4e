"""From columns of labels to counts, in one pass over the rows."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.inputs.arrays import Column, with_counts
from confmat_lib.inputs.coding import Coded, encode, refuse_too_many
from confmat_lib.inputs.labels import (
    classes_of,
    positive_and_negative,
    refuse_names_against_codes,
    refuse_other_words,
)

_PIECE = 65_536


@dataclass(frozen=True)
class Tally:
    counts: NDArray[np.int64]
    classes: list[Hashable]
    seen: list[Hashable]  # the classes that some row holds


def tally(actual: Column, predicted: Column, labels: Column | None, count: Column | None) -> Tally:
    """How many cases have each pair of an actual and a predicted label."""
    (actual, predicted), weights = with_counts(count, actual=actual, predicted=predicted)
    rows = encode(actual, "actual", listed=labels is not None)
    columns = encode(predicted, "predicted", listed=labels is not None)
    pairs = _count_pairs(rows, columns, None)
    used_rows, used_columns = pairs.sum(axis=1) > 0, pairs.sum(axis=0) > 0
    in_actual = list(compress(rows.labels, used_rows))
    in_predicted = list(compress(columns.labels, used_columns))
    seen = list(dict.fromkeys(in_actual + in_predicted))
    classes = classes_of(seen, (rows, columns), labels)
    if labels is None:
        refuse_names_against_codes(in_actual, in_predicted)
        refuse_other_words(
            rows.labels if rows.categorical else in_actual,
            columns.labels if columns.categorical else in_predicted,
        )
    refuse_too_many(len(classes), "actual, predicted")
    if weights is not None:
        pairs = _count_pairs(rows, columns, weights)
    position = {label: index for index, label in enumerate(classes)}
    places = np.ix_([position[x] for x in in_actual], [position[x] for x in in_predicted])
    counts = np.zeros((len(classes), len(classes)), dtype=np.int64)
    counts[places] = pairs[np.ix_(used_rows, used_columns)]
    return Tally(counts, classes, seen)


def two_by_two(found: Tally, positive: Hashable | None) -> dict[str, Any]:
    """The four counts and the two classes, by name."""
    positive, negative = positive_and_negative(found.seen, found.classes, positive)
    yes = [label == positive for label in found.classes]
    no = [not match for match in yes]
    tp, fn, fp, tn = (found.counts[a][:, p].sum() for a in (yes, no) for p in (yes, no))
    return {"tp": tp, "fn": fn, "fp": fp, "tn": tn, "positive": positive, "negative": negative}


def _count_pairs(rows: Coded, columns: Coded, weights: NDArray[Any] | None) -> NDArray[np.int64]:
    shape = len(rows.labels), len(columns.labels)
    if shape == (2, 2) and weights is None:
        # With codes of 0 and 1, three sums fix the table, and beat a general count severalfold.
        both = np.count_nonzero(rows.codes & columns.codes)
        row, column = np.count_nonzero(rows.codes), np.count_nonzero(columns.codes)
        return np.array(
            [[len(rows.codes) - row - column + both, column - both], [row - both, both]]
        )
    cell = rows.codes.astype(np.min_scalar_type(shape[0] * shape[1]))
    cell *= shape[1]
    np.add(cell, columns.codes, out=cell, casting="unsafe")
    if weights is None:
        # bincount widens its input to 64 bits, which in pieces can stay in the cache.
        pieces = np.array_split(cell, len(cell) // max(_PIECE, 100 * shape[0] * shape[1]) + 1)
        each = [np.bincount(piece, minlength=shape[0] * shape[1]) for piece in pieces]
        return np.reshape(np.sum(each, axis=0), shape)
    counts = np.zeros(shape[0] * shape[1], dtype=np.int64)
    np.add.at(counts, cell, weights)  # bincount would round big weights to floats
    return counts.reshape(shape)
