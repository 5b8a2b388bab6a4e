"""One model's metrics on some of the rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.inputs.cases import Cases, Rows
from confmat_lib.metrics import formulas
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.catalogue import CHANCES, MANY, METRICS, SCORES, TWO, keys, parts_of
from confmat_lib.metrics.cells import Amount, Cells
from confmat_lib.metrics.clusters import Effect
from confmat_lib.metrics.intervals import Interval
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.metrics.values import Metric, account_of
from confmat_lib.report.findings.dependence import Clustered
from confmat_lib.report.findings.sparse import MOST_HELD_WHOLE, SparseMatrix

PER = 10_000  # cases, for what is expected at another prevalence
_FEWEST_WORTH_FREEING = 1000


@dataclass(frozen=True)
class Result:
    n: int
    positives: int | None  # of two classes
    matrix: BinaryMatrix | ConfusionMatrix | None
    sweep: ThresholdSweep | None
    prices: dict[str, float]
    # If the matrix is cross-validated, the same cases at the recommended threshold. The folds'
    # thresholds differ from that one, so alone their intervals miss its true rates too often.
    recommended: BinaryMatrix | None = None
    clustered: Clustered | None = None
    prevalence: float | None = None  # if the cost is that of PER cases at this prevalence
    # Those that come from the rows themselves, and not from the matrix or the sweep.
    more: Mapping[str, Metric] = field(default_factory=dict)

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        found = {name: getattr(self.sweep, name) for name in keys(SCORES) if self.sweep}
        if isinstance(self.matrix, BinaryMatrix):
            found |= {name: getattr(self.matrix, name) for name in keys(TWO)}
            if self.prices:
                cost = self.cost_of(self.matrix.cells)
                why = self.matrix.balanced_accuracy.reason
                found["cost"] = Metric(
                    cost, replace(account_of("cost", (), why), style=self.cost_text)
                )
        elif self.matrix:
            for name in keys(MANY):
                how, metric = parts_of(name)
                found[name] = (
                    self.matrix.average(metric, how) if how else getattr(self.matrix, name)
                )
        found |= self.more
        return {name: found[name] for name in METRICS if name in found}

    def without_scores(self) -> "Result":
        """With its AUC worked out. Each group's sorted scores would double a report's memory."""
        if not self.sweep or self.clustered or self.n < _FEWEST_WORTH_FREEING:
            return self
        auc, ends = self.metrics["auc"], self.interval("auc") or Interval(0, 1)
        account = replace(auc.account, methods={"delong": lambda _level, _effect: ends})
        return replace(self, sweep=None, more={"auc": Metric(auc, account)})

    def cost_of(self, cells: Cells) -> Amount:
        """Of these counts, or of any in the same proportions."""
        if self.prevalence:
            return formulas.cost(formulas.at_prevalence(cells, self.prevalence, PER), **self.prices)
        return formulas.cost(cells, **self.prices) * (self.n / cells.total())

    @property
    def cost_text(self) -> Callable[[float], str]:
        return _expected_cost if self.prevalence else formats.count

    def effect(self, name: str) -> Effect:
        is_allowed_for = name in keys(CHANCES)  # as they are worked out
        return self.clustered.effect(name) if self.clustered and not is_allowed_for else Effect()

    def interval(self, name: str) -> Interval | None:
        """None if the metric is undefined or has no interval. Each is worked out once."""
        if name not in self._intervals:
            metric, ends = self.metrics[name], None
            if metric.account.methods and not metric.reason:
                ends = metric.ends(0.95, effect := self.effect(name).value)
                if self.recommended and name in keys(TWO):
                    ends = ends.including(getattr(self.recommended, name).ends(0.95, effect))
            self._intervals[name] = ends
        return self._intervals[name]

    @cached_property
    def _intervals(self) -> dict[str, Interval | None]:
        return {}


def _expected_cost(cost: float) -> str:
    """It is an estimate, so its pennies would mislead."""
    return formats.count(round(cost, 0) if cost >= 100 else cost)


def sweep_of(cases: Cases, model: str, rows: Rows) -> ThresholdSweep:
    sweep = ThresholdSweep(
        actual=cases.actual[rows], score=cases.models[model][rows], count=cases.counts(rows)
    )
    sweep.negative, sweep.positive = cases.names
    return sweep


def matrix_of(cases: Cases, said: NDArray[Any], rows: Rows) -> BinaryMatrix | ConfusionMatrix:
    columns: dict[str, Any] = {
        "actual": cases.actual[rows],
        "predicted": said[rows],
        "count": cases.counts(rows),
    }
    if cases.binary:
        matrix = BinaryMatrix.from_labels(**columns)
        return replace(matrix, negative=cases.names[0], positive=cases.names[1])
    seen = sum(
        np.bincount(columns[side], minlength=len(cases.classes)) for side in ("actual", "predicted")
    )
    every = np.flatnonzero(seen + cases.every_class)
    labels = [cases.classes[code] for code in every]
    if len(every) > MOST_HELD_WHOLE:
        places = every.searchsorted([columns["actual"], columns["predicted"]])
        return SparseMatrix(places[0], places[1], columns["count"], labels)
    # Listed, since the predictions may share no class with the truth.
    coded = ConfusionMatrix.from_labels(**columns, labels=every)
    return ConfusionMatrix(coded.counts, labels=labels)


def accuracy_of(cases: Cases, said: NDArray[Any], rows: Rows) -> Metric:
    """All that a group needs of many classes, where a matrix for each group would be too big."""
    is_wrong = cases.actual[rows] != said[rows]
    right, wrong = np.bincount(is_wrong, cases.counts(rows), minlength=2).tolist()
    return BinaryMatrix(tp=right, fn=wrong, fp=0, tn=0).accuracy
