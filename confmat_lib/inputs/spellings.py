"""What looks alike. A file merges such labels and says so, where an array is refused."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from decimal import Decimal
from functools import lru_cache

_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\u200e\u200f\ufeff"))
_WHOLE = re.compile(r"\+?(-?(?:0|[1-9]\d*))(?:[.,]0{1,2}|\.0+)?")  # 1.0 is 1, but 007 stays 007
_SCIENTIFIC = re.compile(r"-?\d\.\d+e[-+]\d\d")  # as numpy.savetxt writes labels
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?", re.ASCII)
_SAME = {"true": "1", "false": "0", "y": "yes", "n": "no"}
_YES_AND_NO = [("1", "0"), ("yes", "no"), ("t", "f"), ("是", "否")]


def tidy(text: str) -> str:
    """Without the spaces around it, invisible marks, or differences in how a letter is encoded."""
    return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())


@lru_cache(maxsize=10_000)
def key(spelling: str) -> str:
    """The same for spellings that differ only in case, spacing or how they write a whole number."""
    text = unicodedata.normalize("NFKC", tidy(spelling)).casefold().replace("−", "-")
    if _SCIENTIFIC.fullmatch(text):
        text = str(float(text))
    whole = _WHOLE.fullmatch(text)
    return whole[1] if whole else _SAME.get(text, text)


def look(label: Hashable) -> Decimal | str:
    """`key`, but also the same for 007 and 7, or 1.10 and 1.1, which may or may not be codes."""
    text = key(label.decode(errors="replace") if isinstance(label, bytes) else str(label))
    return Decimal(text) if _NUMBER.fullmatch(text) else text


def is_code(label: Hashable) -> bool:
    return isinstance(look(label), Decimal)


def is_whole(spelling: str) -> bool:
    return bool(_WHOLE.fullmatch(key(spelling)))


def yes_or_no(spellings: Iterable[str]) -> dict[str, str]:
    """Each one's key to "1" or "0", if they are all ways of writing yes and no."""
    keys = set(map(key, spellings))
    meaning = {word: digit for pair in _YES_AND_NO for word, digit in zip(pair, "10", strict=True)}
    lone_letter = len(keys & {"t", "f"}) == 1  # as in F and N, for fraud and normal
    return {} if lone_letter or keys - meaning.keys() else {word: meaning[word] for word in keys}
