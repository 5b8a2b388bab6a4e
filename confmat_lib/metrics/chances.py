"""Metrics for a model that gives a chance to each of several classes.

`chances` has a row for each case and a column for each class, and `actual` is each case's column.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.metrics.sweep import ThresholdSweep

Array = NDArray[Any]


def log_loss(chances: Array, actual: Array, count: Array | None) -> float:
    """The mean of −ln(the chance given to what happened)."""
    with np.errstate(divide="ignore"):
        return float(np.average(-np.log(_given(chances, actual), dtype=float), weights=count))


def in_top(k: int, chances: Array, actual: Array) -> Array:
    """1 where the true class is among the k likeliest. Classes that tie share the last places."""
    own = _given(chances, actual)[:, np.newaxis]
    return np.asarray(np.clip((k - (chances > own).sum(1)) / (chances == own).sum(1), 0, 1))


def macro_auc(chances: Array, actual: Array, count: Array | None) -> float:
    """The mean AUC of each class that has cases, against all the others."""
    sweeps = (
        ThresholdSweep(actual=actual == own, score=chances[:, own], count=count)
        for own in np.unique(actual)
    )
    return float(np.mean([float(sweep.auc) for sweep in sweeps]))


def _given(chances: Array, actual: Array) -> Array:
    return np.asarray(chances[np.arange(len(actual)), actual])
