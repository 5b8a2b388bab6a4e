"""Lesson 11's notebook, and the guesses that it asks for."""

from confmat_lib.display.language import N_, _
from confmat_lib.practice.guessing import Number, Pick, prediction
from confmat_lib.practice.lessons import Lesson

LESSON = Lesson(
    "11_wrong_labels.ipynb",
    N_("When the labels or the world are wrong"),
    {
        "which-labels-to-check": N_("Which labels to check"),
        "recall-of-a-perfect-model": N_("A perfect model's recall"),
        "kappa-of-two-raters": N_("Two doctors' agreement"),
        "true-pass-rate": N_("The true pass rate"),
        "name-the-drift": N_("What has changed?"),
        "precision-in-two-groups": N_("Precision in two groups"),
        "which-kappa": N_("Choose a measure of agreement"),
        "log-loss-of-three": N_("Log loss by hand"),
        "repair-or-retrain": N_("Repair or retrain?"),
        "write-the-correction": N_("The correction in code"),
        "count-without-labels": N_("Count without labels"),
    },
    optional=["which-kappa", "log-loss-of-three", "repair-or-retrain"],
)


@prediction
def stricter_judge() -> Pick:
    return Pick(
        ask=_(
            "Suppose that 70% of a chatbot's answers are really good. Our judge reports 67.5%. Now "
            "we improve the judge, so that it never passes a bad answer. It still passes 90% of "
            "the good ones. What happens to the rate that it reports?"
        ),
        options={
            "exact": _("it becomes exactly right"),
            "closer": _("it moves closer to the truth"),
            "further": _("it moves further from the truth"),
        },
        right="further",
        happened=_("It moves further from the true 70%: from 67.5% down to 63%."),
    )


@prediction
def equal_precision() -> Number:
    return Number(
        ask=_(
            "Recall is 84% in both groups. You raise group B's threshold until its precision is "
            "as high as group A's. What is group B's recall then?"
        ),
        unit="%",
        happened=_("It falls to 46%. The model now misses over half of group B's positives."),
    )
