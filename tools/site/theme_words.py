"""Furo has no translations of its own, so its words come from the workbook's catalogue."""

from typing import Any

from sphinx import locale
from sphinx.application import Sphinx

from confmat_lib.display.language import _


def _translated(english: str) -> str:
    own = {
        "Next": _("Next page"),  # on a card, "Next" is the next question
        "Previous": _("Previous page"),
        "Home": _("Home page"),
        "On this page": _("On this page"),
        "Skip to content": _("Skip to content"),
        "Made with ": _("Made with") + " ",
    }
    return own.get(english) or str(locale._(english))


def _lend(_app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: Any) -> None:
    context["_"] = context["gettext"] = _translated


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _lend)
