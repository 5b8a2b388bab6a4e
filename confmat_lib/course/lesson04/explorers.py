"""Explorers for lesson 04, multiclass."""

from dataclasses import replace
from typing import Any

import numpy as np

from confmat_lib import datasets
from confmat_lib.course import parts
from confmat_lib.display import formats, matrices
from confmat_lib.display.colours import GREY, OUTCOME, PURPLE, RULE, VERMILION, tint
from confmat_lib.display.language import _, ngettext
from confmat_lib.display.tables import Cell, Table
from confmat_lib.explore.engine import (
    Axes,
    Backdrop,
    Choice,
    Explorer,
    Frame,
    Line,
    Mark,
    Picture,
    Slider,
    Text,
    explorer,
)
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.plots.matrix import heatmap


@explorer()
def one_vs_rest() -> Explorer:
    """The pets' 3×3, folded to a 2×2 around one class."""
    pets = _pets()
    names = formats.labels(pets.labels)

    def draw(positive: str) -> Frame:
        chosen = names.index(positive)
        terms: dict[str, list[str]] = {outcome: [] for outcome in OUTCOME}
        rows: list[list[Cell | str]] = [[name] for name in names]
        for (i, j), count in np.ndenumerate(pets.counts):
            outcome = matrices.LAYOUTS["workbook"][i != chosen][j != chosen]
            terms[outcome].append(str(count))
            rows[i].append(Cell(str(count), outcome.upper(), tint(OUTCOME[outcome])))
        folded = pets.one_vs_rest(positive)
        sums = {outcome: " + ".join(terms[outcome]) for outcome in ("fn", "fp", "tn")}
        tables = [
            Table([matrices.corner(), *names], rows, _("All three classes")),
            replace(
                folded.table(names=sums),
                title=_("Folded: {label} against the rest").format(label=positive),
            ),
        ]
        says = _(
            "Precision reads down the {label} column: {precision}. Recall reads along the {label} "
            "row: {recall}."
        ).format(
            label=positive,
            precision=f"{folded.precision.account.steps[-1]} = {folded.precision.text}",
            recall=f"{folded.recall.account.steps[-1]} = {folded.recall.text}",
        )
        return Frame(says, tables=tables)

    return Explorer([Choice("positive", _("Positive class"), names, names[0])], draw)


@explorer()
def averages() -> Explorer:
    """Macro, weighted and micro averages as the classes change size and the model does not."""
    pets = _pets()
    kinds = {"macro": _("macro"), "weighted": _("weighted"), "micro": _("micro")}
    metrics = {"f1": _("F1"), "precision": _("precision"), "recall": _("recall")}

    def backdrop(bars: Axes) -> None:
        parts.bar_axes(bars, [*formats.labels(pets.labels), *kinds.values()], (0, 1.2))
        bars.set_xticks([0, 0.25, 0.5, 0.75, 1])
        bars.axhline(2.5, color=GREY, linewidth=0.8)

    def draw(cats: int, dogs: int, rabbits: int, metric: str) -> Frame:
        sizes = np.array([[cats], [dogs], [rabbits]])
        matrix = ConfusionMatrix(pets.counts * sizes // 50, labels=pets.labels)
        by_class = [getattr(matrix.one_vs_rest(label), metric) for label in matrix.labels]
        overall = [matrix.average(metric, how) for how in kinds]
        marks: list[Mark] = []
        for row, value in enumerate(by_class + overall):
            marks += parts.bar(row, value, value.text, RULE if row < 3 else PURPLE)
        says = _("Always answering with the biggest class would be {} accurate; this model is {}.")
        says = says.format(formats.percent(sizes.max() / sizes.sum()), matrix.accuracy.text)
        formula = "  ·  ".join(f"{value.name} {value.text}" for value in overall)
        return Frame(says, {"bars": marks}, [matrix.table()], formula)

    sizes = range(50, 2001, 50)
    controls = [
        Slider("cats", _("Number of cats"), sizes, 50, formats.count),
        Slider("dogs", _("Number of dogs"), sizes, 50, formats.count),
        Slider("rabbits", _("Number of rabbits"), sizes, 50, formats.count),
        Choice("metric", _("Metric"), [*metrics], "f1", metrics.__getitem__),
    ]
    return Explorer(controls, draw, Backdrop((410, 240), {"bars": 1}, backdrop), main="dogs")


@explorer(prepare=lambda: datasets.digits()._asdict())
def digits(**prepared: Any) -> Explorer:
    """The real handwritten digits that landed in one cell of a 10×10 matrix."""
    data = datasets.Digits(**prepared)
    matrix = ConfusionMatrix.from_labels(actual=data.actual, predicted=data.predicted)
    across, down = 6, 5
    tiles = np.pad(255 - data.images * 255 / 16, [(0, 0), (1, 1), (1, 1)], constant_values=255)

    def backdrop(cells: Axes, gallery: Axes) -> None:
        heatmap(matrix, ax=cells)
        parts.canvas(gallery, across, down, _("The images in the marked cell"))
        gallery.set_aspect("equal")

    def draw(actual: int, predicted: int) -> Frame:
        count = matrix.counts[actual, predicted]
        shown = tiles[(data.actual == actual) & (data.predicted == predicted)][: across * down]
        sheet = np.full((across * down, 10, 10), 255, dtype=np.uint8)
        sheet[: len(shown)] = shown
        pixels = sheet.reshape(down, across, 10, 10).swapaxes(1, 2).reshape(10 * down, 10 * across)
        gallery: Mark = Picture([0, across], [0, down], pixels)
        if not count:
            gallery = Text(across / 2, down / 2, _("This cell is empty."), colour=GREY, size=14)
        x, y = (
            predicted + np.array([-1, 1, 1, -1, -1]) * 0.47,
            actual + np.array([-1, -1, 1, 1, -1]) * 0.47,
        )
        says = ngettext(
            "Of the {total} images of the digit {actual}, {count} was read as {predicted}.",
            "Of the {total} images of the digit {actual}, {count} were read as {predicted}.",
            count,
        ).format(total=matrix.counts[actual].sum(), actual=actual, count=count, predicted=predicted)
        if count > len(shown):
            says = formats.sentences(says, _("The first {n} are shown.").format(n=len(shown)))
        return Frame(says, {"cells": [Line(x, y, VERMILION, 3)], "gallery": [gallery]})

    controls = [
        Slider("actual", _("Actual digit (row)"), range(10), 8),
        Slider("predicted", _("Predicted digit (column)"), range(10), 1),
    ]
    return Explorer(
        controls, draw, Backdrop((780, 380), {"cells": 1, "gallery": 1}, backdrop), main="predicted"
    )


def _pets() -> ConfusionMatrix:
    labels = [_("cat"), _("dog"), _("rabbit")]
    return ConfusionMatrix([[45, 3, 2], [4, 40, 6], [1, 2, 47]], labels=labels)
