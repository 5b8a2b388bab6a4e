"""Whether scores can be read as probabilities."""

from bisect import bisect_right
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.inputs import checks
from confmat_lib.metrics.ranking import Ranking
from confmat_lib.metrics.sweep import ThresholdSweep


def calibration_bins(
    sweep: ThresholdSweep, bins: int = 10
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The mean score and the share of positives in up to `bins` groups of about equal size.

    Groups run from low scores to high, and tied scores stay in one group.
    """
    score_sums, positives, cases = calibration_counts(sweep, bins)
    return score_sums / cases, positives / cases


def calibration_counts(sweep: ThresholdSweep, bins: int = 10) -> NDArray[np.float64]:
    """Three rows: each group's expected positives, its real positives, and its cases."""
    checks.number(bins, "bins", at_least=1)
    bins = checks.whole_count(bins, "bins")
    sweep.check_probabilities()
    rankings, scores = (sweep.positives, sweep.negatives), sweep.thresholds[:0:-1]

    def group(score: float) -> int:
        """By the middle of the places that the cases with this score take."""
        twice = sum(int(r.below(score)) + int(r.below(score, "right")) for r in rankings)
        return twice * bins // (2 * sweep.size)

    starts = [0]
    while starts[-1] < len(scores):
        starts.append(bisect_right(scores, group(scores[starts[-1]]), key=group))
    positive, negative = (_totals(ranking, scores[starts[:-1]]) for ranking in rankings)
    return np.array([positive[0] + negative[0], positive[1], positive[1] + negative[1]])


def _totals(ranking: Ranking, lowest: NDArray[Any]) -> NDArray[np.float64]:
    """The sum of the scores, and the number of cases, in the group that starts at each score."""
    scores, cases = ranking.steps
    edges = [*scores.searchsorted(lowest).tolist(), len(scores)]
    groups = [slice(*ends) for ends in pairwise(edges)]
    return np.array([((scores[own] * cases[own]).sum(), cases[own].sum()) for own in groups]).T
