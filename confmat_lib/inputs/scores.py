"""A column of scores, and the truth about each of its rows."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.arrays import Column, numbers, with_counts
from confmat_lib.inputs.coding import encode
from confmat_lib.inputs.labels import classes_of, positive_and_negative


class Truth(NamedTuple):
    is_positive: NDArray[np.bool_]
    positive: Hashable
    negative: Hashable
    weights: NDArray[np.int64] | None
    pandas_index: Any

    def matches(self, other: "Truth") -> bool:
        """Whether the classes, the counts and any pandas index agree row by row."""
        indexes = [t.pandas_index for t in (self, other) if t.pandas_index is not None]
        weights = [1 if t.weights is None else t.weights for t in (self, other)]
        return bool(
            np.array_equal(self.is_positive, other.is_positive)
            and np.all(weights[0] == weights[1])
            and (len(indexes) < 2 or indexes[0].equals(indexes[1]))
        )


def scored(
    actual: Column,
    score: Column,
    positive: Hashable | None,
    labels: Column | None,
    count: Column | None,
) -> tuple[Truth, NDArray[Any]]:
    (actual, score), weights = with_counts(count, actual=actual, score=score)
    marked = _mark_positives(actual, positive, labels)
    scores = _as_floats(numbers(score, "score"))
    if weights is not None and not weights.any():
        raise InputError(_("Every count is 0, so there are no cases."))
    index = next((column.index for column in (actual, score) if hasattr(column, "iloc")), None)
    return Truth(*marked, weights, index), scores


def _mark_positives(
    actual: Column, positive: Hashable | None, labels: Column | None
) -> tuple[NDArray[np.bool_], Hashable, Hashable]:
    """Which rows are positive, with the positive label and the negative one."""
    coded = encode(actual, "actual", listed=labels is not None)
    seen = coded.seen
    positive, negative = positive_and_negative(seen, classes_of(seen, [coded], labels), positive)
    if positive not in seen:
        return np.zeros(len(coded.codes), dtype=bool), positive, negative
    return coded.codes == coded.labels.index(positive), positive, negative


def _as_floats(scores: NDArray[Any]) -> NDArray[Any]:
    if scores.dtype.kind == "f":
        return scores
    if max(int(scores.max()), -int(scores.min())) > 2**53:
        raise InputError(
            _(
                "score holds whole numbers beyond 2**53, which a threshold cannot tell apart. "
                "Subtract the smallest, or pass their ranks."
            )
        )
    return scores.astype(float)
