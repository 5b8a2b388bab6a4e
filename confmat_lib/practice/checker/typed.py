"""Numbers as people type them. Nothing here is evaluated as code."""

import math
import re
from decimal import Decimal
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from confmat_lib.inputs.checks import is_number
from confmat_lib.inputs.numbers import meanings
from confmat_lib.practice.checker.notation import NUMBER, as_python, with_plain_signs
from confmat_lib.practice.checker.phrasing import (
    with_signs_for_words,
    without_a_bound,
    without_words,
)
from confmat_lib.practice.checker.sums import calculated

_ONE_NUMBER = re.compile(rf"[+-]? *{NUMBER} *%?", re.IGNORECASE)
_MAY_BE_ROUNDED = re.compile(r"\.|round|/ 10+\b")
_STEPS = re.compile(r"(?<![-+*/<>!=])=(?!=)|≈|[-=]>|→|(?<![\d%]):|\b(?:so|therefore|gives)\b")
_AGAIN = re.compile(r", |;|\bor\b(?=\D*\d)|\bi\.?e\b\.?|\b(?:which|that) is\b|或者?|即")
_REMARK = re.compile(r"(.*?[\w%])(?: ?\((.*)\)|(?:,? because|,? since|,?因为| [-—] (?=[a-z]))(.*))")
_LED = re.compile(r"(\D*\d[\d.,/]*%?)[,;:]? \(?([a-z]{2}\D*)\d[\d.,/]*%?\D*")
_HEDGES = re.compile(
    r"\b(?:or|and|to|but|then|maybe|perhaps|either|wrong|no|is not|isn't)\b|[,;](?! so )"
)
_LONGEST = 200


class Reading(NamedTuple):
    value: float
    step: float  # the unit of the last digit typed, or 0 if nothing can have been rounded
    percent: bool = False
    is_sure: bool = True  # that nothing else in the text changes its meaning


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
    return [*_of_answer(answer)]


@lru_cache(maxsize=4096)  # a class's answers repeat, and each is read more than once
def _of_answer(answer: str) -> list[Reading]:
    text = with_plain_signs(answer).lower().replace("。", ".").strip()
    if "\n" in text or text.count("|") % 2:  # code, or two answers
        return []
    return _of_text(with_signs_for_words(" ".join(text.split()).rstrip(".!?")))


def is_one_number(text: str) -> bool:
    return bool(_ONE_NUMBER.fullmatch(text))


def with_brackets(answer: Any) -> list[str]:
    """What a calculation would be if one of its slashes were the bar of a whole fraction.

    >>> with_brackets("8/8 + 9"), with_brackets("mean = 1+2/2"), with_brackets("8/17")
    (['8 / (8 + 9)'], ['(1+2) / 2'], [])
    """
    if not isinstance(answer, str) or len(answer) > _LONGEST:
        return []
    text = with_plain_signs(answer).rpartition("=")[2]
    splits = [(text[: bar.start()], text[bar.end() :]) for bar in re.finditer("/", text)]
    return [
        " / ".join(part if is_one_number(part) else f"({part})" for part in map(str.strip, split))
        for split in splits
        if not all(is_one_number(part.strip()) for part in split)
    ]


def has_a_lone_bracket(answer: Any) -> bool:
    text = with_plain_signs(answer) if isinstance(answer, str) else ""
    return text.count("(") != text.count(")")


def _of_text(text: str) -> list[Reading]:
    text = text.strip(" ,")
    if (found := _REMARK.fullmatch(text)) and (said := _of_text(found[1])):
        remark = found[2] or found[3] or ""
        if agreed := _agreed([said, _of_text(remark)]):
            return agreed
        if re.search("[a-z]{2}|[一-鿿]", remark) and not _AGAIN.match(remark):
            return _unsure(said)
    if whole := _of_phrase(text):
        return whole
    *earlier, last = _with_figures(_STEPS.split(text)) or [text]
    if last != text and (said := _of_text(last)):  # working, which ends in the answer
        return _agreed([*map(_of_text, earlier), said]) or _unsure(said)
    parts = _with_figures(_AGAIN.split(text))
    if parts and (said := _agreed([*map(_of_phrase, parts)])):
        return said
    led = _LED.fullmatch(text)  # "41, not 9" or "0.15, at a cost of 278"
    return _unsure(_of_phrase(led[1])) if led and not _HEDGES.search(led[2]) else []


def _with_figures(parts: list[str]) -> list[str]:
    return [part for part in parts if re.search(r"(?<![a-z])\d", part)]


def _agreed(forms: list[list[Reading]]) -> list[Reading]:
    """Of one number that is given in several forms, as in "8/17, or 47%", the finest."""
    if not all(forms):
        return []
    finest = min(forms, key=lambda form: form[0].step)
    for form in forms:
        if not any(
            abs(a.value - b.value) <= max(a.step, 1e-9 * abs(a.value)) * 0.999
            for a, b in product(form, finest)
        ):
            return []
    return finest


def _unsure(found: list[Reading]) -> list[Reading]:
    return [reading._replace(is_sure=False) for reading in found]


def _of_phrase(text: str) -> list[Reading]:
    unbounded = without_a_bound(text)
    arithmetic, is_sure = without_words(unbounded)
    found = _of_arithmetic(arithmetic)
    if unbounded != text:  # "more than 14" is not 14
        found = [reading for reading in found if 0 < reading.value < 1]
    return found if is_sure else _unsure(found)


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
