"""Comparing what a learner's function returned with what it should have."""

import math
import reprlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from confmat_lib.display.language import _
from confmat_lib.inputs.checks import is_number


def same(a: Any, b: Any) -> bool:
    """Equal but for float dust, with NaN equal to NaN."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-4, abs_tol=1e-9) or (math.isnan(a) and math.isnan(b))
    return False


def plain(value: Any, depth: int = 3) -> Any:
    """Arrays, Series and tuples as lists, and every number as a float."""
    if is_number(value):
        return math.inf if isinstance(value, int) and value.bit_length() > 1000 else float(value)
    if depth and isinstance(value, Mapping):
        return {key: plain(item, depth - 1) for key, item in value.items()}
    if depth and hasattr(value, "__array__"):
        return plain(np.asarray(value).tolist(), depth - 1 if np.ndim(value) == 0 else depth)
    if depth and isinstance(value, list | tuple):
        return [plain(item, depth - 1) for item in value]
    return value


def written(value: Any) -> str:
    if isinstance(value, dict):
        return (
            "{" + ", ".join(f"{key!r}: {written(item)}" for key, item in value.items())[:400] + "}"
        )
    if isinstance(value, list):
        return "[" + ", ".join(map(written, value[:30])) + (", …]" if len(value) > 30 else "]")
    return f"{value:.5g}" if isinstance(value, float) else reprlib.repr(value)


def about_a_lone_nan(result: Any, expected: Any) -> list[str]:
    if not isinstance(expected, list | dict) or not same(result, math.nan):
        return []
    return [
        _(
            "It returned a single `nan` in place of the whole result. Return every part of the "
            "result, with `nan` only for a part that is undefined."
        )
    ]


def about_the_form(result: Any, expected: Any) -> list[str]:
    if result is None:
        return [
            _("A function gives `None` if it ends without `return`. Printing is not returning.")
        ]
    if type(result) is not type(expected):
        return [
            _("It returned the wrong kind of thing. Compare it with the example in the question.")
        ]
    if same(_ungrouped(result), _ungrouped(expected)):
        return [_("The numbers are right. Group them in lists as the example does.")]
    if any(same(result, _rounded(expected, places)) for places in (2, 3, 4)):
        return [_("Return the result without rounding it.")]
    for given, wanted in _side_by_side(result, expected):
        if same(wanted, math.nan) and not same(given, math.nan):
            return [
                _(
                    "This case is undefined, so it needs `nan`. Does your function notice every "
                    "way in which the bottom of the fraction can be 0?"
                )
            ]
        if same(given, math.nan) and not same(wanted, math.nan):
            return [
                _(
                    "It gave `nan` where there is an answer. Which test or step gives the `nan`? "
                    "A fraction that has 0 only on top is not undefined: it is 0."
                )
            ]
    return []


def _ungrouped(value: Any) -> list[Any]:
    return [n for item in value for n in _ungrouped(item)] if isinstance(value, list) else [value]


def _side_by_side(result: Any, expected: Any) -> list[tuple[Any, Any]]:
    if isinstance(expected, dict):
        return [(result[key], expected[key]) for key in expected if key in result]
    if isinstance(expected, list):
        return list(zip(result, expected, strict=False))
    return [(result, expected)]


def _rounded(value: Any, places: int) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item, places) for key, item in value.items()}
    return np.round(value, places).tolist()
