"""Mistakes in the metrics of a 2×2, and in putting prices on it."""

import math
from collections.abc import Sequence

import numpy as np

from confmat_lib.course.misconceptions.defining import Outcome, Story, mistake
from confmat_lib.display import formats
from confmat_lib.display.language import N_, _
from confmat_lib.metrics import formulas
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.cells import divide
from confmat_lib.metrics.values import Metric
from confmat_lib.practice.checker.quantities import groups_of
from confmat_lib.practice.checker.question import Misconception

_RATES, _F1 = N_("Out of what?"), N_("One number for both: F1")
_MORE, _COSTS = N_("Four more that you will meet"), N_("Which mistake costs more?")

ONE_METRIC_CHASED = Misconception(
    N_("one metric chased alone"), 2, N_("The trap of chasing one metric")
)


def _asks_about(m: BinaryMatrix, asked: str, story: Story) -> str:
    name = getattr(m, asked).name
    return _("{metric} asks about the *{group}*. How many are those?").format(
        metric=name[0].upper() + name[1:], group=groups_of(story)[getattr(formulas, asked).among]
    )


def _another_share(m: BinaryMatrix, given: str, asked: str, story: Story) -> Outcome:
    share, metric = getattr(formulas, given), getattr(m, given)
    did = _("{value} is the {metric}: you divided {top} by the {bottom} {group}.").format(
        value=metric.text,
        metric=metric.name,
        top=formats.count(m.cells.total(share.of)),
        bottom=formats.count(m.cells.total(share.among)),
        group=groups_of(story)[share.among],
    )
    return metric, formats.sentences(did, _asks_about(m, asked, story))


@mistake(N_("recall in place of precision"), 2, _RATES)
def recall_for_precision(m: BinaryMatrix, story: Story) -> Outcome:
    return _another_share(m, "recall", "precision", story)


@mistake(N_("precision in place of recall"), 2, _RATES)
def precision_for_recall(m: BinaryMatrix, story: Story) -> Outcome:
    return _another_share(m, "precision", "recall", story)


@mistake(N_("specificity in place of NPV"), 2, _MORE)
def specificity_for_npv(m: BinaryMatrix) -> Outcome:
    return m.specificity, _(
        "That is the specificity, which is out of the healthy. NPV is out of those who test "
        "negative."
    )


@mistake(N_("accuracy in place of another metric"), 2, _RATES)
def accuracy_instead(m: BinaryMatrix) -> Outcome:
    return m.accuracy, _(
        "{value} is the accuracy, which pools both kinds of right answer out of all the cases. The "
        "question asks for something else."
    ).format(value=m.accuracy.text)


@mistake(N_("specificity and FPR mixed up"), 2, _RATES)
def specificity_for_fpr(specificity: float) -> Outcome:
    return specificity, _(
        "That uses the specificity, the share of negatives that are rightly left alone. False "
        "alarms come from the negatives that are *not* left alone."
    )


@mistake(N_("FPR taken out of the flagged cases"), 2, _RATES)
def fpr_out_of_flagged(m: BinaryMatrix, story: Story) -> Outcome:
    did = _("You divided the false alarms by the {n} {group}, which gives 1 − precision.")
    did = did.format(n=formats.count(m.flagged), group=story.flagged)
    return 1 - m.precision, formats.sentences(did, _asks_about(m, "fpr", story))


@mistake(N_("dividing by all the cases"), 2, _RATES)
def out_of_everyone(m: BinaryMatrix, asked: str, story: Story) -> Outcome:
    did = _("You divided by all {n} cases.").format(n=formats.count(m.total))
    top = m.cells.total(getattr(formulas, asked).of)
    return divide(top, m.total), formats.sentences(did, _asks_about(m, asked, story))


@mistake(N_("one cell divided by another"), 2, _RATES)
def odds_for_share(part: float, rest: float) -> Outcome:
    return part / rest if rest else math.nan, _(
        "You divided one part by the other part. A share is out of the whole, so what is on top "
        "belongs on the bottom too."
    )


@mistake(N_("an arithmetic mean for F1"), 2, _F1)
def arithmetic_mean_for_f1(precision: float, recall: float) -> Outcome:
    return (precision + recall) / 2, _(
        "That is the arithmetic mean of precision and recall. F1 is their *harmonic* mean, which "
        "is pulled towards the smaller of the two."
    )


@mistake(N_("F1 without its 2"), 2, _F1)
def f1_without_two(f1: float) -> Outcome:
    return f1 / 2, _(
        "The top of your fraction is missing a factor. Try your formula on a perfect model: does "
        "it give 1?"
    )


