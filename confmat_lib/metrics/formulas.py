"""Every metric of a 2×2, as a function of TP, FN, FP and TN.

Each count may be one number or an array of them, so the same formula serves a single matrix,
every class of a larger one, every threshold of a sweep and every random draw of an interval.
"""

from confmat_lib.metrics.cells import Amount, Cells, Formula


@Formula
def accuracy(tp: Amount, fn: Amount, fp: Amount, tn: Amount) -> Amount:
    """Of all the cases, the share predicted correctly."""
    return (tp + tn) / (tp + fn + fp + tn)


@Formula
def prevalence(tp: Amount, fn: Amount, fp: Amount, tn: Amount) -> Amount:
    """Of all the cases, the share that really are positive."""
    return (tp + fn) / (tp + fn + fp + tn)


@Formula
def precision(tp: Amount, fp: Amount) -> Amount:
    """Of the cases flagged, the share that really are positive."""
    return tp / (tp + fp)


@Formula
def npv(tn: Amount, fn: Amount) -> Amount:
    """Of the cases not flagged, the share that really are negative."""
    return tn / (tn + fn)


@Formula
def recall(tp: Amount, fn: Amount) -> Amount:
    """Of the positive cases, the share flagged. Also called sensitivity, or TPR."""
    return tp / (tp + fn)


@Formula
def fnr(tp: Amount, fn: Amount) -> Amount:
    """Of the positive cases, the share missed: 1 − recall."""
    return fn / (tp + fn)


@Formula
def specificity(tn: Amount, fp: Amount) -> Amount:
    """Of the negative cases, the share not flagged. Also called TNR."""
    return tn / (tn + fp)


@Formula
def fpr(tn: Amount, fp: Amount) -> Amount:
    """Of the negative cases, the share flagged: 1 − specificity."""
    return fp / (tn + fp)


@Formula
def f1(tp: Amount, fn: Amount, fp: Amount) -> Amount:
    """The harmonic mean of precision and recall."""
    return 2 * tp / (2 * tp + fp + fn)


@Formula
def fbeta(tp: Amount, fn: Amount, fp: Amount, beta: float) -> Amount:
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + fp + beta**2 * fn)


@Formula
def balanced_accuracy(tp: Amount, fn: Amount, fp: Amount, tn: Amount) -> Amount:
    """The mean of recall and specificity."""
    return (tp / (tp + fn) + tn / (tn + fp)) / 2


@Formula
def mcc(tp: Amount, fn: Amount, fp: Amount, tn: Amount) -> Amount:
    """Matthews' correlation between prediction and truth, from −1 to 1."""
    return (tp * tn - fp * fn) / ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5


@Formula
def kappa(tp: Amount, fn: Amount, fp: Amount, tn: Amount) -> Amount:
    """Cohen's kappa: how far accuracy has come from chance agreement towards 100%."""
    return 2 * (tp * tn - fp * fn) / ((tp + fn) * (tn + fn) + (tn + fp) * (tp + fp))


def f1_of_rates(precision: Amount, recall: Amount) -> Amount:
    """The harmonic mean, for when the counts are not known."""
    return 2 * precision * recall / (precision + recall)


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
