"""Explorers for lesson 07, choosing a threshold."""

import math

import numpy as np

from confmat_lib import datasets
from confmat_lib.course import parts
from confmat_lib.display import formats
from confmat_lib.display.colours import GREY, INK, PURPLE, RULE, tint
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.explore.engine import (
    Area,
    Axes,
    Backdrop,
    Dots,
    Explorer,
    Frame,
    Line,
    Mark,
    Slider,
    Text,
    explorer,
)
from confmat_lib.metrics import formulas, norms
from confmat_lib.metrics.calibration import calibration_bins
from confmat_lib.metrics.odds import chance, log_odds
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.plots.curves import calibration_axes, roc_axes, thinned, unit_square
from confmat_lib.plots.style import share_ticks


@explorer()
def cheapest_threshold() -> Explorer:
    """Two costs and a review capacity, and the threshold that they call for."""
    sweep = parts.sweep_of(datasets.simulated_payments())
    cells = sweep.cells_at(parts.THRESHOLD_GRID)
    lowest, highest, top = parts.THRESHOLD_GRID[0], parts.THRESHOLD_GRID[-1], 1.3

    def backdrop(costs: Axes) -> None:
        parts.threshold_axes(costs, _("cost, as a share of flagging nothing"), top)
        costs.yaxis.set_major_formatter(share_ticks)
        costs.axhline(1, color=GREY, linestyle=":", linewidth=1.2)
        costs.set_title(_("20,000 simulated payments"), fontsize="medium")

    def draw(miss: int, false_alarm: int, capacity: float, threshold: float) -> Frame:
        prices = {"miss": miss, "false_alarm": false_alarm}
        best = sweep.cheapest(**prices, max_alerts=capacity)
        mine, nothing = sweep.at(threshold), sweep.at(math.inf)
        unit = nothing.cost(**prices)
        marks: list[Mark] = []
        if capacity < math.inf:
            edge = sweep.thresholds[np.argmax(sweep.cells.tp + sweep.cells.fp > capacity)]
            marks += [
                Area([lowest, edge, edge, lowest], [0, 0, top, top], tint(RULE, 0.8), "none", 0.5),
                Text(lowest, 0.06, _("too many alerts"), "left", GREY, nudge=(5, 0)),
            ]
        marks += [
            Line(parts.THRESHOLD_GRID, formulas.cost(cells, **prices) / unit, PURPLE),
            Line(threshold, [0, top], INK, 1, dashed=True),
            Dots(
                np.clip(best.threshold, lowest, highest),
                best.matrix.cost(**prices) / unit,
                PURPLE,
                13,
            ),
        ]
        if (share := mine.cost(**prices) / unit) <= top:
            marks.append(Dots(threshold, share, INK, 9, "square"))
        columns = [mine, best.matrix, nothing]
        rows = [
            [
                _("threshold"),
                formats.exact(threshold),
                best.threshold_text if best.matrix.flagged else "–",
                "–",
            ],
            [_("alerts"), *(formats.count(m.flagged) for m in columns)],
            [_("missed frauds"), *(formats.count(m.fn) for m in columns)],
            [_("false alarms"), *(formats.count(m.fp) for m in columns)],
            [_("total cost"), *(m.cost(**prices).text for m in columns)],
        ]
        extra = mine.cost(**prices) - best.matrix.cost(**prices)
        says = _("Your threshold costs {extra} more than the cheapest.").format(
            extra=formats.count(extra)
        )
        if mine.flagged > capacity:
            says = _("Your threshold raises more alerts than the team can review.")
        table = Table(["", _("yours\u00a0■"), _("cheapest\u00a0●"), _("flag nothing")], rows)
        return Frame(says, {"costs": marks}, [table])

    def limit(capacity: float) -> str:
        return formats.count(capacity) if capacity < math.inf else _("any")

    stops = [float(f"{m}e{power}") for power in (-3, -2) for m in (1, 1.5, 2, 3, 5, 7)]
    capacities = [100, 200, 300, 500, 1000, 2000, 3000, 5000, math.inf]
    controls = [
        Slider(
            "miss", _("Cost of a miss"), [10, 20, 50, 100, 200, 500, 1000, 2000], 500, formats.count
        ),
        Slider("false_alarm", _("Cost of a false alarm"), [1, 2, 5, 10, 20, 50, 100], 10),
        Slider(
            "threshold", _("Your threshold"), [*stops, 0.1, 0.15, *parts.steps(0.2, 0.9, 0.1)], 0.5
        ),
        Slider("capacity", _("Alerts allowed"), capacities, math.inf, limit),
    ]
    return Explorer(controls, draw, Backdrop((440, 300), {"costs": 1}, backdrop), main="threshold")


