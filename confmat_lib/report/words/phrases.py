"""Names and figures as a report's sentences and tables write them."""

import math

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.report.findings.comparing import Difference
from confmat_lib.report.findings.results import Result


def quoted(*names: object) -> str:
    return formats.joined(f"“{formats.label(name)}”" for name in names)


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
