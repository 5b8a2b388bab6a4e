"""Everything that the report says, as numbers."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.intervals import Interval
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.metrics.values import Metric
from confmat_lib.report.cases import Cases, Rows
from confmat_lib.report.request import Request
from confmat_lib.report.thresholds import Decisions, decide, with_folds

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
    """One model on some of the rows."""

    n: int
    matrix: BinaryMatrix | ConfusionMatrix | None
    sweep: ThresholdSweep | None
    prices: dict[str, float]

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
            self._intervals[name] = (
                metric.interval() if metric.account.methods and not metric.reason else None
            )
        return self._intervals[name]

    @cached_property
    def _intervals(self) -> dict[str, Interval | None]:
        return {}


@dataclass(frozen=True)
class Model:
    name: str
    decisions: Decisions
    overall: Result
    left_out: int
    groups: dict[str, Result]

    @property
    def threshold_text(self) -> str:
        threshold, sweep = self.decisions.threshold, self.overall.sweep
        if threshold is None or sweep is None:
            return ""
        return (
            f"{threshold:.15g}"
            if self.decisions.basis in ("given", "default")
            else sweep.shortest(threshold)
        )

    @property
    def flags_nothing(self) -> bool:
        """Whether the recommendation is to have no threshold at all."""
        return self.decisions.threshold is not None and not self.decisions.threshold < math.inf

    @cached_property
    def baselines(self) -> dict[str, float]:
        """For each metric, what a rule that ignores the case gets."""
        matrix, sweep = self.overall.matrix, self.overall.sweep
        if isinstance(matrix, ConfusionMatrix):
            sizes = matrix.counts.sum(axis=1)
            counts = np.zeros_like(matrix.counts)
            counts[:, sizes.argmax()] = sizes
            commonest = Result(0, ConfusionMatrix(counts), None, {}).metrics
            return {**commonest, "macro_precision": 1 / len(sizes), "mcc": 0}
        known = matrix or (sweep.at(0) if sweep else None)
        assert known is not None
        positives, negatives = known.tp + known.fn, known.fp + known.tn
        everything = BinaryMatrix(tp=positives, fn=0, fp=negatives, tn=0)
        share = everything.prevalence
        found = {"auc": 0.5, "average_precision": share, "precision": share, "npv": 1 - share}
        found |= {
            "f1": everything.f1,
            "accuracy": max(share, 1 - share),
            "balanced_accuracy": 0.5,
            "mcc": 0,
        }
        if prices := self.overall.prices:
            found["cost"] = min(everything.cost(**prices), positives * prices["miss"])
        return found

    def at_prevalence(self, prevalence: float | None) -> BinaryMatrix | None:
        """Expected counts in 10,000 cases, if there are two rates to carry over."""
        matrix = self.overall.matrix
        if (
            prevalence is None
            or not isinstance(matrix, BinaryMatrix)
            or matrix.balanced_accuracy.reason
        ):
            return None
        return matrix.at_prevalence(prevalence, total=10_000)

    @cached_property
    def weak_groups(self) -> list[tuple[str, str]]:
        """The groups, each with a metric, that fall clearly below the whole, worst first."""
        matrix = self.overall.matrix
        watched = (
            ["accuracy"]
            if isinstance(matrix, ConfusionMatrix)
            else ["recall", "specificity"]
            if matrix
            else ["auc"]
        )
        # Look at enough groups and one is low by luck, so the bar rises with their number.
        level = 1 - 0.05 / max(1, len(self.groups) * len(watched))
        weak = []
        for name in watched:
            if overall := self.overall.interval(name):
                for group, result in self.groups.items():
                    if result.metrics[name].interval(level).high < overall.low:
                        weak.append(
                            (result.metrics[name] - self.overall.metrics[name], group, name)
                        )
        return [(group, name) for _gap, group, name in sorted(weak)]


def result_of(
    cases: Cases,
    request: Request,
    name: str,
    decisions: Decisions,
    rows: Rows,
    sweep: ThresholdSweep | None = None,
) -> Result:
    matrix = None
    if decisions.said is not None:
        matrix = cases.matrix(decisions.said, rows, every_class=request.labels is not None)
    if sweep is None and name in request.score:
        sweep = cases.sweep(name, rows)
    return Result(cases.size(rows), matrix, sweep, request.prices)


def measure(
    cases: Cases, request: Request, progress: Callable[[str], None]
) -> tuple[Cases, list[Model]]:
    """Each model's findings, and the cases that their decisions line up with."""
    fold = None
    if request.score and request.prices:
        cases, fold = with_folds(cases)
    models = []
    for name in request.models:
        progress(_("measuring {model!r}").format(model=name))
        usable = cases.usable(name)
        if not usable.any():
            raise InputError(
                _("Column {name!r} has no value on any row that has a label.").format(name=name)
            )
        rows = selected(usable)
        sweep = cases.sweep(name, rows) if name in request.score else None
        decisions = (
            decide(cases, name, sweep, request, fold)
            if sweep
            else Decisions("predicted", cases.models[name])
        )
        overall = result_of(cases, request, name, decisions, rows, sweep=sweep)
        groups = {
            group: result_of(cases, request, name, decisions, own)
            for group, own in _groups(cases, usable).items()
        }
        models.append(Model(name, decisions, overall, cases.size() - overall.n, groups))
    return cases, models


def selected(mask: Any) -> Rows:
    return slice(None) if mask.all() else np.flatnonzero(mask)


def _groups(cases: Cases, usable: Any) -> dict[str, Rows]:
    if cases.group is None:
        return {}
    rows = np.flatnonzero(usable)
    codes = cases.group[rows]
    pieces = np.split(rows[codes.argsort(kind="stable")], np.bincount(codes).cumsum())
    return {name: own for name, own in zip(cases.group_names, pieces, strict=False) if len(own)}
