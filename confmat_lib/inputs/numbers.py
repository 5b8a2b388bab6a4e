"""Numbers as spreadsheets and people write them: 0,87 and 87% and 8.7E-01 and 1,250."""

import math
import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display.language import _
from confmat_lib.inputs.missing import MARKS

_PADDING = re.compile(r"[^\S\n]|['’\u200b]")
_MISSING = re.compile(f"^(?:{'|'.join(map(re.escape, MARKS))})$", re.M | re.I)
_GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:{0}\d{{3}})"


class BadNumber(ValueError):
    def __init__(self, index: int, problem: str) -> None:
        super().__init__(problem)
        self.index = index


class _TwoMeanings(BadNumber):
    pass


def meanings(text: str) -> list[Decimal]:
    """What one number could be, with the digits as typed: nothing, one thing or two.

    >>> [str(number) for text in ["0,50", "47%", "1,250", "x"] for number in meanings(text)]
    ['0.50', '0.47', '1250', '1.250']
    """
    try:
        forms = [_plain([text])]
    except _TwoMeanings:
        forms = [_plain([text.replace(",", mark)]) for mark in ("", ".")]
    forms = [form.replace("%", "e-2") for form in forms]
    return [Decimal(form) for form in forms if _is_float(form) and math.isfinite(float(form))]


def has_decimal_comma(text: str) -> bool:
    """Whether it is a number whose comma cannot be a thousands separator.

    >>> [has_decimal_comma(text) for text in ["0,875", "12,5", "1,250", "0.5"]]
    [True, True, False, False]
    """
    return bool(re.fullmatch(rf"(?!{_GROUPED.format(',')}$)-?\d+,\d+", text))


def parse(
    cells: Sequence[str], *, counts: bool = False, english: bool = False
) -> NDArray[np.float64]:
    """NaN for a missing value. `english` says that "1,250" is known to be over a thousand."""
    text = _plain(cells, counts, english)
    percent, values = "%" in text, text.replace("%", "e-2").split("\n")
    try:
        numbers = np.array(values, dtype=float)
    except ValueError:
        index = next(i for i, value in enumerate(values) if not _is_float(value))
        raise BadNumber(index, _("is not a number")) from None
    if percent:
        for index in np.flatnonzero(abs(numbers) > 1).tolist():
            if not values[index].endswith("e-2"):
                raise BadNumber(index, _("has no % sign, though others in the column do"))
    return numbers


def _plain(cells: Sequence[str], counts: bool = False, english: bool = False) -> str:
    """The column is worked on as one string, which is many times quicker than a cell at a time."""
    text = "\n".join(cells)
    if text.count("\n") >= len(cells):
        text = "\n".join(cell.replace("\n", " ") for cell in cells)
    text = _PADDING.sub("", unicodedata.normalize("NFKC", text)).replace("−", "-")
    return _with_decimal_points(_MISSING.sub("nan", text), counts, english)


def _with_decimal_points(text: str, counts: bool, english: bool) -> str:
    """The column without thousands separators, and with a point for each decimal comma."""
    if "," not in text and (english or not counts):
        return text
    for thousands, decimal in (",", r"\."), (r"\.", ","):
        grouped = _GROUPED.format(thousands)
        # Only thousands separators come twice in a number, or before the other kind of mark.
        proof = rf"^{grouped}(?:{thousands}\d{{3}}|{decimal}\d)"
        if counts:
            proof += rf"|^{grouped}$" if english and thousands == "," else rf"|^{grouped}(?<!000)$"
        if re.search(proof, text, re.M):
            whole = re.compile(rf"^{grouped}+(?=({decimal}\d*)?%?$)", re.M)
            mark = thousands[-1]
            return whole.sub(lambda match: match[0].replace(mark, ""), text).replace(",", ".")  # noqa: B023
    for mark in ",", r"\.":
        doubtful = re.search(rf"^{_GROUPED.format(mark)}$", text, re.M)
        surely_decimal = rf"^(?!{_GROUPED.format(mark)}$).*{mark}"
        if doubtful and not re.search(surely_decimal, text, re.M):
            raise _TwoMeanings(
                text.count("\n", 0, doubtful.start()),
                _(
                    "could have a thousands separator or a decimal mark. Write it without the "
                    "separator"
                ),
            )
    return text.replace(",", ".")


def _is_float(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True
