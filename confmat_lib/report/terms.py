"""A line on each term that a report uses."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.report.phrases import quoted

if TYPE_CHECKING:
    from confmat_lib.report.forms import Report


def terms(report: "Report") -> Iterator[tuple[str, str]]:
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
                "True positives, false negatives (misses), false positives (false alarms) and true "
                "negatives."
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
                "An interval drawn from how often each pair of answers occurs, so that shared luck "
                "cancels."
            ),
        )
