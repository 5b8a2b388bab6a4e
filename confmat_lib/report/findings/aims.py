"""The threshold for each aim that a user can give, and how sure a target is."""

import math
from bisect import bisect_left
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from confmat_lib.errors import InputError
from confmat_lib.metrics import formulas, intervals
from confmat_lib.metrics.cells import Amount, Cells, Measure
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.report.findings.results import Result
from confmat_lib.report.request import Request

SURE = 0.95
# Precision can pass its target at any of many thresholds, and the luckiest is the one chosen. So
# its bound is stricter, which simulation shows to hold 95% of the time at the chosen one.
_LEVELS = {"recall": 2 * SURE - 1, "precision": 0.998}
# With this much held to a target, the better model is the one with more of that.
JUDGED_BY = {"recall": "precision", "precision": "recall", "alerts": "recall"}


class Assurance(NamedTuple):
    """What can be said of a target on new cases."""

    bound: float  # the least that the chosen threshold gives, with 95% confidence
    chance: float | None  # that a threshold chosen in this way reaches the target
    threshold: float | None  # one that reaches it with 95% confidence
    cases_needed: int | None  # for there to be one, if any number would do


def threshold_for(
    request: Request, sweep: ThresholdSweep, size: int, prevalence: float | None
) -> float:
    """The limit on alerts is for `size` cases, which is more than a fold's sweep has."""
    try:
        if request.recall:
            return sweep.at_recall(request.recall).threshold
        if request.precision:
            wanted = _precision_here(request.precision, sweep, prevalence)
            return sweep.at_precision(wanted).threshold
    except InputError:  # no threshold reaches it
        return float(sweep.unreachable[0])
    limit = request.max_alerts and request.max_alerts * sweep.size // size
    prices = request.prices
    if prevalence:
        if request.max_alerts is not None:  # as the most alerts here that would be few enough there
            expected = formulas.at_prevalence(sweep.cells, prevalence, size)
            allowed = expected.tp + expected.fp <= request.max_alerts * (1 + 1e-12)
            limit = int((sweep.cells.tp + sweep.cells.fp)[allowed].max())
        if prices:
            prices = {
                "miss": prices["miss"] * prevalence / sweep.positives.size,
                "false_alarm": prices["false_alarm"] * (1 - prevalence) / sweep.negatives.size,
            }
    if prices:
        return sweep.cheapest(**prices, max_alerts=limit).threshold
    flagged = sweep.cells.tp + sweep.cells.fp
    return float(sweep.thresholds[flagged.searchsorted(limit, "right") - 1])


def assurance(request: Request, result: Result, threshold: float) -> Assurance | None:
    sweep, name, target = result.sweep, request.aim, request.target
    if not (sweep and name and target and sweep.at(threshold).tp):
        return None
    effect, prevalence = result.effect(name).value, result.prevalence
    formula = getattr(formulas, name)
    wanted = _precision_here(target, sweep, prevalence) if name == "precision" else target

    def bound(cells: Cells, times: float = 1) -> float:
        """As if there were so many `times` the cases."""
        tried = cells.total(formula.among)
        return float(intervals.clopper_pearson(cells.tp, tried, _LEVELS[name], effect / times)[0])

    thresholds, gains = sweep.gains()
    hopeful = np.flatnonzero(formula(gains) > wanted)

    def cells_of(index: Any) -> Cells:
        return Cells(*(cell[index] for cell in gains))

    here, chance = sweep.at(threshold).cells, None
    if name == "recall":
        from scipy.special import betaincc

        chance = float(betaincc(here.tp / effect, here.fn / effect + 1, target))
        first = bisect_left(hopeful, wanted, key=lambda index: bound(cells_of(index)))
        sure, best = hopeful[first : first + 1], hopeful[-1:]
    else:
        some = cells_of(hopeful)
        lead = (formula(some) - wanted) * np.sqrt(some.tp + some.fp)
        # The exact bound is slow, so it is kept for those that a rough one does not rule out.
        likely = hopeful[lead > math.sqrt(wanted * (1 - wanted) * effect)][::-1]
        passing = (index for index in likely if bound(cells_of(index)) >= wanted)
        sure, best = np.array([*islice(passing, 1)], int), hopeful[lead.argsort()[-1:]]
    needed = None
    if len(best) and not len(sure):
        cells, sizes = cells_of(best[0]), range(sweep.size, 2**62)
        needed = sizes[0] + bisect_left(sizes, wanted, key=lambda n: bound(cells, n / sweep.size))
    least = bound(here)
    if name == "precision" and prevalence:
        least = _reweighted(least, 1 / _odds_ratio(sweep, prevalence))
    return Assurance(least, chance, float(thresholds[sure[0]]) if len(sure) else None, needed)


def held_to_aim(request: Request, result: Result, threshold: float) -> Measure:
    """The metric that judges a model, moved along its curve to where it would meet the aim exactly.

    Two thresholds that are chosen for one aim each miss it by luck, which is no merit of a model.
    """
    sweep: Any = result.sweep

    def aimed(cells: Cells) -> Amount:
        cells = formulas.at_prevalence(cells, result.prevalence) if result.prevalence else cells
        share = (cells.tp + cells.fp) / cells.total()
        return share if request.aim == "alerts" else getattr(formulas, str(request.aim))(cells)

    judged, (thresholds, gains) = getattr(formulas, JUDGED_BY[str(request.aim)]), sweep.gains()
    here, positives = sweep.at(threshold), sweep.positives.size
    reach = 1 + 3 * math.sqrt(here.tp * here.fn / positives * result.effect("recall").value)
    found = gains.tp
    ends = np.clip(found.searchsorted([here.tp - reach, here.tp + reach]), 1, len(found) - 1)
    around = sweep.cells_at(thresholds[ends])
    rise, run = (np.diff(formula(around)).item() for formula in (judged, aimed))
    return lambda cells: judged(cells) - (rise / run if run else 0) * aimed(cells)


def _precision_here(precision: float, sweep: ThresholdSweep, prevalence: float | None) -> float:
    """The precision on these cases that would be this one at another prevalence."""
    return _reweighted(precision, _odds_ratio(sweep, prevalence)) if prevalence else precision


def _odds_ratio(sweep: ThresholdSweep, prevalence: float) -> float:
    return sweep.positives.size / sweep.negatives.size * (1 - prevalence) / prevalence


def _reweighted(share: float, odds_ratio: float) -> float:
    return share * odds_ratio / (share * odds_ratio + 1 - share)
