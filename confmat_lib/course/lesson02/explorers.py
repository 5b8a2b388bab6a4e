"""Explorers for lesson 02, the derived metrics."""

from dataclasses import replace
from typing import Any

import numpy as np

from confmat_lib.course import parts
from confmat_lib.display import formats
from confmat_lib.display.colours import GREY, INK, OUTCOME, PURPLE, RULE, tint
from confmat_lib.display.language import _
from confmat_lib.display.matrices import LAYOUTS
from confmat_lib.display.tables import Cell, Table
from confmat_lib.explore.engine import (
    Axes,
    Backdrop,
    Choice,
    Dots,
    Explorer,
    Frame,
    Line,
    Mark,
    Slider,
    explorer,
)
from confmat_lib.metrics import formulas
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.cells import Formula
from confmat_lib.metrics.values import Metric
from confmat_lib.plots.style import add_to_legend, name_axes, plain_ticks, share_ticks

_DISSECTED = ["accuracy", "precision", "recall", "specificity", "fpr", "f1", "npv"]
_DISSECTED += ["balanced_accuracy", "f2", "mcc"]


@explorer()
def metric_anatomy() -> Explorer:
    """Which cells each metric reads, and what its formula makes of them."""
    start = BinaryMatrix(tp=30, fn=10, fp=5, tn=55)

    def metrics_of(matrix: BinaryMatrix) -> dict[str, Metric]:
        return {key: matrix.fbeta(2) if key == "f2" else getattr(matrix, key) for key in _DISSECTED}

    names = {key: metric.name for key, metric in metrics_of(start).items()}

    def backdrop(bars: Axes) -> None:
        parts.bar_axes(bars, [*names.values()], (-1, 1.5))
        bars.set_xticks([-1, -0.5, 0, 0.5, 1], ["−1", "−0.5", "0", "0.5", "1"])
        bars.axvline(0, color=GREY, linewidth=0.8)

    def lit(outcome: str, count: int, share: Formula) -> Cell:
        if outcome not in share.among:
            return Cell(str(count), _("{cell}: not used").format(cell=outcome.upper()))
        on_top = outcome in share.of or share is formulas.mcc  # whose mistakes are subtracted
        note = _("{cell}: numerator and denominator") if on_top else _("{cell}: denominator only")
        return Cell(str(count), note.format(cell=outcome.upper()), tint(OUTCOME[outcome]), on_top)

    def draw(metric: str, **counts: int) -> Frame:
        matrix = replace(start, **counts)  # type: ignore[arg-type]
        metrics, table = metrics_of(matrix), parts.compact(matrix)
        share = formulas.f1 if metric == "f2" else getattr(formulas, metric)  # the same cells
        rows = [
            [row[0], *(lit(outcome, counts[outcome], share) for outcome in outcomes)]
            for row, outcomes in zip(table.rows, LAYOUTS["workbook"], strict=True)
        ]
        marks: list[Mark] = []
        for row, (key, value) in enumerate(metrics.items()):
            chosen = key == metric
            marks += parts.bar(row, value, value.text, PURPLE if chosen else RULE, bold=chosen)
        unused = [outcome.upper() for outcome in OUTCOME if outcome not in share.among]
        says = (
            _("Nothing in {cells} can change {metric}.")
            if unused
            else _("{metric} reads all four cells.")
        )
        says = says.format(cells=_(" or ").join(unused), metric=names[metric])
        says = says[0].upper() + says[1:]
        return Frame(says, {"bars": marks}, [replace(table, rows=rows)], repr(metrics[metric]))

    metric = Choice("metric", _("Metric"), [*names], "precision", names.__getitem__)
    controls = [*parts.count_sliders(start, most_tn=1000), metric]
    return Explorer(controls, draw, Backdrop((385, 250), {"bars": 1}, backdrop), main="tn")


