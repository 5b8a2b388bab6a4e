"""Whether two columns are one model's output. Labels are 1, 0, or NaN where there is none."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.inputs.confidences import is_for_one_class
from confmat_lib.metrics.sweep import ThresholdSweep

Column = NDArray[Any]


def lean(flags: Column, values: Column) -> float:
    """How many standard errors from chance the higher values lean towards the flagged rows."""
    auc, m, n = _auc(flags, values)
    return (auc - 0.5) * math.sqrt(12 * m * n / (m + n + 1))


def cut(said: Column, values: Column) -> int:
    """1 if the labels are all but that score at some threshold, −1 if its reverse, or else 0."""
    auc, _m, _n = _auc(said, values)
    return (auc > 0.98) - (auc < 0.02)


def add_up(first: Column, second: Column) -> bool:
    """As a model's probabilities of its two classes do."""
    totals = (first + second)[np.isfinite(first) & np.isfinite(second)]
    return len(totals) > 0 and any(np.allclose(totals, whole, rtol=0.011) for whole in (1, 100))


def are_one_score(first: Column, second: Column) -> bool:
    """As a model's two probabilities are, or its probability and its logit."""
    both = np.isfinite(first) & np.isfinite(second)
    first, second = first[both], second[both]
    steps = np.diff(second[np.lexsort([second, first])])
    return add_up(first, second) or (len(first) >= 20 and bool((steps >= 0).all()))


def could_be_confidence(values: Column, classes: int = 2) -> bool:
    """The likeliest of K classes has a chance of at least 1/K."""
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    return bool((low >= 1 / classes and high <= 1) or (low >= 50 and high <= 100))


def is_confidence(truth: Column, said: Column, values: Column, is_so_named: bool) -> bool:
    """Whether the values are the confidence in each predicted label, whichever that was.

    A score leans towards the positives whatever was said. A confidence leans towards what was said.
    """
    if not ((said == 1).any() and (said == 0).any()) or is_for_one_class(said, values):
        return False
    flagged, passed = (lean(truth[said == label], values[said == label]) for label in (1, 0))
    if not could_be_confidence(values) or cut(said, values) > 0:
        return flagged >= 0 and passed < -3
    if is_so_named:  # which says more than a few rows can
        return True
    # A confidence can lean towards the positives too, but only where they are the commoner label.
    if lean(truth, values) > 1.64 and (passed > 0 or (passed == 0 and _is_rarer(said))):
        return False
    return not (flagged * passed > 0 and min(abs(flagged), abs(passed)) > 1.64)


def _is_rarer(flags: Column) -> bool:
    return bool((flags == 1).sum() <= (flags == 0).sum())


def _auc(flags: Column, values: Column) -> tuple[float, int, int]:
    known = ((flags == 0) | (flags == 1)) & ~np.isnan(values)
    if not known.any():
        return 0.5, 0, 0
    sweep = ThresholdSweep(actual=flags[known], score=values[known])
    return (
        (0.5 if sweep.auc.reason else float(sweep.auc)),
        sweep.positives.size,
        sweep.negatives.size,
    )
