"""The two classes' scores, back to back: positives above the line and negatives below."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.colours import GREY, INK, OUTCOME, PAPER
from confmat_lib.display.language import _
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.sweep import ThresholdSweep, check_sweep
from confmat_lib.plots.style import literal, name_axes, new_axes, share_ticks

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Bars(NamedTuple):
    left: NDArray[np.float64]
    right: NDArray[np.float64]
    height: NDArray[np.float64]  # a share of the class, and negative for the negative class


class Histograms(NamedTuple):
    sweep: ThresholdSweep
    edges: NDArray[np.float64]
    positive: NDArray[np.float64]
    negative: NDArray[np.float64]

    @staticmethod
    def of(sweep: ThresholdSweep, edges: NDArray[np.float64]) -> Histograms:
        """Shares of each class, so that a rare one still shows. The end bins hold any overflow."""
        inner = edges[1:-1].astype(sweep.positives.scores.dtype)
        positive, negative = (
            np.diff(ranking.below(inner), prepend=0, append=ranking.size) / max(ranking.size, 1)
            for ranking in (sweep.positives, sweep.negatives)
        )
        return Histograms(sweep, edges, positive, -negative)

    @property
    def reach(self) -> float:
        """A height that leaves room for words beyond the tallest bar."""
        return 1.3 * float(max(self.positive.max(), -self.negative.min()))

    def split(self, threshold: float) -> dict[str, Bars]:
        """The bars of each outcome. A bar that holds two is divided in their proportions."""
        matrix = self.sweep.at(threshold)
        bars = {}
        for passed, flagged, heights in ("fn", "tp", self.positive), ("tn", "fp", self.negative):
            below, above = getattr(matrix, passed), getattr(matrix, flagged)
            left, right = self.edges[:-1][heights != 0], self.edges[1:][heights != 0]
            heights = heights[heights != 0]
            shares = abs(heights)
            part = (below / max(below + above, 1) - (shares.cumsum() - shares)) / shares
            cut = left + (right - left) * part.round(6).clip(0, 1)
            some, others = part > 1e-6, part < 1 - 1e-6
            bars[passed] = Bars(left[some], cut[some], heights[some])
            bars[flagged] = Bars(cut[others], right[others], heights[others])
        return bars


def score_histograms(
    sweep: ThresholdSweep, *, threshold: float | None = None, ax: Axes | None = None
) -> Axes:
    """Each class's scores. A threshold colours them by outcome and gives the four counts."""
    check_sweep(sweep)
    matrix = None if threshold is None else sweep.at(threshold)
    if ax is None:
        ax = new_axes(_("Histograms of the scores of the positive and the negative cases"))
    histograms = Histograms.of(sweep, round_edges(sweep))
    if threshold is None or matrix is None:
        left, right = histograms.edges[:-1], histograms.edges[1:]
        bars = {
            "tp": Bars(left, right, histograms.positive),
            "tn": Bars(left, right, histograms.negative),
        }
    else:
        bars = histograms.split(threshold)
        ax.axvline(np.clip(threshold, *histograms.edges[[0, -1]]), color=INK, clip_on=False)
        name_corners(ax, matrix)
    for outcome, (left, right, height) in bars.items():
        ax.bar(left, height, right - left, align="edge", fc=OUTCOME[outcome], ec=PAPER, lw=0.5)
    score_axes(ax, histograms)
    return ax


def name_corners(ax: Axes, matrix: BinaryMatrix | None = None) -> None:
    """Write each outcome's letters in its corner, with its count if there is a matrix."""
    for outcome in OUTCOME:
        x, side = (0.98, "right") if outcome in ("tp", "fp") else (0.02, "left")
        y = 0.95 if outcome in ("tp", "fn") else 0.05
        words = outcome.upper() + (f" {formats.count(getattr(matrix, outcome))}" if matrix else "")
        ax.text(x, y, words, transform=ax.transAxes, ha=side, va="center", weight="bold")


def score_axes(ax: Axes, histograms: Histograms) -> None:
    """Everything but the bars."""
    from matplotlib.ticker import MaxNLocator

    sweep = histograms.sweep
    low, high = histograms.edges[[0, -1]]
    overflows = sweep.lowest < low or sweep.highest > high
    name_axes(
        ax,
        _("score (the end bars hold the rest)") if overflows else _("score"),
        " ",
        _("Share of each class"),
    )
    ax.set(xlim=(low, high), ylim=(-histograms.reach, histograms.reach))
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], symmetric=True))
    ax.yaxis.set_major_formatter(share_ticks)
    ax.xaxis.set_major_locator(
        MaxNLocator(5 if abs(histograms.edges).max() < 1000 else 3, steps=[1, 2, 5, 10])
    )
    ax.axhline(0, color=GREY, linewidth=0.8)
    names = formats.shortened(formats.labels([sweep.positive, sweep.negative]), 14)
    if max(map(formats.width, names)) > 9:  # on one line, the two would run into each other
        names = [f"\n{name}" for name in names]
    for y, name in zip((0.75, 0.25), names, strict=True):
        words = _("actual {label}").format(label=name)
        beside = (ax.yaxis.label, ax.transAxes)
        ax.annotate(
            words, (1, y), xycoords=beside, rotation=90, ha="right", va="center", **literal()
        )


def round_edges(sweep: ThresholdSweep) -> NDArray[np.float64]:
    from matplotlib.ticker import MaxNLocator

    ends: list[float] = []
    bulk: list[float] = []
    for ranking in sweep.positives, sweep.negatives:
        scores = ranking.ascending
        huge = np.finfo(scores.dtype).max  # often a stand-in for infinity
        finite = scores[scores.searchsorted(-huge, "right") : scores.searchsorted(huge)]
        if len(finite):
            tail = len(finite) // 50
            ends += [float(finite[0]), float(finite[-1])]
            bulk += [float(finite[tail]), float(finite[-1 - tail])]
    if bulk and 0 < np.ptp(bulk) < np.ptp(ends) / 3:
        ends = bulk  # a few wild scores would squeeze all the others into one bar
    low, high = min(ends, default=0), max(ends, default=1)
    if low >= 0 and high <= 1 and (high - low > 0.5 or low == high):
        low, high = 0, 1
    elif low == high:
        low, high = low - 1, high + 1
    edges = MaxNLocator(30, steps=[1, 2, 5, 10]).tick_values(low, high)
    return np.array([float(f"{edge:.14g}") for edge in edges])  # 0.15, not 0.15000000000000002
