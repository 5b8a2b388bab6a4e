"""Lesson 03's notebook, and the guesses that it asks for."""

from confmat_lib.display.language import N_, _
from confmat_lib.practice.guessing import Number, Pick, prediction
from confmat_lib.practice.lessons import Lesson

LESSON = Lesson(
    "03_medical_screening.ipynb",
    N_("The medical example"),
    {
        "screening-precision": N_("A screening test's precision"),
        "crowd-from-rates": N_("From rates to counts"),
        "chance-of-illness": N_("After a positive test"),
        "precision-in-the-wild": N_("From the trial to real use"),
        "second-positive": N_("A second positive"),
        "choose-a-follow-up": N_("Choose a follow-up"),
        "needless-biopsies": N_("Needless biopsies"),
        "write-npv": N_("NPV in code"),
        "take-a-real-test-elsewhere": N_("Take a real test elsewhere"),
    },
    optional=["needless-biopsies"],
)


@prediction
def better_test() -> Pick:
    return Pick(
        ask=_(
            "Our test has a sensitivity of 80% and a specificity of 90%. At a prevalence of 1%, "
            "which would do more for its precision?"
        ),
        options={
            "sensitive": _("a test that misses nobody"),
            "specific": _("a test that halves the false scares"),
        },
        right="specific",
        happened=_(
            "Halving the false scares lifts precision from 7.5% to 13.9%. Missing nobody lifts it "
            "only to 9.2%."
        ),
    )


@prediction
def repeated_result() -> Number:
    return Number(
        ask=_(
            "The chance of illness is 7.5% after one positive, and 39.3% after two independent "
            "ones. What will it be after two, if for half of the people the second test merely "
            "repeats the first result?"
        ),
        unit="%",
        happened=_("It is 11.7%, much nearer to 7.5% than to 39.3%."),
    )
