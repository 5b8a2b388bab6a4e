"""Explorers for lesson 11, when the labels or the world are wrong."""

from statistics import NormalDist

import numpy as np

from confmat_lib.course import parts
from confmat_lib.display import formats
from confmat_lib.display.colours import GREY, INK, OUTCOME, PURPLE, tint
from confmat_lib.display.language import _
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
    boxes,
    explorer,
)
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.plots.curves import unit_square
from confmat_lib.plots.style import name_axes, share_ticks

_SCORES = (-3.0, 5.0)
_SPREAD = 1 / NormalDist().inv_cdf(0.84)  # so that a threshold of 1 gives the lesson's 84% and 16%
_NEGATIVES, _POSITIVES = NormalDist(0, _SPREAD), NormalDist(2, _SPREAD)


@explorer()
def automatic_judge() -> Explorer:
    """The pass rate that a judge reports, from the true rate and the judge's two rates."""
    answers = 1000
    key = {
        "tp": _("good, and passed: {n}"),
        "fn": _("good, but rejected: {n}"),
        "fp": _("bad, but passed: {n}"),
    }

    def backdrop(bars: Axes, line: Axes) -> None:
        parts.bar_axes(bars, [_("really good"), _("passed by\nthe judge")], (0, 1.15))
        bars.set(ylim=(2.7, -0.5), xticks=[0, 0.5, 1])
        name_axes(bars, _("share of 1,000 answers"))
        bars.xaxis.set_major_formatter(share_ticks)
        unit_square(line, _("true pass rate"), _("raw pass rate"))
        line.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=1.2)

    def draw(true_rate: float, sensitivity: float, specificity: float) -> Frame:
        judge = BinaryMatrix.from_rates(recall=sensitivity, specificity=specificity)
        m = judge.at_prevalence(true_rate, total=answers)
        raw, both = m.flagged / answers, m.tp / answers
        bars: list[Mark] = []
        for row, (outcome, end) in enumerate([("fn", true_rate), ("fp", raw)]):
            bars += [
                boxes(0, both, row - 0.36, row + 0.36, OUTCOME["tp"]),
                boxes(both, end, row - 0.36, row + 0.36, OUTCOME[outcome]),
                Text(end, row, formats.percent(end), "left", bold=True, nudge=(5, 0)),
            ]
        for row, (outcome, words) in enumerate(key.items()):
            y, n = 1.75 + 0.32 * row, formats.count(round(getattr(m, outcome), 1))
            bars += [
                Dots(0.05, y, OUTCOME[outcome], 11, "square"),
                Text(0.05, y, words.format(n=n), "left", nudge=(12, 0)),
            ]
        line = [Line([0, 1], [judge.fpr, sensitivity], PURPLE), Dots(true_rate, raw, PURPLE)]
        if abs(raw - true_rate) < 1e-9:
            says = _("The judge reports {raw}. That is right, as its two mistakes are equal.")
        elif raw < true_rate:
            says = _("The judge reports {raw}, which is too low: the truth is {true}.")
        else:
            says = _("The judge reports {raw}, which is too high: the truth is {true}.")
        says = says.format(raw=formats.percent(raw), true=formats.percent(true_rate))
        return Frame(says, {"bars": bars, "line": line})

    rates = parts.steps(0.5, 1, 0.05)
    controls = [
        Slider("true_rate", _("True pass rate"), parts.steps(0, 1, 0.05), 0.7, parts.short_percent),
        Slider("sensitivity", _("Sensitivity"), rates, 0.9, parts.short_percent),
        Slider("specificity", _("Specificity"), rates, 0.85, parts.short_percent),
    ]
    return Explorer(controls, draw, Backdrop((760, 270), {"bars": 1.5, "line": 1}, backdrop))


