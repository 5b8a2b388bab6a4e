"""The findings as one HTML page that needs no other file."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from confmat_lib.display import formats
from confmat_lib.display.colours import OUTCOME
from confmat_lib.display.formats import quoted
from confmat_lib.display.language import _, current_language
from confmat_lib.display.tables import Table
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.report.forms import figures
from confmat_lib.report.words import Words, decision, tables
from confmat_lib.report.words.conclusion import miscalibrated
from confmat_lib.report.words.terms import terms
from confmat_lib.report.words.thresholds import how_decided, how_sure_a_target

_MOST_CLASSES_IN_A_TABLE = 12
_LONGEST_WORD = 11  # that is kept on one line in a table
_FIGURE = re.compile(r"[(（]?[-+]?\d.{0,32}$")


def page(report: Words) -> str:
    from confmat_lib.display.templates import templates_in  # Jinja is slow to load

    environment = templates_in(Path(__file__).parent)
    environment.tests["table"] = lambda block: isinstance(block, Table)
    environment.tests["charts"] = lambda block: isinstance(block, list)
    environment.tests["figure"] = lambda text: bool(_FIGURE.match(text))
    environment.tests["unwieldy"] = lambda text: _longest(text) > _LONGEST_WORD
    environment.filters |= {"pieces": _pieces, "room": _room}
    sections = [(title, [b for b in blocks if b]) for title, blocks in _sections(report)]
    leader = report.comparison.leader
    return environment.get_template("page.html").render(
        report=report,
        decision=decision.lines(report),
        bars=decision.bars(leader),
        ranking=[] if leader.overall.matrix else figures.curves([leader])[:1],
        sections=sections,
        rooms=sorted({_room(b) for _title, own in sections for b in own if isinstance(b, Table)}),
        terms=dict(terms(report)),
        language=current_language(),
        colours=OUTCOME,
    )


def _pieces(cell: str) -> list[str]:
    """A value and its interval. A narrow cell breaks between them, and never inside a number."""
    return re.split(r" ?(?=[(（][-+\d])|(?<=,) (?=p )", cell)


def _longest(text: str) -> int:
    return max(map(formats.width, text.split()), default=0)


def _room(table: Table) -> int:
    """The digits' widths that a table needs. With less, each row becomes a list."""
    total = 0.0
    for index, cells in enumerate(zip(*table.cells, strict=True)):
        texts = [table.header[index], *(f"{cell.text} {cell.note}" for cell in cells)]
        figures = [piece for cell in cells for piece in _pieces(cell.text) if _FIGURE.match(piece)]
        longest = min(_longest(" ".join(texts)), _LONGEST_WORD)
        total += 1.5 + max([longest, *map(formats.width, figures if index else ())])
    return math.ceil(total)


def _sections(report: Words) -> Iterator[tuple[str, list[Any]]]:
    request, comparison = report.request, report.comparison
    models = sorted(report.models, key=lambda model: model is not comparison.leader)
    many = {
        m.name: m.overall.matrix for m in models if isinstance(m.overall.matrix, ConfusionMatrix)
    }

    def matrix(model: Any) -> Any:
        classes = len(many[model.name].labels) if model.name in many else 2
        if classes > figures.MOST_CLASSES_DRAWN:
            return None
        if classes > _MOST_CLASSES_IN_A_TABLE:
            return figures.heatmap(model, many[model.name])
        return tables.matrix(model)

    yield _("The findings in full"), report.conclusion[1:]
    if any(matrices := [*map(matrix, models)]):
        lead = _("Each row is what the cases really are, and each column is what the model said.")
        yield _("The confusion matrix"), [lead, *matrices]
    others = [
        formats.sentences(f"{quoted(m.name)}: {how}", *filter(None, [how_sure_a_target(m)]))
        for m in models[1:]
        if (how := how_decided(m, recommended=not report.trivial_rule))
    ]
    yield _("How good, and how sure"), [tables.metrics(models), *others]
    if curves := figures.curves(models):
        lead = _(
            "Each curve shows every threshold at once. Nearer the top left is better on the ROC "
            "curve, and nearer the top right on the precision-recall curve. A dot marks the "
            "model's threshold."
        )
        if len(request.scored) > figures.MOST_CURVES:
            lead = formats.sentences(
                lead, _("Only the first {n} models are drawn.").format(n=figures.MOST_CURVES)
            )
        yield _("The curves"), [lead, curves]
    if calibration := figures.calibration(models):
        lead = _(
            "The cases are put in up to ten groups by their probability. If the probabilities can "
            "be taken as they stand, each group lies near the diagonal."
        )
        yield (
            _("Can the probabilities be believed?"),
            [lead, calibration, *map(miscalibrated, models)],
        )
    if any(comparison.against.values()):
        lead = _(
            "The models are compared case by case, on the {n} cases that they all scored. If the "
            "interval of a difference holds 0, the data cannot tell which is better. For accuracy "
            "the stricter test decides: p must be below 0.05."
        ).format(n=formats.count(comparison.n))
        if len(models) > 2:
            wider = _(
                "With {k} models some pair would differ by luck, so these intervals are widened, "
                "and p must be below {p}."
            ).format(k=len(models), p=f"{0.05 / math.comb(len(models), 2):.2g}")
            lead = formats.sentences(lead, wider)
        paired = [
            tables.differences(comparison, other)
            for other, found in comparison.against.items()
            if found
        ]
        yield _("The paired comparison"), [lead, *paired]
    if request.by:
        lead = _(
            "A total can hide a group that is badly served. A small group has a wide interval, so "
            "little can be said of it. “Clearly lower” allows for the number of groups."
        )
        by, by_time = request.by, report.cases.in_time_order
        groups = [tables.groups(m, by, in_time_order=by_time) for m in models]
        yield _("By {column}").format(column=quoted(by)), [lead, *groups]
    if request.prevalence:
        lead = _(
            "This assumes that recall and specificity stay as they are, and so does the threshold. "
            "It fails if the cases change in kind as well as in number."
        )
        cannot = _("This needs a threshold, and cases of both classes.")
        title = _("If the prevalence were {share}").format(
            share=formats.percent(request.prevalence)
        )
        yield title, [lead, tables.what_if(models, request.prevalence) or cannot]
    if many:
        yield _("The commonest confusions"), [tables.confusions(m, many[m.name]) for m in models]
        yield _("Each class against the rest"), [tables.classes(m, many[m.name]) for m in models]
