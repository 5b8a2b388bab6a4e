"""A table of counts in whatever shape it is given: rows, a flat list, named cells or text."""

import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from confmat_lib.display import matrices
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.practice.checker.notation import with_plain_signs

_NAMES = {
    "tp": r"tps?|true[ _-]?pos(?:itives?)?|hits?|真正例|真阳性",
    "fn": r"fns?|false[ _-]?neg(?:atives?)?|miss(?:es)?|type (?:ii|2) errors?|假负例|假阴性|漏报",
    "fp": r"fps?|false[ _-]?(?:pos(?:itives?)?|alarms?)|type [i1] errors?|假正例|假阳性|误报",
    "tn": r"tns?|true[ _-]?neg(?:atives?)?|correct rejections?|真负例|真阴性",
}
_NAME = re.compile(rf"(?<![a-z])({'|'.join(_NAMES.values())})(?![a-z])")
_BETWEEN_CELLS = r"[][(){};|\n&]|\\\\| / |(?<=\d) and "
_LONGEST = 1000


def outcome_named(text: str) -> str:
    """The key, such as "fn", of the cell that "FN" or "false negatives" names, if any."""
    return next((key for key, names in _NAMES.items() if re.fullmatch(names, text.lower())), "")


def cells_of(answer: Any) -> Any:
    """An array of what was given for each cell, which is square if the answer is a table."""
    if isinstance(answer, BinaryMatrix):
        answer = answer.cells._asdict()
    elif isinstance(answer, ConfusionMatrix):
        answer = answer.counts
    elif isinstance(answer, str) and len(answer) <= _LONGEST:
        answer = _of_text(with_plain_signs(answer).lower())
    if isinstance(answer, Mapping):
        answer = _of_mapping(answer)
    try:
        cells = np.array(answer, dtype=object)
    except ValueError:  # arrays of different shapes
        return np.array(None)
    if cells.size <= 25 and all(isinstance(cell, str) for cell in cells.ravel()):
        named = _by_name(", ".join(cells.ravel()).lower())
        if named or (cells.ndim == 1 and not _is_square(cells.size)):
            cells = np.array(
                _of_mapping(named) if named else _split("\n".join(cells)), dtype=object
            )
    is_flat = cells.size in cells.shape and _is_square(cells.size)
    return cells.reshape(math.isqrt(cells.size), -1) if is_flat else cells


def _is_square(cells: int) -> bool:
    return cells > 1 and math.isqrt(cells) ** 2 == cells


def _of_mapping(answer: Mapping[Any, Any]) -> list[list[Any]]:
    by_name = {outcome_named(str(name)): count for name, count in answer.items()}
    return [[by_name.get(name) for name in row] for row in matrices.LAYOUTS["workbook"]]


def _of_text(text: str) -> Any:
    """Cells that are not all named are taken by place, unless the names say otherwise."""
    named = [*map(outcome_named, _NAME.findall(text))]
    is_in_order = named == [key for key in _NAMES if key in named]
    rows = re.findall(r"\[\s*\[.*\]\s*\]", text, re.DOTALL)  # without any words around them
    return _by_name(text) or (_split(rows[0] if rows else text) if is_in_order else [])


def _by_name(text: str) -> dict[str, str]:
    """Of "TP = 24, FN = 6…" or "24 true positives, 6 false negatives…"."""
    parts = _NAME.split(text)
    names, between = parts[1::2], parts[::2]
    if sorted(map(outcome_named, names)) != sorted(_NAMES):
        return {}
    counts = between[:-1] if re.search(r"\d", between[0]) else between[1:]
    trimmed = (re.sub(r"^[\s,;:=)\]}'\"]+|\band\b", "", count) for count in counts)
    return {
        n: c.strip(" \n,;.:=[]{}'\"/|").rstrip("( ") for n, c in zip(names, trimmed, strict=True)
    }


def _split(text: str) -> list[str]:
    """A comma may part two cells or lie inside 1,824, so take the way that makes a square."""
    text = re.sub(r"(?:np\.)?array|[^\W\d]+ ?:|['\"]", " ", text)
    for between in r",(?!\d{3}\b)", ",", r",(?!\d{3}\b)|\s", r"[,\s]", r"[,\s/]":
        cells = [cell.strip() for cell in re.split(f"{_BETWEEN_CELLS}|{between}", text)]
        if _is_square(len(cells := [cell for cell in cells if cell])):
            return cells
    return []
