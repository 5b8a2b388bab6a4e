"""Lesson 07's notebook, and the guesses that it asks for."""

from confmat_lib.display.language import N_, _
from confmat_lib.practice.guessing import Pick, prediction
from confmat_lib.practice.lessons import Lesson

LESSON = Lesson(
    "07_choosing_a_threshold.ipynb",
    N_("Choosing a threshold"),
    {
        "total-cost": N_("What the mistakes cost"),
        "cheapest-threshold": N_("Find the cheapest threshold"),
        "within-capacity": N_("A limit on alerts"),
        "write-the-cheapest": N_("The cheapest threshold in code"),
        "average-precision": N_("Average precision by hand"),
        "write-average-precision": N_("Average precision in code"),
        "judge-an-average-precision": N_("Judge an average precision"),
        "brier-score": N_("A forecaster's Brier score"),
        "threshold-from-costs": N_("A threshold from two costs"),
        "scores-from-a-balanced-sample": N_("Trained on a balanced sample"),
        "price-real-tumours": N_("Price real mistakes"),
    },
    optional=["total-cost", "cheapest-threshold", "brier-score"],
)


@prediction
def smaller_costs() -> Pick:
    return Pick(
        ask=_("If both costs are made ten times smaller, what happens to the cheapest threshold?"),
        options={"up": _("it goes up"), "down": _("it goes down"), "same": _("it stays the same")},
        right="same",
        happened=_(
            "It stays the same. Every threshold's cost shrinks alike, so the cheapest is still "
            "the cheapest."
        ),
    )


@prediction
def curve_that_moves() -> Pick:
    return Pick(
        ask=_("The model stays the same, but fraud gets rarer. Which will change?"),
        options={
            "roc": _("the ROC curve"),
            "pr": _("the precision-recall curve"),
            "both": _("both"),
            "neither": _("neither"),
        },
        right="pr",
        happened=_("The precision-recall curve sinks, and the ROC curve stands still."),
    )


@prediction
def bent_scores() -> Pick:
    return Pick(
        ask=_("If the scores are changed but stay in the same order, which will change?"),
        options={
            "auc": _("the AUC"),
            "brier": _("the Brier score"),
            "both": _("both"),
            "neither": _("neither"),
        },
        right="brier",
        happened=_("The Brier score changes, and the AUC does not."),
    )
