"""Lesson 09's notebook, and the guesses that it asks for."""

from confmat_lib.display.language import N_, _
from confmat_lib.practice.guessing import Pick, prediction
from confmat_lib.practice.lessons import Lesson

LESSON = Lesson(
    "09_your_own_model.ipynb",
    N_("Your own model"),
    {
        "clinic-the-happy-recall": N_("The happy recall"),
        "clinic-the-crosstab": N_("The table on the slide"),
        "clinic-the-arguments": N_("A spam filter's score"),
        "clinic-the-row-names": N_("The flood model's table"),
        "clinic-the-modest-auc": N_("The modest AUC"),
        "clinic-the-third-region": N_("The third region"),
        "the-first-sentence": N_("A memo's first sentence"),
        "account-for-every-fraud": N_("Account for every fraud"),
    },
)


@prediction
def wrong_class() -> Pick:
    return Pick(
        ask=_(
            "If you choose the wrong class as the one to find, and keep the same scores, what "
            "happens to the ROC curve?"
        ),
        options={
            "same": _("it stays the same"),
            "diagonal": _("it becomes the diagonal"),
            "below": _("it falls below the diagonal"),
        },
        right="below",
        happened=_("It falls below the diagonal, and the AUC becomes 1 − AUC."),
    )
