"""AUC as a count of pairs, and DeLong's estimate of its variance."""

import math
import weakref
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.metrics import intervals
from confmat_lib.metrics.ranking import Ranking
from confmat_lib.metrics.values import Metric, account_of

_PIECE = 2**17


class AUC(Metric):
    """The share of (positive, negative) pairs in which the positive scores higher.

    A tied pair counts half. This equals the area under the ROC curve.
    """

    _positives: Ranking
    _negatives: Ranking

    @classmethod
    def of(cls, positives: Ranking, negatives: Ranking, note: str) -> Self:
        pairs = positives.size * negatives.size
        won = _pairs_won(positives, negatives) if pairs else 0
        account = account_of(
            "auc",
            [
                _("(pairs in the right order + ½ tied pairs) / all pairs"),
                " / ".join(map(formats.count, (won, pairs))),
            ],
            _("there are no negative cases")
            if positives.size
            else _("there are no positive cases"),
            note=note,
            methods={"delong": lambda level, effect: itself._ends(level, effect)},
        )
        auc: Self = cls(min(won / pairs, 1) if pairs else math.nan, account)
        auc._positives, auc._negatives = positives, negatives
        itself: AUC = weakref.proxy(auc)  # a cycle would keep the scores in memory after use
        return auc

    @cached_property
    def variances(self) -> list[float]:
        """The part of DeLong's variance that comes from the positives, and from the negatives."""
        parts = []
        for own, other in (self._positives, self._negatives), (self._negatives, self._positives):
            scores, cases = own.steps
            parts.append(variance_of_mean(other.beaten_by(scores) / other.size, cases))
        return parts

    @property
    def standard_error(self) -> float:
        """DeLong's standard error. It is NaN unless each class has at least two cases."""
        return math.nan if math.isnan(self) else math.sqrt(sum(self.variances))

    def rests_on_few(self, effect: float) -> bool:
        """Whether the misordered pairs come to under five cases of the smaller class.

        DeLong's variance is read from those cases, so it is lowest just when luck has hidden them.
        """
        return min(self._positives.size, self._negatives.size) * min(self, 1 - self) < 5 * effect

    def _ends(self, level: float, effect: float) -> tuple[float, float]:
        ends: list[float] = []
        if has_variance := 0 < self < 1 and self.standard_error > 0:
            ends += intervals.logit(self, self.standard_error * math.sqrt(effect), level)
        if self.rests_on_few(effect) or not has_variance:
            m, n = (max(own.size / effect, 1) for own in (self._positives, self._negatives))
            ends += intervals.newcombe(float(self), m, n, level)
        return min(ends), max(ends)


def placements(own: Ranking, other: Ranking) -> NDArray[np.float64]:
    """For each row of one class, the share of the other class that it outscores."""
    shares, order = np.empty(len(own.scores)), own.scores.argsort()
    for start in range(0, len(order), _PIECE):  # in pieces, which need little memory
        piece = slice(start, start + _PIECE)
        shares[order[piece]] = other.beaten_by(own.ascending[piece]) / other.size
    return shares


def variance_of_mean(values: NDArray[np.float64], cases: NDArray[Any] | None) -> float:
    """The sample variance over n, where each value stands for so many cases."""
    n = len(values) if cases is None else int(cases.sum())
    if n < 2:
        return math.nan
    if np.ptp(values) < 1e-15:  # equal but for rounding
        return 0.0
    squares = values - np.average(values, weights=cases)
    squares **= 2
    return float(np.average(squares, weights=cases)) / (n - 1)


def _pairs_won(positives: Ranking, negatives: Ranking) -> float:
    if len(positives.scores) > len(negatives.scores) and positives.size * negatives.size < 2**52:
        # Searching for the smaller class is quicker, and the subtraction is exact at this size.
        return positives.size * negatives.size - _pairs_won(negatives, positives)
    scores, cases = positives.steps
    return float((negatives.beaten_by(scores) * cases).sum())
