"""Lesson 08's notebook, and the guesses that it asks for."""

from confmat_lib.display.language import N_, _
from confmat_lib.practice.guessing import Pick, prediction
from confmat_lib.practice.lessons import Lesson

LESSON = Lesson(
    "08_how_sure.ipynb",
    N_("How sure can you be?"),
    {
        "lowest-likely-recall": N_("The lowest likely recall"),
        "write-wilson": N_("Wilson's interval in code"),
        "what-an-interval-says": N_("What an interval says"),
        "cases-needed": N_("How many cases?"),
        "a-perfect-sample": N_("A perfect result"),
        "count-the-evidence": N_("Count the evidence"),
        "read-a-comparison": N_("Read a comparison"),
        "an-honest-estimate": N_("What to expect on new cases"),
        "the-hidden-group": N_("The hidden group"),
        "write-recall-by-group": N_("Recall by group in code"),
        "bound-a-real-recall": N_("An interval for a real recall"),
    },
    optional=["an-honest-estimate", "the-hidden-group"],
)


@prediction
def more_positives() -> Pick:
    return Pick(
        ask=_(
            "With more positives in each test set, how many of the intervals will contain the true "
            "recall?"
        ),
        options={
            "more": _("more of them"),
            "same": _("about as many"),
            "fewer": _("fewer of them"),
        },
        right="same",
        happened=_(
            "About as many: close to 95 in 100, at each size. The intervals just get narrower."
        ),
    )


@prediction
def bigger_samples() -> Pick:
    return Pick(
        ask=_(
            "A threshold has one cost on the sample that chose it, and another on new payments. "
            "As the samples get bigger, what happens to the average gap between the two?"
        ),
        options={
            "grows": _("it grows"),
            "shrinks": _("it shrinks"),
            "same": _("it stays the same"),
        },
        right="shrinks",
        happened=_(
            "It shrinks. The mean costs are 2.31 and 3.54 with 500 payments, and 3.00 and 3.22 "
            "with 10,000."
        ),
    )