@explorer()
def two_groups() -> Explorer:
    """Recall, FPR and precision in two groups that differ only in their prevalence."""
    loans, prevalence_a = 1000, 0.2
    rates = {"recall": _("recall"), "fpr": _("FPR"), "precision": _("precision")}

    def backdrop(a: Axes, b: Axes, bars: Axes) -> None:
        for ax, title in (a, _("Group A: 1,000 loans")), (b, _("Group B: 1,000 loans")):
            name_axes(ax, _("score"), title=title)
            ax.set(xlim=_SCORES, ylim=(-0.48, 0.25), yticks=[], xticks=[-2, 0, 2, 4])
            ax.spines["left"].set_visible(False)
        a.set_yticks([0.08, -0.2], [_("not repaid"), _("repaid")])
        a.tick_params(axis="y", length=0)
        names = [f"{name} {group}" for name in rates.values() for group in "AB"]
        parts.bar_axes(bars, names, (0, 1.4))
        bars.set_xticks([0, 0.5, 1])
        bars.xaxis.set_major_formatter(share_ticks)

    def matrix(prevalence: float, threshold: float) -> BinaryMatrix:
        model = BinaryMatrix.from_rates(
            recall=1 - _POSITIVES.cdf(threshold), specificity=_NEGATIVES.cdf(threshold)
        )
        return model.at_prevalence(prevalence, total=loans)

    def draw(threshold_a: float, threshold_b: float, prevalence_b: float) -> Frame:
        a, b = matrix(prevalence_a, threshold_a), matrix(prevalence_b, threshold_b)
        bars: list[Mark] = []
        for row, name in enumerate(rates):
            for below, (m, strength) in enumerate([(a, 1), (b, 0.45)]):
                value = getattr(m, name)
                bars += parts.bar(2 * row + below, value, value.text, tint(PURPLE, strength))
        equal = abs(a.precision - b.precision) < 0.01
        if threshold_a != threshold_b and equal:
            verdict = _("Precision is about equal, but recall and FPR are not.")
        elif threshold_a != threshold_b:
            verdict = _("Recall, FPR and precision all differ.")
        elif prevalence_a != prevalence_b:
            verdict = _("Recall and FPR are equal, but precision is not.")
        else:
            verdict = _("With equal prevalences, all three can be equal.")
        counts = _(
            "A positive is missed {missed_a} of the time in A, and {missed_b} in B. An alert is "
            "false {false_a} of the time in A, and {false_b} in B."
        ).format(
            missed_a=a.fnr.text,
            missed_b=b.fnr.text,
            false_a=formats.percent(1 - a.precision),
            false_b=formats.percent(1 - b.precision),
        )
        marks = {"a": _group(a, threshold_a), "b": _group(b, threshold_b), "bars": bars}
        return Frame(formats.sentences(verdict, counts), marks)

    thresholds = parts.steps(0, 3, 0.1)
    prevalences = [0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4]
    controls = [
        Slider("threshold_a", _("Threshold for A"), thresholds, 1, "{:g}".format),
        Slider("threshold_b", _("Threshold for B"), thresholds, 1, "{:g}".format),
        Slider("prevalence_b", _("Prevalence in B"), prevalences, 0.05, parts.short_percent),
    ]
    panels = {"a": 1, "b": 1, "bars": 0.95}
    return Explorer(controls, draw, Backdrop((780, 250), panels, backdrop), main="threshold_b")


def _group(m: BinaryMatrix, threshold: float) -> list[Mark]:
    """The positives' scores above the line and the negatives' below it, with areas to scale."""
    marks: list[Mark] = []
    for outcome, curve, height, edge, y in [
        ("tp", _POSITIVES, m.prevalence, _SCORES[1], 0.2),
        ("fn", _POSITIVES, m.prevalence, _SCORES[0], 0.2),
        ("fp", _NEGATIVES, m.prevalence - 1, _SCORES[1], -0.44),
        ("tn", _NEGATIVES, m.prevalence - 1, _SCORES[0], -0.44),
    ]:
        x = np.linspace(threshold, edge, 40)
        heights = [height * curve.pdf(score) for score in x.tolist()]
        words = f"{getattr(m, outcome):.0f} {outcome.upper()}"
        side = 1 if edge > threshold else -1
        marks += [
            Area([threshold, *x, edge], [0, *heights, 0], OUTCOME[outcome]),
            Text(threshold, y, words, "left" if side > 0 else "right", nudge=(6 * side, 0)),
        ]
    return [*marks, Line([threshold] * 2, [-0.48, 0.25], INK, 1.5, dashed=True)]
