"""The gettext catalogue that every string a learner reads goes through."""

import gettext
from pathlib import Path

from confmat_lib.display.options import addressed
from confmat_lib.errors import InputError

CATALOGUES = Path(__file__).with_name("locale")
LANGUAGES = ("en", *sorted(path.parts[-3] for path in CATALOGUES.glob("*/*/confmat.mo")))
_language, _catalogue = "en", gettext.NullTranslations()


def set_language(language: str) -> None:
    """Choose the language of tables, plots, explorers, exercises and errors: "en" or "zh"."""
    global _language, _catalogue
    if language not in LANGUAGES:
        raise InputError(
            _("There is no {language!r} edition. Choose from: {available}.").format(
                language=language, available=", ".join(LANGUAGES)
            )
        )
    _language = language
    _catalogue = gettext.translation("confmat", CATALOGUES, [language], fallback=True)


def current_language() -> str:
    return _language


def _(message: str) -> str:
    return addressed(_catalogue.gettext(message))


def pgettext(context: str, message: str) -> str:
    """For an English word that needs another translation in this context."""
    return _catalogue.pgettext(context, message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return addressed(_catalogue.ngettext(singular, plural, int(number)))


def N_(message: str) -> str:
    """Marks a message that is defined now, and translated with `_` when it is shown."""
    return message
