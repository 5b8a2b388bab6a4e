"""The gettext catalogue that every string a learner reads goes through."""

import gettext
from pathlib import Path

from confmat_lib.errors import InputError

_CATALOGUES = Path(__file__).with_name("locale")
_catalogue = gettext.NullTranslations()


def set_language(language: str) -> None:
    """Choose the language of tables, plots, explorers and errors, by a code such as "en"."""
    global _catalogue
    available = ["en", *sorted(path.parts[-3] for path in _CATALOGUES.glob("*/*/confmat.mo"))]
    if language not in available:
        raise InputError(
            _("There is no {language!r} edition. Choose from: {available}.").format(
                language=language, available=", ".join(available)
            )
        )
    _catalogue = gettext.translation("confmat", _CATALOGUES, [language], fallback=True)


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _catalogue.ngettext(singular, plural, number)


def N_(message: str) -> str:
    """Marks a message that is defined now, and translated with `_` when it is shown."""
    return message
