"""The two classes' scores, back to back: positives above the line and negatives below."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.colours import GREY, INK, OUTCOME, PAPER
from confmat_lib.display.language import _
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.plots.style import literal, name_axes, new_axes, share_ticks


class Bars(NamedTuple):
    left: NDArray[np.float64]
    right: NDArray[np.float64]
    height: NDArray[np.float64]  # a share of the class, and negative for the negative class


class Histograms(NamedTuple):
    edges: NDArray[np.float64]
    positive: NDArray[np.float64]
    negative: NDArray[np.float64]

    @staticmethod
    def of(sweep: ThresholdSweep, edges: NDArray[np.float64] | None = None) -> "Histograms":
        """Shares of each class, so that a rare one still shows. The end bins hold any overflow."""
        if edges is None:
            edges = _round_edges(sweep)
        inner = edges[1:-1].astype(sweep.positives.scores.dtype)
        positive, negative = (
            np.diff(ranking.below(inner), prepend=0, append=ranking.size) / max(ranking.size, 1)
            for ranking in (sweep.positives, sweep.negatives)
        )
        return Histograms(edges, positive, -negative)

    @property
    def reach(self) -> float:
        """A height that leaves room for words beyond the tallest bar."""
        return 1.3 * float(max(self.positive.max(), -self.negative.min()))

    def split(self, threshold: float) -> dict[str, Bars]:
        """The bars of each outcome. The threshold may cut a bar in two."""
        left, right = self.edges[:-1], self.edges[1:]
        below, above = left < threshold, right > threshold
        passed = left[below], np.minimum(right[below], threshold)
        flagged = np.maximum(left[above], threshold), right[above]
        return {
            "tp": Bars(*flagged, self.positive[above]),
            "fn": Bars(*passed, self.positive[below]),
            "fp": Bars(*flagged, self.negative[above]),
            "tn": Bars(*passed, self.negative[below]),
        }


def score_histograms(
    sweep: ThresholdSweep, *, threshold: float | None = None, ax: Axes | None = None
) -> Axes:
    """Each class's scores. A threshold colours them by outcome and gives the four counts."""
    matrix = None if threshold is None else sweep.at(threshold)
    if ax is None:
        ax = new_axes(_("Histograms of the scores of the positive and the negative cases"))
    histograms = Histograms.of(sweep)
    if threshold is None or matrix is None:
        bars = {"tp": histograms.split(-np.inf)["tp"], "tn": histograms.split(np.inf)["tn"]}
    else:
        bars = histograms.split(threshold)
        ax.axvline(np.clip(threshold, *histograms.edges[[0, -1]]), color=INK, clip_on=False)
        name_corners(ax, matrix)
    for outcome, (left, right, height) in bars.items():
        ax.bar(left, height, right - left, align="edge", fc=OUTCOME[outcome], ec=PAPER, lw=0.5)
    score_axes(ax, sweep, histograms)
    return ax


def name_corners(ax: Axes, matrix: BinaryMatrix | None = None) -> None:
    """Write each outcome's letters in its corner, with its count if there is a matrix."""
    for outcome in OUTCOME:
        x, side = (0.98, "right") if outcome in ("tp", "fp") else (0.02, "left")
        y = 0.95 if outcome in ("tp", "fn") else 0.05
        words = outcome.upper() + (f" {formats.count(getattr(matrix, outcome))}" if matrix else "")
        ax.text(x, y, words, transform=ax.transAxes, ha=side, va="center", weight="bold")


def score_axes(ax: Axes, sweep: ThresholdSweep, histograms: Histograms) -> None:
    """Everything but the bars."""
    name_axes(ax, _("score"), " ", _("Share of each class"))
    ax.set(xlim=histograms.edges[[0, -1]], ylim=(-histograms.reach, histograms.reach))
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], symmetric=True))
    ax.yaxis.set_major_formatter(share_ticks())
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    ax.axhline(0, color=GREY, linewidth=0.8)
    names = formats.labels([sweep.positive, sweep.negative])
    for y, name in zip((0.75, 0.25), names, strict=True):
        words = _("actual {label}").format(label=formats.shortened(name, 10))
        beside = (ax.yaxis.label, ax.transAxes)
        ax.annotate(
            words, (1, y), xycoords=beside, rotation=90, ha="right", va="center", **literal()
        )


def _round_edges(sweep: ThresholdSweep) -> NDArray[np.float64]:
    ends: list[float] = []
    for ranking in sweep.positives, sweep.negatives:
        scores = ranking.ascending
        infinity = scores.dtype.type(np.inf)
        finite = scores[scores.searchsorted(-infinity, "right") : scores.searchsorted(infinity)]
        ends += [*map(float, finite[:1]), *map(float, finite[-1:])]
    low, high = min(ends, default=0), max(ends, default=1)
    if low >= 0 and high <= 1 and (high - low > 0.5 or low == high):
        low, high = 0, 1
    elif low == high:
        low, high = low - 1, high + 1
    edges = MaxNLocator(30, steps=[1, 2, 5, 10]).tick_values(low, high)
    return np.array([float(f"{edge:.14g}") for edge in edges])  # 0.15, not 0.15000000000000002
