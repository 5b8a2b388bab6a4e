"""The 2×2 confusion matrix and the metrics read from it."""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial, wraps
from typing import Any, cast

from confmat_lib.display import formats, matrices
from confmat_lib.display.language import _, current_language
from confmat_lib.display.tables import ShownAsTable, Table
from confmat_lib.errors import InputError
from confmat_lib.inputs import checks
from confmat_lib.inputs.arrays import Column
from confmat_lib.inputs.counting import tally, two_by_two
from confmat_lib.metrics import correction, formulas, intervals, working
from confmat_lib.metrics.cells import Cells, Formula, Measure
from confmat_lib.metrics.values import Account, Metric, account_of, share_methods


def _metric(formula: Formula, steps: Callable[[Cells], list[str]] | None = None) -> Metric:
    """A property whose help and source are the formula's. With no `steps`, it is a share."""
    key = formula.function.__name__

    @lru_cache(maxsize=256)  # drawing an exercise reads the same few shares again and again
    def share(m: "BinaryMatrix", _language: str) -> Metric:
        return m._share(key, formula)

    @wraps(formula.function)
    def read(m: "BinaryMatrix") -> Metric:
        if steps:
            return m._measured(key, formula, steps(m.cells))
        return share(m, current_language())

    return cast(Metric, property(read))


