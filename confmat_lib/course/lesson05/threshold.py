"""The threshold explorer of lesson 05, which also takes a learner's own scores."""

import math

import numpy as np
from numpy.typing import NDArray

from confmat_lib.course import parts
from confmat_lib.display import formats
from confmat_lib.display.colours import INK, PURPLE
from confmat_lib.display.language import _
from confmat_lib.explore.engine import Axes, Backdrop, Dots, Explorer, Frame, Line, Mark, Slider
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.plots.curves import roc
from confmat_lib.plots.histograms import Histograms, name_corners, score_axes


def threshold_explorer(sweep: ThresholdSweep, edges: NDArray[np.float64]) -> Explorer:
    """A step is two binary searches at any size."""
    histograms = Histograms.of(sweep, edges)
    (low, high), reach = histograms.edges[[0, -1]], histograms.reach

    def backdrop(scores: Axes, curve: Axes) -> None:
        score_axes(scores, histograms)
        name_corners(scores)
        roc(sweep, ax=curve)
        curve.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])

    def draw(threshold: float) -> Frame:
        matrix = sweep.at(threshold)
        scores: list[Mark] = [
            *parts.split_bars(histograms, threshold),
            Line(np.fmax(low, np.fmin(threshold, high)), [-reach, reach]),
        ]
        point = [
            Dots(matrix.fpr, matrix.recall, INK, 13),
            Dots(matrix.fpr, matrix.recall, PURPLE, 9),
        ]
        metrics = parts.values_table([matrix.recall, matrix.fpr, matrix.precision, matrix.accuracy])
        says = _(
            "This threshold flags {flagged} of {total} cases. Giving every case the commoner label "
            "would be {baseline} accurate."
        ).format(
            flagged=formats.count(matrix.flagged),
            total=formats.count(matrix.total),
            baseline=formats.percent(max(matrix.prevalence, 1 - matrix.prevalence)),
        )
        return Frame(says, {"scores": scores, "curve": point}, [parts.compact(matrix), metrics])

    stops = _stops(sweep, histograms.edges)
    start = 0.5
    if (low, high) != (0, 1):  # start by flagging about as many cases as are positive
        start = min(stops, key=lambda stop: abs(sweep.at(stop).flagged - sweep.positives.size))
    slider = Slider("threshold", _("Threshold"), stops, start, _reading)
    return Explorer([slider], draw, Backdrop((540, 280), {"scores": 1.15, "curve": 1}, backdrop))


def _reading(threshold: float) -> str:
    if threshold < math.inf:
        return formats.exact(threshold)
    return "∞" if threshold > 0 else _("above all")


def _stops(sweep: ThresholdSweep, edges: NDArray[np.float64]) -> list[float]:
    """Round, even steps, more where scores crowd, and ends that flag everything and nothing."""
    even = np.linspace(edges[0], edges[-1], 5 * (len(edges) - 1) + 1)
    stops = {
        float(f"{stop:.14g}") for stop in even.round(14 - math.ceil(np.log10(abs(even).max())))
    }
    for ranking in sweep.positives, sweep.negatives:
        if not ranking.size:
            continue
        ranks = np.linspace(0, len(ranking.ascending) - 1, 41).astype(int)
        sample = np.unique(ranking.ascending[ranks].astype(float).clip(edges[0], edges[-1]))
        step = even.searchsorted(sample, "right")
        crowded = np.flatnonzero(np.bincount(step)[step] > 4)
        for index in crowded[1:]:
            places = math.ceil(-math.log10(sample[index] - sample[index - 1]))
            stops.add(round(float(sample[index]), places))
    ordered = sorted(stops)
    if sweep.at(ordered[0]).flagged < sweep.at(-math.inf).flagged:
        ordered.insert(0, -math.inf)
    if sweep.at(ordered[-1]).flagged:
        ordered.append(sweep.unreachable.item())
    return ordered
