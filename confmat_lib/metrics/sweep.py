"""Every confusion matrix that a model's scores can give, one for each threshold."""

import math
from bisect import bisect_left
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from decimal import ROUND_FLOOR, Context
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.tables import ShownAsTable, Table
from confmat_lib.errors import InputError
from confmat_lib.inputs import checks
from confmat_lib.inputs.arrays import Column
from confmat_lib.inputs.scores import scored
from confmat_lib.metrics import formulas, intervals
from confmat_lib.metrics.auc import AUC
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.cells import Amount, Cells, divide
from confmat_lib.metrics.ranking import Ranking, run_starts
from confmat_lib.metrics.values import Metric, account_of

_ALMOST = 1 - 1e-15  # a target of 3 × 0.1 means 0.3


@dataclass(frozen=True, repr=False)
class OperatingPoint(ShownAsTable):
    """A threshold, and the matrix that it gives.

    To show the threshold, use `threshold_text`. A rounded threshold can flag other cases.
    """

    threshold: float
    matrix: BinaryMatrix
    threshold_text: str = field(compare=False)

    def table(self) -> Table:
        title = _("Flag a case when score ≥ {threshold}").format(threshold=self.threshold_text)
        return replace(
            self.matrix.table(), title=title if self.matrix.flagged else _("Flag nothing")
        )


