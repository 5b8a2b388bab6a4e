"""Explorers for lesson 01, the 2×2 matrix."""

from dataclasses import replace

import numpy as np

from confmat_lib.course import parts
from confmat_lib.display import formats, matrices
from confmat_lib.display.colours import OUTCOME, tint
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.explore.engine import (
    Axes,
    Backdrop,
    Choice,
    Explorer,
    Frame,
    Mark,
    Slider,
    Text,
    boxes,
    explorer,
)
from confmat_lib.metrics.binary import BinaryMatrix


@explorer()
def fraud_rate() -> Explorer:
    """A model that calls every payment normal, as fraud gets rarer or commoner."""
    payments, per_row = 1000, 50

    def backdrop(crowd: Axes) -> None:
        parts.canvas(crowd, per_row, 22.5, _("1,000 payments, every one of them called normal"))

    key: list[Mark] = [
        parts.icon("fn", 9, 21.6, 10),
        Text(10, 21.6, _("fraud, missed"), "left"),
        parts.icon("tn", 25, 21.6, 10),
        Text(26, 21.6, _("normal, rightly passed"), "left"),
    ]

    def draw(rate: float) -> Frame:
        frauds = round(payments * rate)
        matrix = BinaryMatrix(tp=0, fn=frauds, fp=0, tn=payments - frauds)
        rows = [
            [_("frauds"), formats.count(frauds)],
            [_("right answers"), formats.count(matrix.tn)],
            [_("accuracy"), matrix.accuracy.text],
            [_("frauds caught"), formats.count(matrix.tp)],
        ]
        says = _(
            "With fraud at {rate}, a model that never looks at the payment is {accuracy} accurate "
            "and catches {caught} of {frauds}."
        ).format(
            rate=parts.short_percent(rate),
            accuracy=matrix.accuracy.text,
            caught=matrix.tp,
            frauds=frauds,
        )
        crowd = parts.icons({"fn": frauds, "tn": payments - frauds}, per_row, 9)
        return Frame(says, {"crowd": crowd + key}, [Table([], rows)])

    rate = Slider("rate", _("Fraud rate"), parts.PREVALENCES, 0.01, parts.short_percent)
    return Explorer([rate], draw, Backdrop((570, 280), {"crowd": 1}, backdrop))


@explorer()
def four_counts() -> Explorer:
    """A spam filter's four counts, as dots and as a table, in each of the three layouts."""
    start = BinaryMatrix(tp=30, fn=10, fp=5, tn=55, positive=_("spam"), negative=_("not spam"))
    story = {
        "tp": _("spam caught"),
        "fn": _("spam let in"),
        "fp": _("good mail lost"),
        "tn": _("good mail kept"),
    }
    left, top, width, height, per_row = 6.5, 1.5, 14, 10.6, 13

    def backdrop(grid: Axes) -> None:
        parts.canvas(grid, left + 2 * width, top + 2 * height)

    def cell(outcome: str, count: int, x: float, y: float) -> list[Mark]:
        row, column = np.divmod(np.arange(count), per_row)
        return [
            boxes(x, x + width, y, y + height, tint(OUTCOME[outcome], 0.13)),
            Text(x + 0.5, y + 1, f"{outcome.upper()}: {story[outcome]}", "left", bold=True),
            parts.icon(outcome, x + 1 + column, y + 2.6 + row, 9),
        ]

    def draw(layout: str, **counts: int) -> Frame:
        matrix = replace(start, **counts)  # type: ignore[arg-type]
        grid = matrices.LAYOUTS[layout]
        rows, columns = matrices.headings(layout, _("spam"), _("not spam"))
        marks: list[Mark] = []
        for i, outcomes in enumerate(grid):
            marks.append(Text(left + (i + 0.5) * width, top / 2, columns[i]))
            for line, words in enumerate(rows[i].split(" ", 1)):
                marks.append(
                    Text(left - 0.6, top + (i + 0.43) * height + 1.4 * line, words, "right")
                )
            for j, outcome in enumerate(outcomes):
                marks += cell(outcome, counts[outcome], left + j * width, top + i * height)
        says = _(
            "Spam caught: {tp} of {spam}. Good mail lost: {fp} of {good}. Without headings, this "
            "layout is {bare}."
        ).format(
            spam=matrix.tp + matrix.fn,
            good=matrix.fp + matrix.tn,
            bare=[[counts[outcome] for outcome in row] for row in grid],
            **counts,
        )
        return Frame(says, {"grid": marks}, [matrix.table(layout)])

    layout = Choice("layout", _("Layout"), [*matrices.LAYOUTS], "workbook", matrices.layout_name)
    controls = [*parts.count_sliders(start), layout]
    return Explorer(controls, draw, Backdrop((460, 300), {"grid": 1}, backdrop))
