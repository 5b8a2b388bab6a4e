"""Curves over a model's scores. Draw on the same axes again to compare models."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.colours import GREY, MODELS
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.metrics.calibration import calibration_bins
from confmat_lib.metrics.sweep import ThresholdSweep, check_sweep
from confmat_lib.metrics.values import Metric
from confmat_lib.plots.style import add_to_legend, name_axes, new_axes, plain_ticks, share_ticks

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SQUARE = (4.4, 4.2)


def roc(sweep: ThresholdSweep, *, label: str = "", ax: Axes | None = None) -> Axes:
    """Recall against the false positive rate, beside the diagonal that guessing gives."""
    check_sweep(sweep)
    words = _scored(label, sweep.auc)
    if ax is None:
        ax = new_axes(_("ROC curve"), _SQUARE)
    roc_axes(ax)
    _curve(ax, *thinned(sweep.fpr, sweep.tpr), words, "lower right")
    return ax


def roc_axes(ax: Axes) -> None:
    """Everything but the curve."""
    unit_square(ax, _("false positive rate (FPR)"), _("recall (TPR)"))
    _baseline(ax, [0, 1], [0, 1], _("guessing"), "lower right")


def precision_recall(sweep: ThresholdSweep, *, label: str = "", ax: Axes | None = None) -> Axes:
    """Precision against recall, in steps: the area under them is the average precision."""
    check_sweep(sweep)
    words = _scored(label, sweep.average_precision)
    if ax is None:
        ax = new_axes(_("Precision-recall curve"), _SQUARE)
    unit_square(ax, _("recall"), _("precision"))
    prevalence = sweep.precision[-1]
    guessing = _("precision of guessing: {prevalence}").format(
        prevalence=formats.percent(prevalence)
    )
    corner = "lower left" if sweep.average_precision > 0.45 else "upper right"
    _baseline(ax, [0, 1], [prevalence, prevalence], guessing, corner)
    # Precision is undefined at recall 0, so the first step starts level with the first point.
    precision = np.concatenate([sweep.precision[1:2], sweep.precision[1:]])
    _curve(ax, *thinned(sweep.tpr, precision), words, corner, drawstyle="steps-pre")
    return ax


def cost(
    sweep: ThresholdSweep,
    *,
    miss: float,
    false_alarm: float,
    label: str = "",
    ax: Axes | None = None,
) -> Axes:
    """The total cost of the mistakes at each threshold, with the cheapest marked."""
    check_sweep(sweep)
    costs = sweep.costs(miss=miss, false_alarm=false_alarm)
    best = sweep.cheapest(miss=miss, false_alarm=false_alarm)
    lowest = best.matrix.cost(miss=miss, false_alarm=false_alarm)
    words = _("cheapest: {cost} at {threshold}").format(
        cost=lowest.text,
        threshold=best.threshold_text if best.matrix.flagged else _("flag nothing"),
    )
    words = f"{label} ({words})" if label else words
    if ax is None:
        ax = new_axes(_("Cost at each threshold"))
    name_axes(ax, _("threshold"), _("total cost"))
    ax.yaxis.set_major_formatter(plain_ticks)
    finite = np.isfinite(sweep.thresholds)
    x, y = thinned(sweep.thresholds[finite], costs[finite])
    cheaper = min(costs[0], costs[-1])
    trivial = _("flag nothing: {cost}") if costs[0] == cheaper else _("flag everything: {cost}")
    span = [x[0], x[-1]] if len(x) > 1 else [sweep.highest - 1, sweep.highest + 1]
    _baseline(ax, span, [cheaper, cheaper], trivial.format(cost=formats.count(cheaper)), "best")
    colour = _curve(ax, x, y, words, "best", drawstyle="steps-post")
    ax.plot(best.threshold, lowest, "o", color=colour)
    ax.update_datalim([(0, 0)], updatex=False)
    ax.autoscale_view()
    return ax


def calibration(
    sweep: ThresholdSweep, *, bins: int = 10, label: str = "", ax: Axes | None = None
) -> Axes:
    """For groups of cases with similar scores, the share that really are positive."""
    check_sweep(sweep)
    mean_score, share_positive = calibration_bins(sweep, bins)
    if ax is None:
        ax = new_axes(_("Calibration curve: share positive against mean score"), _SQUARE)
    calibration_axes(ax)
    _curve(ax, mean_score, share_positive, label or _("model"), "upper left", marker="o")
    return ax


def calibration_axes(ax: Axes) -> None:
    """Everything but the curve."""
    unit_square(ax, _("mean score in the group"), _("share really positive"))
    _baseline(ax, [0, 1], [0, 1], _("calibrated"), "upper left")


def thinned(
    x: NDArray[Any], y: NDArray[Any], grid: int = 2000
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The curve without the points that no screen could tell from their neighbours."""
    if len(x) <= grid:
        return x, y
    moved = np.zeros(len(x) - 1, dtype=bool)
    for values in x, y:
        square = np.floor((values - values.min()) / (np.ptp(values) or 1) * float(grid))
        moved |= square[1:] != square[:-1]
    keep = np.append(True, moved) | np.append(moved, True)
    return x[keep], y[keep]


def _scored(label: str, metric: Metric) -> str:
    if metric.reason:
        raise InputError(_("There is no curve to draw: {reason}.").format(reason=metric.reason))
    score = f"{metric.name} {metric.text}"
    return f"{formats.label(label)} ({score})" if label else score


def unit_square(ax: Axes, x: str, y: str) -> None:
    name_axes(ax, x, y)
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
    for axis in ax.xaxis, ax.yaxis:
        axis.set_ticks(np.linspace(0, 1, 6))
        axis.set_major_formatter(share_ticks)


def _baseline(ax: Axes, x: list[float], y: list[float], words: str, corner: str) -> None:
    if not any(line.get_label() == words for line in ax.get_lines()):
        (line,) = ax.plot(x, y, color=GREY, linestyle=":", linewidth=1.2)
        add_to_legend(ax, line, words, loc=corner)


def _curve(ax: Axes, x: NDArray[Any], y: NDArray[Any], words: str, corner: str, **look: Any) -> str:
    earlier = sum(
        line.get_color() in MODELS and line.get_gid() is not None for line in ax.get_lines()
    )
    colour, dashes = MODELS[earlier % len(MODELS)], ("-", "--", "-.")[earlier % 3]
    (line,) = ax.plot(x, y, color=colour, linestyle=dashes, linewidth=1.8, **look)
    add_to_legend(ax, line, words, loc=corner)
    return colour
