"""Explorers for lesson 10, an honest test."""

from collections.abc import Sequence

import numpy as np

from confmat_lib.course import parts
from confmat_lib.course.lesson10 import simulations
from confmat_lib.course.lesson10.simulations import ILL, PATIENT, REPEATS, Array
from confmat_lib.display import formats
from confmat_lib.display.colours import GREY, INK, PURPLE, tint
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.explore.engine import (
    Axes,
    Backdrop,
    Choice,
    Data,
    Dots,
    Explorer,
    Frame,
    Line,
    Mark,
    Picture,
    Slider,
    Text,
    explorer,
)
from confmat_lib.plots.style import add_to_legend, name_axes, share_ticks

_LIKENESSES = [0, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99]
_DRIFTS = [0, 0.05, 0.1, 0.25, 0.5, 0.75, 1]
_PALE = tint(PURPLE, 0.55)


def _auc_axes(ax: Axes, names: Sequence[str]) -> None:
    """Axes for `_aucs`, with one named column each."""
    name_axes(ax, y=_("AUC"), title=_("{n} simulated data sets").format(n=REPEATS))
    ax.set(xlim=(-0.6, len(names) - 0.25), ylim=(0, 1.04))
    ax.set_xticks(range(len(names)), names)
    ax.tick_params(axis="x", length=0)
    ax.axhline(0.5, color=GREY, linestyle=":", linewidth=1.2)


def _aucs(column: int, aucs: Array) -> list[Mark]:
    """A dot for each data set, and a line at their mean."""
    mean = aucs.mean()
    return [
        Dots(column + np.linspace(-0.2, 0.2, len(aucs)), aucs, _PALE, 6),
        Line([column - 0.25, column + 0.25], mean),
        Text(column + 0.25, mean, formats.decimal(mean, 2), "left", bold=True, nudge=(3, 7)),
    ]


def _scan_trials() -> Data:
    trials = [[simulations.scan_aucs(x, seed) for seed in range(REPEATS)] for x in _LIKENESSES]
    return {"aucs": np.array(trials)}


@explorer(prepare=_scan_trials)
def alike_scans(aucs: Array) -> Explorer:
    """Cross-validation on pure noise, as a patient's scans are made more or less alike."""
    folds, few, edge = simulations.scan_folds(), PATIENT < 10, 3.2
    # With this seed the ten patients stand apart, and their classes show no chance pattern.
    pictured = {x: simulations.scans(x, 96)[:, :2] for x in _LIKENESSES}

    def backdrop(scans: Axes, results: Axes) -> None:
        name_axes(scans, _("first feature"), _("second feature"), _("Ten of the 60 patients"))
        scans.set(xlim=(-edge - 0.2, edge + 0.2), ylim=(-edge - 0.2, edge + 1.4))
        scans.set(xticks=[], yticks=[])
        for name, colour, marker in (
            (_("ill"), _PALE, "s"),
            (_("healthy"), tint(INK, 0.3), "s"),
            (_("for training"), GREY, "o"),
            (_("held out"), INK, "X"),
        ):
            (key,) = scans.plot([], [], marker, color=colour, markeredgewidth=0)
            add_to_legend(scans, key, name, loc="upper center", ncols=2)
        _auc_axes(results, [""])

    def draw(likeness: float, split: str) -> Frame:
        held_out, (x, y) = folds[split] == 0, pictured[likeness].T
        marks: list[Mark] = []
        for rows, size, shape, colours in (
            (few & ~held_out, 9, "circle", (_PALE, tint(INK, 0.3))),
            (few & held_out, 9, "cross", (PURPLE, INK)),
        ):
            for own, colour in zip((rows & ILL, rows & ~ILL), colours, strict=True):
                marks.append(Dots(x[own], y[own], colour, size, shape))
        results = aucs[_LIKENESSES.index(likeness), :, list(folds).index(split)]
        says = _(
            "Of the {tested} scans that this fold holds out, {seen} are from a patient who is also "
            "in its training set. The mean AUC is {auc}, and the truth is 0.5."
        ).format(
            tested=held_out.sum(),
            seen=np.isin(PATIENT[held_out], PATIENT[~held_out]).sum(),
            auc=formats.decimal(results.mean(), 2),
        )
        return Frame(says, {"scans": marks, "results": _aucs(0, results)})

    splits = {"scan": _("single scans"), "patient": _("whole patients")}
    controls = [
        Slider("likeness", _("How alike the scans are"), _LIKENESSES, 0.99, parts.short_percent),
        Choice("split", _("Hold out"), list(splits), "scan", splits.__getitem__),
    ]
    return Explorer(controls, draw, Backdrop((680, 300), {"scans": 1.7, "results": 1}, backdrop))


