"""The quantities in a question, each with its name, from which a wrong answer may be made."""

import re
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Code
from confmat_lib.display.tables import Table
from confmat_lib.metrics import formulas
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.catalogue import name_of

_IN_PROSE = re.compile(r"(?<![A-Za-z\d.,])\d+(?:,\d{3})*(?:\.\d+)?%?")
_IN_A_CELL = re.compile(r"-?\d[\d,]*(?:\.\d+)?%?")
_LIST = re.compile(r"^(\w+) *= \[([-\d., ]+)\]$", re.MULTILINE)


class Story(NamedTuple):
    """Plural phrases that can follow "the", for the rows and the columns of a 2×2."""

    positives: str
    negatives: str
    flagged: str
    cleared: str

    @staticmethod
    def plain() -> "Story":
        return Story(
            _("actual positives"), _("actual negatives"), _("flagged cases"), _("unflagged cases")
        )


class Quantity(NamedTuple):
    name: str  # a phrase such as "the prevalence", or "" if it has none
    value: float
    is_result: bool = False  # if so, it is recognised but not combined with others
    working: str = ""
    is_rare: bool = False  # if so, it is tried only while a coincidence is unlikely


def result(name: str, value: float, working: str = "") -> Quantity:
    """Something that may be worked out from a question, though it is not what is asked."""
    return Quantity(name, value, True, working)


def ratio(name: str, top: float, bottom: float) -> list[Quantity]:
    working = f"{formats.count(top)} / {formats.count(bottom)}"
    return [result(name, top / bottom, working)] if bottom else []


def rare(*results: Quantity) -> list[Quantity]:
    return [own._replace(is_rare=True) for own in results]


def near_misses(answer: float) -> list[Quantity]:
    """The right work, with something done to it at the end."""
    point = _("the right digits, with the decimal point in the wrong place")
    found = [result(point, answer * 10.0**power) for power in (-3, -2, -1, 1, 2, 3)]
    found.append(result(_("the right size, with the wrong sign"), -answer))
    if answer:
        found.append(result(_("the right fraction, turned upside down"), 1 / answer))
    if 0 < answer < 1:
        found.append(result(_("what is left when the right share is taken from 1"), 1 - answer))
    return rare(*found)


def counts_of(m: BinaryMatrix, story: Story | None = None) -> list[Quantity]:
    """The four cells, the four totals and the whole."""
    cells = _("the true positives"), _("the false negatives"), _("the false positives")
    totals = m.tp + m.fn, m.fp + m.tn, m.tp + m.fp, m.fn + m.tn
    groups = [_("all the {group}").format(group=group) for group in story or Story.plain()]
    return [
        *map(Quantity, [*cells, _("the true negatives")], m.cells),
        *map(Quantity, groups, totals),
        Quantity(_("all the cases"), m.total),
    ]


def of_matrix(m: BinaryMatrix, story: Story | None = None) -> list[Quantity]:
    """Its counts, and all that is usually read from it."""
    found, groups = counts_of(m, story), groups_of(story or Story.plain())
    for key in "recall", "precision", "specificity", "npv", "fpr", "fnr", "accuracy", "prevalence":
        share = getattr(formulas, key)
        name = _("the {metric}, which is out of the {group}").format(
            metric=name_of(key), group=groups[share.among]
        )
        found += ratio(name, m.cells.total(share.of), m.cells.total(share.among))
    scores = [
        result(_("the {metric}").format(metric=name_of(key)), getattr(formulas, key)(m.cells))
        for key in ("f1", "balanced_accuracy")
    ]
    return [
        *found,
        result(_("the mistakes of both kinds"), m.fn + m.fp, _added(m.fn, m.fp)),
        result(_("the right answers of both kinds"), m.tp + m.tn, _added(m.tp, m.tn)),
        *rare(
            *scores,
            *ratio(_("the share of the cases that are mistakes"), m.fn + m.fp, m.total),
            *ratio(_("the share of the flagged cases that are false alarms"), m.fp, m.flagged),
            *ratio(_("the share of the cases that are flagged"), m.flagged, m.total),
            *ratio(_("the share of the cases that are true positives"), m.tp, m.total),
        ),
    ]


def groups_of(story: Story) -> dict[tuple[str, ...], str]:
    """By the cells that each is made of."""
    return {
        formulas.recall.among: story.positives,
        formulas.specificity.among: story.negatives,
        formulas.precision.among: story.flagged,
        formulas.npv.among: story.cleared,
        formulas.accuracy.among: _("cases in all"),
    }


def shown_in(ask: Sequence[Block]) -> Iterator[Quantity]:
    """Every number that a question shows, named from its table or its list if it has one."""
    for block in sorted(ask, key=lambda block: type(block) is str):
        if isinstance(block, Table):
            yield from _of_table(block)
        elif isinstance(block, Code) and _LIST.search(block):
            for name, items in _LIST.findall(block):
                yield from _of_list(name, [float(item) for item in items.split(",")])
        elif isinstance(block, str):  # code shows too many numbers to combine
            numbers = map(_number, _IN_PROSE.findall(block))
            yield from (Quantity("", number, isinstance(block, Code)) for number in numbers)


def _of_table(table: Table) -> Iterator[Quantity]:
    rows = {first.text: [cell.text for cell in rest] for first, *rest in table.cells}
    if not all(_IN_A_CELL.fullmatch(text) for row in rows.values() for text in row):
        return
    values = {name: [*map(_number, row)] for name, row in rows.items()}
    if not table.header:
        for name, row in values.items():
            yield from _of_list(name, row)
        return
    columns = dict(zip(table.header[1:], zip(*values.values(), strict=True), strict=True))
    for name, row in values.items():
        for column, value in zip(columns, row, strict=True):
            cell = _("the cell in row “{row}” and column “{column}”")
            yield Quantity(cell.format(row=name, column=column), value)
    if len(values) == len(columns):
        yield from _of_square(values, columns)


def _of_square(
    rows: Mapping[str, Sequence[float]], columns: Mapping[str, Sequence[float]]
) -> Iterator[Quantity]:
    diagonal = [row[i] for i, row in enumerate(rows.values())]
    total = sum(map(sum, rows.values()))
    for lines, whole, share in (
        (rows, _("the total of row “{name}”"), _("the diagonal's share of row “{name}”")),
        (columns, _("the total of column “{name}”"), _("the diagonal's share of column “{name}”")),
    ):
        for (name, line), hits in zip(lines.items(), diagonal, strict=True):
            yield Quantity(whole.format(name=name), sum(line))
            yield from ratio(share.format(name=name), hits, sum(line))
    yield Quantity(_("the total of the table"), total)
    yield result(_("the total of the diagonal"), sum(diagonal), _added(*diagonal))
    yield from ratio(_("the diagonal's share of the whole table"), sum(diagonal), total)


def _of_list(name: str, values: list[float]) -> Iterator[Quantity]:
    summaries = {
        _("the mean of `{name}`"): fmean(values),
        _("the sum of `{name}`"): sum(values),
        _("the largest value in `{name}`"): max(values),
        _("the smallest value in `{name}`"): min(values),
    }
    if set(values) <= {0, 1}:
        summaries = {_("the share of 1s in `{name}`"): fmean(values)}
    for summary, value in summaries.items():
        yield result(summary.format(name=name), value)
    entry = _("one of the values in `{name}`").format(name=name)
    yield from rare(*(result(entry, value) for value in values if value not in (0, 1)))


def _number(text: str) -> float:
    return float(text.replace(",", "").replace("%", "e-2"))


def _added(*counts: float) -> str:
    return " + ".join(map(formats.count, counts))
