"""The page's pictures. Its curves are points for the template, as matplotlib is slow to load."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from confmat_lib.display import formats
from confmat_lib.display.colours import MODELS
from confmat_lib.display.formats import quoted
from confmat_lib.display.language import _
from confmat_lib.metrics import formulas
from confmat_lib.metrics.cells import Cells
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.report.findings.models import Model

MOST_CURVES = 8
MOST_CLASSES_DRAWN = 1000  # past which a cell is less than a pixel
_POINTS = 300  # from each class
_DASHES = ("none", "7 3", "2 2")


class Picture(NamedTuple):
    png: str
    description: str
    width: int


class Curve(NamedTuple):
    words: str
    colour: str
    dashes: str
    points: Sequence[tuple[float, float]]
    dots: Sequence[tuple[float, float]] = ()


class Chart(NamedTuple):
    """Both axes are shares, from 0 to `top`."""

    title: str
    x: str
    y: str
    curves: Sequence[Curve]
    top: float = 1


def curves(models: Sequence[Model]) -> list[Chart]:
    """The ROC curves and the precision-recall curves, each with a dot at its threshold."""
    roc, pr, shares = [], [], {}
    drawn = [m for m in models if m.overall.sweep and not m.overall.metrics["auc"].reason]
    for index, model in enumerate(drawn[:MOST_CURVES]):
        sweep: Any = model.overall.sweep
        cells, threshold = _along(sweep), model.decisions.threshold
        recall, precision = formulas.recall(cells), formulas.precision(cells)
        # In steps, each at the precision that its gain in recall came with.
        steps = np.repeat(recall, 2)[1:-1], np.repeat(precision[1:], 2)
        at = [m for m in ([] if threshold is None else [sweep.at(threshold)]) if m.flagged]
        dots = [(m.fpr, m.recall) for m in at]
        roc.append(_curve(index, model, "auc", (formulas.fpr(cells), recall), dots))
        dots = [(m.recall, m.precision) for m in at]
        pr.append(_curve(index, model, "average_precision", steps, dots))
        shares[formats.percent(precision[-1])] = precision[-1]
    if not drawn:
        return []
    roc.append(_baseline(_("guessing"), 0, 1))
    for text, share in shares.items():
        pr.append(_baseline(_("guessing: {prevalence}").format(prevalence=text), share, share))
    return [
        Chart(_("ROC curve"), _("false positive rate (FPR)"), _("recall (TPR)"), roc),
        Chart(_("Precision-recall curve"), _("recall"), _("precision"), pr),
    ]


def calibration(models: Sequence[Model]) -> list[Chart]:
    found, highest = [], 0.0
    for index, model in enumerate([m for m in models if m.overall.sweep or m.calibration]):
        if (own := model.calibration) and index < MOST_CURVES:
            points = own.claimed, own.seen
            found.append(_curve(index, model, "log_loss", points, [*zip(*points, strict=True)]))
            highest = max(highest, float(np.max(points)))
    if not found:
        return []
    # A rare class's probabilities would all lie in the corner of a whole square.
    top = next(top for top in (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, math.inf) if top >= highest)
    top, names = min(top, 1), (_("mean score in the group"), _("share really positive"))
    if not any(model.overall.sweep for model in models):
        names = _("mean confidence in the group"), _("share right")
    found.append(_baseline(_("calibrated"), 0, top, top))
    return [Chart(_("Calibration curve"), *names, found, top)]


def heatmap(model: Model, matrix: ConfusionMatrix) -> Picture:
    from confmat_lib import plots
    from confmat_lib.plots.images import blank_figure, own_style, png_base64, rendered

    with own_style():
        figure = blank_figure(900, 850)
        figure.set_layout_engine("constrained")
        plots.heatmap(matrix, normalize="actual", ax=figure.add_subplot())
        description = _("Heatmap of the confusion matrix of {model}").format(
            model=quoted(model.name)
        )
        return Picture(png_base64(rendered(figure)), description, 900)


def _along(sweep: ThresholdSweep) -> Cells:
    """On both sides of some evenly spread scores of each class, which is all that can be seen."""
    picked = []
    for ranking in sweep.positives, sweep.negatives:
        scores, cases = ranking.steps
        picked.append(scores[cases.cumsum().searchsorted(np.linspace(1, ranking.size, _POINTS))])
    scores = np.concatenate(picked)
    thresholds = np.unique([scores, np.nextafter(scores, np.inf)])[::-1]
    cells = sweep.cells_at(np.concatenate([sweep.unreachable, thresholds]))
    is_new = np.diff(cells.tp + cells.fp, prepend=-1) > 0
    return Cells(*(cell[is_new] for cell in cells))


def _curve(index: int, model: Model, name: str, points: Any, dots: Any) -> Curve:
    metric = model.overall.metrics[name]
    words = f"{formats.label(model.name)} ({metric.name} {metric.text})"
    colour, dashes = MODELS[index % len(MODELS)], _DASHES[index % len(_DASHES)]
    return Curve(words, colour, dashes, [*zip(*points, strict=True)], dots)


def _baseline(words: str, left: float, right: float, width: float = 1) -> Curve:
    return Curve(words, "#888", "1 4", [(0, left), (width, right)])
