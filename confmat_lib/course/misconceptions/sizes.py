"""Mistakes with norms, errors and penalties."""

from collections.abc import Sequence
from statistics import fmean

from confmat_lib.course.misconceptions.defining import Outcome, mistake
from confmat_lib.display.language import N_, _
from confmat_lib.metrics import norms
from confmat_lib.practice.checker.question import Misconception

_LENGTH, _ERRORS = N_("Two ways to measure a length"), N_("The size of a model's errors")
_PATIENTS = N_("Lasso and Ridge on real patients")

ZERO_AS_UNIMPORTANT = Misconception(N_("a zero weight read as unimportant"), 6, _PATIENTS)
TRAINING_SCORE_TRUSTED = Misconception(N_("a training score trusted"), 6, _PATIENTS)


@mistake(N_("a missing square root"), 6, _LENGTH)
def missing_root(without_it: float) -> Outcome:
    return without_it, _("Everything is there but the root: you have left out the square root.")


@mistake(N_("a square root too many"), 6, _ERRORS)
def extra_root(squared: float) -> Outcome:
    return squared**0.5, _("You took a square root at the end. This measure stays squared.")


@mistake(N_("L1 in place of L2"), 6, _LENGTH)
def l1_for_l2(x: Sequence[float]) -> Outcome:
    return norms.l1(x), _("That adds up the absolute values, as L1 does. This one needs squares.")


@mistake(N_("L2 in place of L1"), 6, _LENGTH)
def l2_for_l1(x: Sequence[float]) -> Outcome:
    return norms.l2(x), _("That uses the L2 norm, the crow's straight line. L1 has no squares.")


@mistake(N_("signs left to cancel"), 6, _LENGTH)
def signs_kept(x: Sequence[float]) -> Outcome:
    return sum(x), _(
        "You kept the signs, so the negative entries cancelled the positive ones. A size counts "
        "each entry whichever way it points."
    )


@mistake(N_("a sum in place of a mean"), 6, _ERRORS)
def sum_for_mean(mean: float, cases: int) -> Outcome:
    return mean * cases, _("That is the total. A mean also divides by how many there are.")


@mistake(N_("squaring after averaging"), 6, _ERRORS)
def squared_last(errors: Sequence[float]) -> Outcome:
    return (norms.l1(errors) / len(errors)) ** 2, _(
        "You averaged the errors and then squared. Square each one first: that is what makes a big "
        "error count for more."
    )


@mistake(N_("the mean in place of the median"), 6, _ERRORS)
def mean_for_median(values: Sequence[float]) -> Outcome:
    return fmean(values), _(
        "That is the mean, which gives the lowest *squared* error. See how far the outlier has "
        "pulled it from most of the values."
    )


@mistake(N_("the middle of an unsorted list"), 6, _ERRORS)
def unsorted_middle(values: Sequence[float]) -> Outcome:
    return values[len(values) // 2], _(
        "That is in the middle of the list as it was given, but the list is not in order."
    )


@mistake(N_("the strength misapplied"), 6, N_("The size of a model's weights"))
def strength_misapplied(total: float) -> Outcome:
    return total, _(
        "Look again at the strength. It multiplies the size of the weights, and nothing else."
    )


@mistake(N_("a square taken to be negative"), 6, _LENGTH)
def negative_squares(x: Sequence[float]) -> Outcome:
    return sum(entry * abs(entry) for entry in x), _(
        "You kept a minus sign when you squared. A square is never negative: write `(-3)**2`, "
        "because `-3**2` is −9."
    )


@mistake(N_("Ridge's penalty in place of Lasso's"), 6, N_("The size of a model's weights"))
def ridge_for_lasso(weights: Sequence[float]) -> Outcome:
    return norms.l2(weights) ** 2, _(
        "You squared the weights, as Ridge does. Lasso has no squares."
    )
