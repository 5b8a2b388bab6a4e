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
        from scipy.special import betainc

        first, second = (
            round(self.only_first_right / effect),
            round(self.only_second_right / effect),
        )
        fewer, more = sorted([first, second])
        return min(2 * float(betainc(more, fewer + 1, 0.5)), 1) if more else 1  # twice one tail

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
