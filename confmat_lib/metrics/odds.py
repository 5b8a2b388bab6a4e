"""A chance as log-odds, a scale with no ends, and back again."""

import numpy as np

from confmat_lib.metrics.cells import Amount


def log_odds(chance: Amount) -> Amount:
    with np.errstate(divide="ignore"):
        return np.log(chance) - np.log1p(-chance)


def chance(log_odds: Amount) -> Amount:
    return np.exp(-np.logaddexp(0, -log_odds))  # 1 / (1 + e^−x), with no overflow
