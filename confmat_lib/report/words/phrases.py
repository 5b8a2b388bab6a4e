"""Names and figures as a report's sentences and tables write them."""

import math

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.inputs.cases import Cases
from confmat_lib.report.findings.comparing import Difference
from confmat_lib.report.findings.models import Model
from confmat_lib.report.findings.results import Result


def with_interval(result: Result, name: str) -> str:
    metric, ends = result.metrics[name], result.interval(name)
    if ends is None:
        return metric.text
    low, high = map(metric.account.style, ends)
    return _("{value} ({low} to {high})").format(value=metric.text, low=low, high=high)


def gap(name: str, found: Difference, example: str) -> str:
    """A difference with its interval, in points if the metric's `example` is a percentage."""
    if math.isnan(found.value):
        return _("undefined")

    def signed(value: float) -> str:
        text = formats.score(value)
        if name == "cost":
            text = formats.decimal(
                value, 0 if abs(found.interval.high - found.interval.low) > 50 else 2
            )
        elif example.endswith("%"):
            text = formats.decimal(100 * value, 2 if abs(value) < 0.01 else 1)
        return "+" * (value > 0) + text

    text = (
        _("{value} points ({low} to {high})")
        if example.endswith("%")
        else _("{value} ({low} to {high})")
    )
    return text.format(
        value=signed(found.value), low=signed(found.interval.low), high=signed(found.interval.high)
    )


def about(cases: float) -> str:
    return formats.count(round(cases) if cases >= 10 else cases)


def priced_at(prevalence: float) -> str:
    text = _("Costs are for every 10,000 cases, at a prevalence of {share}.")
    return text.format(share=formats.percent(prevalence))


def unscored(cases: Cases, model: Model) -> str:
    n, positives = model.unscored
    text = _("{model} gave no answer for {n} of the labelled cases.")
    if cases.binary:
        text = _("{model} gave no answer for {n} of the labelled cases, {k} of them {positive}.")
    return text.format(
        model=formats.quoted(model.name),
        n=formats.count(n),
        k=formats.count(positives),
        positive=formats.quoted(cases.names[-1]),
    )
