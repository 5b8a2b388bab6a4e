"""The home page: the first minutes of lesson 01, and where to go from there."""

import re

from confmat_lib.display.language import _
from confmat_lib.practice.lessons import REVIEW_FILE, lessons
from tools.site.cells import card_html
from tools.site.explorers import explorer_html

_GUESS, _EXPLORER, _EXERCISE = "rarer-fraud", "fraud_rate", "lazy-accuracy"


def home(readme: str) -> str:
    """In Markdown. The README has the table of lessons."""
    table = re.search(r"^\|.*\n\|[-| ]+\n(\| \[\d\d .*\n)+", readme, re.MULTILINE)
    assert table
    first, review = f"notebooks/{lessons()[1].file}", f"notebooks/{REVIEW_FILE}"
    parts = [
        "# " + _("The confusion-matrix workbook"),
        _(
            "Learn to judge a classifier: make a guess, move a slider, then answer questions that "
            "tell you which mistake you made. There is nothing to install. "
            "**[Start with lesson 01]({first})**, or try a piece of it here."
        ).format(first=first),
        "## " + _("Can a model be 99% accurate and useless?"),
        _("This lazy fraud detector never looks at a payment. It calls every one normal."),
        _raw(card_html({"card": "predict", "name": _GUESS})),
        _raw(explorer_html(_EXPLORER)),
        _raw(card_html({"card": "outcome", "name": _GUESS})),
        _("Now try one yourself. A wrong answer does no harm."),
        _raw(card_html({"card": "exercise", "name": _EXERCISE, "variant": None})),
        "## " + _("Where to start"),
        _(
            "- **New to this?** Begin with [lesson 01]({first}). Each lesson takes under an hour.\n"
            "- **Met some of it before?** [The quiz]({review}) says which lessons you can skip.\n"
            "- **Coming back?** [The review]({review}) asks what is due, and shows your progress.\n"
            "- **Want to change the code, or use your own data?** "
            "[Install the workbook]({install})."
        ).format(first=first, review=review, install="install.md"),
        table[0],
    ]
    return "\n\n".join(parts)


def _raw(html: str) -> str:
    return f'````{{raw}} html\n<div class="on-its-own">{html}</div>\n````'
