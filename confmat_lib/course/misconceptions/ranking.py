"""Mistakes with thresholds, curves and their areas."""

from collections.abc import Sequence

import numpy as np

from confmat_lib.course.misconceptions.defining import Outcome, mistake
from confmat_lib.display.language import N_, _
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.practice.checker.matrix import rows_of
from confmat_lib.practice.checker.question import Misconception

_THRESHOLDS, _ROC = N_("Scores and thresholds"), N_("The ROC curve")
_AREA, _PAIRS = N_("The area under the curve"), N_("What the area means")
_PR, _CALIBRATION = N_("The precision-recall curve"), N_("Scores as probabilities")

AUC_AS_ACCURACY = Misconception(N_("AUC read as an accuracy"), 5, _PAIRS)
LOW_AUC_AS_NOISE = Misconception(
    N_("an AUC below 0.5 read as no signal"), 5, N_("Half, and below half")
)
THRESHOLD_AS_MODEL = Misconception(N_("a poor threshold taken for a poor model"), 5, _THRESHOLDS)
AUC_AS_CALIBRATION = Misconception(N_("a good AUC taken for good probabilities"), 7, _CALIBRATION)
FORMULA_WITHOUT_CALIBRATION = Misconception(
    N_("the textbook threshold on uncalibrated scores"), 7, _CALIBRATION
)
SEARCH_AT_ANOTHER_PREVALENCE = Misconception(
    N_("a threshold chosen at the wrong prevalence"), 7, _CALIBRATION
)
HALF_AS_PR_BASELINE = Misconception(N_("0.5 as the baseline of average precision"), 7, _PR)


@mistake(N_("a score on the threshold not flagged"), 5, _THRESHOLDS)
def strictly_above(sweep: ThresholdSweep, threshold: float) -> Outcome:
    return rows_of(sweep.at(np.nextafter(threshold, np.inf))), _(
        "You left out a score that equals the threshold. A case is flagged when its score is *at "
        "or above* it."
    )


@mistake(N_("the low scores flagged"), 5, _THRESHOLDS)
def low_scores_flagged(sweep: ThresholdSweep, threshold: float) -> Outcome:
    return [row[::-1] for row in rows_of(sweep.at(threshold))], _(
        "You flagged the scores below the threshold. A higher score means more likely positive."
    )


@mistake(N_("“flag nothing” left out"), 5, _ROC)
def no_origin(sweep: ThresholdSweep) -> Outcome:
    return [sweep.fpr[1:], sweep.tpr[1:]], _(
        "Your curve lacks its first point, for a threshold so high that nothing is flagged."
    )


@mistake(N_("1 − AUC"), 5, N_("Half, and below half"))
def one_minus_auc(auc: float) -> Outcome:
    return 1 - auc, _(
        "That is 1 − AUC, the area *above* the curve. It gives the credit when a negative "
        "outscores a positive, which is the wrong way round."
    )


def _tied_share(sweep: ThresholdSweep) -> float:
    return float(np.diff(sweep.fpr) @ np.diff(sweep.tpr))


@mistake(N_("ties ignored"), 5, _PAIRS)
def ties_ignored(sweep: ThresholdSweep) -> Outcome:
    return sweep.auc - _tied_share(sweep) / 2, _(
        "You ignored the ties, and gave them nothing. A tied pair is a coin toss: what is that "
        "worth?"
    )


@mistake(N_("ties counted as wins"), 5, _PAIRS)
def ties_as_wins(sweep: ThresholdSweep) -> Outcome:
    return sweep.auc + _tied_share(sweep) / 2, _(
        "You gave the ties full credit. By that rule a model that gives every case the same score "
        "would be perfect."
    )


@mistake(N_("rectangles from the left-hand height"), 5, _AREA)
def left_rectangles(x: Sequence[float], y: Sequence[float]) -> Outcome:
    return float(np.diff(x) @ y[:-1]), _(
        "You used each piece's left-hand height, which leaves out the triangle on top."
    )


@mistake(N_("rectangles from the right-hand height"), 5, _AREA)
def right_rectangles(x: Sequence[float], y: Sequence[float]) -> Outcome:
    return float(np.diff(x) @ y[1:]), _(
        "You used each piece's right-hand height, which takes in a triangle above the curve."
    )


@mistake(N_("sloping lines on a precision-recall curve"), 7, _PR)
def pr_trapezoids(sweep: ThresholdSweep) -> Outcome:
    precision = np.append(1, sweep.precision[1:])
    return float(np.diff(sweep.tpr) @ (precision[1:] + precision[:-1]) / 2), _(
        "You joined the points with sloping lines, as on a ROC curve. Average precision is a sum "
        "of steps: each gain in recall earns the precision at which it came."
    )


