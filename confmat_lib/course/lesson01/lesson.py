"""Lesson 01's notebook, and the guesses that it asks for."""

from confmat_lib.display.language import N_, _
from confmat_lib.practice.guessing import Pick, prediction
from confmat_lib.practice.lessons import Lesson

LESSON = Lesson(
    "01_the_matrix.ipynb",
    N_("The 2×2 matrix"),
    {
        "lazy-accuracy": N_("An unplugged camera"),
        "name-the-outcome": N_("Name the outcome"),
        "count-the-matrix": N_("Count a matrix by hand"),
        "complete-the-matrix": N_("Fill in a matrix"),
        "write-the-counts": N_("The four counts in code"),
        "read-scikit-learn": N_("Read scikit-learn's matrix"),
        "read-a-textbook": N_("Read a journal's table"),
        "judge-the-claim": N_("A supplier's claim"),
        "count-real-tumours": N_("Count real tumours"),
    },
)


@prediction
def rarer_fraud() -> Pick:
    return Pick(
        ask=_("If fraud becomes ten times rarer, what happens to the lazy model's accuracy?"),
        options={"up": _("it goes up"), "down": _("it goes down"), "same": _("it stays the same")},
        right="up",
        happened=_("It goes up, from 99.0% to 99.9%, and the model still catches nothing."),
    )


@prediction
def cells_that_move() -> Pick:
    return Pick(
        ask=_("When you switch from this workbook's layout to the textbook one, which cells move?"),
        options={"diagonal": _("TP and TN"), "mistakes": _("FN and FP"), "all": _("all four")},
        right="mistakes",
        happened=_("FN and FP change places. TP and TN stay where they are."),
    )
