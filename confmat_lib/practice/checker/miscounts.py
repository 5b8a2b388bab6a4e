"""What is wrong with a table of counts that is none of the slips that its question lists."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

import numpy as np

from confmat_lib.display import formats, matrices
from confmat_lib.display.language import _, ngettext
from confmat_lib.practice.checker.quantities import Quantity
from confmat_lib.practice.checker.search import Search
from confmat_lib.practice.checker.typed import Reading

Place = tuple[int, int]

_MOST_CELLS, _MOST_CLASSES = 3, 5
_FEW = 20  # cases, among which one count often equals another by chance


def is_same(given: Any, table: Any) -> bool:
    """As `np.allclose`, which is several times slower on a small table."""
    return bool((abs(given - table) <= 1e-8 + 1e-9 * np.abs(table)).all())


def about_the_whole(given: Any, right: Any, classes: Sequence[str]) -> Iterator[str]:
    """The right counts in the wrong places, or in another form."""
    for table, message in _rearranged(right, classes):
        if is_same(given, table):
            yield message
    totals = {
        _("its row"): right.sum(axis=1, keepdims=True),
        _("its column"): right.sum(axis=0, keepdims=True),
        _("the whole table"): right.sum(),
    }
    for whole, total in totals.items():
        shares = right / np.maximum(total, 1)
        if any(np.allclose(given / scale, shares, atol=0.0051) for scale in (1, 100)):
            message = _("Each of your cells is a share of {whole}. The question asks for counts.")
            yield message.format(whole=whole)


def _rearranged(right: Any, classes: Sequence[str]) -> Iterator[tuple[Any, str]]:
    if classes:
        for order in permutations(range(len(right)) if len(right) <= _MOST_CLASSES else ()):
            message = _("Those are the right counts, but with the classes in the order {order}.")
            if order:
                listed = formats.joined(classes[i] for i in order)
                yield right[np.ix_(order, order)], message.format(order=listed)
        only = _("You counted only the right answers. Each mistake has a cell too.")
        yield np.diag(right.diagonal()), only
        yield (
            np.diag(right.sum(axis=1)),
            _(
                "You put every case on the diagonal, by its actual class. Its prediction picks the "
                "column."
            ),
        )
        yield (
            np.diag(right.sum(axis=0)),
            _(
                "You put every case on the diagonal, by its prediction. Its actual class picks "
                "the row."
            ),
        )
        return
    names = [name.upper() for row in matrices.LAYOUTS["workbook"] for name in row]
    for order in permutations(range(4)):
        layout = "[[{}, {}], [{}, {}]]".format(*(names[i] for i in order))
        moved = formats.joined(name for i, name in enumerate(names) if order[i] != i)
        message = _(
            "You have the right four counts, but {cells} have changed places: yours is `{layout}`."
        ).format(cells=moved, layout=layout)
        yield right.ravel()[[*order]].reshape(2, 2), formats.sentences(message, _why(order))


def _why(order: tuple[int, ...]) -> str:
    reasons: dict[tuple[int, ...], str] = {
        (3, 2, 1, 0): _("That takes the other class as positive, as scikit-learn's layout does."),
        (2, 3, 0, 1): _("The two rows are swapped. The actual positives go in the top row."),
        (1, 0, 3, 2): _("The two columns are swapped. The flagged cases go in the left column."),
    }
    return reasons.get(order, _("The row is the truth, and the column is the prediction."))


def about_the_cells(
    given: Any, right: Any, classes: Sequence[str], known: Sequence[Quantity]
) -> Iterator[str]:
    """Which cells are wrong, and what each of those holds."""
    off = given - right
    wrong = [(row, column) for row, column in np.argwhere(~np.isclose(off, 0)).tolist()]
    names = {place: _name(*place, classes) for place in wrong}
    yield ngettext(
        "{n} cell is wrong: {cells}.", "{n} cells are wrong: {cells}.", len(wrong)
    ).format(n=len(wrong), cells=formats.joined(names.values()))
    is_total_right = np.isclose(off.sum(), 0)
    held = {} if classes else _held(given, right, wrong, known)
    for place, said in [*held.items()][:_MOST_CELLS]:
        yours = _("Your {cell} is {count}.")
        count = formats.count(given[place])
        yield formats.sentences(yours.format(cell=names[place], count=count), said)
    if is_total_right and len(wrong) == 2 and not held:
        to, source = sorted(wrong, key=lambda place: -off[place])
        yield _("Your total is right, but some of what belongs in {source} is in {to}.").format(
            source=names[source], to=names[to]
        )
    if len(wrong) == 1 and not held:
        yield (
            _("It is too low, so you may have skipped a case while counting, or slipped in a sum.")
            if off.sum() < 0
            else _("It is too high, so you may have counted a case twice, or slipped in a sum.")
        )
    if not is_total_right:
        yield _(
            "Yours add up to {total:,g}. Every case belongs in exactly one cell, so is that how "
            "many cases there are?"
        ).format(total=given.sum())


def _held(
    given: Any, right: Any, wrong: list[Place], known: Sequence[Quantity]
) -> dict[Place, str]:
    """What the wrong cells of a 2×2 hold, unless that could well be a coincidence."""
    is_total_right = np.isclose(given.sum(), right.sum())
    if right.sum() < _FEW and len(wrong) > 1:
        return {}
    held = {}
    for place in wrong:
        is_left_over = is_total_right and place == (1, 1)
        if given[place] and abs(given[place] - right[place]) > 1 and not is_left_over:
            for said in Search(known, right[place]).fitting(Reading(given[place], 1))[:1]:
                held[place] = said
    return held if is_total_right or len(held) >= len(wrong) - 1 else {}


def _name(row: int, column: int, classes: Sequence[str]) -> str:
    if not classes:
        return matrices.LAYOUTS["workbook"][row][column].upper()
    return _("“{actual} predicted as {predicted}”").format(
        actual=classes[row], predicted=classes[column]
    )
