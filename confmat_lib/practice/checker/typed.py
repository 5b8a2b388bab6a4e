"""Numbers as people type them. Nothing here is evaluated as code."""

import math
import re
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from confmat_lib.inputs.checks import is_number
from confmat_lib.inputs.numbers import meanings
from confmat_lib.practice.checker.notation import NUMBER, as_python, with_plain_signs
from confmat_lib.practice.checker.sums import calculated

_ONE_NUMBER = re.compile(rf"[+-]? *{NUMBER} *%?", re.IGNORECASE)
_MAY_BE_ROUNDED = re.compile(r"\.|round|/10+$")
_LONGEST = 200


class Reading(NamedTuple):
    value: float
    step: float  # the unit of the last digit typed, or 0 if nothing can have been rounded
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
    text = " ".join(with_plain_signs(answer).lower().replace("。", ".").split())
    text = re.sub("^(.+)分之(.+)$", r"\2/\1", re.sub("^百分之(.+)", r"\1%", text))
    text = re.sub(r"(?<=\d) *(?:out of|of|in) *(?=\d)", "/", text.replace("percent", "%"))
    return _of_arithmetic(text.removesuffix("."))


def is_one_number(text: str) -> bool:
    return bool(_ONE_NUMBER.fullmatch(text))


def _of_arithmetic(text: str) -> list[Reading]:
    if is_one_number(text):
        return [Reading(float(n), _last_digit(n), "%" in text) for n in meanings(text)]
    found = []
    for source in as_python(text):
        if (value := calculated(source)) is not None:
            # 1 − 0.53 is as rough as 0.47, but 8/17 is exact.
            step = _last_digit(Decimal(f"{value:.12g}")) if _MAY_BE_ROUNDED.search(source) else 0
            found.append(Reading(value, min(step, second_digit(value)), text.endswith("%")))
    return found


def _last_digit(number: Decimal) -> float:
    return 10.0 ** int(number.as_tuple().exponent)


def second_digit(value: float) -> float:
    """The unit of a value's second significant digit, or 1 if that is smaller."""
    return min(1, 10.0 ** (math.floor(math.log10(abs(value))) - 1)) if value else 0.01