@explorer()
def harmonic_mean() -> Explorer:
    """F1 beside the ordinary mean of precision and recall."""
    shares = parts.steps(0.01, 1, 0.01)
    recalls = np.array(shares)

    def backdrop(means: Axes) -> None:
        name_axes(means, _("recall"), _("score"))
        means.set(xlim=(0, 1.02), ylim=(0, 1.03))
        means.xaxis.set_major_formatter(share_ticks)
        above: dict[str, Any] = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "ncols": 2}
        add_to_legend(means, means.plot([], color=GREY, ls="--")[0], _("arithmetic mean"), **above)
        add_to_legend(means, means.plot([], color=PURPLE)[0], _("F1, the harmonic mean"), **above)

    def draw(precision: float, recall: float) -> Frame:
        mean, f1 = (precision + recall) / 2, formulas.f1_of_rates(precision, recall)
        marks = [
            Line(recall, [0, mean], RULE, 1),
            Line(recalls, (precision + recalls) / 2, GREY, dashed=True),
            Line(recalls, formulas.f1_of_rates(precision, recalls), PURPLE),
            Dots(recall, mean, GREY, 11, "square"),
            Dots(recall, f1, PURPLE, 11),
        ]
        rows = [
            [_("precision"), formats.decimal(precision)],
            [_("recall"), formats.decimal(recall)],
            [_("arithmetic mean"), formats.decimal(mean)],
            [_("F1"), formats.decimal(f1)],
        ]
        formula = f"F1 = 2 × {precision:g} × {recall:g} / ({precision:g} + {recall:g}) = {f1:.3f}"
        says = _("Precision and recall are equal, so the two means agree.")
        if precision != recall:
            says = _("F1 is below the arithmetic mean, pulled towards the weaker of the two: {}.")
            says = says.format(_("precision") if precision < recall else _("recall"))
        return Frame(says, {"means": marks}, [Table([], rows)], formula)

    controls = [
        Slider("precision", _("Precision"), shares, 0.9, parts.short_percent),
        Slider("recall", _("Recall"), shares, 0.3, parts.short_percent),
    ]
    return Explorer(controls, draw, Backdrop((540, 300), {"means": 1}, backdrop), main="recall")


@explorer()
def two_models() -> Explorer:
    """A cautious and an eager fraud model, and the cost of a miss at which the winner changes."""
    cautious, eager = _("cautious"), _("eager")
    models = {
        cautious: BinaryMatrix(tp=60, fn=40, fp=15, tn=9885),
        eager: BinaryMatrix(tp=95, fn=5, fp=855, tn=9045),
        _("flag nothing"): BinaryMatrix(tp=0, fn=100, fp=0, tn=9900),
        _("flag everything"): BinaryMatrix(tp=100, fn=0, fp=9900, tn=0),
    }
    looks = {cautious: (PURPLE, False), eager: (INK, True), _("flag nothing"): (GREY, False)}
    dearest = 60

    def backdrop(costs: Axes) -> None:
        name_axes(costs, _("cost of a miss, when a false alarm costs 1"), _("total cost"))
        costs.set(xlim=(0, dearest + 1), ylim=(0, 2600))
        costs.yaxis.set_major_formatter(plain_ticks)
        for name, (colour, is_dashed) in looks.items():
            (line,) = costs.plot([], color=colour, linestyle="--" if is_dashed else "-")
            add_to_legend(costs, line, name, loc="lower right")

    def draw(miss: int) -> Frame:
        costs = {name: model.cost(miss=miss, false_alarm=1) for name, model in models.items()}
        lowest = min(costs.values())
        rows: list[list[Cell | str]] = [
            [
                name,
                formats.count(model.fn),
                formats.count(model.fp),
                Cell(costs[name].text, "", tint(PURPLE), True)
                if costs[name] == lowest
                else costs[name].text,
            ]
            for name, model in models.items()
        ]
        # The lines stop at the slider, so that where they cross is found and not given.
        lines = [
            Line([0, miss], [models[name].fp, costs[name]], colour, dashed=is_dashed)
            for name, (colour, is_dashed) in looks.items()
        ]
        marks = [
            Line(miss, [0, 2600], RULE, 1.5),
            *lines,
            Dots(miss, costs[eager], INK, 11, "square"),
            Dots(miss, costs[cautious], PURPLE, 11),
        ]
        saving = abs(costs[cautious] - costs[eager])
        says = _("When a miss costs {miss}, the {winner} model is cheaper by {saving}.")
        says = says if saving else _("When a miss costs {miss}, the two models cost the same.")
        winner = min(cautious, eager, key=costs.__getitem__)
        table = Table([_("model"), _("misses"), _("false alarms"), _("total cost")], rows)
        says = says.format(miss=miss, winner=winner, saving=formats.count(saving))
        return Frame(says, {"costs": marks}, [table])

    miss = Slider("miss", _("Cost of a miss"), range(1, dearest + 1), 5)
    return Explorer([miss], draw, Backdrop((440, 300), {"costs": 1}, backdrop))
