"""Metrics of K classes, from their one-vs-rest counts. The classes run along the last axis."""

from confmat_lib.metrics.cells import Amount, Cells, Measure, divide


def micro(formula: Measure, classes: Cells) -> Amount:
    """Pool the classes' counts, then apply the formula once."""
    return formula(Cells(*map(_sum, classes)))


def macro(formula: Measure, classes: Cells) -> Amount:
    """Apply the formula to each class, then take the plain mean."""
    return formula(classes).mean(axis=-1)


def weighted(formula: Measure, classes: Cells) -> Amount:
    """Apply the formula to each class, then weight each by its number of actual cases."""
    size = classes.tp + classes.fn
    weighed = size * formula(classes)
    weighed[size == 0] = 0  # even where the formula is undefined
    return divide(_sum(weighed), _sum(size))


# With two classes, both give the same terms, and these sums cancel to the 2×2 formulas.


def mcc(classes: Cells) -> Amount:
    tp, fn, fp, tn = classes
    spread_of_predicted = _sum((tp + fp) * (tn + fn))
    spread_of_actual = _sum((tp + fn) * (tn + fp))
    return divide(_sum(tp * tn - fp * fn), (spread_of_predicted * spread_of_actual) ** 0.5)


def kappa(classes: Cells) -> Amount:
    """(accuracy − chance) / (1 − chance), top and bottom multiplied by n²."""
    tp, fn, fp, tn = classes
    return divide(_sum(tp * tn - fp * fn), _sum((tp + fn) * (tn + fn)))


def _sum(per_class: Amount) -> Amount:
    return per_class.sum(axis=-1)
