"""A column of labels as small integers, ready to be counted."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import compress, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.arrays import Column, is_missing, refuse_missing
from confmat_lib.inputs.checks import is_number

MOST_CLASSES = 5000
_NARROW_RANGE = 256  # integer labels this close together serve as their own codes
_GLANCE = 4 * MOST_CLASSES  # rows to look at first, so that an ID column is refused at once


@dataclass(frozen=True)
class Coded:
    """Row i has the label `labels[codes[i]]`. Some of the labels may be on no row."""

    codes: NDArray[Any]
    labels: list[Hashable]
    categorical: bool = False  # the labels are declared levels, to keep even if unused
    ordered: bool = False

    @property
    def seen(self) -> list[Hashable]:
        """The labels that some row holds."""
        if len(self.labels) == 2:  # where one count beats a general one severalfold
            second = np.count_nonzero(self.codes)
            return list(compress(self.labels, [second < len(self.codes), second > 0]))
        return list(compress(self.labels, np.bincount(self.codes)))


def encode(column: Column, name: str, *, listed: bool = False) -> Coded:
    """Code a flat column, refusing missing values, probabilities and IDs.

    If the caller has `listed` the classes, 0.5 or "nan" may be among them.
    """

    def is_blank(label: Hashable) -> bool:
        if isinstance(label, str):
            # "nan" is what NumPy and astype(str) make of a missing word.
            return not label.strip() or (label == "nan" and not listed)
        return is_missing(label)

    def check(labels: Iterable[Hashable]) -> None:
        present = [label for label in labels if not is_blank(label)]
        if not listed:
            refuse_fractions(present, name)
        refuse_too_many(len(present), name)

    try:
        coded = _from_categories(column, name) or _from_narrow_integers(column)
        if coded is None:
            if len(column) > 4 * _GLANCE:
                rows: Any = getattr(column, "iloc", column)
                check(_from_anything(rows[:_GLANCE]).labels)
            coded = _from_anything(column)
    except TypeError as error:
        raise InputError(
            _("{name} must hold one plain label per case, such as a word or a number.").format(
                name=name
            )
        ) from error
    check(coded.labels)
    # pandas codes a missing value as -1, which picks the True at the end.
    blank = np.array([*map(is_blank, coded.labels), True])
    if blank[:-1].any() or (hasattr(column, "isna") and coded.codes.min() < 0):
        refuse_missing(blank[coded.codes], name)
    return coded


def plain(label: Any) -> Hashable:
    """A label as a Python value, with 1.0 written as 1."""
    value: Hashable = label.item() if isinstance(label, np.generic) else label
    return int(value) if isinstance(value, float) and value.is_integer() else value


def refuse_too_many(classes: int, name: str) -> None:
    if classes > MOST_CLASSES:
        raise InputError(
            _(
                "There are more than {limit} different labels in {name}, which is the limit on "
                "classes. Is it a column of IDs or measurements? Pass the class of each case."
            ).format(name=name, limit=formats.count(MOST_CLASSES))
        )


def _from_categories(column: Column, name: str) -> Coded | None:
    """pandas' categoricals are coded already, and polars codes its own text."""
    kind = type(getattr(column, "dtype", None)).__name__
    if kind == "CategoricalDtype":
        array: Any = getattr(column, "array", column)
        if "" in array.categories:
            array = array.remove_categories("")
        return Coded(array.codes, list(map(plain, array.categories)), True, array.ordered)
    if kind in ("Enum", "String", "Categorical"):
        from polars import Enum

        refuse_missing(column.is_null().to_numpy(), name)
        declared = kind == "Enum"
        if not declared:
            column = column.cast(Enum(column.unique().cast(str)))
        return Coded(
            column.to_physical().to_numpy(), list(column.dtype.categories), declared, declared
        )
    return None


def _from_narrow_integers(column: Column) -> Coded | None:
    """The fast path: no search is needed when the labels are a short run of whole numbers."""
    if isinstance(column, list | tuple):
        try:
            array = np.frombuffer(bytearray(column), np.uint8)
        except (TypeError, ValueError):  # something other than a whole number from 0 to 255
            return None
        array = array.view(bool) if isinstance(column[0], bool) and array.max() < 2 else array
    elif hasattr(column, "dtype") and is_number(np.asarray(column[:1]).tolist()[0]):
        array = np.asarray(column)
    else:
        return None
    if array.dtype.kind == "b":
        return Coded(array.astype(np.uint8), [False, True])
    if array.dtype.kind not in "iuf":
        return None
    if array.dtype.kind != "f":
        # Seen as unsigned a negative number is huge, so one pass settles the usual case.
        high = int(array.view(array.dtype.str.replace("i", "u")).max())
        if high < _NARROW_RANGE // 2:
            return Coded(array.astype(np.uint8), list(range(high + 1)))
    low, high = array.min().item(), array.max().item()
    if not high - low < _NARROW_RANGE or low != int(low) or abs(low) > 2**53:
        return None
    if array.dtype.kind == "f" and (array != np.floor(array)).any():
        return None
    codes = array if low == 0 else array.astype(np.int64, copy=False) - int(low)
    return Coded(codes.astype(np.uint8), list(range(int(low), int(high) + 1)))


def _from_anything(column: Column) -> Coded:
    if hasattr(column, "factorize"):
        codes, distinct = column.factorize()
        merged = _from_anything(distinct.tolist())  # pandas may keep 1 and True apart
        if len(merged.labels) < len(distinct):
            codes = np.append(merged.codes, -1)[codes]
        return Coded(codes, merged.labels)
    if hasattr(column, "dtype"):
        array = np.asarray(column)
        if array.dtype.kind in "iufU":
            return _by_search(array)
        column = array.tolist()
    # A list never goes through NumPy, which would turn [1, "1"] into two equal strings.
    position: dict[Hashable, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(position.__getitem__, column), np.intp, len(column))
    return Coded(codes, list(map(plain, position)))


def _by_search(array: NDArray[Any]) -> Coded:
    """The first rows usually hold every label, which saves sorting the rest."""
    distinct = np.unique(array[:_GLANCE])
    codes = distinct.searchsorted(array)
    if (unseen := array[distinct.take(codes, mode="clip") != array]).size:
        distinct = np.union1d(distinct, unseen)
        codes = distinct.searchsorted(array)
    return Coded(codes, list(map(plain, distinct)))


def refuse_fractions(labels: list[Any], name: str) -> None:
    if fractions := [label for label in labels if is_number(label) and label % 1 != 0]:
        raise InputError(
            _(
                "{name} holds values such as {values}, which look like scores or probabilities, "
                "not labels. Apply a threshold first, as in score >= 0.5, or pass them to "
                "ThresholdSweep as score=. If they are class names, list them in labels=."
            ).format(name=name, values=formats.listing(fractions, 3))
        )
