"""Lesson 04's notebook, and the guesses that it asks for."""

from confmat_lib.display.language import N_, _
from confmat_lib.practice.guessing import Pick, prediction
from confmat_lib.practice.lessons import Lesson

LESSON = Lesson(
    "04_multiclass.ipynb",
    N_("More than two classes"),
    {
        "count-three-classes": N_("Count three classes"),
        "write-the-matrix": N_("Any matrix in code"),
        "fold-to-two": N_("Fold a matrix to two classes"),
        "precision-of-one-class": N_("One team's inbox"),
        "read-a-normalised-cell": N_("Read a normalised cell"),
        "macro-recall": N_("Macro recall for blood cells"),
        "micro-precision": N_("Micro precision for languages"),
        "write-macro-f1": N_("Macro F1 in code"),
        "choose-an-average": N_("Choose an average"),
        "average-real-digits": N_("Average over real digits"),
    },
    optional=["precision-of-one-class", "micro-precision", "choose-an-average"],
)


@prediction
def cat_called_rabbit() -> Pick:
    return Pick(
        ask=_("A cat is called a rabbit. With dog as the positive class, which outcome is that?"),
        options={"tp": "TP", "fn": "FN", "fp": "FP", "tn": "TN"},
        right="tn",
        happened=_("It is a TN: the animal is not a dog, and the app did not call it one."),
    )


@prediction
def dogs_take_over() -> Pick:
    return Pick(
        ask=_(
            "With 50 of each animal, the three averages of F1 nearly agree. As dogs take over the "
            "shelter, which will fall furthest?"
        ),
        options={"macro": _("macro F1"), "weighted": _("weighted F1"), "micro": _("micro F1")},
        right="macro",
        happened=_("Macro F1 falls furthest."),
    )


@prediction
def ones_read_as_twos() -> Pick:
    return Pick(
        ask=_("Some of the 1s were read as 2s. What will those images have in common?"),
        options={
            "faint": _("they are faint"),
            "lean": _("they lean to one side"),
            "foot": _("they have a stroke along the bottom"),
            "nothing": _("nothing"),
        },
        right="foot",
        happened=_("They stand on a stroke along the bottom, as a 2 does."),
    )
