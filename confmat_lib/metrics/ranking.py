"""One class's scores in order, so that any count above or below a value is a look-up."""

from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from confmat_lib.metrics.cells import Amount


class Ranking:
    """`scores` and `weights` are in the order of the rows; `ascending` is the scores sorted."""

    def __init__(self, scores: NDArray[Any], weights: NDArray[np.int64] | None) -> None:
        self.scores, self.weights = scores, weights
        if weights is None:
            self.ascending, self._running = np.sort(scores), None
        else:
            order = scores.argsort()
            self.ascending = scores[order]
            self._running = np.concatenate([[0], weights[order].cumsum()])
        self.size = int(self._cases_in_first(len(scores)))

    @cached_property
    def steps(self) -> tuple[NDArray[Any], NDArray[np.int64]]:
        """The distinct scores, ascending, and the number of cases with each."""
        is_new = run_starts(self.ascending)
        if self.weights is None and is_new.all():  # the usual case, which needs no copies
            return self.ascending, np.broadcast_to(np.int64(1), len(is_new))
        starts = np.flatnonzero(is_new)
        edges = np.append(starts, len(self.ascending))
        return self.ascending[starts], np.diff(self._cases_in_first(edges))

    def below(self, values: Amount, side: Literal["left", "right"] = "left") -> Amount:
        """How many cases score less than each value or, from the right, no more than it."""
        return self._cases_in_first(self.ascending.searchsorted(values, side))

    def beaten_by(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """How many cases each value outscores, with a tie counting half."""
        first = self.ascending.searchsorted(values)
        beaten = self._cases_in_first(first).astype(float)
        # Most scores tie with nothing, so the second search is kept for those that do.
        tied = np.flatnonzero(self.ascending.take(first, mode="clip") == values)
        beaten[tied] = (beaten[tied] + self.below(values[tied], "right")) / 2
        return np.asarray(beaten)

    def _cases_in_first(self, rows: Amount) -> Amount:
        return rows if self._running is None else self._running[rows]


def run_starts(ascending: NDArray[Any]) -> NDArray[np.bool_]:
    """True at the first of each run of equal values."""
    starts = np.ones(len(ascending), dtype=bool)
    starts[1:] = ascending[1:] != ascending[:-1]
    return starts
