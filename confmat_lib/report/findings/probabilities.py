"""What only a model with probabilities has: proper scores, its top few classes, and calibration."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display.language import _
from confmat_lib.inputs.cases import Cases, Rows
from confmat_lib.metrics import chances, intervals
from confmat_lib.metrics.calibration import calibration_counts
from confmat_lib.metrics.clusters import design_effect
from confmat_lib.metrics.odds import log_odds
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.metrics.values import Metric, account_of

# A gap counts if luck would give it less than once in 200, by Chernoff's bound, which holds for the
# rarest class. Enough cases make any gap certain, so it must also be large: the odds out by half
# again, and the shares by 5 points or by half of the rarer outcome's share.
_EVIDENCE, _ODDS_RATIO, _POINTS = math.log(200), 1.5, 0.05


class Gap(NamedTuple):
    claimed: float  # the mean probability
    seen: float  # the share that turned out so
    cases: int
    is_overall: bool


class Calibration(NamedTuple):
    """Of the chance of the positive class or, with more classes, of the likeliest one."""

    claimed: NDArray[np.float64]
    seen: NDArray[np.float64]
    off: Gap | None


def metrics_of(
    cases: Cases, model: str, rows: Rows, sweep: ThresholdSweep | None
) -> Iterator[tuple[str, Metric]]:
    if sweep and _has_probabilities(sweep):
        yield from {"brier": sweep.brier, "log_loss": sweep.log_loss}.items()
    if model not in cases.chances:
        return
    table, actual, count = cases.chances[model][rows], cases.actual[rows], cases.counts(rows)
    account = account_of("macro_auc", (), _("no more than one class appears"))
    yield "macro_auc", Metric(chances.macro_auc(table, actual, count), account)
    for k in (k for k in (2, 3, 5) if k < table.shape[1]):
        credit, n = chances.in_top(k, table, actual), cases.size(rows)
        share = float(np.average(credit, weights=count))
        worth = n / _effect(cases, rows, credit - share)
        methods = {"wilson": partial(intervals.wilson, share * worth, worth)}
        name = f"top_{k}_accuracy"
        yield name, Metric(share, account_of(name, (), "", methods=methods))
    loss = chances.log_loss(table, actual, count)
    note = _("a class with a probability of exactly 0 was the true one") * math.isinf(loss)
    yield "log_loss", Metric(loss, account_of("log_loss", (), "", note=note))


def calibration_of(
    cases: Cases, model: str, rows: Rows, sweep: ThresholdSweep | None
) -> Calibration | None:
    if model in cases.chances:
        happened = cases.models[model][rows] == cases.actual[rows]
        claims = cases.chances[model].max(axis=1)[rows]
        sweep = ThresholdSweep(actual=happened, score=claims, count=cases.counts(rows))
    elif sweep and _has_probabilities(sweep):
        happened, claims = sweep.truth.is_positive, cases.models[model][rows]
    else:
        return None
    counts = calibration_counts(sweep)
    expected, real, n = np.column_stack([counts.sum(axis=1), counts])  # all the cases come first
    claimed, seen = np.clip(expected / n, 0, 1), real / n
    effect = 1 if cases.cluster is None else _effect(cases, rows, happened - claims)
    evidence = n * _divergence(seen, claimed) / effect
    with np.errstate(invalid="ignore"):
        is_large = abs(log_odds(seen) - log_odds(claimed)) > math.log(_ODDS_RATIO)
    is_large &= abs(seen - claimed) >= min(_POINTS, seen[0] / 2, (1 - seen[0]) / 2)
    off, gap = np.flatnonzero((evidence > _EVIDENCE) & is_large), None
    if len(off):
        worst = off[abs(seen - claimed)[off].argmax()] if off[0] else 0
        gap = Gap(float(claimed[worst]), float(seen[worst]), int(n[worst]), not worst)
    return Calibration(claimed[1:], seen[1:], gap)


def _has_probabilities(sweep: ThresholdSweep) -> bool:
    return sweep.is_from_0_to_1 and not sweep.hard_label_note()


def _divergence(seen: Any, claimed: Any) -> Any:
    """Kullback and Leibler's, between two coins."""
    with np.errstate(divide="ignore", invalid="ignore"):
        sides = (seen, claimed), (1 - seen, 1 - claimed)
        return sum(np.where(p > 0, p * np.log(p / q), 0) for p, q in sides)


def _effect(cases: Cases, rows: Rows, residuals: NDArray[Any]) -> float:
    if cases.cluster is None:
        return 1
    ones, count = np.ones(len(residuals)), cases.counts(rows)
    return design_effect(residuals, ones, cases.cluster[rows], ones if count is None else count)[0]
