"""The findings as one HTML page that needs no other file."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2

from confmat_lib.display import formats
from confmat_lib.display.language import _, current_language
from confmat_lib.display.tables import Table
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.report import figures, tables
from confmat_lib.report.conclusion import how_decided, quoted

if TYPE_CHECKING:
    from confmat_lib.report.evaluating import Report

_MOST_CLASSES_IN_A_TABLE = 12


def page(report: "Report") -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.tests["table"] = lambda block: isinstance(block, Table)
    environment.filters["unbroken"] = _unbroken
    template = environment.from_string(
        Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    )
    sections = [(title, [b for b in blocks if b]) for title, blocks in _sections(report)]
    terms = dict(_terms(report))
    return template.render(
        report=report, sections=sections, terms=terms, language=current_language(), _=_
    )


def _unbroken(table: str) -> str:
    """Keep each interval on one line, so that a narrow cell breaks before it."""
    return re.sub(
        r"[(（][-+\d][^()<>]{1,40}[)）](?=<)",
        r'<span style="white-space:nowrap">\g<0></span>',
        table,
    )


def _sections(report: "Report") -> Iterator[tuple[str, list[Any]]]:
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
    others = [f"{quoted(m.name)}: {how}" for m in models[1:] if (how := how_decided(m, request))]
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


def _terms(report: "Report") -> Iterator[tuple[str, str]]:
    meanings = {
        "auc": _(
            "The chance that a positive case outscores a negative one. Guessing gives 0.5, and 1 "
            "is perfect."
        ),
        "average_precision": _(
            "Precision, averaged over every level of recall. Guessing gives the prevalence."
        ),
        "recall": _("Of the cases that really are positive, the share that the model finds."),
        "precision": _("Of the cases that the model flags, the share that really are positive."),
        "specificity": _(
            "Of the cases that really are negative, the share that the model leaves alone."
        ),
        "npv": _(
            "Negative predictive value: of the cases left alone, the share that really are "
            "negative."
        ),
        "f1": _("One number from 0 to 1 that is high only when recall and precision both are."),
        "accuracy": _(
            "The share of all cases that the model gets right. It says little about a rare class."
        ),
        "balanced_accuracy": _(
            "The mean of recall and specificity, so that each class counts equally."
        ),
        "mcc": _(
            "How closely the predictions follow the truth: 1 is perfect, 0 is guessing, −1 is "
            "opposite."
        ),
        "kappa": _(
            "How far accuracy has come from what chance would give (0) towards perfect (1)."
        ),
        "macro_f1": _(
            "The mean of the classes' F1 scores. A rare class counts as much as a common one."
        ),
        "macro_precision": _("The mean of the classes' precisions."),
        "macro_recall": _("The mean of the classes' recalls."),
        "weighted_f1": _("The mean of the classes' F1 scores, with a big class counting for more."),
    }
    request, cases = report.request, report.cases
    if cases.binary:
        yield (
            _("positive"),
            _(
                "The class to be found, which here is {label}. To flag a case is to call it "
                "positive."
            ).format(label=quoted(cases.classes[1])),
        )
        yield (
            _("TP, FN, FP, TN"),
            _(
                "True positives, false negatives (misses), false positives (false alarms) and "
                "true negatives."
            ),
        )
        yield _("prevalence"), _("The share of cases that really are positive.")
    else:
        yield _("positive"), _("Each class in turn, with all the others as negative.")
        yield from (
            (name, meanings[key])
            for key, name in [
                ("recall", _("recall")),
                ("precision", _("precision")),
                ("f1", _("F1")),
            ]
        )
    if request.score:
        yield (
            _("threshold"),
            _("The lowest score at which a case is flagged. Each flagged case is an alert."),
        )
    for model in report.models:
        yield from (
            (metric.name, meanings[key])
            for key, metric in model.overall.metrics.items()
            if key in meanings
        )
    if request.prices:
        prices = {name: formats.count(price) for name, price in request.prices.items()}
        yield (
            _("cost"),
            _("{miss} for each miss, plus {false_alarm} for each false alarm.").format(**prices),
        )
    if any(model.decisions.basis == "cross-validated" for model in report.models):
        yield (
            _("cross-validated"),
            _(
                "Each case is judged at a threshold chosen without it, so the figures are fair to "
                "new cases."
            ),
        )
    yield (
        _("95% interval"),
        _(
            "The range of true values that fit these cases. It allows for the luck of the sample, "
            "and for nothing else."
        ),
    )
    yield _("baseline"), _("What always giving one answer, or guessing, would score.")
    if report.comparison.against:
        yield (
            _("p"),
            _(
                "The chance of a gap this big between models that are equally good. DeLong's test "
                "gives it for AUC, and McNemar's for accuracy."
            ),
        )
        yield (
            _("joint counts"),
            _(
                "An interval drawn from how often each pair of answers occurs, so that shared "
                "luck cancels."
            ),
        )
