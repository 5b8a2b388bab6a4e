"""What a machine can tell is wrong with a translation."""

import re
from pathlib import Path
from string import Formatter

from babel.messages import Message

from tools.translation import strings
from tools.translation.cells import STRING

_NUMBER = re.compile(r"(?<![A-Za-z\d.,_])\d+(?:,\d{3})*(?:\.\d+)?%?")
_VERBATIM = re.compile(r"(?s)```.*?```|`[^`]+`|\]\([^)]+\)|\$\$.+?\$\$|\$[^$]+\$|</?[a-z]+>")
_WORDS_IN_A_FORMULA = re.compile(r"\\text\{[^}]*\}")


def fault_in(message: Message | None, catalogue: Path) -> str:
    if message is None or not _first(message.string):
        return "no translation"
    if message.fuzzy:
        return "a stale (fuzzy) translation"
    english, chinese = _first(message.id), _first(message.string)
    if message.context == STRING:
        if strings.fields(english) != strings.fields(chinese):
            return "different {fields}"
        english, chinese = (re.sub(r"\{.*?\}", " ", text) for text in (english, chinese))
    elif catalogue.stem == "library":
        if _fields(english) != _fields(chinese):
            return "different {fields}"
    elif _bold_that_would_not_show(chinese):
        return "** between punctuation and a letter"
    if not set(_NUMBER.findall(english)) <= set(_NUMBER.findall(chinese)):
        return "a number that is missing or changed"
    if not _verbatim(english) <= _verbatim(chinese):
        return "code, a formula or a link that is missing or changed"
    return ""


def _first(forms: object) -> str:
    """Chinese has one form where English has a singular and a plural."""
    return str((forms[0] if isinstance(forms, tuple | list) else forms) or "")


def _fields(text: str) -> set[tuple[str | None, ...]]:
    try:
        return {field[1:] for field in Formatter().parse(text) if field[1] is not None}
    except ValueError:
        return {(text,)}


def _verbatim(text: str) -> set[str]:
    return set(_VERBATIM.findall(_WORDS_IN_A_FORMULA.sub("", text)))


def _bold_that_would_not_show(text: str) -> bool:
    """Markdown's rule, which Chinese meets often because it has no spaces."""
    parts = text.split("**")
    return any(
        (before[-1:].isalnum() and not inside[:1].isalnum())
        or (after[:1].isalnum() and not inside[-1:].isalnum())
        for before, inside, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False)
    )
