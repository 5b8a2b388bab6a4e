"""One model's metrics on some of the rows."""

from dataclasses import dataclass
from functools import cached_property

from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.intervals import Interval
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.metrics.values import Metric

BINARY = ("recall", "precision", "specificity", "npv", "f1", "accuracy", "balanced_accuracy", "mcc")
MULTICLASS = (
    "accuracy",
    "macro_f1",
    "macro_precision",
    "macro_recall",
    "weighted_f1",
    "mcc",
    "kappa",
)
RANKING = ("auc", "average_precision")


@dataclass(frozen=True)
class Result:
    n: int
    matrix: BinaryMatrix | ConfusionMatrix | None
    sweep: ThresholdSweep | None
    prices: dict[str, float]
    # If the matrix is cross-validated, the same cases at the recommended threshold. The folds'
    # thresholds differ from that one, so alone their intervals miss its true rates too often.
    recommended: BinaryMatrix | None = None

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        found = {name: getattr(self.sweep, name) for name in RANKING if self.sweep}
        if isinstance(self.matrix, BinaryMatrix):
            found |= {name: getattr(self.matrix, name) for name in BINARY}
            if self.prices:
                found["cost"] = self.matrix.cost(**self.prices)
        elif self.matrix:
            for name in MULTICLASS:
                how, _sign, metric = name.rpartition("_")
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

    def interval(self, name: str) -> Interval | None:
        """None if the metric is undefined or has no interval. Each is worked out once."""
        if name not in self._intervals:
            metric = self.metrics[name]
            ends = metric.interval() if metric.account.methods and not metric.reason else None
            if ends and self.recommended and name in BINARY:
                ends = ends.including(getattr(self.recommended, name).interval())
            self._intervals[name] = ends
        return self._intervals[name]

    @cached_property
    def _intervals(self) -> dict[str, Interval | None]:
        return {}
