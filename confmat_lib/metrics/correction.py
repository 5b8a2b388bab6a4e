"""The true prevalence behind the share that an imperfect test flags (Rogan and Gladen, 1978)."""

import math
from functools import partial

import numpy as np

from confmat_lib.display.formats import percent
from confmat_lib.display.language import _
from confmat_lib.metrics import formulas, intervals, working
from confmat_lib.metrics.cells import Amount, Cells, divide
from confmat_lib.metrics.values import Account, Metric


def rogan_gladen(raw: Amount, recall: Amount, specificity: Amount) -> Amount:
    """Solves raw = true × recall + (1 − true) × (1 − specificity) for the true prevalence."""
    return (raw + specificity - 1) / (recall + specificity - 1)


def corrected(test: Cells, flagged: int, total: int, why_no_interval: str) -> Metric:
    """`test` comes from cases whose truth is known, and `flagged` of `total` from other cases."""
    rates = divide(flagged, total), formulas.recall(test), formulas.specificity(test)
    why = _why_undefined(test, total)
    unclipped = math.nan if why else rogan_gladen(*rates)
    value = float(np.clip(unclipped, 0, 1))
    steps = [_("(raw + specificity − 1) / (recall + specificity − 1)")]
    if not why:
        steps.append("({0} + {2} − 1) / ({1} + {2} − 1)".format(*map(percent, rates)))
    note = _(
        "the formula gives {share}, which is impossible: either luck, or the test's two rates "
        "are different on these cases"
    ).format(share=percent(unclipped))
    account = Account(
        _("corrected prevalence"),
        steps,
        why,
        note if abs(value - unclipped) > 1e-9 else "",
        percent,
        methods={"dirichlet": partial(_interval, test, flagged, total, value - unclipped)},
        why_no_interval=why_no_interval,
    )
    return Metric(value, account)


def _interval(
    test: Cells, flagged: int, total: int, moved: float, level: float, effect: float
) -> tuple[float, float]:
    """The formula's middle values, with each of its three shares drawn from Beta(counts + ½).

    If the estimate was `moved` to keep it within [0, 1], the draws move with it. Otherwise they
    could all lie outside, and leave an interval of no width.
    """
    beta = np.random.default_rng(0).beta
    raw, recall, specificity = (
        beta(hits / effect + 0.5, others / effect + 0.5, intervals.DRAWS)
        for hits, others in [(flagged, total - flagged), (test.tp, test.fn), (test.tn, test.fp)]
    )
    true = rogan_gladen(raw, recall, specificity) + moved
    # A draw in which the test is no better than guessing allows any prevalence.
    tells = recall + specificity > 1
    low, _high = intervals.middle(np.where(tells, true, 0), level)
    _low, high = intervals.middle(np.where(tells, true, 1), level)
    return low, high


def _why_undefined(test: Cells, total: int) -> str:
    for rate in formulas.recall, formulas.specificity:
        if not test.total(rate.among):
            return working.why_empty(rate)
    if formulas.recall(test) + formulas.specificity(test) < 1 + 1e-12:
        return _("the test is no better than guessing, as recall + specificity is not above 1")
    return "" if total else _("there are no cases")
