"""What is found about each model."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.cases import Cases, Rows
from confmat_lib.metrics import intervals
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.catalogue import CHANCES, MANY, METRICS, SCORES, TWO, keys
from confmat_lib.metrics.cells import Amount, Cells
from confmat_lib.metrics.clusters import influence_on_auc
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.metrics.values import Metric
from confmat_lib.report.findings import aims, probabilities
from confmat_lib.report.findings.dependence import Clustered, of_positive
from confmat_lib.report.findings.groups import Weakness, weaknesses
from confmat_lib.report.findings.results import PER, Result, accuracy_of, matrix_of, sweep_of
from confmat_lib.report.findings.thresholds import Decisions, choose, decide, with_folds
from confmat_lib.report.request import Request


@dataclass(frozen=True)
class Model:
    name: str
    decisions: Decisions
    overall: Result
    left_out: int
    unscored: tuple[int, int]  # labelled cases that it gave no value, and the positives of those
    groups: dict[str, Result]
    request: Request
    # If this one is decided and priced for another prevalence, the same model for the file's own.
    in_the_file: "Model | None" = None
    calibration: probabilities.Calibration | None = None

    @cached_property
    def assurance(self) -> aims.Assurance | None:
        threshold = self.decisions.threshold
        return None if threshold is None else aims.assurance(self.request, self.overall, threshold)

    @property
    def threshold_text(self) -> str:
        threshold, sweep = self.decisions.threshold, self.overall.sweep
        if threshold is None or sweep is None:
            return ""
        return (
            formats.exact(threshold)
            if self.decisions.basis in ("given", "default")
            else sweep.shortest(threshold)
        )

    @property
    def is_chosen(self) -> bool:
        """Whether its threshold was chosen from these cases."""
        return self.decisions.basis in ("cross-validated", "same-rows")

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
        names += keys(CHANCES)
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
        return matrix.at_prevalence(prevalence, total=PER)

    @cached_property
    def weaknesses(self) -> list[Weakness]:
        return weaknesses(self.overall, self.groups, len(self.request.models))

    @property
    def weak_groups(self) -> list[str]:
        return list(dict.fromkeys(weakness.group for weakness in self.weaknesses))

    @property
    def is_barred(self) -> bool:
        """Whether labels, which no threshold can change, miss the target or the limit on alerts."""
        request, matrix = self.request, self.overall.matrix
        if self.decisions.basis != "predicted" or not isinstance(matrix, BinaryMatrix):
            return False
        if request.target:
            return not self.reached >= request.target
        return request.max_alerts is not None and self.alerts > request.max_alerts

    @property
    def reached(self) -> Metric:
        """The metric that has a target, at the prevalence that it is chosen for."""
        matrix = self.at_prevalence(self.overall.prevalence) or self.overall.matrix
        metric: Metric = getattr(matrix, str(self.request.aim))
        return metric

    @property
    def alerts(self) -> float:
        """In as many cases as the file has, at the prevalence that it is priced for."""
        matrix: Any = self.overall.matrix
        prevalence = self.overall.prevalence
        return float(round((matrix.at_prevalence(prevalence) if prevalence else matrix).flagged))

    @property
    def trivial_costs(self) -> dict[str, float]:
        """Of flagging "nothing" and, if that many alerts are allowed, "everything"."""
        result, limit = self.overall, self.request.max_alerts
        cells = Cells(result.positives or 0, 0, 0, result.n - (result.positives or 0))
        rules = ["nothing", *["everything"] * (limit is None or limit >= result.n)]
        return {rule: result.cost_of(_trivially(rule, cells)) for rule in rules}

    @cached_property
    def against_trivial(self) -> tuple[str, int] | None:
        """The cheaper trivial rule, and 1 if the model clearly costs less, or −1 if no less."""
        result = self.overall
        if not (result.prices and isinstance(result.matrix, BinaryMatrix)):
            return None
        if result.matrix.balanced_accuracy.reason:
            return None
        costs = self.trivial_costs
        rule = min(costs, key=costs.__getitem__)
        if self.cost >= costs[rule] * (1 - 1e-12):
            return rule, -1

        def saving(cells: Cells) -> Amount:
            return result.cost_of(_trivially(rule, cells)) - result.cost_of(cells)

        effect = (
            result.clustered.effect("cost", of_positive(saving)).value if result.clustered else 1
        )
        matrices = filter(None, [result.matrix, result.recommended])
        least = min(intervals.dirichlet(m.cells, saving, 0.95, effect)[0] for m in matrices)
        return rule, int(least > 0 and self.decisions.basis != "same-rows")

    @property
    def cost(self) -> float:
        """Lucky folds cannot make a threshold cheaper than it is on the rows that chose it."""
        result = self.overall
        chosen = result.cost_of(result.recommended.cells) if result.recommended else 0
        return float(max(result.metrics["cost"], chosen))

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


def _trivially(rule: str, cells: Cells) -> Cells:
    positives, negatives = cells.tp + cells.fn, cells.fp + cells.tn
    return (
        Cells(0, positives, 0, negatives)
        if rule == "nothing"
        else Cells(positives, 0, negatives, 0)
    )


def result_of(
    cases: Cases,
    request: Request,
    name: str,
    decisions: Decisions,
    rows: Rows,
    prevalence: float | None,
    sweep: ThresholdSweep | None = None,
    *,
    is_group: bool = False,
) -> Result:
    matrix, more = None, {}
    if decisions.said is not None and is_group and not cases.binary:
        more = {"accuracy": accuracy_of(cases, decisions.said, rows)}
    elif decisions.said is not None:
        matrix = matrix_of(cases, decisions.said, rows)
    if sweep is None and cases.has_scores(name):
        sweep = sweep_of(cases, name, rows)
    recommended = clustered = None
    if sweep and decisions.basis == "cross-validated" and decisions.threshold is not None:
        recommended = sweep.at(decisions.threshold)
    if cases.cluster is not None:
        actual, count = cases.actual[rows], cases.counts(rows)
        said = () if decisions.said is None else (decisions.said[rows],)
        count = np.ones(len(actual), np.int64) if count is None else count
        on_auc = (cache(partial(influence_on_auc, sweep)),) if sweep else ()
        clustered = Clustered(cases.cluster[rows], count, actual, said, on_auc, cases.binary)
    positives = None
    if sweep:
        positives = sweep.positives.size
    elif isinstance(matrix, BinaryMatrix):
        positives = int(matrix.tp + matrix.fn)
    n, prices = cases.size(rows), request.prices
    return Result(n, positives, matrix, sweep, prices, recommended, clustered, prevalence, more)


def measure(
    cases: Cases, request: Request, progress: Callable[[str], None]
) -> tuple[Cases, list[Model]]:
    """Each model's findings, and the cases that their decisions line up with."""
    fold = None
    if request.scored and request.aim:
        cases, fold = with_folds(cases)
    models = []
    for name in request.models:
        progress(_("measuring {model!r}").format(model=name))
        models.append(_measured(cases, request, name, fold))
    return cases, models


