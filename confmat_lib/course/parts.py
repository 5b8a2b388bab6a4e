"""Pieces that explorers of several lessons share."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from confmat_lib.datasets import Scores
from confmat_lib.display import formats, matrices
from confmat_lib.display.colours import OUTCOME, SHAPE, tint
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.explore.engine import Axes, Dots, Mark, Slider, Text, boxes
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.metrics.values import Metric
from confmat_lib.plots.histograms import Histograms
from confmat_lib.plots.style import name_axes, plain_ticks

PREVALENCES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)
THRESHOLD_GRID = np.geomspace(0.0003, 1, 140)


def sweep_of(data: Scores) -> ThresholdSweep:
    return ThresholdSweep(actual=data.actual, score=data.score)


def threshold_axes(ax: Axes, y: str, top: float) -> None:
    """Axes for a curve over THRESHOLD_GRID. The scale is logarithmic, to reach small thresholds."""
    name_axes(ax, _("threshold"), y)
    ax.set(xscale="log", xlim=THRESHOLD_GRID[[0, -1]], ylim=(0, top))
    ax.xaxis.set_major_formatter(plain_ticks)


def steps(first: float, last: float, step: float) -> list[float]:
    """Evenly spaced slider values, both ends included, free of float dust."""
    return [round(first + i * step, 10) for i in range(round((last - first) / step) + 1)]


def short_percent(share: float) -> str:
    return f"{100 * share:.4g}%"


def count_sliders(start: BinaryMatrix, most_tn: int = 100) -> list[Slider]:
    labels = {
        "tp": _("True positives (TP)"),
        "fn": _("False negatives (FN)"),
        "fp": _("False positives (FP)"),
        "tn": _("True negatives (TN)"),
    }
    return [
        Slider(name, label, range((most_tn if name == "tn" else 100) + 1), getattr(start, name))
        for name, label in labels.items()
    ]


def compact(matrix: BinaryMatrix) -> Table:
    """The 2×2 without its totals."""
    names = formats.shortened(formats.labels([matrix.positive, matrix.negative]), 12)
    return matrices.two_by_two(matrix.cells._asdict(), *names, totals=False)


def values_table(metrics: Sequence[Metric]) -> Table:
    return Table([], [[metric.name, metric.text] for metric in metrics])


def canvas(ax: Axes, width: float, height: float, title: str = "") -> None:
    """A bare panel for diagrams, with y running down the page."""
    ax.set(xlim=(0, width), ylim=(height, 0))
    ax.set_title(title, fontsize="medium")
    ax.set_axis_off()


def icons(counts: Mapping[str, int], per_row: int, size: float) -> list[Mark]:
    """One icon per case on a canvas `per_row` wide, outcome after outcome."""
    marks: list[Mark] = []
    first = 0
    for outcome, count in counts.items():
        row, column = np.divmod(np.arange(first, first + count), per_row)
        marks.append(icon(outcome, column + 0.5, row + 0.5, size))
        first += count
    return marks


def icon(outcome: str, x: object, y: object, size: float) -> Dots:
    # True negatives are most of most pictures, so they stand back.
    colour = tint(OUTCOME[outcome], 0.45) if outcome == "tn" else OUTCOME[outcome]
    return Dots(
        np.asarray(x), np.asarray(y), colour, size * (0.8 if outcome == "tn" else 1), SHAPE[outcome]
    )


def bar_axes(ax: Axes, names: Sequence[str], limits: tuple[float, float], x: str = "") -> None:
    """Axes for `bar`, with one named row each, from the top."""
    name_axes(ax, x)
    ax.set(xlim=limits, ylim=(len(names) - 0.5, -0.5))
    ax.set_yticks(range(len(names)), names)
    ax.tick_params(axis="y", length=0)


def bar(row: int, value: float, text: str, colour: str, *, bold: bool = False) -> list[Mark]:
    """A bar from zero with its value written to the right. An undefined value has no bar."""
    length = 0 if math.isnan(value) else value
    return [
        boxes(0, length, row - 0.36, row + 0.36, colour),
        Text(max(length, 0), row, text, "left", bold=bold, nudge=(5, 0)),
    ]


def split_bars(histograms: Histograms, threshold: float) -> list[Mark]:
    """The score histograms, coloured by outcome."""
    return [
        boxes(left, right, 0, height, OUTCOME[outcome])
        for outcome, (left, right, height) in histograms.split(threshold).items()
    ]
