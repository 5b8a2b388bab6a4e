"""A line on each term that a report uses."""

from collections.abc import Iterator

from confmat_lib.display import formats
from confmat_lib.display.formats import quoted
from confmat_lib.display.language import _
from confmat_lib.metrics.catalogue import METRICS, name_of
from confmat_lib.report.findings import Findings


def terms(report: Findings) -> Iterator[tuple[str, str]]:
    request, cases = report.request, report.cases

    def explained(key: str) -> tuple[str, str]:
        prices = {name: formats.count(price) for name, price in request.prices.items()}
        return name_of(key), _(METRICS[key].meaning).format(**prices)

    if cases.binary:
        yield (
            _("positive"),
            _(
                "The class to be found, which here is {label}. To flag a case is to call it "
                "positive."
            ).format(label=quoted(cases.names[1])),
        )
        if cases.shown_as:
            written = _("The cases for which column {name} holds {label}.")
            for name, label in zip(cases.shown_as[::-1], cases.classes[::-1], strict=True):
                yield name, written.format(name=quoted(request.actual), label=formats.label(label))
        yield (
            _("TP, FN, FP, TN"),
            _(
                "True positives, false negatives (misses), false positives (false alarms) and true "
                "negatives."
            ),
        )
        yield explained("prevalence")
    else:
        yield _("positive"), _("Each class in turn, with all the others as negative.")
        yield from map(explained, ("recall", "precision", "f1"))
    if any(model.overall.sweep for model in report.models):
        yield (
            _("threshold"),
            _("The lowest score at which a case is flagged. Each flagged case is an alert."),
        )
    shown = [key for model in report.models for key in model.overall.metrics]
    yield from map(explained, sorted(shown, key="cost".__eq__))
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
    if cases.cluster_name:
        yield (
            _("cluster"),
            _(
                "Rows that belong together, and so tell less than as many separate cases. Each "
                "interval and test is for the smaller number of cases that they are worth. For "
                "AUC that is Obuchowski's method."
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
