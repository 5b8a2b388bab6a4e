"""What people and programs write where a value is not known."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.spellings import is_whole, key, yes_or_no

MARKS = ["", "NA", "N/A", "#N/A", "n.a.", "<NA>", "NaN", "NULL", "#NULL!", "None", "nil", "\\N"]
MARKS += ["missing", "?", ".", "-", "--", "–", "—"]
_KEYS = set(map(key, MARKS))
_CODE = re.compile("-9+|99+")
_SPREADSHEET_ERROR = re.compile(r"#(?:n/a|name\?|(?:null|div/0|value|ref|num)!)")


def is_mark(text: str) -> bool:
    return key(text) in _KEYS


def among(labels: Iterable[str], named: Iterable[str], protected: Iterable[str]) -> set[str]:
    """The labels that mean "not known". Beside words NA may be one too, as in North America."""
    given, real = set(map(key, named)), set(map(key, protected))
    labels = [label for label in labels if key(label) not in real - given]
    sure = {x for x in labels if key(x) in given or _SPREADSHEET_ERROR.fullmatch(key(x))}
    others = [label for label in labels if label not in sure and not is_mark(label)] + [*real]
    plain = others and (all(map(_is_number, others)) or yes_or_no(others))
    return sure | {label for label in labels if plain and is_mark(label)}


def refuse_code_among_labels(names: list[str]) -> None:
    codes = [name for name in names if _CODE.fullmatch(name)]
    if codes and len(names) - len(codes) == 2 and yes_or_no(set(names) - set(codes)):
        message = _(
            "The label {code} looks like a code for “not known”. If it is, name it with --missing. "
            "If it is a class, list every class with --labels."
        )
        raise InputError(message.format(code=codes[0]))


def refuse_code_among_chances(scores: NDArray[Any], name: str) -> None:
    """It would rank below, or above, every real score."""
    for end in np.fmin.reduce(scores), np.fmax.reduce(scores):
        if end == -1 or _CODE.fullmatch(f"{end:g}"):
            rest = scores[(scores != end) & ~np.isnan(scores)]
            if ((rest >= 0) & (rest <= 1)).all() and (rest % 1).any():
                message = _(
                    "Column {name!r} holds probabilities, and also {code:g}, which looks like a "
                    "code for “not known”. Name it with --missing."
                )
                raise InputError(message.format(name=name, code=end))


def _is_number(label: str) -> bool:
    return is_whole(label) or bool(re.fullmatch(r"-?\d*[.,]\d+", key(label)))
