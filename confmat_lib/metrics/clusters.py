"""How much less cases tell when they come in clusters, such as the rows of one customer.

A case's influence is how far it moves a metric. With independent cases, the metric's variance is
the sum of the squared influences. With clusters, each cluster's are added up before squaring.
For AUC this is Obuchowski's (1997) extension of DeLong's variance.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from confmat_lib.metrics.auc import placements
from confmat_lib.metrics.cells import Cells, Measure
from confmat_lib.metrics.intervals import z_score
from confmat_lib.metrics.sweep import ThresholdSweep

Rows = NDArray[Any]
_NUDGE = 1e-20j  # an imaginary step gives a derivative with no rounding error


class Effect(NamedTuple):
    """How many cases are worth one independent case."""

    value: float = 1
    worst: float = 1  # if all the cases of a cluster were copies of one


def design_effect(influence: Rows, weight: Rows, cluster: Rows, count: Rows) -> Effect:
    """`weight` is each case's say in the metric, and `count` the cases that each row stands for."""

    def by_cluster(values: Rows) -> Rows:
        return np.bincount(cluster, values * count)

    def effective_number(sizes: Rows) -> float:
        return float(sizes.sum() ** 2 / (sizes**2).sum())

    if not weight.any():
        return Effect()
    says, spreads = by_cluster(weight), by_cluster(influence**2)
    worst = max(float((says**2).sum() / by_cluster(weight**2).sum()), 1)
    freedom = effective_number(says) - 1
    if freedom < 1 or not spreads.sum() > 0:
        return Effect(worst, worst)
    seen = float((by_cluster(influence) ** 2).sum() / spreads.sum())
    # A few clusters with mistakes say little of how mistakes bunch, so one more is the worst.
    telling = effective_number(spreads)
    likely = (telling * seen * (freedom + 1) / freedom + worst) / (telling + 1)
    likely *= student_allowance(freedom)
    return Effect(max(min(float(likely), max(worst, seen)), 1), worst)


def student_allowance(freedom: float) -> float:
    """(t / z)² for a 95% interval, in closed form. It errs a little wide with few clusters."""
    z = z_score(0.95)
    stretched = z * (8 * freedom + 3) / (8 * freedom + 1)
    return freedom * math.expm1(stretched**2 / freedom) / z**2


def influence_on_auc(sweep: ThresholdSweep) -> Rows:
    influence, is_positive = np.zeros(len(sweep.truth.is_positive)), sweep.truth.is_positive
    positives, negatives, auc = sweep.positives, sweep.negatives, float(sweep.auc)
    influence[is_positive] = (placements(positives, negatives) - auc) / positives.size
    influence[~is_positive] = (1 - placements(negatives, positives) - auc) / negatives.size
    return influence


def influence_on(measure: Measure, actual: Rows, said: Rows, count: Rows, classes: int) -> Rows:
    """For a measure of the classes' one-vs-rest counts, by adding a sliver of each kind of case."""
    right = actual == said
    tp, real, flagged = (
        np.bincount(c, n, classes)
        for c, n in [(actual, count * right), (actual, count), (said, count)]
    )
    cells = Cells(tp, real - tp, flagged - tp, real.sum() - real - flagged + tp)

    def slopes(cell: str) -> Rows:
        """For each class, of one more in this cell of its own 2×2."""
        moved = (
            (counts + _NUDGE * (name == cell)).view(_NudgedApart)
            for name, counts in cells._asdict().items()
        )
        return np.asarray(measure(Cells(*moved)).imag / _NUDGE.imag)

    # A case is a TN for every class but its own and the one that it was taken for.
    as_tn = slopes("tn")
    as_tp, as_fn, as_fp = (slopes(cell) - as_tn for cell in ("tp", "fn", "fp"))
    return np.asarray(as_tn.sum() + np.where(right, as_tp[actual], as_fn[actual] + as_fp[said]))


class _NudgedApart(np.ndarray[Any, Any]):
    """A value for each class. Its sum has an entry for each too, as if only that one were nudged.

    So one pass through a measure gives every class's slope.
    """

    def sum(self, axis: int) -> Rows:  # type: ignore[override]
        own = np.asarray(self)
        return np.asarray(own.real.sum(axis) + 1j * own.imag)

    def mean(self, axis: int) -> Rows:  # type: ignore[override]
        return self.sum(axis) / len(self)
