"""Lesson 06's notebook, and the guesses that it asks for."""

from confmat_lib.display.language import N_, _
from confmat_lib.practice.guessing import Pick, prediction
from confmat_lib.practice.lessons import Lesson

LESSON = Lesson(
    "06_norms.ipynb",
    N_("L1 and L2 norms"),
    {
        "warehouse-distance": N_("A crane's distance"),
        "length-of-a-vector": N_("The speed of the wind"),
        "write-the-norms": N_("Two norms in code"),
        "forecast-mse": N_("A forecast's error"),
        "write-mae-and-mse": N_("MAE and MSE in code"),
        "best-single-guess": N_("The best single guess"),
        "lasso-total": N_("What Lasso minimises"),
        "choose-a-strength": N_("Choose a penalty's strength"),
        "a-zero-weight": N_("A weight of zero"),
        "error-of-a-real-lasso": N_("The error of a real Lasso"),
    },
    optional=["best-single-guess", "a-zero-weight"],
)


@prediction
def l1_outline() -> Pick:
    return Pick(
        ask=_("For L2 the outline is a circle. What is it for L1?"),
        options={
            "circle": _("a smaller circle"),
            "square": _("a square with upright sides"),
            "diamond": _("a diamond"),
            "star": _("a star"),
        },
        right="diamond",
        happened=_("It is a diamond, with its corners on the axes."),
    )


@prediction
def slow_delivery() -> Pick:
    return Pick(
        ask=_(
            "One guess has the lowest MAE, and one has the lowest MSE. As the seventh delivery "
            "gets slower, which of them will rise?"
        ),
        options={
            "mae": _("the best guess for MAE"),
            "mse": _("the best guess for MSE"),
            "both": _("both"),
            "neither": _("neither"),
        },
        right="mse",
        happened=_("Only the best guess for MSE rises. The best for MAE stays at 30 minutes."),
    )


@prediction
def touched_on_an_axis() -> Pick:
    return Pick(
        ask=_("Which shape is likelier to be touched exactly on an axis, where one weight is 0?"),
        options={
            "diamond": _("the diamond"),
            "circle": _("the circle"),
            "same": _("they are equally likely"),
        },
        right="diamond",
        happened=_(
            "The diamond. Its second weight is 0 over a whole range of places for the cross."
        ),
    )


@prediction
def growing_penalty() -> Pick:
    return Pick(
        ask=_(
            "As the penalty grows from almost nothing to very strong, what will the held-out "
            "error do?"
        ),
        options={
            "falls": _("only fall"),
            "rises": _("only rise"),
            "valley": _("fall, and then rise"),
            "hill": _("rise, and then fall"),
        },
        right="valley",
        happened=_("It falls at first, and then rises to that of guessing the mean."),
    )
