"""Explorers for lesson 08, how sure you can be."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib import datasets
from confmat_lib.course import parts
from confmat_lib.display import formats
from confmat_lib.display.colours import GREY, INK, PURPLE, RULE, tint
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.explore.engine import (
    Axes,
    Backdrop,
    Data,
    Dots,
    Explorer,
    Frame,
    Line,
    Mark,
    Slider,
    explorer,
)
from confmat_lib.metrics import formulas, intervals
from confmat_lib.plots.style import add_to_legend, name_axes, share_ticks

_PRICES = {"miss": 500, "false_alarm": 10}
_SIZES = [300, 500, 1000, 3000, 10_000]


@explorer()
def repeated_samples() -> Explorer:
    """Fifty simulated test sets for one model, each with its Wilson interval for recall."""
    sets, sizes = 50, [10, 20, 40, 80, 160, 320, 640]
    places = np.arange(1, sets + 1)
    ends = {n: np.array([intervals.wilson(hits, n, 0.95) for hits in range(n + 1)]) for n in sizes}

    def backdrop(samples: Axes) -> None:
        name_axes(samples, _("simulated test set"), _("recall"))
        samples.set(xlim=(0, sets + 1), ylim=(0, 1.03))
        samples.yaxis.set_major_formatter(share_ticks)

    def draw(positives: int, recall: float, batch: int) -> Frame:
        hits = (np.random.default_rng(batch).random((sets, positives)) < recall).sum(axis=1)
        seen, own = hits / positives, ends[positives][hits]
        holds = (own[:, 0] <= recall) & (recall <= own[:, 1])
        marks: list[Mark] = [Line([0, sets + 1], recall, INK, 1, dashed=True)]
        for rows, colour, size, shape in (
            (holds, tint(PURPLE, 0.6), 6, "circle"),
            (~holds, INK, 11, "cross"),
        ):
            marks += [
                Line(places[rows, None], own[rows], colour),
                Dots(places[rows], seen[rows], colour, size, shape),
            ]
        table = [
            [_("lowest recall seen"), formats.percent(seen.min())],
            [_("highest recall seen"), formats.percent(seen.max())],
            [_("mean width of the intervals"), formats.percent(np.diff(own).mean())],
        ]
        says = _(
            "{holding} of the {sets} intervals contain the true recall, which is the dashed line. "
            "Any that miss it are marked with a cross."
        ).format(holding=holds.sum(), sets=sets)
        return Frame(says, {"samples": marks}, [Table([], table)])

    controls = [
        Slider("positives", _("Positives in each set"), sizes, 10),
        Slider(
            "recall",
            _("True recall"),
            [*parts.steps(0.5, 0.95, 0.05), 0.99],
            0.8,
            parts.short_percent,
        ),
        Slider("batch", _("Another fifty sets"), range(1, 21), 1),
    ]
    return Explorer(controls, draw, Backdrop((570, 280), {"samples": 1}, backdrop))


def _trials() -> Data:
    """For each sample: its cheapest threshold, and that one's cost there and on new payments."""
    fresh = parts.sweep_of(datasets.simulated_payments(cases=1_000_000, seed=0))

    def trial(size: int, seed: int) -> tuple[float, float, float]:
        best = parts.sweep_of(datasets.simulated_payments(cases=size, seed=seed)).cheapest(
            **_PRICES
        )
        later = fresh.at(best.threshold)
        return (
            best.threshold,
            best.matrix.cost(**_PRICES) / size,
            later.cost(**_PRICES) / later.total,
        )

    return {
        "by_size": np.array([[trial(n, seed) for seed in range(1, 101)] for n in _SIZES]),
        "fresh_curve": formulas.cost(fresh.cells_at(parts.THRESHOLD_GRID), **_PRICES) / fresh.size,
    }


@explorer(prepare=_trials)
def flattery(by_size: NDArray[Any], fresh_curve: NDArray[Any]) -> Explorer:
    """The cheapest threshold on a sample, priced on that sample and on new payments."""
    trials, repeats, top = dict(zip(_SIZES, by_size, strict=True)), by_size.shape[1], 10

    def backdrop(curves: Axes, cloud: Axes) -> None:
        parts.threshold_axes(curves, _("cost per payment"), top)
        (line,) = curves.plot(
            parts.THRESHOLD_GRID, fresh_curve, color=INK, linestyle="--", linewidth=1.3
        )
        add_to_legend(curves, line, _("new payments"), loc="lower left")
        add_to_legend(curves, curves.plot([], color=PURPLE)[0], _("the sample"), loc="lower left")
        curves.set_title(_("One simulated sample"), fontsize="medium")
        name_axes(cloud, _("cost on the sample"), _("cost on new payments"), _("A hundred samples"))
        cloud.set(xlim=(0, top), ylim=(0, top), aspect="equal")
        cloud.plot([0, top], [0, top], color=GREY, linestyle=":", linewidth=1.2)

    def draw(size: int, sample: int) -> Frame:
        _thresholds, claimed, real = trials[size].T
        threshold, own_claim, own_real = trials[size][sample - 1]
        sweep = parts.sweep_of(datasets.simulated_payments(cases=size, seed=sample))
        cells = sweep.cells_at(parts.THRESHOLD_GRID)
        x = min(threshold, 1)
        marks: dict[str, list[Mark]] = {
            "curves": [
                Line(x, [0, top], RULE, 1),
                Line(parts.THRESHOLD_GRID, formulas.cost(cells, **_PRICES) / size, PURPLE),
                Dots(x, own_claim, PURPLE),
                Dots(x, min(own_real, top), INK, 9, "square"),
            ],
            "cloud": [
                Dots(claimed.clip(0, top), real.clip(0, top), tint(PURPLE, 0.55), 5),
                Dots(min(own_claim, top), min(own_real, top), INK, 11, "cross"),
            ],
        }
        rows = [
            [
                _("●\u00a0sample"),
                formats.decimal(own_claim, 2),
                formats.decimal(claimed.mean(), 2),
            ],
            [_("■\u00a0new"), formats.decimal(own_real, 2), formats.decimal(real.mean(), 2)],
        ]
        says = _(
            "In {worse} of {repeats} samples, the chosen threshold cost more on new payments than "
            "it had on the sample. Those are the dots above the dotted line."
        ).format(worse=(real > claimed).sum(), repeats=repeats)
        return Frame(
            says, marks, [Table([_("cost per payment"), _("this one"), _("mean of all")], rows)]
        )

    controls = [
        Slider("size", _("Payments in the sample"), _SIZES, 500, formats.count),
        Slider("sample", _("Which sample"), range(1, repeats + 1), 2),
    ]
    return Explorer(
        controls, draw, Backdrop((560, 280), {"curves": 1.15, "cloud": 1}, backdrop), main="sample"
    )
