"""Lesson 05's notebook, and the guesses that it asks for."""

from confmat_lib.display.language import N_, _
from confmat_lib.practice.guessing import Number, Pick, prediction
from confmat_lib.practice.lessons import Lesson

LESSON = Lesson(
    "05_roc_and_auc.ipynb",
    N_("Thresholds, ROC and AUC"),
    {
        "matrix-at-a-threshold": N_("The matrix at a threshold"),
        "move-the-threshold": N_("Move the threshold"),
        "write-a-roc-curve": N_("A ROC curve in code"),
        "area-from-points": N_("AUC from a few points"),
        "write-the-area": N_("The area in code"),
        "auc-from-pairs": N_("AUC from a few scores"),
        "write-auc-by-pairs": N_("Counting pairs in code"),
        "what-auc-says": N_("What an AUC says"),
        "auc-of-hard-labels": N_("Labels in place of scores"),
        "a-very-low-auc": N_("A first look at an AUC"),
        "auc-of-a-real-model": N_("The AUC of a real model"),
    },
    optional=["move-the-threshold", "auc-of-hard-labels", "a-very-low-auc"],
)


@prediction
def lower_threshold() -> Pick:
    return Pick(
        ask=_("As you lower the threshold, which of these can ever go down?"),
        options={
            "recall": _("recall"),
            "fpr": _("the false positive rate"),
            "both": _("both"),
            "neither": _("neither"),
        },
        right="neither",
        happened=_("Neither can. Each either rises or stays where it is."),
    )


@prediction
def one_trapezoid() -> Number:
    return Number(
        ask=_(
            "The real tumours' curve has an AUC of 0.83. What area will we get if we use a single "
            "trapezoid for the whole curve?"
        ),
        unit=_("from 0 to 1"),
        happened=_("It is 0.5, whatever the curve: one piece runs straight from corner to corner."),
    )


@prediction
def slightly_higher_score() -> Pick:
    return Pick(
        ask=_("One malignant tumour's score goes from 0.30 to 0.35. Does the AUC rise?"),
        options={"yes": _("yes"), "no": _("no")},
        right="no",
        happened=_("No. It stays at 0.780, because that tumour passes no benign one."),
    )


@prediction
def least_useful_auc() -> Pick:
    return Pick(
        ask=_("What AUC would the *least useful* model have?"),
        options={"zero": "0", "half": "0.5"},
        right="half",
        happened=_("It has 0.5. A model with an AUC of 0 ranks perfectly, but backwards."),
    )
