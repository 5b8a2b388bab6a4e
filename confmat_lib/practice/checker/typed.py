"""Numbers as people type them. Nothing here is evaluated as code."""

import math
import re
import unicodedata
from typing import Any, NamedTuple

import numpy as np

from confmat_lib.inputs.checks import is_number
from confmat_lib.inputs.numbers import meanings

_NUMBER = r"[+-]?[\d.,]+(?:e[+-]?\d{1,2})?"
_ANSWER = re.compile(rf"({_NUMBER})(?:(%|percent)|(?:/|outof|of|in)({_NUMBER}))?")
_AS_ASCII = str.maketrans("。−\N{FRACTION SLASH}", ".-/")
_LONGEST = 80


class Reading(NamedTuple):
    value: float
    step: float  # the unit of the last digit typed, or 0 for a fraction
    percent: bool = False


def readings(answer: Any) -> list[Reading]:
    """What the answer could mean: nothing if it is no number, and two things for "1,250".

    >>> [reading.value for text in ["8/16", "47%", "0,47", "1,250"] for reading in readings(text)]
    [0.5, 0.47, 0.47, 1250.0, 1.25]
    """
    if isinstance(answer, np.ndarray) and answer.size == 1:
        answer = answer.item()
    if isinstance(answer, tuple) and [type(part) for part in answer] == [int, int]:
        answer = "{},{}".format(*answer)  # what Python makes of 0,47 without quotes
    elif is_number(answer):
        answer = "" if isinstance(answer, int) and answer.bit_length() > 64 else str(answer)
    if not isinstance(answer, str) or len(answer) > _LONGEST:
        return []
    text = "".join(unicodedata.normalize("NFKC", answer).lower().split())
    text = re.sub("^(.+)分之(.+)$", r"\2/\1", re.sub("^百分之(.+)", r"\1%", text))
    match = _ANSWER.fullmatch(text.translate(_AS_ASCII).removesuffix("."))
    if not match:
        return []
    top, percent, bottom = match.groups()
    if bottom:
        return [Reading(float(a / b), 0) for a in meanings(top) for b in meanings(bottom) if b]
    scaled = (number.scaleb(-2 if percent else 0) for number in meanings(top))
    return [Reading(float(n), 10.0 ** int(n.as_tuple().exponent), bool(percent)) for n in scaled]


def second_digit(value: float) -> float:
    """The unit of a value's second significant digit, or 1 if that is smaller."""
    return min(1, 10.0 ** (math.floor(math.log10(abs(value))) - 1)) if value else 0.01
