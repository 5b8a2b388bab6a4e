"""Which groups a model serves clearly worse than it serves the others.

Each metric is taken as so many hits in so many independent trials, and each group is tested
against the rest together.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from confmat_lib.metrics import formulas, intervals
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.catalogue import GROUP, MANY, SCORES, TWO, keys
from confmat_lib.report.findings.results import Result


class Weakness(NamedTuple):
    gap: float
    group: str
    metric: str
    others: float  # the metric for all the other groups together

    @property
    def is_large(self) -> bool:
        """Five points, or a quarter more errors. With enough cases, any gap is certain."""
        return self.gap >= min(0.05, (1 - self.others) / 4)


def watched(whole: Result) -> list[str]:
    if whole.positives is None:
        return keys(GROUP | MANY)
    # Of two classes, accuracy would only repeat the two rates.
    names = [*keys(GROUP | TWO), *keys(GROUP | SCORES)]
    return [name for name in names if name in whole.metrics and name != "accuracy"]


def weaknesses(whole: Result, groups: Mapping[str, Result], models: int) -> list[Weakness]:
    """The widest gap first."""
    names = watched(whole)
    # Look at enough groups and one is low by luck, so the bar rises with the number of tests.
    bar = intervals.z_score(1 - 0.05 / max(1, len(groups) * len(names) * models))
    found = []
    for name in names:
        defined = {group: r for group, r in groups.items() if not r.metrics[name].reason}
        if len(defined) < 2:
            continue
        values = np.array([result.metrics[name] for result in defined.values()], float)
        trials, cases = np.array([_trials(whole, r, name) for r in defined.values()], float).T
        others, effects = _of_the_rest(values, trials), _effects(whole, [*defined.values()], name)
        low = (values < others) & (_shortfall(values, trials / effects, trials / cases) > bar)
        found += [
            Weakness(float(rest - value), group, name, float(rest))
            for group, value, rest, is_low in zip(defined, values, others, low, strict=True)
            if is_low
        ]
    return sorted(found, reverse=True)


def _trials(whole: Result, group: Result, name: str) -> tuple[float, float]:
    """How many there are, and how many cases it would take to turn the metric from 1 to 0."""
    if name != "auc":
        cases = group.n
        if isinstance(group.matrix, BinaryMatrix):
            cases = group.matrix.cells.total(getattr(formulas, name).among)
        return cases, cases
    auc: Any = whole.metrics[name]
    (m, n), everyone = ((r.positives or 0, r.n - (r.positives or 0)) for r in (group, whole))
    if not auc.standard_error > 0:
        return min(m, n), min(m, n)
    # As many as would give a share the variance of this AUC, were the group like the whole.
    of_positive, of_negative = np.multiply(auc.variances, everyone) / (auc * (1 - auc))
    return m * n / (1 + (n - 1) * of_positive + (m - 1) * of_negative), min(m, n)


def _effects(whole: Result, groups: list[Result], name: str) -> Any:
    """A group has too few clusters to go by alone, so its rows are at least as alike as all are."""
    if not whole.clustered:
        return 1
    effect, worst = whole.effect(name)
    alike = (effect - 1) / (worst - 1) if worst > 1 else 0
    own = [group.effect(name) for group in groups]
    return np.array([max(value, 1 + alike * (most - 1)) for value, most in own])


def _of_the_rest(values: Any, trials: Any) -> Any:
    return (values @ trials - values * trials) / (trials.sum() - trials)


def _shortfall(values: Any, trials: Any, per_case: Any) -> Any:
    """In standard errors, by the likelihood-ratio test with Yates's half a case.

    Unlike a comparison of two intervals, it holds far out in the tail and for a single case.
    """
    pooled = values @ trials / trials.sum()
    lacking = np.maximum((pooled - values) * trials - per_case / 2, 0)
    rest, statistic = trials.sum() - trials, np.zeros(len(values))
    for expected, sign in (
        (trials * pooled, -1),
        (trials * (1 - pooled), 1),
        (rest * pooled, 1),
        (rest * (1 - pooled), -1),
    ):
        change = sign * lacking
        statistic += 2 * (expected + change) * np.log1p(change / np.maximum(expected, math.ulp(1)))
    return np.sqrt(np.maximum(statistic, 0))