def _measured(cases: Cases, request: Request, name: str, fold: Any) -> Model:
    usable = cases.usable(name)
    if not usable.any():
        raise InputError(
            _(
                "Column {name!r} has no value on any row that has a label. If it holds "
                "formulas, open the workbook in Excel and save it, so that they are worked "
                "out."
            ).format(name=name)
        )
    rows, skipped = selected(usable), cases.usable() & ~usable
    sweep = sweep_of(cases, name, rows) if cases.has_scores(name) else None
    unscored = cases.size(skipped), cases.size(skipped & (cases.actual == 1)) * cases.binary
    more = dict(probabilities.metrics_of(cases, name, rows, sweep))
    calibration = probabilities.calibration_of(cases, name, rows, sweep)

    prevalences: list[float | None] = [None]
    # Recall is the same at any prevalence.
    if request.aim not in (None, "recall") and request.prevalence and np.ptp(cases.actual[rows]):
        prevalences.append(request.prevalence)
    if sweep and fold is not None:
        decided = choose(cases, name, sweep, request, fold, prevalences)
    else:
        decided = [decide(cases, name, sweep, request)] * len(prevalences)

    def model(index: int, by: dict[str, Rows], own: Model | None = None) -> Model:
        decisions, prevalence = decided[index], prevalences[index]
        result = partial(result_of, cases, request, name, decisions)
        overall = replace(result(rows, prevalence, sweep), more=more)
        groups = {
            group: result(some, None, is_group=True).without_scores() for group, some in by.items()
        }
        left_out = cases.size() - overall.n
        return Model(
            name, decisions, overall, left_out, unscored, groups, request, own, calibration
        )

    return model(-1, _groups(cases, usable), model(0, {}) if prevalences[1:] else None)


def selected(mask: Any) -> Rows:
    return slice(None) if mask.all() else np.flatnonzero(mask)


def _groups(cases: Cases, usable: Any) -> dict[str, Rows]:
    if cases.group is None:
        return {}
    codes = np.where(usable, cases.group, len(cases.group_names))
    in_order = codes.argsort(kind="stable").astype(np.min_scalar_type(len(codes)))
    pieces = np.split(in_order, np.bincount(codes).cumsum())
    return {name: own for name, own in zip(cases.group_names, pieces, strict=False) if len(own)}