def _month_trials() -> Data:
    trials = [[simulations.month_aucs(x, seed) for seed in range(REPEATS)] for x in _DRIFTS]
    patterns = [simulations.monthly_fraud(drift) for drift in _DRIFTS]
    return {"aucs": np.array(trials), "patterns": np.array(patterns)}


@explorer(prepare=_month_trials)
def drifting_fraud(aucs: Array, patterns: Array) -> Explorer:
    """A shuffled split and a split by time, beside what really happens in the next month."""
    greys = (128 - 90 * patterns).clip(0, 255).astype(np.uint8)
    features, months = patterns.shape[1:]
    across, down = (0.5, months + 0.5), (0.5, features + 0.5)

    def backdrop(pattern: Axes, results: Axes) -> None:
        name_axes(pattern, _("month"), _("feature"), _("What fraud looks like"))
        pattern.set(xlim=across, ylim=down[::-1], xticks=range(1, months + 1, 3), yticks=[])
        _auc_axes(results, [_("shuffled folds"), _("folds by time"), _("the next month")])

    def draw(drift: float) -> Frame:
        columns = aucs[_DRIFTS.index(drift)].T
        shuffled, by_time, real = (formats.decimal(column.mean(), 2) for column in columns)
        says = _(
            "On average, shuffled folds promise an AUC of {shuffled}, and folds by time promise "
            "{by_time}. In the next month the model really gets {real}."
        ).format(shuffled=shuffled, by_time=by_time, real=real)
        marks: dict[str, list[Mark]] = {
            "pattern": [Picture(across, down, greys[_DRIFTS.index(drift)])],
            "results": [mark for place, own in enumerate(columns) for mark in _aucs(place, own)],
        }
        return Frame(says, marks)

    drift = Slider("drift", _("Drift in a month"), _DRIFTS, 0, parts.short_percent)
    return Explorer([drift], draw, Backdrop((720, 300), {"pattern": 1, "results": 2}, backdrop))


@explorer()
def best_of_many() -> Explorer:
    """Models that only toss a coin, and the best of them on one test set."""
    counts, sizes, repeats = [1, 2, 5, 10, 20, 50, 100, 200, 500], [50, 100, 400, 2000], 200
    # By size: on the test set and on new cases, for each contest, for each model.
    accuracies = {n: simulations.coin_accuracies(n, (2, repeats, counts[-1])) for n in sizes}
    limits = 0.2, 0.8

    def backdrop(models: Axes) -> None:
        name_axes(models, _("accuracy on the test set"), _("accuracy on new cases"))
        models.set(xlim=limits, ylim=limits)
        for axis, line in (models.xaxis, models.axvline), (models.yaxis, models.axhline):
            axis.set_major_formatter(share_ticks)
            line(0.5, color=GREY, linestyle=":", linewidth=1.2)

    def draw(models: int, size: int, contest: int) -> Frame:
        tried = accuracies[size][:, :, :models]
        winners = tried[:, np.arange(repeats), tried[0].argmax(axis=1)]
        tested, new = winners[:, contest - 1]
        marks: list[Mark] = [
            Dots(tried[0, contest - 1], tried[1, contest - 1], _PALE, 6),
            Dots(tested, new, INK, 13, "cross"),
        ]
        rows = [
            [name, formats.percent(own[contest - 1]), formats.percent(own.mean())]
            for name, own in zip((_("test set"), _("new cases")), winners, strict=True)
        ]
        header = [_("the winner"), _("this contest"), _("mean of {n} contests").format(n=repeats)]
        says = _(
            "Each dot is a model that tosses a coin, so its true accuracy is 50%. The cross is the "
            "winner: the model that did best on the test set."
        )
        return Frame(says, {"models": marks}, [Table(header, rows)])

    controls = [
        Slider("models", _("Models tried"), counts, 1),
        Slider("size", _("Cases in the test set"), sizes, 100, formats.count),
        Slider("contest", _("Another contest"), range(1, 21), 1),
    ]
    return Explorer(controls, draw, Backdrop((460, 290), {"models": 1}, backdrop))
