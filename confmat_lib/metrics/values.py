"""Metrics as floats that remember how they were worked out."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import Any, Self

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.tables import NO_MATHJAX
from confmat_lib.errors import InputError
from confmat_lib.inputs.checks import number, one_of
from confmat_lib.metrics import catalogue, intervals
from confmat_lib.metrics.intervals import Interval


@dataclass(frozen=True)
class Account:
    """What a metric knows beyond its value."""

    name: str
    steps: Sequence[str] = ()
    why_undefined: str = ""
    note: str = ""
    style: Callable[[float], str] = formats.score
    lowest: float = 0
    methods: Mapping[str, intervals.Method] = field(default_factory=dict)  # the default first
    why_no_interval: str = ""


def account_of(key: str, steps: Sequence[str], why_undefined: str, **more: Any) -> Account:
    """For a metric in the catalogue, or an average of one."""
    entry = catalogue.METRICS[catalogue.parts_of(key)[1]]
    name = catalogue.name_of(key)
    return Account(name, steps, why_undefined, style=entry.style, lowest=entry.lowest, **more)


class Metric(float):
    """A float that displays its working. It prints, formats and pickles as any float does."""

    account: Account

    def __new__(cls, value: float, account: Account | None = None) -> Self:
        if account is None:  # as `statistics.mean` builds its result, which is no longer a metric
            return float(value)  # type: ignore[return-value]
        metric = super().__new__(cls, value)
        metric.account = account
        return metric

    @property
    def name(self) -> str:
        return self.account.name

    @property
    def text(self) -> str:
        """The value alone, rounded for reading."""
        return self.account.style(self)

    @property
    def reason(self) -> str:
        """Why the value is undefined, or "" if it is defined."""
        return self.account.why_undefined if math.isnan(self) else ""

    def interval(self, level: float = 0.95, *, method: str | None = None) -> Interval:
        """The confidence interval as (low, high). Both are NaN if the metric is undefined."""
        methods = self.account.methods
        if self.account.why_no_interval or not methods:
            raise InputError(
                self.account.why_no_interval
                or _("There is no interval for {metric}.").format(metric=self.name)
            )
        level = number(level, "level", above=0, below=1)
        return self.ends(level, 1, None if method is None else one_of(method, methods, "method"))

    def ends(self, level: float, effect: float, method: str | None = None) -> Interval:
        """The interval when it takes `effect` cases to tell as much as one independent case."""
        if math.isnan(self):
            return Interval(math.nan, math.nan)
        found = self.account.methods[method or next(iter(self.account.methods))](level, effect)
        return intervals.around(float(self), *found, floor=self.account.lowest)

    def _sentence(self, plain: Callable[[str], str], strong: Callable[[str], str]) -> str:
        working = " = ".join([strong(self.name), *map(plain, self.account.steps)])
        if math.isnan(self):
            return _("{working} is {undefined}: {reason}").format(
                working=working, undefined=strong(self.text), reason=plain(self.reason)
            )
        note = f" ({plain(self.account.note)})" if self.account.note else ""
        return f"{working} = {strong(self.text)}{note}"

    def __repr__(self) -> str:
        return self._sentence(str, str)

    def _repr_html_(self) -> str:
        sentence = self._sentence(escape, lambda text: f"<b>{escape(text)}</b>")
        return f"<div {NO_MATHJAX}>{sentence}</div>"

    def __str__(self) -> str:
        return str(float(self))

    def __reduce__(self) -> tuple[type[float], tuple[float]]:
        return float, (float(self),)


def share_methods(hits: int, cases: int) -> dict[str, intervals.Method]:
    """The intervals of a metric that is one count out of another."""
    return {
        "wilson": partial(intervals.wilson, hits, cases),
        "exact": partial(intervals.clopper_pearson, hits, cases),
    }
