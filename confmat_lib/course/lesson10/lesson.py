"""Lesson 10's notebook, and the guesses that it asks for."""

from confmat_lib.display.language import N_, _
from confmat_lib.practice.guessing import Number, Pick, prediction
from confmat_lib.practice.lessons import Lesson

LESSON = Lesson(
    "10_an_honest_test.ipynb",
    N_("An honest test"),
    {
        "which-set": N_("Which set?"),
        "count-the-honest-scans": N_("Count the honest scans"),
        "find-the-leak": N_("Is there a leak?"),
        "known-in-time": N_("Known in time"),
        "choose-a-split": N_("Choose a split"),
        "score-to-report": N_("The score to report"),
        "precision-without-copies": N_("Precision without the copies"),
        "after-rebalancing": N_("After rebalancing"),
        "mend-a-real-leak": N_("Mend a leak in real data"),
    },
    optional=["precision-without-copies", "after-rebalancing"],
)


@prediction
def half_alike() -> Pick:
    return Pick(
        ask=_(
            "We shuffle the scans again, but now a patient's scans are only 50% alike, not 99%. "
            "The leak lifted the AUC above 0.5. How much of that rise is left?"
        ),
        options={
            "none": _("almost none of it"),
            "quarter": _("about a quarter of it"),
            "most": _("more than half of it"),
        },
        right="most",
        happened=_(
            "More than half. The mean AUC falls only from 0.76 to 0.68, and the truth is 0.5."
        ),
    )


@prediction
def all_new_fraud() -> Pick:
    return Pick(
        ask=_(
            "Suppose that fraud looks completely different every month, so that the past says "
            "nothing about next month. What AUC will shuffled folds report?"
        ),
        options={"half": _("about 0.5"), "between": _("about 0.7"), "high": _("over 0.9")},
        right="between",
        happened=_("Shuffled folds promise 0.70. In the next month the model really gets 0.51."),
    )


@prediction
def best_coin() -> Number:
    return Number(
        ask=_(
            "Each of 100 models answers by tossing a coin. All are scored on the same 100 test "
            "cases. On average, how accurate does the best of them appear to be?"
        ),
        unit="%",
        happened=_("The best one averages 62.3% on that test set, and 50.0% on new cases."),
    )
