"""Confidence intervals that still cover when the sample is small."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from confmat_lib.metrics.formulas import Cells, Formula

DRAWS = 4000
_MOST_NUMBERS_AT_ONCE = 2_000_000


class Interval(NamedTuple):
    low: float
    high: float

    def __repr__(self) -> str:
        width = self.high - self.low
        places = max(4, 1 - math.floor(math.log10(width))) if width > 0 else 4
        return f"({self.low:.{places}f}, {self.high:.{places}f})"


def around(estimate: float, low: float, high: float, floor: float = 0) -> Interval:
    """The interval made to hold its estimate, have some width and stay within [floor, 1]."""
    low = min(low, math.nextafter(estimate, -math.inf))
    high = max(high, math.nextafter(estimate, math.inf))
    return Interval(float(max(low, floor)), float(min(high, 1)))


def z_score(level: float) -> float:
    """How many standard errors either side of the mean hold this share of a normal curve."""
    from scipy.special import ndtri

    return float(-ndtri((1 - level) / 2))


def wilson(hits: int, cases: int, level: float) -> tuple[float, float]:
    """Every true share that is within z standard errors of the share seen."""
    z = z_score(level)
    centre = hits + z**2 / 2
    reach = z * math.sqrt(hits * (cases - hits) / cases + z**2 / 4)
    return (centre - reach) / (cases + z**2), (centre + reach) / (cases + z**2)


def clopper_pearson(hits: int, cases: int, level: float) -> tuple[float, float]:
    """Every true share that an exact binomial test would not reject."""
    from scipy.special import betaincinv

    tail, misses = (1 - level) / 2, cases - hits
    low = betaincinv(float(hits), misses + 1.0, tail) if hits else 0
    high = betaincinv(hits + 1.0, float(misses), 1 - tail) if misses else 1
    return low, high


def dirichlet(cells: Cells, formula: Formula, level: float) -> tuple[float, float]:
    """The middle values of a formula over 2×2 tables drawn from Dirichlet(counts + ½).

    The half lets an empty cell fill, which resampling the cases never does. The draws are left
    as gamma variates, unscaled, since no metric changes when all its counts are multiplied.
    """
    shapes = np.array(cells, dtype=float)[:, np.newaxis] + 0.5
    tables = np.random.default_rng(0).standard_gamma(shapes, (4, DRAWS))
    return _middle(formula(Cells(*tables)), level)


def dirichlet_by_class(
    counts: NDArray[np.int64], formula: Formula, class_mean: float | None, level: float
) -> tuple[float, float]:
    """The same for K classes, where the formula takes their one-vs-rest counts.

    Half a case in each of K² cells would swamp the data. The prior stays at one right and one
    wrong case in all: 1/K on each diagonal cell and 1/K on one mistake in each row and column.
    `class_mean` is the formula's value, if it is a mean of per-class values.
    """
    from scipy.sparse import csr_array

    size = len(counts)
    each = np.arange(size)
    rows, columns = np.nonzero(counts)
    rows, columns = rows[rows != columns], columns[rows != columns]
    mistakes = np.append(counts[rows, columns], np.full(size, 1 / size))
    by_row, by_column = (
        csr_array((np.ones(len(mistakes)), (index, np.arange(len(mistakes)))), (size, len(index)))
        for index in (np.append(rows, each), np.append(columns, (each + 1) % size))
    )
    gamma = np.random.default_rng(0).standard_gamma

    def draw(tables: int) -> NDArray[np.float64]:
        tp = gamma(counts.diagonal() + 1 / size, (tables, size))
        drawn = gamma(mistakes[:, np.newaxis], (len(mistakes), tables))
        fn, fp = (by_row @ drawn).T, (by_column @ drawn).T
        tn = np.maximum(_sum_of_others(tp + fn) - fp, 0)
        return np.asarray(formula(Cells(tp, fn, fp, tn)))

    batches = math.ceil(DRAWS / max(1, _MOST_NUMBERS_AT_ONCE // (len(mistakes) + size)))
    draws = np.concatenate([draw(DRAWS // batches) for _ in range(batches)])
    if class_mean is None:
        return _middle(draws, level)
    return _allowing_for_small_classes(draws, class_mean, counts.sum(axis=1), level)


def _allowing_for_small_classes(
    draws: NDArray[np.float64], estimate: float, sizes: NDArray[np.int64], level: float
) -> tuple[float, float]:
    """Stretch the draws' interval to hold its mirror image about the estimate, widened.

    A ratio of a few cases is biased, the draws repeat that bias, and averaging over classes does
    not cancel it. Draws from n cases also have only (n − 1) / (n + 1) of the true variance.
    """
    ends, centre = np.array(_middle(draws, level)), np.nanmean(draws)
    n = np.maximum(sizes[sizes > 0], 2.0)
    widening = math.sqrt((1 / (n - 1)).sum() / (1 / (n + 1)).sum())
    offsets = widening * (ends - centre)
    centres = centre, 2 * estimate - centre
    return min(centres) + offsets[0], max(centres) + offsets[1]


def logit(estimate: float, standard_error: float, level: float) -> tuple[float, float]:
    """A normal interval on the log-odds scale, so that it cannot leave [0, 1]."""
    from scipy.special import expit

    centre = math.log(estimate / (1 - estimate))
    reach = z_score(level) * standard_error / (estimate * (1 - estimate))
    return expit(centre - reach), expit(centre + reach)


def newcombe(auc: float, positives: int, negatives: int, level: float) -> tuple[float, float]:
    """Wilson's idea applied to an AUC, with Hanley and McNeil's variance made symmetric.

    It needs only the AUC and the class sizes, so it works where DeLong's variance is zero.
    """
    from scipy.optimize import brentq

    z, others = z_score(level), (positives + negatives) / 2 - 1

    def beyond_reach(true: float) -> float:
        shared = others * ((1 - true) / (2 - true) + true / (1 + true))
        variance = true * (1 - true) * (1 + shared) / (positives * negatives)
        return abs(auc - true) - z * math.sqrt(variance)

    def end(edge: float) -> float:
        start = auc + math.copysign(min(1e-15, abs(edge - auc)), edge - auc)
        return auc if auc == edge or beyond_reach(start) >= 0 else brentq(beyond_reach, start, edge)

    return end(0), end(1)


def _sum_of_others(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each column, the sum of the rest. Subtracting from the total would lose a tiny rest."""
    others = np.zeros_like(values)
    others[:, 1:] += values[:, :-1].cumsum(axis=1)
    others[:, :-1] += values[:, :0:-1].cumsum(axis=1)[:, ::-1]
    return others


def _middle(values: NDArray[np.float64], level: float) -> tuple[float, float]:
    low, high = np.nanquantile(values, [(1 - level) / 2, (1 + level) / 2])
    return low, high


Method = Callable[[float], tuple[float, float]]  # from a confidence level to the two ends
