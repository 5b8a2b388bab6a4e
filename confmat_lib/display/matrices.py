"""Confusion matrices laid out as tables."""

from collections.abc import Callable, Mapping, Sequence

from confmat_lib.display import formats
from confmat_lib.display.colours import OUTCOME, tint
from confmat_lib.display.first_edition import translate
from confmat_lib.display.language import _
from confmat_lib.display.tables import Cell, Table

LAYOUTS = {
    "workbook": (("tp", "fn"), ("fp", "tn")),
    "textbook": (("tp", "fp"), ("fn", "tn")),
    "scikit-learn": (("tn", "fp"), ("fn", "tp")),
}
MOST_CLASSES_SHOWN = 20


def layout_name(layout: str) -> str:
    return {"workbook": _("this workbook"), "textbook": _("many textbooks")}.get(layout, layout)


def corner() -> str:
    return _("actual ↓ predicted →")


def headings(layout: str, positive: str, negative: str) -> tuple[list[str], list[str]]:
    """The row headings and the column headings of a 2×2 in this layout."""
    names = (negative, positive) if layout == "scikit-learn" else (positive, negative)
    actual = [_("actual {label}").format(label=name) for name in names]
    predicted = [_("predicted {label}").format(label=name) for name in names]
    return (predicted, actual) if layout == "textbook" else (actual, predicted)


def two_by_two(
    counts: Mapping[str, float],
    positive: str,
    negative: str,
    *,
    layout: str = "workbook",
    names: Mapping[str, str] | None = None,
    totals: bool = True,
) -> Table:
    """A 2×2 whose cells carry their letters and, from `names`, the story's words."""

    def cell(outcome: str) -> Cell:
        note = outcome.upper()
        if names and outcome in names:
            note += f": {translate(names[outcome])}"
        return Cell(formats.count(counts[outcome]), note, tint(OUTCOME[outcome]))

    def total(*outcomes: str) -> str:
        return formats.count(sum(counts[outcome] for outcome in outcomes))

    row_names, column_names = headings(layout, positive, negative)
    grid = LAYOUTS[layout]
    header = ["", *column_names]
    rows: list[list[Cell | str]] = [
        [name, *map(cell, row)] for name, row in zip(row_names, grid, strict=True)
    ]
    if totals:
        header.append(_("total"))
        for row, outcomes in zip(rows, grid, strict=True):
            row.append(total(*outcomes))
        rows.append([_("total"), *map(total, *grid), total(*OUTCOME)])
    return Table(header, rows)


def square(
    labels: Sequence[str],
    count_at: Callable[[int, int], int],
    row_totals: Sequence[int],
    column_totals: Sequence[int],
) -> Table:
    """A K×K with its diagonal marked. Past MOST_CLASSES_SHOWN, only its first classes."""

    def cell(row: int, column: int) -> Cell:
        fill = tint(OUTCOME["tp"]) if row == column else None
        return Cell(formats.count(count_at(row, column)), fill=fill)

    shown = range(min(len(labels), MOST_CLASSES_SHOWN))
    rows: list[list[Cell | str]] = [
        [labels[i], *(cell(i, j) for j in shown), formats.count(row_totals[i])] for i in shown
    ]
    totals = [*column_totals[: len(shown)], sum(row_totals)]
    rows.append([_("total"), *map(formats.count, totals)])
    header = [corner(), *labels[: len(shown)], _("total")]
    return Table(header, rows, notes=cut_short(len(labels)))


def cut_short(classes: int) -> list[str]:
    """The note under a table that has too many classes to show, if this is too many."""
    if classes <= MOST_CLASSES_SHOWN:
        return []
    note = _("The first {shown} of {classes} classes are shown. The figures use them all.")
    return [note.format(shown=MOST_CLASSES_SHOWN, classes=formats.count(classes))]