@mistake(N_("precision averaged over every threshold"), 7, _PR)
def precision_at_every_threshold(sweep: ThresholdSweep) -> Outcome:
    return float(sweep.precision[1:].mean()), _(
        "You averaged the precision at every threshold. Only those that find another positive "
        "count, because only they add any recall."
    )


@mistake(N_("AUC in place of average precision"), 7, _PR)
def auc_for_average_precision(sweep: ThresholdSweep) -> Outcome:
    return sweep.auc, _("That is the area under the ROC curve. Here the height is precision.")


@mistake(N_("the review capacity ignored"), 7, N_("When you cannot check them all"))
def capacity_ignored(threshold: float) -> Outcome:
    return threshold, _("Count the alerts at that threshold. Can the team review that many?")


@mistake(N_("0.5 used by default"), 7, N_("The cheapest threshold"))
def half_by_default() -> Outcome:
    return 0.5, _(
        "0.5 is only a default. It suits calibrated scores when the two mistakes cost the same."
    )


@mistake(N_("a loop that starts one piece too soon"), 5, _AREA)
def wrapped_around(area: float) -> Outcome:
    return area - 0.5, _(
        "Your loop starts at position 0, where `i - 1` is −1. In Python that means the *last* "
        "point, so you have added a piece that runs backwards."
    )


@mistake(N_("a cost in place of its threshold"), 7, N_("The cheapest threshold"))
def cost_for_threshold(cost: float) -> Outcome:
    return cost, _("That is a total cost. The question asks for the threshold that gives it.")


@mistake(N_("tied scores taken one at a time"), 7, _PR)
def ties_split(actual: Sequence[int], score: Sequence[float]) -> Outcome:
    ranks = np.argsort(np.argsort(np.negative(score), kind="stable"))
    return ThresholdSweep(actual=actual, score=-ranks).average_precision, _(
        "You took the cases one at a time. No threshold can part tied scores, so they must be "
        "flagged together."
    )


@mistake(N_("AUC from hard labels"), 5, N_("Half, and below half"))
def hard_labels_for_scores(hard: ThresholdSweep) -> Outcome:
    return hard.auc, _(
        "That is the “AUC” of the hard labels, which is only the balanced accuracy at one "
        "threshold."
    )


@mistake(N_("recall and specificity multiplied"), 5, N_("Half, and below half"))
def product_for_mean(recall: float, specificity: float) -> Outcome:
    return recall * specificity, _(
        "You multiplied recall and specificity. That rectangle leaves out two triangles under the "
        "curve."
    )


@mistake(N_("a position taken for a width"), 5, _AREA)
def positions_for_widths(x: Sequence[float], y: Sequence[float]) -> Outcome:
    return float(np.add(y[1:], y[:-1]) @ x[1:] / 2), _(
        "You used each FPR as a width. A piece's width is the gap between two neighbouring FPRs."
    )


@mistake(N_("a list compared as if it were an array"), 5, _ROC)
def list_as_array(actual: Sequence[int], score: Sequence[float]) -> Outcome:
    rates = [0, *(score[0] >= threshold for threshold in sorted(set(score), reverse=True))]
    return [rates, rates], _(
        "On a plain list, `actual == 1` is a single False. Start with `actual, score = "
        "np.array(actual), np.array(score)`."
    )


@mistake(N_("a more expensive threshold chosen"), 7, N_("The cheapest threshold"))
def dearer_row(threshold: float, cost: float) -> Outcome:
    return threshold, _(
        "That row costs {cost:,.0f}. Is there a cheaper one that you may use?"
    ).format(cost=cost)


@mistake(N_("the triangles without their rectangles"), 5, _AREA)
def triangles_only(x: Sequence[float], y: Sequence[float]) -> Outcome:
    return float(np.diff(x) @ np.diff(y) / 2), _(
        "You added up only the triangles. Each one stands on a rectangle that reaches down to the "
        "axis."
    )


@mistake(N_("two heights added but not halved"), 5, _AREA)
def heights_not_halved(area: float) -> Outcome:
    return 2 * area, _("You added each piece's two heights, but did not halve them.")


@mistake(N_("one kind of mistake avoided at any price"), 7, N_("The cheapest threshold"))
def fewest_of_one_kind(threshold: float, mistakes: str) -> Outcome:
    return threshold, _(
        "That row has the fewest {mistakes}, but the other kind of mistake has a price too."
    ).format(mistakes=mistakes)
