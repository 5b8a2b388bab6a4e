"""Lesson 02's notebook, and the guesses that it asks for."""

from confmat_lib.display.language import N_, _
from confmat_lib.practice.guessing import Number, Pick, prediction
from confmat_lib.practice.lessons import Lesson

LESSON = Lesson(
    "02_derived_metrics.ipynb",
    N_("The derived metrics"),
    {
        "search-recall": N_("The recall of a search"),
        "false-positive-rate": N_("The false positive rate"),
        "f1-from-rates": N_("F1 from two rates"),
        "write-precision-and-recall": N_("Precision and recall in code"),
        "write-f1": N_("F1 in code"),
        "balanced-accuracy": N_("Balanced accuracy for a lender"),
        "write-mcc": N_("MCC in code"),
        "share-flagged": N_("How much is flagged?"),
        "break-even": N_("Where two models tie"),
        "pick-the-metric": N_("What to aim for"),
        "trust-a-real-alarm": N_("Trust a real alarm"),
    },
    optional=["balanced-accuracy", "share-flagged"],
)


@prediction
def stuck_recall() -> Pick:
    return Pick(
        ask=_(
            "A filter's recall is stuck at 5%. You raise its precision from 50% to 100%. What "
            "happens to its F1?"
        ),
        options={
            "doubles": _("it about doubles"),
            "half": _("it rises by about half"),
            "still": _("it hardly moves"),
        },
        right="still",
        happened=_("It hardly moves: from 0.091 to 0.095."),
    )


@prediction
def more_good_mail() -> Pick:
    return Pick(
        ask=_(
            "The filter is given hundreds more good emails, and rightly leaves them all alone. "
            "Which will move?"
        ),
        options={"f1": "F1", "mcc": "MCC", "both": _("both"), "neither": _("neither")},
        right="mcc",
        happened=_("MCC rises, and F1 does not move at all."),
    )


@prediction
def price_of_a_tie() -> Number:
    return Number(
        ask=_("A false alarm costs 1. At what cost of a miss does the eager model start to win?"),
        unit=_("a number of false alarms"),
        happened=_(
            "The two models tie when a miss is worth 24 false alarms. Above that, the eager one "
            "wins."
        ),
    )
