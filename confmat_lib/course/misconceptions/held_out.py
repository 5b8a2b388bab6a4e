"""Mistakes in choosing the cases that a model is scored on."""

from confmat_lib.course.misconceptions.defining import Outcome, mistake
from confmat_lib.display.language import N_, _


@mistake(N_("scoring on the training rows"), 5, N_("Real tumours, honest scores"))
def training_rows_scored(on_them: float) -> Outcome:
    return on_them, _(
        "That is the result on the cases that the model learned from, so it is too good. Which "
        "cases has the model never seen?"
    )
