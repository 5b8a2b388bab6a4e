"""Mistakes about imperfect labels, raters and judges, and about drift and groups."""

import math
from collections.abc import Sequence
from statistics import fmean

from confmat_lib.course.misconceptions.defining import Outcome, mistake
from confmat_lib.display.language import N_, _
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.correction import rogan_gladen
from confmat_lib.practice.checker.question import Misconception

_READING, _NOISE = N_("Read the mistakes first"), N_("A perfect model with noisy labels")
_RATERS, _JUDGE = N_("Do two people agree?"), N_("An automatic judge")
_DRIFT, _GROUPS = N_("When the world changes"), N_("Two groups, one model")
_RATINGS, _REPAIR = N_("Optional: ratings"), N_("Optional: repairing calibration")

UNTYPICAL_CASES_RECHECKED = Misconception(N_("a rate measured on untypical cases"), 11, _READING)
WRONG_LABELS_SOUGHT_BLINDLY = Misconception(
    N_("wrong labels sought in the wrong place"), 11, _READING
)
MODEL_AS_TRUTH = Misconception(N_("the model's answer taken for the truth"), 11, _READING)
DRIFTS_CONFUSED = Misconception(N_("one kind of drift taken for another"), 11, _DRIFT)
ORDER_MISJUDGED = Misconception(N_("a kappa that does not fit the classes"), 11, _RATINGS)
RANKING_OR_CALIBRATION = Misconception(N_("ranking and calibration mixed up"), 11, _REPAIR)
REPAIRED_ON_TRAINING_CASES = Misconception(N_("calibration fitted on training cases"), 11, _REPAIR)


@mistake(N_("the labels taken for the truth"), 11, _NOISE)
def labels_trusted() -> Outcome:
    return 1, _(
        "That is its recall against the truth. But recall is measured against the *labels*, and "
        "some cases that are labelled positive are really negative."
    )


@mistake(N_("noise expected to cost each metric the same"), 11, _NOISE)
def noise_subtracted(noise: float) -> Outcome:
    return 1 - noise, _(
        "That is the accuracy that would be measured. Recall is out of the cases *labelled* "
        "positive, and the big negative class sends many wrong labels into that small group."
    )


@mistake(N_("raw agreement in place of kappa"), 11, _RATERS)
def raw_agreement(m: BinaryMatrix) -> Outcome:
    return m.accuracy, _(
        "That is the raw agreement. Much of it would happen by chance, and kappa takes that out."
    )


@mistake(N_("chance agreement taken as a half"), 11, _RATERS)
def chance_as_half(m: BinaryMatrix) -> Outcome:
    return 2 * m.accuracy - 1, _(
        "You took the chance agreement as 50%. Two people who both say “no” most of the time agree "
        "by chance far more often. Work it out from each one's totals."
    )


@mistake(N_("kappa without its division"), 11, _RATERS)
def kappa_not_scaled(agreement: float, chance: float) -> Outcome:
    return agreement - chance, _(
        "That is how far the agreement is above chance. Divide it by how far above chance it "
        "could have been."
    )


@mistake(N_("chance agreement on one answer only"), 11, _RATERS)
def chance_of_one_class(m: BinaryMatrix) -> Outcome:
    chance = m.prevalence * m.flagged / m.total
    return (m.accuracy - chance) / (1 - chance), _(
        "Your chance agreement counts only the cases where both say “yes”. They can also both say "
        "“no” by chance."
    )


@mistake(N_("a judge's raw rate taken for the truth"), 11, _JUDGE)
def raw_rate_trusted(raw: float) -> Outcome:
    return raw, _(
        "That is the raw rate. It includes the false positives and leaves out the misses, and "
        "those two need not be equal."
    )


@mistake(N_("sensitivity and specificity swapped in the correction"), 11, _JUDGE)
def judges_rates_swapped(raw: float, judge: BinaryMatrix) -> Outcome:
    return rogan_gladen(raw, judge.specificity, judge.recall), _(
        "You have swapped the two rates. First take away what would be flagged even if no case "
        "were positive. Which of the two rates tells you that?"
    )


@mistake(N_("only the judge's misses corrected"), 11, _JUDGE)
def only_misses_corrected(raw: float, judge: BinaryMatrix) -> Outcome:
    return raw / judge.recall, _(
        "That puts back the misses, but it leaves the false positives in. Use the specificity too."
    )


@mistake(N_("the raw rate put where the true rate belongs"), 11, _JUDGE)
def judged_twice(raw: float, judge: BinaryMatrix) -> Outcome:
    return raw * judge.recall + (1 - raw) * judge.fpr, _(
        "You went from a true rate to a raw rate. Here you are given the raw rate, so you need the "
        "opposite direction."
    )


@mistake(N_("the correction without its division"), 11, _JUDGE)
def correction_not_scaled(raw: float, judge: BinaryMatrix) -> Outcome:
    return raw - judge.fpr, _(
        "That is only the top of the fraction. Divide it by sensitivity + specificity − 1."
    )


@mistake(N_("an impossible share not clipped"), 11, _JUDGE)
def not_clipped(raw: float, judge: BinaryMatrix) -> Outcome:
    return rogan_gladen(raw, judge.recall, judge.specificity), _(
        "The formula is right, but a share cannot be below 0 or above 1. Use `min` and `max`."
    )


@mistake(N_("the checked cases' prevalence taken for the batch's"), 11, _JUDGE)
def prevalence_of_the_checked(judge: BinaryMatrix) -> Outcome:
    return judge.prevalence, _(
        "That is the share among the checked cases, which were picked by their class. Take only "
        "the sensitivity and the specificity from them."
    )


@mistake(N_("equal error rates taken for equal precision"), 11, _GROUPS)
def same_precision(other: BinaryMatrix) -> Outcome:
    return other.precision, _(
        "That is the other group's precision. The two groups share their recall and FPR, but "
        "precision also depends on the prevalence."
    )


@mistake(N_("precision taken to follow prevalence in step"), 11, _GROUPS)
def precision_in_step(other: BinaryMatrix, prevalence: float) -> Outcome:
    return other.precision * prevalence / other.prevalence, _(
        "You scaled the other group's precision by the prevalence. The true positives do shrink "
        "in that way, but they are also part of the bottom of the fraction. Count a crowd."
    )


@mistake(N_("log loss of the score, whatever happened"), 11, _REPAIR)
def outcome_ignored(score: Sequence[float]) -> Outcome:
    return -fmean(map(math.log, score)), _(
        "You took the logarithm of every score. Where the outcome was 0, the chance given to what "
        "happened is 1 − score."
    )


@mistake(N_("log loss in base 10"), 11, _REPAIR)
def base_ten(log_loss: float) -> Outcome:
    return log_loss / math.log(10), _(
        "You used logarithms to base 10. Log loss uses the natural logarithm: ln on a calculator, "
        "or `math.log` in Python."
    )


@mistake(N_("the Brier score in place of log loss"), 11, _REPAIR)
def brier_for_log_loss(brier: float) -> Outcome:
    return brier, _("That is the Brier score, which squares each gap. Log loss takes a logarithm.")
