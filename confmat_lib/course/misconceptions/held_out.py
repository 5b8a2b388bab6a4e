"""Mistakes in choosing the cases that a model is scored on."""

from confmat_lib.course.misconceptions.defining import Outcome, mistake
from confmat_lib.display.language import N_, _
from confmat_lib.practice.checker.question import Misconception

_SETS, _GROUPS = N_("Three sets, three jobs"), N_("The same patient on both sides")
_STEPS, _LATE = N_("A step that saw the answers"), N_("A column from the future")
_TIME, _MANY = N_("Train on the past"), N_("The best of many")
_COPIES = N_("Optional: copying the rare class")

JOBS_MIXED = Misconception(N_("one set of cases used for two jobs"), 10, _SETS)
ONLY_THE_MODEL_LEARNS = Misconception(N_("a step before the model thought harmless"), 10, _STEPS)
IN_THE_TABLE_AS_KNOWN = Misconception(N_("a column used before it would be known"), 10, _LATE)
FUTURE_IN_TRAINING = Misconception(N_("training on the future to predict the past"), 10, _TIME)
REBALANCING_AS_SKILL = Misconception(N_("rebalancing taken for a better model"), 10, _COPIES)
REBALANCING_AS_HARMLESS = Misconception(
    N_("rebalancing thought to leave scores alone"), 10, _COPIES
)


@mistake(N_("scoring on the training rows"), 5, N_("Real tumours, honest scores"))
def training_rows_scored(on_them: float) -> Outcome:
    return on_them, _(
        "That is the result on the cases that the model learned from, so it is too good. Which "
        "cases has the model never seen?"
    )


@mistake(N_("a new row taken for a new patient"), 10, _GROUPS)
def rows_for_groups(by_rows: float) -> Outcome:
    return by_rows, _(
        "That treats a row as new whenever that very row was not used for training. But the model "
        "may have learned from another row that is almost the same. Which rows belong together?"
    )


@mistake(N_("the leaked cases counted, not the new ones"), 10, _GROUPS)
def seen_for_new(tested: int, new: int) -> Outcome:
    return tested - new, _(
        "Those scans are from patients whom the model has seen. Are they new to it?"
    )


@mistake(N_("the best of many test scores reported"), 10, _MANY)
def best_test_score(best: float) -> Outcome:
    return best, _(
        "That is the best of the test scores. To pick it is to choose on the test set, and a "
        "winner's score includes its luck. Which set is meant for choosing?"
    )


@mistake(N_("the winner's validation score reported"), 10, _MANY)
def winning_score(on_validation: float) -> Outcome:
    return on_validation, _(
        "You chose the right model, but that is the score that made it win, so it includes the "
        "winner's luck. Which cases played no part in the choice?"
    )
