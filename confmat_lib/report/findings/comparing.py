"""Which model leads, on the rows that they all scored, and whether its lead is more than luck."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from confmat_lib.display.language import _
from confmat_lib.inputs.cases import Cases, Rows
from confmat_lib.metrics import by_class, formulas
from confmat_lib.metrics.catalogue import MANY, PAIR, TWO, keys, parts_of
from confmat_lib.metrics.cells import Amount, Cells, Measure
from confmat_lib.metrics.comparison import compare_auc
from confmat_lib.metrics.intervals import Interval
from confmat_lib.metrics.paired import PairedCounts
from confmat_lib.report.findings.models import Model, result_of, selected
from confmat_lib.report.findings.results import Result
from confmat_lib.report.request import Request


@dataclass(frozen=True)
class Difference:
    """The leader's value minus the other model's."""

    value: float
    interval: Interval
    method: str
    p_value: float = math.nan

    @property
    def is_clear(self) -> bool:
        if self.method == "McNemar":
            return self.p_value < 0.05
        return self.interval.low > 0 or self.interval.high < 0


@dataclass(frozen=True)
class Comparison:
    n: int
    criterion: str | None  # the metric that decides, if the models have one in common
    leader: Model
    results: dict[str, Result]
    against: dict[str, dict[str, Difference]]  # by the other model, then by metric
    barred: Sequence[str] = ()  # for raising too many alerts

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
        else result_of(cases, request, m.name, m.decisions, rows)
        for m in models
    }
    # A threshold scored on the rows that chose it flatters its model, so it cannot be compared.
    decided = [m.name for m in models if m.decisions.basis not in ("none", "same-rows")]
    common = [
        name
        for name in ("cost", "auc", "accuracy")
        if all(name in r.metrics and not r.metrics[name].reason for r in results.values())
        and (name == "auc" or len(decided) == len(models))
    ]
    eligible = [m for m in models if not m.over_limit]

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
    against = {}
    for other in models:
        if other is not leader:
            pair = results[leader.name], results[other.name]
            against[other.name] = _by_ranking(*pair)
            if leader.name in decided and other.name in decided:
                against[other.name] |= _by_decisions(cases, rows, (leader, other), pair)
    return Comparison(
        n, criterion, leader, results, against, [m.name for m in models if m.over_limit]
    )


def _by_ranking(first: Result, second: Result) -> dict[str, Difference]:
    if not (first.sweep and second.sweep) or first.metrics["auc"].reason:
        return {}
    found = compare_auc(first.sweep, second.sweep)
    return {"auc": Difference(found.difference, found.interval(), "DeLong", found.p_value)}


def _by_decisions(
    cases: Cases, rows: Rows, models: tuple[Model, Model], results: tuple[Result, Result]
) -> dict[str, Difference]:
    said = [model.decisions.said[rows] for model in models if model.decisions.said is not None]
    paired = PairedCounts((cases.actual[rows], *said), len(cases.classes), cases.counts(rows))
    first, second = results

    def of_positive(formula: Measure) -> Measure:
        return lambda classes: formula(Cells(*(cell[..., 1] for cell in classes)))

    def cost(cells: Cells) -> Amount:
        return formulas.cost(cells, **first.prices) * first.n / cells.total()

    def measure(name: str) -> Measure:
        how, metric = parts_of("micro_recall" if name == "accuracy" else name)
        if how:
            return partial(getattr(by_class, how), getattr(formulas, metric))
        return of_positive(getattr(formulas, name)) if cases.binary else getattr(by_class, name)

    # An average over other classes is another metric.
    alike = all(len(getattr(r.matrix, "labels", ())) == len(cases.classes) for r in results)
    names = ["accuracy", *keys(PAIR | (TWO if cases.binary else MANY))]
    wanted = {name: measure(name) for name in names if alike or not parts_of(name)[0]}
    if first.prices:
        wanted["cost"] = of_positive(cost)
    seen = {name: first.metrics[name] - second.metrics[name] for name in wanted}
    asked = {name: (wanted[name], seen[name]) for name in wanted}
    ends, p_value = paired.intervals(asked), paired.mcnemar_p_value
    if any(model.decisions.basis == "cross-validated" for model in models):
        # Luck in the folds' thresholds would otherwise name a false winner about one time in ten,
        # so a difference must also hold at the two recommended thresholds.
        final = [
            cases.models[m.name][rows] >= m.decisions.threshold if m.overall.sweep else own
            for m, own in zip(models, said, strict=True)
        ]
        again = PairedCounts((cases.actual[rows], *final), 2, cases.counts(rows))
        ends = {name: ends[name].including(more) for name, more in again.intervals(asked).items()}
        p_value = max(p_value, again.mcnemar_p_value)
    found = {name: Difference(seen[name], ends[name], "joint counts") for name in wanted}
    found["accuracy"] = Difference(seen["accuracy"], ends["accuracy"], "McNemar", p_value)
    return found
