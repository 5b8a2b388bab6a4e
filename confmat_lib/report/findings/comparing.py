"""Which model leads, on the rows that they all scored, and whether its lead is more than luck."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from numpy.typing import NDArray

from confmat_lib.display.language import _
from confmat_lib.inputs.cases import Cases, Rows
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.catalogue import MANY, METRICS, PAIR, TWO, keys, parts_of
from confmat_lib.metrics.cells import Measure
from confmat_lib.metrics.comparison import compare_auc
from confmat_lib.metrics.intervals import Interval
from confmat_lib.metrics.paired import PairedCounts
from confmat_lib.report.findings import aims
from confmat_lib.report.findings.dependence import measure_of, of_positive
from confmat_lib.report.findings.models import Model, result_of, selected
from confmat_lib.report.findings.results import Result
from confmat_lib.report.request import Request

# The slope along which a threshold is moved to its aim is uncertain too. Without this much more
# variance, simulation names a winner among equal models 8% of the time.
_SLOPE = 1.4


@dataclass(frozen=True)
class Difference:
    """The leader's value minus the other model's."""

    value: float
    interval: Interval
    method: str
    p_value: float = math.nan
    level: float = 0.95

    @property
    def is_clear(self) -> bool:
        if self.method == "McNemar":
            return self.p_value < round(1 - self.level, 12)
        return self.interval.low > 0 or self.interval.high < 0


@dataclass(frozen=True)
class Comparison:
    n: int
    criterion: str | None  # the metric that decides, if the models have one in common
    leader: Model
    results: dict[str, Result]
    against: dict[str, dict[str, Difference]]  # by the other model, then by metric
    barred: Sequence[str] = ()  # for missing the target, or raising too many alerts

    @property
    def beaten(self) -> list[str]:
        return [
            name
            for name, found in self.against.items()
            if name in self.barred or (self.criterion in found and found[self.criterion].is_clear)
        ]


def compare(
    cases: Cases, request: Request, models: list[Model], progress: Callable[[str], None]
) -> Comparison:
    """With one model, it leads and there is nothing to compare."""
    shared = cases.usable(*request.models)
    rows, n = selected(shared), cases.size(shared)
    if len(models) == 1 or not n:
        return Comparison(n, None, models[0], {}, {})
    progress(_("comparing the models"))
    results = {
        m.name: m.overall
        if m.overall.n == n
        else result_of(cases, request, m.name, m.decisions, rows, m.overall.prevalence)
        for m in models
    }
    # A threshold scored on the rows that chose it flatters its model, so it cannot be compared.
    decided = [m.name for m in models if m.decisions.basis not in ("none", "same-rows")]
    common = [
        name
        for name in (aims.JUDGED_BY.get(str(request.aim), "cost"), "auc", "accuracy")
        if all(name in r.metrics and not r.metrics[name].reason for r in results.values())
        and (name == "auc" or len(decided) == len(models))
    ]
    eligible = [m for m in models if not m.is_barred]

    def best_by(name: str) -> Model:
        return (min if name == "cost" else max)(
            eligible, key=lambda m: results[m.name].metrics[name]
        )

    criterion = next(iter(common), None)
    # With a rare class, the most accurate model may be one that never finds it.
    balanced = results[models[0].name].metrics.get("balanced_accuracy", math.nan)
    if criterion == "accuracy" and not math.isnan(balanced):
        agree = best_by("balanced_accuracy") is best_by("accuracy")
        criterion = "accuracy" if agree else "balanced_accuracy"
    leader = best_by(criterion) if criterion else eligible[0]
    # Among many equal models some pair differs by luck, so the bar rises with the number of pairs.
    level, against = 1 - 0.05 / math.comb(len(models), 2), {}
    for other in models:
        if other is not leader:
            pair = results[leader.name], results[other.name]
            against[other.name] = _by_ranking(*pair, level)
            if leader.name in decided and other.name in decided:
                against[other.name] |= _by_decisions(cases, rows, (leader, other), pair, level)
    return Comparison(
        n, criterion, leader, results, against, [m.name for m in models if m.is_barred]
    )


def _effects(
    first: Result, second: Result, measures: Mapping[str, Measure | None]
) -> dict[str, float]:
    both = first.clustered and second.clustered and first.clustered.less(second.clustered)
    return {name: both.effect(name, own).value if both else 1 for name, own in measures.items()}


def _possible(name: str, ends: Interval) -> Interval:
    span = math.inf if name == "cost" else 1 - METRICS[name].lowest
    return Interval(max(ends.low, -span), min(ends.high, span))


def _by_ranking(first: Result, second: Result, level: float) -> dict[str, Difference]:
    if not (first.sweep and second.sweep) or first.metrics["auc"].reason:
        return {}
    found = compare_auc(first.sweep, second.sweep)
    error = found.standard_error * math.sqrt(_effects(first, second, {"auc": None})["auc"])
    effects = first.effect("auc").value, second.effect("auc").value
    found = replace(found, standard_error=error, effects=effects)
    method = "Obuchowski" if first.clustered else "DeLong"
    return {
        "auc": Difference(found.difference, found.interval(level), method, found.p_value, level)
    }


def _by_decisions(
    cases: Cases,
    rows: Rows,
    models: tuple[Model, Model],
    results: tuple[Result, Result],
    level: float,
) -> dict[str, Difference]:
    first, second = results
    # An average over other classes is another metric.
    alike = all(len(getattr(r.matrix, "labels", ())) == len(cases.classes) for r in results)
    names = ["accuracy", *keys(PAIR | (TWO if cases.binary else MANY))]
    wanted = {n: measure_of(n, cases.binary) for n in names if alike or not parts_of(n)[0]}
    if first.prices:
        wanted["cost"] = of_positive(first.cost_of)
    seen = {name: first.metrics[name] - second.metrics[name] for name in wanted}
    chosen = next((m for m in models if m.decisions.basis == "cross-validated"), None)
    if judged_by := chosen and aims.JUDGED_BY.get(str(chosen.request.aim)):
        held = aims.held_to_aim(chosen.request, chosen.overall, chosen.decisions.threshold or 0)
        mine, theirs = (held(r.matrix.cells) for r in results if isinstance(r.matrix, BinaryMatrix))
        wanted["held"], seen["held"] = of_positive(held), mine - theirs
    asked = {name: (wanted[name], seen[name]) for name in wanted}
    effects = _effects(first, second, wanted)

    def compared(said: list[NDArray[Any]]) -> tuple[dict[str, Interval], float]:
        paired = PairedCounts((cases.actual[rows], *said), len(cases.classes), cases.counts(rows))
        return paired.intervals(asked, level), paired.mcnemar_p_value(effects["accuracy"])

    said = [model.decisions.said[rows] for model in models if model.decisions.said is not None]
    ends, p_value = compared(said)
    if chosen:
        # Luck in the folds' thresholds would otherwise name a false winner about one time in ten,
        # so a difference must also hold at the two recommended thresholds.
        more, p_again = compared(
            [
                cases.models[m.name][rows] >= m.decisions.threshold if m.overall.sweep else own
                for m, own in zip(models, said, strict=True)
            ]
        )
        ends, p_value = {n: ends[n].including(more[n]) for n in ends}, max(p_value, p_again)
    ends = {name: ends[name].widened(seen[name], effects[name]) for name in wanted}
    if judged_by:
        ends[judged_by] = ends[judged_by].including(ends.pop("held").widened(seen["held"], _SLOPE))
    found = {
        name: Difference(seen[name], _possible(name, own), "joint counts", level=level)
        for name, own in ends.items()
    }
    found["accuracy"] = replace(found["accuracy"], method="McNemar", p_value=p_value)
    return found