class ThresholdSweep(ShownAsTable):
    """Scores against the truth. A higher score must mean "more likely positive".

    >>> sweep = ThresholdSweep(actual=[0, 0, 1, 1], score=[0.1, 0.4, 0.35, 0.8])
    >>> sweep.auc
    AUC = (pairs in the right order + ½ tied pairs) / all pairs = 3 / 4 = 0.750
    >>> sweep.at(0.4).cells
    Cells(tp=1, fn=1, fp=1, tn=1)
    """

    def __init__(
        self,
        *,
        actual: Column,
        score: Column,
        positive: Hashable | None = None,
        labels: Column | None = None,
        count: Column | None = None,
    ) -> None:
        self.truth, scores = scored(actual, score, positive, labels, count)
        is_positive, self.positive, self.negative, weights, _index = self.truth

        def ranking(rows: NDArray[np.bool_]) -> Ranking:
            if weights is None:
                return Ranking(scores.compress(rows), None)
            rows = rows & (weights > 0)
            return Ranking(scores.compress(rows), weights.compress(rows))

        self.positives, self.negatives = ranking(is_positive), ranking(~is_positive)

    def at(self, threshold: float) -> BinaryMatrix:
        """The matrix when every case with `score >= threshold` is flagged."""
        if not (checks.is_number(threshold) and math.isnan(threshold) and self.highest == math.inf):
            threshold = checks.number(threshold, "threshold")
        tp, fn, fp, tn = self.cells_at(threshold)
        return BinaryMatrix(
            tp=tp, fn=fn, fp=fp, tn=tn, positive=self.positive, negative=self.negative
        )

    @cached_property
    def thresholds(self) -> NDArray[Any]:
        """Descending: one that flags nothing, then each distinct score.

        The first is infinity. If a score is infinite too, it is NaN, which no score reaches.
        """
        both = np.concatenate([self.positives.steps[0], self.negatives.steps[0]])
        both.sort(kind="stable")  # a merge, since the two halves are in order
        return _read_only(np.concatenate([self.unreachable, both[run_starts(both)][::-1]]))

    @cached_property
    def cells(self) -> Cells:
        """TP, FN, FP and TN at each threshold."""
        return Cells(*(_read_only(cell[::-1]) for cell in self.cells_at(self.thresholds[::-1])))

    @cached_property
    def tpr(self) -> NDArray[np.float64]:
        """Recall at each threshold."""
        return _read_only(formulas.recall(self.cells))

    @cached_property
    def fpr(self) -> NDArray[np.float64]:
        """The false positive rate at each threshold."""
        return _read_only(formulas.fpr(self.cells))

    @cached_property
    def precision(self) -> NDArray[np.float64]:
        """Precision at each threshold. It is undefined at the first, where nothing is flagged."""
        return _read_only(formulas.precision(self.cells))

    @property
    def auc(self) -> AUC:
        """The chance that a random positive outscores a random negative, ties counting half."""
        return AUC.of(self.positives, self.negatives, self.hard_label_note())

    @property
    def average_precision(self) -> Metric:
        """Each gain in recall times the precision at which it came, added up."""
        scores, gained = self.positives.steps
        area = (gained * formulas.precision(self.cells_at(scores))).sum()
        why = _("there are no positive cases")
        account = account_of("average_precision", (), why, note=self.hard_label_note())
        return Metric(divide(float(area), self.positives.size), account)

    @property
    def brier(self) -> Metric:
        """The mean squared gap between each score and its outcome of 0 or 1. Lower is better."""
        value = self._mean_loss(lambda chance: (1 - chance) ** 2)
        steps = [_("mean of (score − outcome)²")]
        return Metric(value, account_of("brier", steps, "", note=self.hard_label_note()))

    @property
    def log_loss(self) -> Metric:
        """The mean of −ln(the chance given to what happened). Lower is better."""
        with np.errstate(divide="ignore"):
            value = self._mean_loss(lambda chance: -np.log(chance))
        note = _("a score of exactly 0 or 1 was wrong") if value == math.inf else ""
        steps = [_("mean of −ln(chance given to what happened)")]
        return Metric(value, account_of("log_loss", steps, "", note=self.hard_label_note() or note))

    def costs(self, *, miss: float, false_alarm: float) -> NDArray[np.float64]:
        """The total cost of the mistakes at each threshold."""
        return np.asarray(formulas.cost(self.cells, **checks.costs(miss, false_alarm)))

    def cheapest(
        self, *, miss: float, false_alarm: float, max_alerts: float | None = None
    ) -> OperatingPoint:
        """The cheapest threshold that flags at most `max_alerts` cases; of equals, the highest."""
        thresholds, cells = self.gains()
        costs = formulas.cost(cells, **checks.costs(miss, false_alarm))
        if max_alerts is not None and max_alerts != math.inf:
            costs = costs[cells.tp + cells.fp <= checks.whole_count(max_alerts, "max_alerts")]
        # 3 × 0.1 and 0.3 are the same cost, though not the same float.
        return self._point(thresholds[np.argmax(costs <= costs.min() * (1 + 1e-15))])

    def at_recall(self, recall: float, *, confidence: float | None = None) -> OperatingPoint:
        """The highest threshold that finds at least this share of the positives.

        On new cases it falls short about half of the time. With `confidence=0.95` it is recall's
        exact one-sided lower bound that must reach the target, and it falls short 5% of the time.
        """
        recall = checks.number(recall, "recall", at_least=0, at_most=1)
        if not self.positives.size:
            raise InputError(_("No threshold has a recall, because there are no positive cases."))
        thresholds, cells = self.gains()
        if confidence is None:
            reaching = formulas.recall(cells).searchsorted(recall * _ALMOST)
        else:
            reaching = cells.tp.searchsorted(_finds_needed(recall, confidence, self.positives.size))
        return self._point(thresholds[reaching])

    def at_precision(self, precision: float) -> OperatingPoint:
        """Of the thresholds with at least this precision, the highest that finds most positives."""
        precision = checks.number(precision, "precision", at_least=0, at_most=1)
        if not self.positives.size:
            raise InputError(_("No threshold finds anything, because there are no positive cases."))
        thresholds, cells = self.gains()
        precisions = formulas.precision(cells)  # which can rise again after it falls
        reaching = thresholds[precisions >= precision * _ALMOST]
        if not len(reaching):
            best = float(np.nanmax(precisions))
            raise InputError(
                _("No threshold has a precision of {wanted}. The highest is {best}.").format(
                    wanted=formats.percent(precision), best=formats.percent(best)
                )
            )
        return self._point(reaching[-1])

    def shortest(self, threshold: float) -> str:
        """The shortest decimal, at or below this threshold, that flags the same cases.

        It keeps two significant digits, so that on new cases it stays near the one that was chosen.

        >>> sweep = ThresholdSweep(actual=[0, 1, 1], score=[0.02129, 0.021368, 0.8765])
        >>> sweep.shortest(0.021368), sweep.shortest(0.8765)
        ('0.0213', '0.87')
        """
        if not math.isfinite(threshold):
            return formats.exact(threshold)
        digits = formats.exact(threshold)
        floors = [float(Context(n, ROUND_FLOOR).create_decimal(digits)) for n in range(2, 18)]
        cells = self.cells_at(floors)
        flagged = cells.tp + cells.fp  # with 17 digits, the last is the threshold itself
        return formats.exact(floors[np.argmax(flagged == flagged[-1])])

    def table(self) -> Table:
        positive, negative = formats.labels([self.positive, self.negative])
        metrics = [self.auc, self.average_precision]
        rows = [
            [
                _("positive cases ({label})").format(label=positive),
                formats.count(self.positives.size),
            ],
            [
                _("negative cases ({label})").format(label=negative),
                formats.count(self.negatives.size),
            ],
            *([metric.name, metric.text] for metric in metrics),
        ]
        notes = [repr(metric) for metric in metrics if metric.reason]
        return Table([], rows, notes=[*notes, *filter(None, [self.hard_label_note()])])

    @property
    def size(self) -> int:
        """The number of cases."""
        return self.positives.size + self.negatives.size

    @property
    def lowest(self) -> float:
        """The lowest score."""
        return float(min(r.ascending[0] for r in (self.positives, self.negatives) if r.size))

    @property
    def highest(self) -> float:
        """The highest score."""
        return float(max(r.ascending[-1] for r in (self.positives, self.negatives) if r.size))

    def cells_at(self, thresholds: Any) -> Cells:
        """TP, FN, FP and TN at one threshold, or at each of an array of them."""
        # At the scores' own precision a float32 0.7 meets a threshold of 0.7, as in NumPy.
        with np.errstate(over="ignore"):
            thresholds = np.asarray(thresholds, self.positives.scores.dtype)
        fn, tn = self.positives.below(thresholds), self.negatives.below(thresholds)
        return Cells(self.positives.size - fn, fn, self.negatives.size - tn, tn)

    @property
    def unreachable(self) -> NDArray[Any]:
        """An array of the one threshold that flags nothing."""
        return np.array(
            [math.nan if self.highest == math.inf else math.inf], self.positives.scores.dtype
        )

    @property
    def is_from_0_to_1(self) -> bool:
        """Whether the scores could be probabilities."""
        return self.lowest >= 0 and self.highest <= 1

    def check_probabilities(self) -> None:
        if not self.is_from_0_to_1:
            raise InputError(
                _(
                    "This needs probabilities, but the scores run from {low:g} to {high:g}. Use "
                    "predict_proba, or divide percentages by 100."
                ).format(low=self.lowest, high=self.highest)
            )

    def _mean_loss(self, loss: Callable[[Amount], Amount]) -> float:
        """`loss` takes the chance that a score gave to what really happened."""
        self.check_probabilities()
        (high, positives), (low, negatives) = self.positives.steps, self.negatives.steps
        chances = np.concatenate([high, 1 - low.astype(float)])
        return float(np.average(loss(chances), weights=np.concatenate([positives, negatives])))

    def gains(self) -> tuple[NDArray[Any], Cells]:
        """The thresholds worth having: any between two positives' scores only adds false alarms."""
        thresholds = np.concatenate([self.unreachable, self.positives.steps[0][::-1]])
        return thresholds, Cells(*(cell[::-1] for cell in self.cells_at(thresholds[::-1])))

    def _point(self, threshold: float) -> OperatingPoint:
        return OperatingPoint(float(threshold), self.at(threshold), self.shortest(threshold))

    def hard_label_note(self) -> str:
        for ranking in self.positives, self.negatives:
            zero_one = np.array([0, 1], ranking.scores.dtype)
            if (ranking.below(zero_one, "right") - ranking.below(zero_one)).sum() < ranking.size:
                return ""
        return _("the scores are all 0 or 1, so they look like hard labels")


def check_sweep(sweep: object) -> None:
    if not isinstance(sweep, ThresholdSweep):
        raise InputError(
            _("Pass a sweep, as in ThresholdSweep(actual=…, score=…), not {kind}.").format(
                kind=type(sweep).__name__
            )
        )


def _finds_needed(recall: float, confidence: float, positives: int) -> int:
    """How many of the positives must be found, to be this sure of that recall."""
    confidence = checks.number(confidence, "confidence", at_least=0.5, below=1)
    if recall == 1:
        raise InputError(_("No number of cases can show that recall is 100%. Ask for less."))

    def lower_bound(found: int) -> float:
        return intervals.clopper_pearson(found, positives, level=2 * confidence - 1)[0]

    if lower_bound(positives) < recall:
        needed = math.ceil(math.log(1 - confidence) / math.log(recall))
        raise InputError(
            _(
                "To be {confidence} sure of a recall of {recall} takes at least {needed:,} "
                "positive cases, and there are {positives:,}. Get more, or ask for less."
            ).format(
                confidence=formats.percent(confidence),
                recall=formats.percent(recall),
                needed=needed,
                positives=positives,
            )
        )
    return bisect_left(range(positives), recall, key=lower_bound)


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
