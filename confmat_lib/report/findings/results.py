"""One model's metrics on some of the rows."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.inputs.cases import Cases, Rows
from confmat_lib.metrics import formulas
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.catalogue import MANY, SCORES, TWO, keys, parts_of
from confmat_lib.metrics.cells import Amount, Cells
from confmat_lib.metrics.clusters import Effect
from confmat_lib.metrics.intervals import Interval
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.metrics.values import Metric, account_of
from confmat_lib.report.findings.dependence import Clustered

PER = 10_000  # cases, for what is expected at another prevalence


@dataclass(frozen=True)
class Result:
    n: int
    matrix: BinaryMatrix | ConfusionMatrix | None
    sweep: ThresholdSweep | None
    prices: dict[str, float]
    # If the matrix is cross-validated, the same cases at the recommended threshold. The folds'
    # thresholds differ from that one, so alone their intervals miss its true rates too often.
    recommended: BinaryMatrix | None = None
    clustered: Clustered | None = None
    prevalence: float | None = None  # if the cost is that of PER cases at this prevalence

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
        return found

    @property
    def positives(self) -> int | None:
        if self.sweep:
            return self.sweep.positives.size
        return (
            int(self.matrix.tp + self.matrix.fn) if isinstance(self.matrix, BinaryMatrix) else None
        )

    def cost_of(self, cells: Cells) -> Amount:
        """Of these counts, or of any in the same proportions."""
        if self.prevalence:
            return formulas.cost(formulas.at_prevalence(cells, self.prevalence, PER), **self.prices)
        return formulas.cost(cells, **self.prices) * (self.n / cells.total())

    def cost_text(self, cost: float) -> str:
        """An expected cost is an estimate, so its pennies would mislead."""
        return formats.count(round(cost, 0) if self.prevalence and cost >= 100 else cost)

    def effect(self, name: str) -> Effect:
        return self.clustered.effect(name) if self.clustered else Effect()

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


def sweep_of(cases: Cases, model: str, rows: Rows) -> ThresholdSweep:
    sweep = ThresholdSweep(
        actual=cases.actual[rows], score=cases.models[model][rows], count=cases.counts(rows)
    )
    sweep.negative, sweep.positive = cases.classes
    return sweep


def matrix_of(cases: Cases, said: NDArray[Any], rows: Rows) -> BinaryMatrix | ConfusionMatrix:
    columns: dict[str, Any] = {
        "actual": cases.actual[rows],
        "predicted": said[rows],
        "count": cases.counts(rows),
    }
    if cases.binary:
        matrix = BinaryMatrix.from_labels(**columns)
        return replace(matrix, negative=cases.classes[0], positive=cases.classes[1])
    # Listed, since a small group's predictions may share no class with its truth.
    seen = sum(
        np.bincount(columns[side], minlength=len(cases.classes)) for side in ("actual", "predicted")
    )
    every = np.flatnonzero(seen + cases.every_class)
    coded = ConfusionMatrix.from_labels(**columns, labels=every)
    return ConfusionMatrix(coded.counts, labels=[cases.classes[c] for c in np.array(coded.labels)])
