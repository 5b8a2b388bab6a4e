"""Mistakes about what a test result means. `test` is any matrix with the test's two rates."""

from confmat_lib.course.misconceptions.defining import Outcome, mistake
from confmat_lib.display.language import N_, _
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.practice.checker.question import Misconception

_RARE, _AGAIN = N_("Ten in a hundred is not rare"), N_("Testing again")

INDEPENDENCE_ASSUMED = Misconception(N_("errors assumed independent"), 3, _AGAIN)
REPEAT_DISMISSED = Misconception(N_("an independent repeat undervalued"), 3, _AGAIN)
SENSITIVITY_FIRST = Misconception(N_("sensitivity expected to fix precision"), 3, _RARE)


@mistake(N_("sensitivity for the chance of illness"), 3, N_("A hundred people"))
def sensitivity_for_chance(test: BinaryMatrix) -> Outcome:
    return test.recall, _(
        "{value} is the sensitivity: the chance of a positive result *if you are ill*. The "
        "question runs the other way. Of everyone who tests positive, how many are ill?"
    ).format(value=test.recall.text)


@mistake(N_("the prevalence ignored"), 3, _RARE)
def prevalence_ignored(test: BinaryMatrix) -> Outcome:
    return test.at_prevalence(0.5).precision, _(
        "That would be right if half of the cases were positive. It leaves out the prevalence: the "
        "false alarms come from a far bigger group than the true finds do."
    )


@mistake(N_("the test result ignored"), 3, N_("The method as a formula"))
def result_ignored(before: float) -> Outcome:
    return before, _(
        "That is the chance *before* this result came in. The result is evidence, so it moves it."
    )


@mistake(
    N_("the share of everyone, not of those who test positive"), 3, N_("The method as a formula")
)
def top_of_bayes_only(test: BinaryMatrix, prevalence: float) -> Outcome:
    return test.recall * prevalence, _(
        "That is the share of *everyone* who is positive and flagged. Only the flagged cases "
        "belong on the bottom of this fraction."
    )


@mistake(
    N_("the share of everyone, not of those who test negative"), 3, N_("The method as a formula")
)
def negatives_of_everyone(m: BinaryMatrix) -> Outcome:
    return m.tn / m.total, _(
        "That is a share of *everyone*. Divide it by the share who test negative."
    )


@mistake(N_("the false positive rate applied to everyone"), 3, _RARE)
def fpr_of_everyone(test: BinaryMatrix, people: int) -> Outcome:
    return test.fpr * people, _(
        "You applied the false positive rate to the whole crowd. Only those who are really "
        "negative can raise a false alarm, so split the crowd by the truth first."
    )


@mistake(N_("precision carried to another prevalence"), 3, _RARE)
def precision_carried_over(test: BinaryMatrix) -> Outcome:
    return test.precision, _(
        "{value} is the precision on the sample. Recall and specificity may carry over to a new "
        "crowd, but precision depends on how common the positives are."
    ).format(value=test.precision.text)


@mistake(N_("a second test taken as a fresh start"), 3, _AGAIN)
def second_test_from_scratch(test: BinaryMatrix, prevalence: float) -> Outcome:
    return test.at_prevalence(prevalence).precision, _(
        "That is the chance after *one* positive. The people who take the second test are a new "
        "crowd. What is the prevalence among them?"
    )


@mistake(N_("two chances combined as if either would do"), 3, _AGAIN)
def chances_combined(once: float) -> Outcome:
    return 1 - (1 - once) ** 2, _(
        "You treated the two results as two separate chances of being ill. But there is one "
        "person, who is ill or not. Use the first result as the prevalence for the second test."
    )


@mistake(N_("two positives if ill, for ill if two positives"), 3, N_("Testing again"))
def both_positive_if_ill(test: BinaryMatrix) -> Outcome:
    return test.recall**2, _(
        "That is the chance of two positives for someone who has the condition. The question runs "
        "the other way."
    )


@mistake(N_("specificity for the chance of illness"), 3, N_("A hundred people"))
def specificity_for_chance(test: BinaryMatrix) -> Outcome:
    return test.specificity, _(
        "{value} is the specificity, from the question: the chance of a negative result *if you "
        "are healthy*. It does not say how often a positive result is right."
    ).format(value=test.specificity.text)


@mistake(N_("the first result's chance squared"), 3, _AGAIN)
def chance_squared(once: float) -> Outcome:
    return once**2, _(
        "You squared the chance after one positive, as if the illness had to strike twice. Should "
        "a second positive make it less likely, or more?"
    )


@mistake(N_("the first result's chance doubled"), 3, _AGAIN)
def chance_doubled(once: float) -> Outcome:
    return 2 * once, _(
        "You doubled the chance after one positive, but chances do not add up like that. Use the "
        "first result as the prevalence for the second test."
    )


@mistake(N_("FP and TN swapped"), 3, N_("A hundred people"))
def bottom_row_reversed(table: list[list[int]]) -> Outcome:
    return [table[0], table[1][::-1]], _(
        "You have FP and TN swapped. The specificity counts the negatives that are rightly left "
        "alone, and those go at the bottom *right*."
    )


@mistake(N_("sensitivity and specificity swapped"), 3, N_("A hundred people"))
def rates_swapped(test: BinaryMatrix) -> Outcome:
    return [[test.specificity, test.fpr], [test.fnr, test.recall]], _(
        "You have the two rates swapped. Sensitivity is about those who have the condition, and "
        "specificity about those who do not."
    )
