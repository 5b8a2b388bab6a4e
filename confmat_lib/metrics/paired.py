"""Two models' predictions for the same cases, compared through their joint counts."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.metrics import intervals
from confmat_lib.metrics.cells import Amount, Cells
from confmat_lib.metrics.intervals import Interval


class PairedCounts:
    """How many cases have each actual class, first prediction and second prediction.

    The three columns hold class numbers from 0 to `classes` − 1.
    """

    def __init__(
        self, columns: tuple[NDArray[Any], ...], classes: int, count: NDArray[np.int64] | None
    ) -> None:
        shape = (classes,) * 3
        cell = np.ravel_multi_index(columns, shape)
        if classes > 100:  # too many combinations to list, so keep those that occur
            kinds, cell = np.unique(cell, return_inverse=True)
        else:
            kinds = np.arange(classes**3)
        cases = np.bincount(cell, count, len(kinds))
        self._cases, self._classes = cases[cases > 0], classes
        self._labels = np.array(np.unravel_index(kinds[cases > 0], shape))
        actual, first, second = self._labels
        self.only_first_right = round(self._cases[(first == actual) & (second != actual)].sum())
        self.only_second_right = round(self._cases[(first != actual) & (second == actual)].sum())

    def mcnemar_p_value(self, effect: float = 1) -> float:
        """Exact and two-sided: could fair coin tosses split the disagreements this unevenly?"""
        split = round(self.only_first_right / effect), round(self.only_second_right / effect)
        return min(2 * _chance_of_at_most(min(split), sum(split)), 1)

    def intervals(
        self, formulas: dict[str, tuple[Callable[[Cells], Amount], float]], level: float = 0.95
    ) -> dict[str, Interval]:
        """The interval of first − second, for each (one-vs-rest formula, difference seen)."""
        own, other = np.arange(self._classes), (np.arange(self._classes) + 1) % self._classes
        # Each model alone gets the prior of `intervals.dirichlet_by_class`.
        prior = np.hstack([[own, a, b] for a in (own, other) for b in (own, other)])
        shapes = np.append(self._cases, np.full(prior.shape[1], 0.5 / self._classes))
        actual, *predicted = np.hstack([self._labels, prior])
        draws: dict[str, list[Amount]] = {name: [] for name in formulas}
        for first, second in intervals.class_draws(actual, predicted, shapes, self._classes):
            for name, (formula, _seen) in formulas.items():
                draws[name].append(formula(first) - formula(second))
        found = {}
        for name, (_formula, seen) in formulas.items():
            found[name] = Interval(math.nan, math.nan)
            if not math.isnan(seen):
                low, high = intervals.middle(np.concatenate(draws[name]), level)
                found[name] = Interval(float(min(low, seen)), float(max(high, seen)))
        return found


def _chance_of_at_most(heads: int, tosses: int) -> float:
    """For a fair coin, and at most half heads. SciPy takes longer to load than a report to run."""
    if tosses > 10**7:  # where the normal curve is as good as exact
        return math.erfc((tosses - 2 * heads - 1) / math.sqrt(2 * tosses)) / 2
    ways = math.lgamma(tosses + 1) - math.lgamma(heads + 1) - math.lgamma(tosses - heads + 1)
    fewer = np.arange(heads, max(heads - 20_000, 0), -1)  # any further are too unlikely to count
    ratios = np.cumprod(fewer / (tosses - fewer + 1))  # of each chance to that of exactly `heads`
    return math.exp(ways - tosses * math.log(2)) * (1 + float(ratios.sum()))
