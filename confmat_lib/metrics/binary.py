"""The 2×2 confusion matrix and the metrics read from it."""

import math
import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from confmat_lib.display import formats, matrices
from confmat_lib.display.language import _
from confmat_lib.display.tables import ShownAsTable, Table
from confmat_lib.errors import InputError
from confmat_lib.metrics import checks, formulas, intervals
from confmat_lib.metrics.columns import Column
from confmat_lib.metrics.counting import tally
from confmat_lib.metrics.formulas import Cells, Formula, Share
from confmat_lib.metrics.labels import positive_and_negative
from confmat_lib.metrics.values import Account, Metric, share_methods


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
        found = tally(actual, predicted, labels, count)
        positive, negative = positive_and_negative(found.seen, found.classes, positive)
        yes = [label == positive for label in found.classes]
        no = [not match for match in yes]
        tp, fn, fp, tn = (found.counts[a][:, p].sum() for a in (yes, no) for p in (yes, no))
        return BinaryMatrix(tp=tp, fn=fn, fp=fp, tn=tn, positive=positive, negative=negative)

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

    @property
    def accuracy(self) -> Metric:
        """Of all the cases, the share predicted correctly."""
        return self._share(_("accuracy"), formulas.accuracy)

    @property
    def prevalence(self) -> Metric:
        """Of all the cases, the share that really are positive."""
        return self._share(_("prevalence"), formulas.prevalence)

    @property
    def precision(self) -> Metric:
        """Of the cases flagged, the share that really are positive."""
        return self._share(_("precision"), formulas.precision)

    @property
    def npv(self) -> Metric:
        """Of the cases not flagged, the share that really are negative."""
        return self._share(_("NPV"), formulas.npv)

    @property
    def recall(self) -> Metric:
        """Of the positive cases, the share flagged. Also called sensitivity, or TPR."""
        return self._share(_("recall"), formulas.recall)

    @property
    def fnr(self) -> Metric:
        """Of the positive cases, the share missed: 1 − recall."""
        return self._share(_("FNR"), formulas.fnr)

    @property
    def specificity(self) -> Metric:
        """Of the negative cases, the share not flagged. Also called TNR."""
        return self._share(_("specificity"), formulas.specificity)

    @property
    def fpr(self) -> Metric:
        """Of the negative cases, the share flagged: 1 − specificity."""
        return self._share(_("FPR"), formulas.fpr)

    @property
    def f1(self) -> Metric:
        """The harmonic mean of precision and recall."""
        return self.fbeta(1)

    def fbeta(self, beta: float) -> Metric:
        """Like F1, but a miss counts beta² times as much as a false alarm."""
        beta = checks.number(beta, "beta", above=0, at_most=1e6)
        hit, miss = f"{1 + beta**2:g}×TP", "FN" if beta == 1 else f"{beta**2:g}×FN"
        written = f"{hit} / ({hit} + FP + {miss})"
        steps = [written, self._filled(written)]
        return self._derived(f"F{beta:g}", partial(formulas.fbeta, beta=beta), steps)

    @property
    def balanced_accuracy(self) -> Metric:
        """The mean of recall and specificity."""
        steps = [
            _("(recall + specificity) / 2"),
            f"({self.recall.text} + {self.specificity.text}) / 2",
        ]
        return self._derived(
            _("balanced accuracy"),
            formulas.balanced_accuracy,
            steps,
            style=formats.percent,
            why=self.recall.reason or self.specificity.reason,
        )

    @property
    def mcc(self) -> Metric:
        """Matthews' correlation between prediction and truth, from −1 to 1."""
        written = "(TP×TN − FP×FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN))"
        margins = (formulas.precision, formulas.recall, formulas.specificity, formulas.npv)
        totals = "×".join(formats.count(self.cells.total(share.among)) for share in margins)
        return self._derived(
            _("MCC"),
            lambda cells: formulas.mcc(formulas.both_classes(cells)),
            [written, self._filled("(TP×TN − FP×FN)") + f" / √({totals})"],
            lowest=-1,
        )

    @property
    def kappa(self) -> Metric:
        """Cohen's kappa: how far accuracy has come from chance agreement towards 100%."""
        written = "2×(TP×TN − FP×FN) / ((TP + FN)(TN + FN) + (TN + FP)(TP + FP))"
        return self._derived(
            _("kappa"),
            lambda cells: formulas.kappa(formulas.both_classes(cells)),
            [written, self._filled(written)],
            lowest=-1,
        )

    def cost(self, *, miss: float, false_alarm: float) -> Metric:
        """The total cost of the mistakes, given the cost of one of each kind."""
        costs = checks.costs(miss, false_alarm)
        written = "{}×FN + {}×FP".format(*map(formats.count, costs.values()))
        account = Account(_("cost"), [written, self._filled(written)], style=formats.count)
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

    def _share(self, name: str, share: Share) -> Metric:
        top, bottom = self.cells.total(share.of), self.cells.total(share.among)
        steps = [
            f"{_written(share.of)} / {_written(share.among)}",
            f"{formats.count(top)} / {formats.count(bottom)}",
        ]
        account = Account(
            name,
            steps,
            "" if bottom else _why_empty(share.among),
            style=formats.percent,
            methods=share_methods(top, bottom),
            why_no_interval=self._why_no_interval(),
        )
        return Metric(share(self.cells), account)

    def _derived(
        self,
        name: str,
        formula: Formula,
        steps: list[str],
        *,
        style: Callable[[float], str] = formats.score,
        lowest: float = 0,
        why: str = "",
    ) -> Metric:
        value = formula(self.cells)
        if math.isnan(value) and not why:
            margins = (self.accuracy, self.recall, self.specificity, self.precision, self.npv)
            reasons = [margin.reason for margin in margins if margin.reason]
            why = _(", and ").join(reasons) if self.total else reasons[0]
        account = Account(
            name,
            steps,
            why,
            style=style,
            lowest=lowest,
            methods={"dirichlet": partial(intervals.dirichlet, self.cells, formula)},
            why_no_interval=self._why_no_interval(),
        )
        return Metric(value, account)

    def _filled(self, written: str) -> str:
        """A formula with the counts in place of their letters."""
        return re.sub("[TF][PN]", lambda m: formats.count(getattr(self, m[0].lower())), written)

    def _why_no_interval(self) -> str:
        if not self.expected:
            return ""
        return _(
            "These counts are expected, not observed, so they are not evidence and have no "
            "interval. Take the interval from the matrix that was measured."
        )


def _written(cells: tuple[str, ...]) -> str:
    letters = " + ".join(cells).upper()
    return f"({letters})" if len(cells) > 1 else letters


def _why_empty(cells: tuple[str, ...]) -> str:
    return {
        formulas.EVERYONE: _("there are no cases"),
        formulas.precision.among: _("nothing was predicted positive"),
        formulas.npv.among: _("nothing was predicted negative"),
        formulas.recall.among: _("there are no positive cases"),
        formulas.specificity.among: _("there are no negative cases"),
    }[cells]
