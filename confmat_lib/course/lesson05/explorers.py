"""Explorers for lesson 05, ROC and AUC."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib import datasets
from confmat_lib.course import parts
from confmat_lib.course.lesson05.threshold import threshold_explorer
from confmat_lib.display import formats
from confmat_lib.display.colours import GREY, INK, PAPER, PURPLE, RULE, tint
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.explore.engine import (
    Area,
    Axes,
    Backdrop,
    Data,
    Dots,
    Explorer,
    Frame,
    Line,
    Mark,
    Slider,
    Text,
    boxes,
    explorer,
)
from confmat_lib.metrics.sweep import ThresholdSweep, check_sweep
from confmat_lib.plots.curves import roc, roc_axes, thinned
from confmat_lib.plots.histograms import Histograms, name_corners, round_edges, score_axes


def _tumours() -> Data:
    return datasets.breast_cancer_scores()._asdict()


def _cancer_sweep(actual: NDArray[Any], score: NDArray[Any]) -> ThresholdSweep:
    names = np.where(actual == "malignant", _("malignant"), _("benign"))
    return ThresholdSweep(actual=names, score=score, positive=_("malignant"))


def _scores(sweep: ThresholdSweep | None = None) -> Data:
    if sweep is None:
        return {"edges": round_edges(_cancer_sweep(**_tumours())), **_tumours()}
    check_sweep(sweep)
    return {"edges": round_edges(sweep), "own": sweep}  # as it is, to save sorting it again


@explorer(prepare=_scores)
def threshold(edges: NDArray[Any], own: ThresholdSweep | None = None, **tumours: Any) -> Explorer:
    """One threshold, seen in the histograms, the matrix and the ROC curve at once.

    With no sweep it shows the breast cancer scores.
    """
    return threshold_explorer(own or _cancer_sweep(**tumours), edges)


@explorer(prepare=_tumours)
def trapezoids(**tumours: Any) -> Explorer:
    """The area under the breast cancer ROC curve, added up from a few pieces or from all."""
    sweep = _cancer_sweep(**tumours)
    every = len(sweep.thresholds) - 1

    def backdrop(curve: Axes) -> None:
        # Beside the axes, because the pieces fill the corner where it would be.
        if legend := roc(sweep, ax=curve).get_legend():
            legend.set_loc("lower left")
            legend.set_bbox_to_anchor((1, 0))

    def draw(pieces: int, added: float) -> Frame:
        points = np.linspace(0, every, pieces + 1).round().astype(int)
        x, y = sweep.fpr[points], sweep.tpr[points]
        widths, heights = np.diff(x), (y[:-1] + y[1:]) / 2
        done = math.ceil(round(added * pieces, 6))
        total = float(widths[:done] @ heights[:done])
        # The pieces so far make one outline, with a seam wherever two meet.
        marks: list[Mark] = [
            Area([*x[: done + 1], x[done]], [*y[: done + 1], 0], PURPLE, "none", 0.25),
            Line(x, y, INK, 1),
        ]
        if pieces <= 50:
            marks += [
                Line(x[:done, None], np.outer(y[:done], [0, 1]), PAPER, 1.5),
                Dots(x, y, INK, 6),
            ]
        formula = _("No piece has been added yet.")
        if done:
            a, b = done - 1, done
            marks.insert(1, Area(x[[a, a, b, b]], [0, y[a], y[b], 0], PURPLE, "none", 0.45))
            formula = _("piece {n} = width × mean height = {width} × {height} = {area}").format(
                n=done, **_product(widths[a], heights[a])
            )
        rows = [
            [_("pieces added"), _("{done} of {pieces}").format(done=done, pieces=pieces)],
            [_("their area"), formats.decimal(total, 4)],
            [_("AUC"), formats.decimal(sweep.auc, 4)],
        ]
        if done < pieces:
            says = _("The shaded area is {area} so far.")
        elif pieces < every:
            says = _(
                "The pieces add up to {area}: an estimate, because they skip points of the curve."
            )
        else:
            says = _("With every point of the curve in use, the sum is the AUC exactly: {area}.")
        says = says.format(area=formats.decimal(total, 4))
        return Frame(says, {"curve": marks}, [Table([], rows)], formula)

    def reading(pieces: int) -> str:
        return _("all {n}").format(n=pieces) if pieces == every else str(pieces)

    controls = [
        Slider("pieces", _("Number of pieces"), [1, 2, 3, 4, 5, 7, 20, 50, 100, every], 3, reading),
        Slider("added", _("Added so far"), parts.steps(0, 1, 0.1), 1, parts.short_percent),
    ]
    return Explorer(controls, draw, Backdrop((520, 340), {"curve": 1}, backdrop))


def _product(width: float, height: float) -> dict[str, str]:
    """With enough decimals that a reader who multiplies the two gets the area that is shown."""
    area = formats.decimal(width * height, 4)
    for places in range(4, 12):
        if formats.decimal(round(width, places) * round(height, places), 4) == area:
            break
    return {"width": f"{width:.{places}f}", "height": f"{height:.{places}f}", "area": area}


@explorer()
def pairs() -> Explorer:
    """Every (malignant, benign) pair among ten tumours, as squares under the ROC curve."""

    def backdrop(grid: Axes) -> None:
        grid.set(xlim=(-1.5, 5.1), ylim=(-1.1, 5.1), aspect="equal")
        grid.set_axis_off()
        grid.text(2.5, -0.95, _("scores of the benign tumours"), ha="center", va="center")
        grid.text(
            -1.35, 2.5, _("scores of the malignant tumours"), rotation=90, ha="center", va="center"
        )

    def draw(malignant: float, benign: float) -> Frame:
        positives = sorted([malignant, 0.95, 0.85, 0.6, 0.5], reverse=True)
        negatives = sorted([benign, 0.5, 0.4, 0.2, 0.1], reverse=True)
        sweep = ThresholdSweep(actual=[1] * 5 + [0] * 5, score=positives + negatives)
        order = np.sign(np.subtract.outer(positives, negatives))
        kinds = [
            (1, _("right order"), "1", tint(PURPLE, 0.4)),
            (0, _("tied"), "½", tint(PURPLE, 0.2)),
            (-1, _("wrong order"), "0", tint(RULE, 0.4)),
        ]
        marks: list[Mark] = []
        rows = []
        for sign, words, worth, fill in kinds:
            y, x = np.nonzero(order == sign)
            marks.append(boxes(x, x + 1, y, y + 1, fill))
            for centre in zip(x + 0.5, y + 0.5, strict=True):
                place = _off_the_curve(*centre, sweep) if sign == 0 else centre
                marks.append(Text(*place, worth, size=14))
            rows.append([words, str(len(x)), worth])
        moved = positives.index(malignant), negatives.index(benign)
        for i in range(5):
            marks.append(Text(-0.15, i + 0.5, f"{positives[i]:.2f}", "right", bold=i == moved[0]))
            marks.append(Text(i + 0.5, -0.3, f"{negatives[i]:.2f}", bold=i == moved[1]))
        marks.append(Line(5 * sweep.fpr, 5 * sweep.tpr, INK, 3))
        says = _("Each square is one pair. The black line is the ROC curve of these ten tumours.")
        table = Table([_("pairs"), _("how many"), _("each counts")], rows)
        return Frame(says, {"grid": marks}, [table], repr(sweep.auc))

    scores = parts.steps(0, 1, 0.05)
    controls = [
        Slider("malignant", _("One malignant score"), scores, 0.3, "{:.2f}".format),
        Slider("benign", _("One benign score"), scores, 0.7, "{:.2f}".format),
    ]
    return Explorer(controls, draw, Backdrop((460, 330), {"grid": 1}, backdrop))


def _off_the_curve(x: float, y: float, sweep: ThresholdSweep) -> tuple[float, float]:
    """The curve crosses tied squares, so the centre of one moves to its roomier corner."""
    is_under = y < np.interp(x, 5 * sweep.fpr, 5 * sweep.tpr)
    return (x + 0.25, y - 0.25) if is_under else (x - 0.25, y + 0.25)


@explorer()
def separation() -> Explorer:
    """Simulated classes pulled apart or through each other, and the "AUC" of their hard labels."""
    edges = np.linspace(-5, 5, 41)

    def backdrop(scores: Axes, curve: Axes) -> None:
        sweep = parts.sweep_of(datasets.simulated_scores(0))
        sweep.positive, sweep.negative = _("positive"), _("negative")
        score_axes(scores, Histograms.of(sweep, edges))
        scores.set_xlabel(_("simulated score"))
        name_corners(scores)
        roc_axes(curve)
        curve.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])

    def draw(gap: float, threshold: float) -> Frame:
        data = datasets.simulated_scores(gap)
        sweep = parts.sweep_of(data)
        hard = ThresholdSweep(actual=data.actual, score=data.score >= threshold)
        matrix = sweep.at(threshold)
        marks: dict[str, list[Mark]] = {
            "scores": [
                *parts.split_bars(Histograms.of(sweep, edges), threshold),
                Line(threshold, [-1, 1]),
            ],
            "curve": [
                Line(*thinned(sweep.fpr, sweep.tpr, 60), PURPLE),
                Line(hard.fpr, hard.tpr, GREY, 1.5, dashed=True),
                Dots(matrix.fpr, matrix.recall),
            ],
        }
        rows = [
            [_("AUC of the scores (solid)"), sweep.auc.text],
            [_("“AUC” of hard labels (dashed)"), hard.auc.text],
            [_("balanced accuracy"), formats.decimal(matrix.balanced_accuracy)],
        ]
        says = _("The two classes score alike, so the model is no better than guessing.")
        if gap > 0:
            says = _("Positives tend to score higher, so the AUC is above 0.5.")
        elif gap < 0:
            says = _(
                "Positives tend to score lower, so the AUC is below 0.5: the ranking is backwards."
            )
        return Frame(says, marks, [Table([], rows)])

    controls = [
        Slider("gap", _("Gap between classes"), parts.steps(-4, 4, 0.25), 1.5, "{:g}".format),
        Slider("threshold", _("Threshold"), parts.steps(-3, 3, 0.25), 0, "{:g}".format),
    ]
    return Explorer(controls, draw, Backdrop((570, 280), {"scores": 1.15, "curve": 1}, backdrop))