@mistake(N_("F1 with the true positives counted once"), 2, _F1)
def f1_with_tp_once(m: BinaryMatrix) -> Outcome:
    return divide(m.tp, m.tp + m.fp + m.fn), _(
        "That is TP / (TP + FP + FN). F1 joins two fractions that each hold the true positives, so "
        "it gives them more weight."
    )


@mistake(N_("zero for undefined"), 2, N_("When there is nothing to divide by"))
def zero_for_undefined(values: float | Sequence[float]) -> Outcome:
    return np.nan_to_num(values).tolist(), _(
        '0/0 is undefined, which is not the same as zero. Return `float("nan")` for it.'
    )


@mistake(N_("precision inside balanced accuracy"), 2, _MORE)
def balanced_with_precision(m: BinaryMatrix) -> Outcome:
    return (m.recall + m.precision) / 2, _(
        "You averaged recall and precision, which both look at the positive class. Balanced "
        "accuracy takes one rate from each *row* of the matrix."
    )


@mistake(N_("one class's rate for both"), 2, _MORE)
def one_class_only(rate: Metric) -> Outcome:
    return rate, _("That is the {metric} alone. The other class needs an equal say.").format(
        metric=rate.name
    )


@mistake(N_("a ratio upside down"), 2, _COSTS)
def upside_down(ratio: float) -> Outcome:
    return 1 / ratio, _(
        "Your ratio is upside down. Before dividing, decide whether it should come out above 1 or "
        "below."
    )


@mistake(N_("the two costs swapped"), 2, _COSTS)
def costs_swapped(miss: float, false_alarm: float) -> Outcome:
    return {"miss": false_alarm, "false_alarm": miss}, _(
        "You have the two costs swapped, with the price of a miss on the false alarms."
    )


@mistake(N_("mistakes counted but not priced"), 2, _COSTS)
def costs_ignored() -> Outcome:
    return {"miss": 1, "false_alarm": 1}, _(
        "That treats a miss and a false alarm as equally bad, as accuracy does. Here they have "
        "different prices."
    )


@mistake(N_("one model's mistakes in place of the difference"), 2, _COSTS)
def no_difference_taken(m: BinaryMatrix) -> Outcome:
    return m.fp / m.fn, _(
        "That divides one model's false alarms by its own misses. What matters is what *changes* "
        "when you switch from one model to the other."
    )


@mistake(N_("the false alarms left out"), 2, N_("The trap of chasing one metric"))
def false_alarms_left_out(without_them: float) -> Outcome:
    return without_them, _("That leaves out the false alarms, and they count too.")


@mistake(N_("the miss rate in place of FPR"), 2, _RATES)
def fnr_for_fpr(m: BinaryMatrix, story: Story) -> Outcome:
    did = _("That is the share of the {group} that were missed.").format(group=story.positives)
    return m.fnr, formats.sentences(did, _asks_about(m, "fpr", story))


@mistake(N_("precision in place of NPV"), 2, _MORE)
def precision_for_npv(m: BinaryMatrix) -> Outcome:
    return m.precision, _(
        "That is the precision, which is about a positive result. NPV is about a negative one."
    )


@mistake(N_("two results in the wrong order"), 2, _RATES)
def results_swapped(first: object, second: object) -> Outcome:
    return [second, first], _(
        "Each of your two results is what the other should be. Check the order in which you return "
        "them, and that each is worked out from the right cases."
    )


@mistake(N_("one term of a total left out"), 2, _COSTS)
def term_left_out(the_rest: float) -> Outcome:
    return the_rest, _("That is only one part of the answer. What else belongs in the sum?")


@mistake(N_("actual and predicted swapped"), 2, _RATES)
def arguments_swapped(result: object) -> Outcome:
    return result, _(
        "That is what you get with the actual and the predicted labels swapped, which turns recall "
        "into precision and precision into recall."
    )


@mistake(N_("a calculation stopped halfway"), 2, _COSTS)
def extra_false_alarms_alone(extra: float) -> Outcome:
    return extra, _("Those are the extra false alarms. How many misses do they save?")


@mistake(
    N_("the prevalence left out of the share flagged"), 2, N_("The trap of chasing one metric")
)
def flags_per_positive(times: float) -> Outcome:
    return times, _(
        "That is how many cases are flagged for each positive. What share of all the cases are "
        "positive?"
    )


@mistake(
    N_("one undefined result spread to the other"), 2, N_("When there is nothing to divide by")
)
def both_undefined(values: Sequence[float]) -> Outcome:
    return [math.nan] * 2 if np.isnan(values).any() else values, _(
        "Test the bottom of each fraction on its own. One can be 0/0 while the other has a value."
    )
