"""What is found about each model."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.cases import Cases, Rows
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.catalogue import MANY, METRICS, SCORES, TWO, keys
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.report.findings.groups import Weakness, weaknesses
from confmat_lib.report.findings.results import Result, matrix_of, sweep_of
from confmat_lib.report.findings.thresholds import Decisions, decide, with_folds
from confmat_lib.report.request import Request


@dataclass(frozen=True)
class Model:
    name: str
    decisions: Decisions
    overall: Result
    left_out: int
    groups: dict[str, Result]
    max_alerts: int | None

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
        matrix, n, positives = self.overall.matrix, self.overall.n, self.overall.positives or 0
        if isinstance(matrix, ConfusionMatrix):
            names, sizes = keys(MANY), matrix.counts.sum(axis=1)
        else:
            names, sizes = keys(SCORES) + keys(TWO), np.array([positives, n - positives])
        found = {name: float(rule(sizes / n)) for name in names if (rule := METRICS[name].baseline)}
        if self.overall.prices:
            found["cost"] = min(self.trivial_costs.values())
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
    def weaknesses(self) -> list[Weakness]:
        return weaknesses(self.overall, self.groups)

    @property
    def weak_groups(self) -> list[str]:
        return list(dict.fromkeys(weakness.group for weakness in self.weaknesses))

    @property
    def over_limit(self) -> bool:
        """Whether labels that no threshold can change raise more alerts than are allowed."""
        matrix = self.overall.matrix
        if self.max_alerts is None or self.decisions.basis != "predicted":
            return False
        return isinstance(matrix, BinaryMatrix) and matrix.flagged > self.max_alerts

    @property
    def trivial_costs(self) -> dict[str, float]:
        """Of flagging "nothing" and, if that many alerts are allowed, "everything"."""
        positives, prices = self.overall.positives or 0, self.overall.prices
        costs = {"nothing": positives * prices["miss"]}
        if self.max_alerts is None or self.max_alerts >= self.overall.n:
            costs["everything"] = (self.overall.n - positives) * prices["false_alarm"]
        return costs

    @property
    def against_guessing(self) -> tuple[str, int]:
        """The metric that says whether it beats guessing, and 1 (yes), 0 or −1 (worse)."""
        result = self.overall
        name = (
            "auc"
            if result.sweep
            else "balanced_accuracy"
            if isinstance(result.matrix, BinaryMatrix)
            else "kappa"
        )
        ends, chance = result.interval(name), self.baselines[name]
        return name, 0 if ends is None else (ends.low > chance) - (ends.high < chance)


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
        matrix = matrix_of(cases, decisions.said, rows, every_class=request.labels is not None)
    if sweep is None and name in request.score:
        sweep = sweep_of(cases, name, rows)
    recommended = None
    if sweep and decisions.basis == "cross-validated" and decisions.threshold is not None:
        recommended = sweep.at(decisions.threshold)
    return Result(cases.size(rows), matrix, sweep, request.prices, recommended)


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
                _(
                    "Column {name!r} has no value on any row that has a label. If it holds "
                    "formulas, open the workbook in Excel and save it, so that they are worked "
                    "out."
                ).format(name=name)
            )
        rows = selected(usable)
        sweep = sweep_of(cases, name, rows) if name in request.score else None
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
        models.append(
            Model(name, decisions, overall, cases.size() - overall.n, groups, request.max_alerts)
        )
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