@dataclass(frozen=True, kw_only=True, repr=False)
class BinaryMatrix(ShownAsTable):
    """The four outcomes of a yes-or-no prediction. `positive` and `negative` name the classes.

    >>> BinaryMatrix(tp=8, fn=2, fp=9, tn=81).precision
    precision = TP / (TP + FP) = 8 / 17 = 47.1%
    """

    tp: float
    fn: float
    fp: float
    tn: float
    positive: Hashable = field(default_factory=lambda: _("positive"), compare=False)
    negative: Hashable = field(default_factory=lambda: _("negative"), compare=False)
    expected: bool = False  # worked out from rates, not observed, so the counts may be fractions

    def __post_init__(self) -> None:
        for name in Cells._fields:
            value = getattr(self, name)
            if self.expected:
                value = checks.number(value, name, at_least=0, at_most=checks.MOST_CASES)
            else:
                value = checks.whole_count(value, name)
            object.__setattr__(self, name, value)

    @staticmethod
    def from_labels(
        *,
        actual: Column,
        predicted: Column,
        positive: Hashable | None = None,
        labels: Column | None = None,
        count: Column | None = None,
    ) -> "BinaryMatrix":
        """Count the outcomes. `positive` may be left out only for 0/1 or boolean labels.

        >>> BinaryMatrix.from_labels(actual=[1, 1, 0], predicted=[1, 0, 0]).cells
        Cells(tp=1, fn=1, fp=0, tn=1)
        """
        return BinaryMatrix(**two_by_two(tally(actual, predicted, labels, count), positive))

    @staticmethod
    def from_rates(*, recall: float, specificity: float) -> "BinaryMatrix":
        """A test known only by its two rates, as expected counts, to use with `at_prevalence`."""
        recall = checks.number(recall, "recall", at_least=0, at_most=1)
        specificity = checks.number(specificity, "specificity", at_least=0, at_most=1)
        return BinaryMatrix(
            tp=recall, fn=1 - recall, fp=1 - specificity, tn=specificity, expected=True
        )

    @property
    def cells(self) -> Cells:
        return Cells(self.tp, self.fn, self.fp, self.tn)

    @property
    def total(self) -> float:
        """The number of cases."""
        return self.tp + self.fn + self.fp + self.tn

    @property
    def flagged(self) -> float:
        """The number of cases predicted positive."""
        return self.tp + self.fp

    accuracy = _metric(formulas.accuracy)
    prevalence = _metric(formulas.prevalence)
    precision = _metric(formulas.precision)
    npv = _metric(formulas.npv)
    recall = _metric(formulas.recall)
    fnr = _metric(formulas.fnr)
    specificity = _metric(formulas.specificity)
    fpr = _metric(formulas.fpr)
    f1 = _metric(formulas.f1, working.fbeta)
    balanced_accuracy = _metric(formulas.balanced_accuracy, working.balanced_accuracy)
    mcc = _metric(formulas.mcc, working.mcc)
    kappa = _metric(formulas.kappa, working.kappa)

    def fbeta(self, beta: float) -> Metric:
        """(1 + β²)TP / ((1 + β²)TP + FP + β²FN): F1, with a miss worth β² false alarms."""
        beta = checks.number(beta, "beta", above=0, at_most=1e6)
        formula = partial(formulas.fbeta, beta=beta)
        found = self._measured("f1", formula, working.fbeta(self.cells, beta))
        return Metric(found, replace(found.account, name=f"F{beta:g}"))

    def cost(self, *, miss: float, false_alarm: float) -> Metric:
        """The total cost of the mistakes, given the cost of one of each kind."""
        costs = checks.costs(miss, false_alarm)
        written = "{}×FN + {}×FP".format(*map(formats.count, costs.values()))
        account = account_of("cost", working.filled(written, self.cells), "")
        return Metric(formulas.cost(self.cells, **costs), account)

    def at_prevalence(self, prevalence: float, *, total: float | None = None) -> "BinaryMatrix":
        """The counts to expect among `total` cases if recall and specificity stay as they are.

        >>> BinaryMatrix(tp=8, fn=2, fp=9, tn=81).at_prevalence(0.01, total=10_000).precision
        precision = TP / (TP + FP) = 80 / 1,070 = 7.5%
        """
        prevalence = checks.number(prevalence, "prevalence", at_least=0, at_most=1)
        if reason := self.recall.reason or self.specificity.reason:
            raise InputError(
                _("Another prevalence needs cases of both classes, but {reason}.").format(
                    reason=reason
                )
            )
        if total is None:
            total = self.total
        total = checks.number(total, "total", above=0, below=math.inf)
        cells = formulas.at_prevalence(self.cells, prevalence, total)
        return replace(self, **cells._asdict(), expected=True)

    def corrected_prevalence(self, *, flagged: int, total: int) -> Metric:
        """The share of `total` new cases that really are positive, if this test flags `flagged`.

        >>> judge = BinaryMatrix(tp=90, fn=10, fp=15, tn=85)
        >>> judge.corrected_prevalence(flagged=800, total=1000).text
        '86.7%'
        """
        flagged, total = checks.whole_count(flagged, "flagged"), checks.whole_count(total, "total")
        if flagged > total:
            message = _("flagged is {flagged:,}, which is more than the total of {total:,}.")
            raise InputError(message.format(flagged=flagged, total=total))
        return correction.corrected(self.cells, flagged, total, self._why_no_interval())

    def table(self, layout: str = "workbook", *, names: Mapping[str, str] | None = None) -> Table:
        """The matrix in a layout: "workbook", "textbook" or "scikit-learn".

        `names` gives cells the story's words, as in {"fn": "missed fraud"}.
        """
        checks.one_of(layout, matrices.LAYOUTS, "layout")
        for outcome in names or ():
            checks.one_of(outcome, Cells._fields, _("A key of names"))
        positive, negative = formats.labels([self.positive, self.negative])
        table = matrices.two_by_two(
            self.cells._asdict(), positive, negative, layout=layout, names=names
        )
        if self.expected:
            return replace(table, notes=[_("Expected counts, not observed ones.")])
        return table

    def summary(self) -> Table:
        """The main metrics, each beside its formula."""
        shares = [self.accuracy, self.precision, self.recall, self.specificity, self.fpr, self.npv]
        metrics = [*shares, self.f1, self.balanced_accuracy, self.mcc]
        return Table(
            [_("metric"), _("value"), _("formula")],
            [[metric.name, metric.text, metric.account.steps[0]] for metric in metrics],
            notes=[repr(metric) for metric in metrics if metric.reason],
        )

    def __add__(self, other: "BinaryMatrix") -> "BinaryMatrix":
        """Both sets of cases in one matrix."""
        if not isinstance(other, BinaryMatrix):
            return NotImplemented
        if self.positive != other.positive:
            raise InputError(
                _("These matrices have different positive classes, {a!r} and {b!r}.").format(
                    a=self.positive, b=other.positive
                )
            )
        cells = {name: getattr(self, name) + getattr(other, name) for name in Cells._fields}
        return replace(self, **cells, expected=self.expected or other.expected)

    def __radd__(self, start: int) -> "BinaryMatrix":
        return self if start == 0 else NotImplemented

    def _share(self, key: str, share: Formula) -> Metric:
        top, bottom = self.cells.total(share.of), self.cells.total(share.among)
        why = "" if bottom else working.why_empty(share)
        steps, methods = working.share(share, self.cells), share_methods(top, bottom)
        return Metric(share(self.cells), self._account(key, steps, why, methods))

    def _measured(self, key: str, formula: Measure, steps: list[str]) -> Metric:
        value = min(max(formula(self.cells), -1), 1)  # a rounded root can overshoot
        why = working.why_undefined(key, self.cells) if math.isnan(value) else ""
        methods = {"dirichlet": partial(intervals.dirichlet, self.cells, formula)}
        return Metric(value, self._account(key, steps, why, methods))

    def _account(self, key: str, steps: list[str], why: str, methods: Any) -> Account:
        return account_of(key, steps, why, methods=methods, why_no_interval=self._why_no_interval())

    def _why_no_interval(self) -> str:
        return self.expected * _(
            "These counts are expected, not observed, so they are not evidence and have no "
            "interval. Take the interval from the matrix that was measured."
        )
