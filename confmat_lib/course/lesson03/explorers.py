"""Explorers for lesson 03, the medical example."""

import numpy as np

from confmat_lib.course import parts
from confmat_lib.display import formats
from confmat_lib.display.colours import GREY, INK, OUTCOME, PURPLE, RULE, tint
from confmat_lib.display.language import _, pgettext
from confmat_lib.display.tables import Table
from confmat_lib.explore.engine import (
    Axes,
    Backdrop,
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
from confmat_lib.metrics import formulas
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.plots.style import name_axes, share_ticks


@explorer()
def screening() -> Explorer:
    """What a positive result means, from the prevalence and the test's two rates."""
    people, per_row = 1000, 32
    prevalences = np.geomspace(parts.PREVALENCES[0], parts.PREVALENCES[-1], 50)

    def backdrop(crowd: Axes, tree: Axes, curve: Axes) -> None:
        parts.canvas(crowd, per_row, 32, _("1,000 people, to the nearest one"))
        parts.canvas(tree, 10, 10, _("The same people, counted"))
        name_axes(
            curve,
            pgettext("disease", "prevalence"),
            title=_("Chance of illness\nafter a positive test"),
        )
        curve.set(xscale="log", xlim=(0.0008, 0.62), ylim=(0, 1.02), xticks=[0.001, 0.01, 0.1, 0.5])
        curve.minorticks_off()
        for axis in curve.xaxis, curve.yaxis:
            axis.set_major_formatter(share_ticks)

    def draw(prevalence: float, sensitivity: float, specificity: float) -> Frame:
        test = BinaryMatrix.from_rates(recall=sensitivity, specificity=specificity)
        matrix = test.at_prevalence(prevalence, total=people)
        ill = round(people * prevalence)
        tp, fp = round(matrix.tp), round(matrix.fp)
        crowd = {"tp": tp, "fp": fp, "fn": ill - tp, "tn": people - ill - fp}
        curve = formulas.precision(formulas.at_prevalence(test.cells, prevalences))
        marks = {
            "crowd": parts.icons(crowd, per_row, 6.3),
            "tree": _tree(matrix),
            "curve": [Line(prevalences, curve, PURPLE), Dots(prevalence, matrix.precision, PURPLE)],
        }
        says = _(
            "Expect {flagged} of 1,000 people to test positive, and {tp} of them to be ill. A "
            "positive result means a {precision} chance of illness."
        ).format(
            flagged=formats.count(matrix.flagged),
            tp=formats.count(matrix.tp),
            precision=matrix.precision.text,
        )
        return Frame(says, marks, formula=repr(matrix.precision))

    rates = [*parts.steps(0.5, 0.99, 0.01), 0.995, 0.999, 1]
    controls = [
        _prevalence(0.1),
        Slider("sensitivity", _("Sensitivity"), rates, 0.8, parts.short_percent),
        Slider("specificity", _("Specificity"), rates, 0.9, parts.short_percent),
    ]
    panels = {"crowd": 1.3, "tree": 1.6, "curve": 0.95}
    return Explorer(controls, draw, Backdrop((780, 290), panels, backdrop))


@explorer()
def second_test() -> Explorer:
    """Testing the positives again, when the second test may only repeat the first."""
    people, first = 10_000, BinaryMatrix.from_rates(recall=0.8, specificity=0.9)
    stages = [_("before any test"), _("after one positive"), _("after two positives")]

    def backdrop(chances: Axes) -> None:
        parts.bar_axes(chances, stages, (0, 1.25), _("chance of being ill"))
        chances.set_xticks([0, 0.5, 1])
        chances.xaxis.set_major_formatter(share_ticks)

    def retested(once: BinaryMatrix, repeats: float) -> BinaryMatrix:
        # Everyone here tested positive, so a repeat is a second positive.
        second = BinaryMatrix.from_rates(
            recall=1 - (1 - repeats) * first.fnr, specificity=(1 - repeats) * first.specificity
        )
        return second.at_prevalence(once.precision, total=once.flagged)

    def draw(prevalence: float, repeats: float) -> Frame:
        once = first.at_prevalence(prevalence, total=people)
        twice = retested(once, repeats)
        groups = [
            (once.tp + once.fn, once.fp + once.tn, once.prevalence),
            (once.tp, once.fp, once.precision),
            (twice.tp, twice.fp, twice.precision),
        ]
        rows, marks = [], []
        for row, (ill, healthy, chance) in enumerate(groups):
            rows.append([stages[row], formats.count(ill), formats.count(healthy), chance.text])
            marks += parts.bar(row, chance, chance.text, tint(PURPLE, 0.4 + 0.3 * row))
        says = _("After two positives the chance of illness is {chance}.")
        if repeats:
            says = formats.sentences(
                says, _("Assuming independent errors would have claimed {independent}.")
            )
        says = says.format(
            chance=twice.precision.text, independent=retested(once, 0).precision.text
        )
        header = ["", _("ill"), _("healthy"), _("chance ill")]
        return Frame(
            says, {"chances": marks}, [Table(header, rows, _("Who is left of 10,000 people"))]
        )

    label = _("Repeats the first result")
    controls = [
        _prevalence(0.01),
        Slider("repeats", label, parts.steps(0, 1, 0.05), 0, parts.short_percent),
    ]
    return Explorer(controls, draw, Backdrop((420, 200), {"chances": 1}, backdrop), main="repeats")


def _prevalence(start: float) -> Slider:
    return Slider(
        "prevalence",
        pgettext("disease", "Prevalence"),
        parts.PREVALENCES,
        start,
        parts.short_percent,
    )


def _tree(matrix: BinaryMatrix) -> list[Mark]:
    """Everyone, split by the truth and then by the test. It is also the key to the icons."""

    def node(
        left: float, right: float, y: float, count: float, words: str, fill: str
    ) -> list[Mark]:
        middle = (left + right) / 2
        return [
            boxes(left, right, y - 0.85, y + 0.85, fill),
            Text(middle, y, formats.count(count), bold=True, nudge=(0, 8)),
            Text(middle, y, words, size=11, nudge=(0, -8)),
        ]

    plain = tint(RULE, 0.5)
    leaves = {"tp": 1.25, "fn": 3.6, "fp": 6.4, "tn": 8.75}
    marks: list[Mark] = [
        Line([2, 2.8], [[5, 2.4], [5, 7.6]], GREY, 1),
        Line([5, 5.8], [[2.4, 1.25], [2.4, 3.6], [7.6, 6.4], [7.6, 8.75]], GREY, 1),
        *node(0, 2, 5, matrix.total, _("people"), plain),
        *node(2.8, 5, 2.4, matrix.tp + matrix.fn, _("ill"), plain),
        *node(2.8, 5, 7.6, matrix.fp + matrix.tn, _("healthy"), plain),
    ]
    for outcome, y in leaves.items():
        flagged = outcome in formulas.precision.among
        words = _("test positive") if flagged else _("test negative")
        marks += node(5.8, 9.8, y, getattr(matrix, outcome), words, tint(OUTCOME[outcome], 0.2))
        marks.append(parts.icon(outcome, 6.25, y - 0.35, 10))
        if flagged:
            marks.append(
                Line([5.8, 9.8, 9.8, 5.8, 5.8], y + np.array([-1, -1, 1, 1, -1]) * 0.85, INK, 1.5)
            )
    return marks
