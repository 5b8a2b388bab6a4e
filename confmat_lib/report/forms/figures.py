"""The page's pictures, as PNG data with a description."""

from collections.abc import Sequence
from typing import NamedTuple

from confmat_lib import plots
from confmat_lib.display import formats
from confmat_lib.display.formats import quoted
from confmat_lib.display.language import _
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.plots.images import blank_figure, own_style, png_base64, rendered
from confmat_lib.report.findings.models import Model

MOST_CURVES = 8


class Picture(NamedTuple):
    png: str
    description: str
    width: int


def curves(models: Sequence[Model]) -> Picture | None:
    sweeps = {
        m.name: m.overall.sweep
        for m in models
        if m.overall.sweep and not m.overall.metrics["auc"].reason
    }
    if not sweeps:
        return None
    shown = list(sweeps)[:MOST_CURVES]
    with own_style():
        legend = (
            17
            * (len(shown) + len({formats.percent(m.baselines.get("precision", 0)) for m in models}))
            + 10
        )  # pixels
        height = 370 + legend
        figure = blank_figure(780, height)
        places = {
            "left": 0.08,
            "right": 0.98,
            "bottom": (45 + legend) / height,
            "top": 1 - 26 / height,
            "wspace": 0.24,
        }
        roc, pr = figure.subplots(1, 2, gridspec_kw=places)
        for name, label in zip(shown, formats.shortened(shown, 20), strict=True):
            plots.roc(sweeps[name], label=label, ax=roc)
            plots.precision_recall(sweeps[name], label=label, ax=pr)
        for ax in roc, pr:
            if key := ax.get_legend():  # below the axes, where it covers no curve
                key.set_loc("upper left")
                key.set_bbox_to_anchor((-0.1, -0.16))
        roc.set_title(_("ROC curve"))
        pr.set_title(_("Precision-recall curve"))
        description = _("The ROC curve and the precision-recall curve of {models}").format(
            models=quoted(*shown)
        )
        return Picture(png_base64(rendered(figure)), description, 780)


def heatmap(model: Model, matrix: ConfusionMatrix) -> Picture:
    with own_style():
        figure = blank_figure(900, 850)
        figure.set_layout_engine("constrained")
        plots.heatmap(matrix, normalize="actual", ax=figure.add_subplot())
        description = _("Heatmap of the confusion matrix of {model}").format(
            model=quoted(model.name)
        )
        return Picture(png_base64(rendered(figure)), description, 900)
