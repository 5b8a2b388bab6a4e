"""The findings as one HTML page that needs no other file."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jinja2

from confmat_lib.display import formats
from confmat_lib.display.formats import quoted
from confmat_lib.display.language import _, current_language
from confmat_lib.display.tables import Table
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.report.forms import figures
from confmat_lib.report.words import Words, tables
from confmat_lib.report.words.conclusion import how_decided
from confmat_lib.report.words.terms import terms

_MOST_CLASSES_IN_A_TABLE = 12


def page(report: Words) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.tests["table"] = lambda block: isinstance(block, Table)
    environment.filters["unbroken"] = _unbroken
    template = environment.from_string(
        Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    )
    sections = [(title, [b for b in blocks if b]) for title, blocks in _sections(report)]
    return template.render(
        report=report,
        sections=sections,
        terms=dict(terms(report)),
        language=current_language(),
        _=_,
    )


def _unbroken(table: str) -> str:
    """Keep each interval on one line, so that a narrow cell breaks before it."""
    return re.sub(
        r"[(（][-+\d][^()<>]{1,40}[)）](?=<)",
        r'<wbr><span style="white-space:nowrap">\g<0></span>',
        table,
    )


def _sections(report: Words) -> Iterator[tuple[str, list[Any]]]:
    request, comparison = report.request, report.comparison
    models = sorted(report.models, key=lambda model: model is not comparison.leader)
    many = {
        m.name: m.overall.matrix for m in models if isinstance(m.overall.matrix, ConfusionMatrix)
    }

    def matrix(model: Any) -> Any:
        if model.name in many and len(many[model.name].labels) > _MOST_CLASSES_IN_A_TABLE:
            return figures.heatmap(model, many[model.name])
        return tables.matrix(model)

    if any(model.overall.matrix for model in models):
        lead = _("Each row is what the cases really are, and each column is what the model said.")
        yield _("The confusion matrix"), [lead, *map(matrix, models)]
    others = [
        f"{quoted(m.name)}: {how}"
        for m in models[1:]
        if (how := how_decided(m, request, recommended=not report.trivial_rule))
    ]
    lead = _("The baseline is what a rule gets without looking at the case.")
    yield _("How good, and how sure"), [lead, tables.metrics(models), *others]
    if curves := figures.curves(models):
        lead = _(
            "Each curve shows every threshold at once. Nearer the top left is better on the ROC "
            "curve, and nearer the top right on the precision-recall curve."
        )
        if len(request.score) > figures.MOST_CURVES:
            lead = formats.sentences(
                lead, _("Only the first {n} models are drawn.").format(n=figures.MOST_CURVES)
            )
        yield _("The curves"), [lead, curves]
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
        yield (
            _("By {column}").format(column=quoted(request.by)),
            [lead, *(tables.groups(m, request.by) for m in models)],
        )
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
