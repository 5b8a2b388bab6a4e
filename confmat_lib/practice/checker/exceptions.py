"""What an exception in a learner's function most likely means."""

from typing import Any

from confmat_lib.display.language import _
from confmat_lib.practice.checker.results import written


def about_the_caret() -> str:
    return _("In Python a power is written `**`. The sign `^` means something else.")


def advice(error: BaseException, expected: Any) -> list[str]:
    """What the error most likely means, the most particular first."""
    by_message = {
        "for ^": about_the_caret(),
        "bitwise_xor": about_the_caret(),
        "not callable": _(
            "Two brackets side by side are a call, not a product. Put `*` between them."
        ),
    }
    by_kind = {
        ZeroDivisionError: _(
            "It divided by zero. Test the bottom of the fraction first: 0/0 is undefined, "
            'so return `float("nan")` for it.'
        )
        if "nan" in written(expected)
        else _(
            "It divided by zero, yet this case has an answer. Find a way that avoids that step."
        ),
        NameError: _(
            "It used a name that has no value. Check the spelling, and import what you need."
        ),
        IndexError: _(
            "It asked for a position that the list does not have. Positions start at 0, and the "
            "cases differ in size."
        ),
        KeyError: _("It looked up a key that is not in the dictionary yet."),
        TypeError: _(
            "It gave an operation the wrong kind of value. The arguments are plain numbers and "
            "lists: to work on a whole list at once, make it an array with `np.array(...)`."
        ),
        AttributeError: _("The arguments are plain numbers and lists, which lack NumPy's methods."),
        RecursionError: _("It calls itself without ever stopping."),
        ValueError: _("One of its steps got a value that it cannot use. Try that step by hand."),
    }
    return [
        *(text for words, text in by_message.items() if words in str(error)),
        *(text for kind, text in by_kind.items() if isinstance(error, kind)),
    ]
