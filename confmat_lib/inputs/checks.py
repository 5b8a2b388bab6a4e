"""Checks on single arguments."""

import math
import operator
from collections.abc import Collection
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.options import addressed
from confmat_lib.errors import InputError

MOST_CASES = 2**63 - 1


def is_number(value: object) -> bool:
    return isinstance(value, int | float | Real | Decimal | np.bool_)


def number(
    value: Any,
    name: str,
    *,
    above: float | None = None,
    at_least: float | None = None,
    below: float | None = None,
    at_most: float | None = None,
) -> float:
    """The value as a float, if it is a number within the limits given. NaN never is."""
    value = _unwrapped(value)
    limits = [
        (above, operator.gt, _("above {limit}")),
        (at_least, operator.ge, _("at least {limit}")),
        (below, operator.lt, _("below {limit}")),
        (at_most, operator.le, _("at most {limit}")),
    ]
    given = [(limit, holds, words) for limit, holds, words in limits if limit is not None]
    if is_number(value) and value == value and all(ok(value, edge) for edge, ok, _w in given):
        return float(value)
    wanted = formats.joined(
        [_("a number"), *(words.format(limit=edge) for edge, _ok, words in given)]
    )
    message = _("{name} is {value!r}, but it must be {wanted}.")
    if 1 in (below, at_most):
        message = formats.sentences(message, _("Write a percentage as a fraction: 95% is 0.95."))
    raise InputError(message.format(name=name.removesuffix("="), value=value, wanted=wanted))


def _unwrapped(value: Any) -> Any:
    return value.item() if isinstance(value, np.ndarray) and not value.ndim else value


def costs(miss: float, false_alarm: float) -> dict[str, float]:
    return {
        "miss": number(miss, addressed("--miss"), at_least=0, below=math.inf),
        "false_alarm": number(false_alarm, addressed("--false-alarm"), at_least=0, below=math.inf),
    }


def whole_count(value: Any, name: str) -> int:
    value = _unwrapped(value)
    if is_number(value) and value == value and 0 <= value <= MOST_CASES and value == int(value):
        return int(value)
    raise not_a_count(name, value)


def not_a_count(where: str, value: object) -> InputError:
    message = _("{where} is {value!r}, but a count must be a whole number from 0 to 2**63 − 1.")
    return InputError(message.format(where=where.removesuffix("="), value=value))


def one_of(value: object, choices: Collection[str], name: str) -> str:
    if isinstance(value, str) and value in choices:
        return value
    raise InputError(
        _("{name} is {value!r}. Choose from {choices}.").format(
            name=name, value=value, choices=formats.listing(choices, most=len(choices))
        )
    )
