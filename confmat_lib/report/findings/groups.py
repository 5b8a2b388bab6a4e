"""Which groups a model serves clearly worse than it serves the others."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from confmat_lib.metrics import formulas, intervals
from confmat_lib.metrics.auc import AUC
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.report.findings.results import Result

# With enough cases any gap is certain, so it must also mean this many times the others' errors.
_WORTH_REPORTING = 1.25


class Weakness(NamedTuple):
    gap: float
    group: str
    metric: str
    others: float  # the metric for all the other groups together


def weaknesses(whole: Result, groups: Mapping[str, Result]) -> list[Weakness]:
    """The widest gap first."""
    watched = ["auc"] * bool(whole.sweep)
    if whole.matrix:
        watched += (
            ["recall", "specificity"] if isinstance(whole.matrix, BinaryMatrix) else ["accuracy"]
        )
    # Look at enough groups and one is low by luck, so the bar rises with their number.
    level = 1 - 0.05 / max(1, len(groups) * len(watched))
    found = []
    for name in watched:
        defined = {group: r for group, r in groups.items() if not r.metrics[name].reason}
        rests = (
            _other_aucs(defined, level) if name == "auc" else _other_shares(defined, name, level)
        )
        for group, (others, slack) in rests.items():
            own = defined[group].metrics[name]
            matters = 1 - own > _WORTH_REPORTING * (1 - others)
            if matters and others - own > math.hypot(own.interval(level).high - own, slack):
                found.append(Weakness(others - own, group, name, others))
    return sorted(found, reverse=True)


def _other_shares(
    groups: Mapping[str, Result], name: str, level: float
) -> dict[str, tuple[float, float]]:
    """For each group, the share among the rest, and how far below that it could be."""
    counts = {}
    for group, result in groups.items():
        if isinstance(m := result.matrix, BinaryMatrix):
            share = getattr(formulas, name)
            counts[group] = m.cells.total(share.of), m.cells.total(share.among)
        elif isinstance(m, ConfusionMatrix):
            counts[group] = int(m.counts.trace()), m.total
    all_hits, all_cases = (sum(pair[i] for pair in counts.values()) for i in (0, 1))
    rests = {
        group: (all_hits - hits, all_cases - n)
        for group, (hits, n) in counts.items()
        if n < all_cases
    }
    return {
        g: (hits / n, hits / n - intervals.wilson(hits, n, level)[0])
        for g, (hits, n) in rests.items()
    }


def _other_aucs(groups: Mapping[str, Result], level: float) -> dict[str, tuple[float, float]]:
    """Likewise, for the mean of the other groups' AUCs, weighted by their positives."""
    terms = {}
    for group, result in groups.items():
        auc, weight = result.metrics["auc"], result.positives or 0
        error = auc.standard_error if isinstance(auc, AUC) else math.nan
        terms[group] = weight, weight * auc, (weight * (0.5 if math.isnan(error) else error)) ** 2
    totals = [sum(term[i] for term in terms.values()) for i in range(3)]
    rests = {
        group: [total - own for total, own in zip(totals, term, strict=True)]
        for group, term in terms.items()
    }
    z = intervals.z_score(level)
    return {
        g: (area / n, z * math.sqrt(max(variance, 0)) / n)
        for g, (n, area, variance) in rests.items()
        if n
    }