@explorer()
def prevalence_curves() -> Explorer:
    """One simulated model's ROC and precision-recall curves, as its positives become rare."""
    actual, score = datasets.simulated_scores(2, per_class=10_000)

    def population(prevalence: float) -> tuple[ThresholdSweep, list[Line], Table]:
        per_thousand = round(1000 * prevalence)
        count = np.where(actual, per_thousand, 1000 - per_thousand)
        sweep = ThresholdSweep(actual=actual, score=score, count=count)
        curves = [(sweep.fpr, sweep.tpr), (sweep.tpr[1:], sweep.precision[1:])]
        lines = [Line(x, y, PURPLE) for x, y in (thinned(*curve, 100) for curve in curves)]
        return sweep, lines, parts.values_table([sweep.auc, sweep.average_precision])

    populations = {prevalence: population(prevalence) for prevalence in parts.PREVALENCES}

    def backdrop(roc: Axes, pr: Axes) -> None:
        roc_axes(roc)
        unit_square(pr, _("recall"), _("precision"))
        for ax, title in (roc, _("ROC curve")), (pr, _("Precision-recall curve")):
            ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
            ax.set_title(title, fontsize="medium")

    def draw(prevalence: float, threshold: float) -> Frame:
        sweep, (roc, pr), areas = populations[prevalence]
        m = sweep.at(threshold)
        marks = {
            "roc": [roc, Dots(m.fpr, m.recall)],
            "pr": [Line([0, 1], prevalence, GREY, 1, dashed=True), pr, Dots(m.recall, m.precision)],
        }
        says = _(
            "The dots are the same threshold on both curves. The dashed line is guessing, whose "
            "precision is the prevalence: {prevalence}. The scores are simulated."
        ).format(prevalence=parts.short_percent(prevalence))
        return Frame(says, marks, [areas, parts.values_table([m.recall, m.fpr, m.precision])])

    controls = [
        Slider("prevalence", _("Prevalence"), parts.PREVALENCES, 0.5, parts.short_percent),
        Slider("threshold", _("Threshold"), parts.steps(-2, 2.5, 0.25), 0.5, "{:g}".format),
    ]
    return Explorer(controls, draw, Backdrop((570, 280), {"roc": 1, "pr": 1}, backdrop))


@explorer()
def warped_scores() -> Explorer:
    """Calibrated scores, bent without changing their order."""
    actual, honest = datasets.simulated_payments(cases=4000, prevalence=0.3)
    evidence, prices = log_odds(honest), {"miss": 4, "false_alarm": 1}
    textbook = prices["false_alarm"] / sum(prices.values())
    baseline = norms.mse(actual=actual, predicted=np.full(len(actual), actual.mean()))

    def backdrop(calibration: Axes, roc: Axes) -> None:
        calibration_axes(calibration)
        roc_axes(roc)
        for ax, title in (calibration, _("Calibration curve")), (roc, _("ROC curve")):
            ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
            ax.set_title(title, fontsize="medium")

    def draw(boldness: float, shift: float) -> Frame:
        score = chance(boldness * evidence + shift)
        sweep = ThresholdSweep(actual=actual, score=score)
        (x, y), (fpr, tpr) = calibration_bins(sweep), thinned(sweep.fpr, sweep.tpr, 80)
        m = sweep.at(textbook)
        marks = {
            "calibration": [Line(x, y, PURPLE), Dots(x, y, PURPLE, 7)],
            "roc": [Line(fpr, tpr, PURPLE), Dots(m.fpr, m.recall)],
        }
        rows = [
            [_("AUC"), sweep.auc.text],
            [_("Brier score"), formats.decimal(norms.mse(actual=actual, predicted=score))],
            [_("Brier baseline"), formats.decimal(baseline)],
        ]
        says = _(
            "On these simulated payments a miss costs 4 and a false alarm 1. The textbook "
            "threshold of {textbook:g} (the black dot) costs {cost}, and the cheapest threshold "
            "costs {lowest}."
        ).format(
            textbook=textbook,
            cost=m.cost(**prices).text,
            lowest=formats.count(sweep.costs(**prices).min()),
        )
        return Frame(says, marks, [Table([], rows)])

    controls = [
        Slider(
            "boldness", _("Boldness"), [0.25, 0.33, 0.5, 0.7, 1, 1.4, 2, 2.5, 3], 1, "{:g}".format
        ),
        Slider("shift", _("Shift"), parts.steps(-3, 3, 0.25), 0, "{:g}".format),
    ]
    return Explorer(controls, draw, Backdrop((580, 280), {"calibration": 1, "roc": 1}, backdrop))
