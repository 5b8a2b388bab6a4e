"""Confidence intervals that still cover when the sample is small.

`effect` is how many cases are worth one independent case. It is above 1 when they come in clusters.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from confmat_lib.metrics.cells import Cells, Measure
from confmat_lib.metrics.odds import chance, log_odds

DRAWS = 4000
_FEWEST_DRAWS, _MOST_NUMBERS, _MOST_NUMBERS_AT_ONCE = 500, 10_000_000, 2_000_000


class Interval(NamedTuple):
    low: float
    high: float

    def including(self, other: "Interval") -> "Interval":
        """Stretched to hold the other, unless that is undefined."""
        return Interval(min(self.low, other.low), max(self.high, other.high))

    def widened(self, estimate: float, effect: float) -> "Interval":
        """As if from 1 / `effect` as many cases."""
        return Interval(*(end + (end - estimate) * (math.sqrt(effect) - 1) for end in self))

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
    return -NormalDist().inv_cdf((1 - level) / 2)


def wilson(hits: float, cases: float, level: float, effect: float = 1) -> tuple[float, float]:
    """Every true share that is within z standard errors of the share seen."""
    z = z_score(level) * math.sqrt(effect)
    centre = hits + z**2 / 2
    reach = z * math.sqrt(hits * (cases - hits) / cases + z**2 / 4)
    return (centre - reach) / (cases + z**2), (centre + reach) / (cases + z**2)


def clopper_pearson(
    hits: float, cases: float, level: float, effect: float = 1
) -> tuple[float, float]:
    """Every true share that an exact binomial test would not reject."""
    from scipy.special import betaincinv

    tail, hits, misses = (1 - level) / 2, hits / effect, (cases - hits) / effect
    low = betaincinv(hits, misses + 1, tail) if hits else 0
    high = betaincinv(hits + 1, misses, 1 - tail) if misses else 1
    return low, high


def dirichlet(
    cells: Cells, formula: Measure, level: float, effect: float = 1
) -> tuple[float, float]:
    """The middle values of a formula over 2×2 tables drawn from Dirichlet(counts + ½).

    The half lets an empty cell fill, which resampling the cases never does. The draws are left
    as gamma variates, unscaled, since no metric changes when all its counts are multiplied.
    """
    shapes = np.array(cells, dtype=float)[:, np.newaxis] / effect + 0.5
    tables = np.random.default_rng(0).standard_gamma(shapes, (4, DRAWS))
    return middle(formula(Cells(*tables)), level)


def dirichlet_by_class(
    counts: NDArray[np.int64],
    formula: Measure,
    class_mean: float | None,
    level: float,
    effect: float = 1,
) -> tuple[float, float]:
    """The same for K classes, where the formula takes their one-vs-rest counts.

    Half a case in each of K² cells would swamp the data. The prior stays at one right and one
    wrong case in all: 1/K on each diagonal cell and 1/K on one mistake in each row and column.
    `class_mean` is the formula's value, if it is a mean of per-class values.
    """
    size = counts.shape[0]
    each = np.arange(size)
    rows, columns = np.nonzero(counts)
    shapes = np.append(counts[rows, columns] / effect, np.full(2 * size, 1 / size))
    actual = np.concatenate([rows, each, each])
    # A lone class has no other to be mistaken for, so its mistake goes to one that is never actual.
    predicted = np.concatenate([columns, each, (each + 1) % max(size, 2)])
    batches = class_draws(actual, [predicted], shapes, max(size, 2))
    draws = np.concatenate([formula(Cells(*(c[:, :size] for c in cells))) for (cells,) in batches])
    if class_mean is None:
        return middle(draws, level)
    return _allowing_for_small_classes(draws, class_mean, counts.sum(axis=1) / effect, level)


def class_draws(
    actual: NDArray[Any], predicted: Sequence[NDArray[Any]], shapes: NDArray[Any], classes: int
) -> Iterator[list[Cells]]:
    """Batches of Dirichlet draws over kinds of case, as each model's one-vs-rest counts.

    Each kind has an actual class, a prediction from each model, and a shape (count + prior).
    """

    def adder(rows: NDArray[np.bool_], into: NDArray[Any]) -> Callable[[NDArray[Any]], Any]:
        """Adds up the draws of these kinds, each into its class."""
        kinds = np.flatnonzero(rows)[into[rows].argsort(kind="stable")]
        present, starts = np.unique(into[kinds], return_index=True)

        def add(drawn: NDArray[Any]) -> Any:
            totals = np.zeros((classes, drawn.shape[1]))
            totals[present] = np.add.reduceat(drawn[kinds], starts)
            return totals.T

        return add

    adders = [
        [adder(said == actual, actual), adder(said != actual, actual), adder(said != actual, said)]
        for said in predicted
    ]
    gamma = np.random.default_rng(0).standard_gamma
    # With very many kinds the interval is narrow, and fewer draws place its ends well enough.
    draws = min(DRAWS, max(_FEWEST_DRAWS, _MOST_NUMBERS // len(shapes)))
    batches = math.ceil(draws / max(1, _MOST_NUMBERS_AT_ONCE // len(shapes)))
    for _batch in range(batches):
        drawn = gamma(shapes[:, np.newaxis], (len(shapes), draws // batches))
        counts = ((add(drawn) for add in own) for own in adders)
        yield [
            Cells(tp, fn, fp, np.maximum(_sum_of_others(tp + fn) - fp, 0)) for tp, fn, fp in counts
        ]


def _allowing_for_small_classes(
    draws: NDArray[np.float64], estimate: float, sizes: NDArray[Any], level: float
) -> tuple[float, float]:
    """Stretch the draws' interval to hold its mirror image about the estimate, widened.

    A ratio of a few cases is biased, the draws repeat that bias, and averaging over classes does
    not cancel it. Draws from n cases also have only (n − 1) / (n + 1) of the true variance.
    """
    ends, centre = np.array(middle(draws, level)), np.nanmean(draws)
    n = np.maximum(sizes[sizes > 0], 2.0)
    widening = math.sqrt((1 / (n - 1)).sum() / (1 / (n + 1)).sum())
    offsets = widening * (ends - centre)
    centres = centre, 2 * estimate - centre
    return min(centres) + offsets[0], max(centres) + offsets[1]


def logit(estimate: float, standard_error: float, level: float) -> tuple[float, float]:
    """A normal interval on the log-odds scale, so that it cannot leave [0, 1]."""
    centre = log_odds(estimate)
    reach = z_score(level) * standard_error / (estimate * (1 - estimate))
    return chance(centre - reach), chance(centre + reach)


def newcombe(auc: float, positives: float, negatives: float, level: float) -> tuple[float, float]:
    """Wilson's idea applied to an AUC, with Hanley and McNeil's variance made symmetric.

    It needs only the AUC and the class sizes, so it works where DeLong's variance does not.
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


def middle(values: NDArray[np.float64], level: float) -> tuple[float, float]:
    low, high = np.nanquantile(values, [(1 - level) / 2, (1 + level) / 2])
    return low, high


Method = Callable[[float, float], tuple[float, float]]  # from a level and an effect to the ends
