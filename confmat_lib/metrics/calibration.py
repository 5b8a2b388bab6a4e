"""Whether scores can be read as probabilities."""

import numpy as np
from numpy.typing import NDArray

from confmat_lib.inputs import checks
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
    scores, positives, cases = _by_score(sweep)
    middle = (cases.cumsum() - cases / 2) / cases.sum()
    starts = np.flatnonzero(np.diff(np.floor(middle * bins), prepend=-1))
    return np.array([np.add.reduceat(row, starts) for row in (scores * cases, positives, cases)])


def _by_score(sweep: ThresholdSweep) -> tuple[NDArray[np.float64], ...]:
    """Each distinct score, ascending, with its number of positives and of cases."""
    sweep.check_probabilities()
    scores = sweep.thresholds[:0:-1].astype(float)
    positives, negatives = np.diff([sweep.cells.tp, sweep.cells.fp])[:, ::-1].astype(float)
    return scores, positives, positives + negatives
