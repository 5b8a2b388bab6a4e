"""Every matrix metric, as a function of TP, FN, FP and TN.

Each count may be one number or an array of them, so the same formula serves a single matrix,
every class of a larger one, every threshold of a sweep and every random draw of an interval.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np

Amount: TypeAlias = Any  # a number, or a NumPy array of numbers


class Cells(NamedTuple):
    tp: Amount
    fn: Amount
    fp: Amount
    tn: Amount

    def total(self, names: tuple[str, ...]) -> Amount:
        first, *rest = (getattr(self, name) for name in names)
        return sum(rest, first)


Formula: TypeAlias = Callable[[Cells], Amount]


def divide(top: Amount, bottom: Amount) -> Amount:
    """top / bottom, where 0/0 is NaN."""
    if isinstance(bottom, np.ndarray):
        with np.errstate(invalid="ignore"):
            return top / bottom
    return top / bottom if bottom else math.nan


@dataclass(frozen=True)
class Share:
    """The share that some cells make up among others."""

    of: tuple[str, ...]
    among: tuple[str, ...]

    def __call__(self, cells: Cells) -> Amount:
        return divide(cells.total(self.of), cells.total(self.among))


EVERYONE = ("tp", "fn", "fp", "tn")

accuracy = Share(of=("tp", "tn"), among=EVERYONE)
prevalence = Share(of=("tp", "fn"), among=EVERYONE)
precision = Share(of=("tp",), among=("tp", "fp"))
npv = Share(of=("tn",), among=("tn", "fn"))
recall = Share(of=("tp",), among=("tp", "fn"))
fnr = Share(of=("fn",), among=("tp", "fn"))
specificity = Share(of=("tn",), among=("tn", "fp"))
fpr = Share(of=("fp",), among=("tn", "fp"))


def fbeta(cells: Cells, beta: float) -> Amount:
    tp, fn, fp, _tn = cells
    return divide((1 + beta**2) * tp, (1 + beta**2) * tp + fp + beta**2 * fn)


def f1(cells: Cells) -> Amount:
    return fbeta(cells, beta=1.0)


def f1_of_rates(precision: Amount, recall: Amount) -> Amount:
    """The harmonic mean, for when the counts are not known."""
    return 2 * precision * recall / (precision + recall)


def balanced_accuracy(cells: Cells) -> Amount:
    return (recall(cells) + specificity(cells)) / 2


def cost(cells: Cells, *, miss: float, false_alarm: float) -> Amount:
    return miss * cells.fn + false_alarm * cells.fp


def at_prevalence(cells: Cells, prevalence: Amount, total: float = 1) -> Cells:
    """The counts that the same recall and specificity would give in another population."""
    positives, negatives = total * prevalence, total * (1 - prevalence)
    return Cells(
        tp=positives * recall(cells),
        fn=positives * fnr(cells),
        fp=negatives * fpr(cells),
        tn=negatives * specificity(cells),
    )


# MCC and kappa take one-vs-rest counts with a class on each step of the last axis. For two
# classes both steps give the same terms, and the sums cancel to the familiar 2×2 formulas.


def mcc(classes: Cells) -> Amount:
    tp, fn, fp, tn = classes
    spread_of_predicted = _sum((tp + fp) * (tn + fn))
    spread_of_actual = _sum((tp + fn) * (tn + fp))
    return divide(_sum(tp * tn - fp * fn), (spread_of_predicted * spread_of_actual) ** 0.5)


def kappa(classes: Cells) -> Amount:
    """(accuracy − chance) / (1 − chance), top and bottom multiplied by n²."""
    tp, fn, fp, tn = classes
    return divide(_sum(tp * tn - fp * fn), _sum((tp + fn) * (tn + fn)))


def both_classes(cells: Cells) -> Cells:
    """A 2×2 as the one-vs-rest counts of its positive class and of its negative class."""
    table = np.array(cells, dtype=float).T
    return Cells(*(table[..., [cell, 3 - cell]] for cell in range(4)))


def micro_average(formula: Formula, classes: Cells) -> Amount:
    """Pool the classes' counts, then apply the formula once."""
    return formula(Cells(*map(_sum, classes)))


def macro_average(formula: Formula, classes: Cells) -> Amount:
    """Apply the formula to each class, then take the plain mean."""
    return formula(classes).mean(axis=-1)


def weighted_average(formula: Formula, classes: Cells) -> Amount:
    """Apply the formula to each class, then weight each by its number of actual cases."""
    size = classes.tp + classes.fn
    return divide(_sum(np.where(size > 0, size * formula(classes), 0)), _sum(size))


def _sum(per_class: Amount) -> Amount:
    return per_class.sum(axis=-1)
