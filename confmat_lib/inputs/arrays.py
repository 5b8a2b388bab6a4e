"""From lists, arrays and Series to checked columns with one value per case."""

from collections.abc import KeysView, Sequence, ValuesView
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _, ngettext
from confmat_lib.errors import InputError
from confmat_lib.inputs.checks import MOST_CASES, is_number, not_a_count

type Column = Any  # a list, tuple, NumPy array, or pandas or polars Series


def matching(**given: Column) -> list[Column]:
    """The named columns, each flat, once they are known to describe the same cases."""
    columns = {name: flat(values, name) for name, values in given.items()}
    (first, reference), *others = columns.items()
    for name, column in others:
        if len(column) != len(reference):
            raise InputError(
                _(
                    "{first} and {second} have different lengths, {m} and {n}. Each needs one "
                    "value per case."
                ).format(first=first, second=name, m=len(reference), n=len(column))
            )
    indexed = [(name, column.index) for name, column in columns.items() if hasattr(column, "iloc")]
    for name, index in indexed[1:]:
        if not index.equals(indexed[0][1]):
            raise InputError(
                _(
                    "{first} and {second} have different indexes, so their rows may be different "
                    "cases. Line them up with .reindex(), or pass .to_numpy() of each if they are "
                    "already in the same order."
                ).format(first=indexed[0][0], second=name)
            )
    return list(columns.values())


def flat(values: Column, name: str) -> Column:
    """A one-dimensional, non-empty column. Series stay Series, for their index and categories."""
    if isinstance(values, np.ma.MaskedArray):
        refuse_missing(np.ma.getmaskarray(values), name)
    if isinstance(values, KeysView | ValuesView):
        values = list(values)
    if type(getattr(values, "dtype", None)).__name__ in ("Array", "List", "Struct"):
        values = values.to_list()  # a polars Series with several values in each row
    if isinstance(values, Sequence) and not isinstance(values, str | bytes):
        if values and (isinstance(values[0], list | tuple) or np.ndim(values[0])):
            values = np.array(values, dtype=object)
    elif not getattr(values, "shape", ()):
        raise InputError(
            _("{name} must be a list, array or Series with one value per case, not {kind}.").format(
                name=name, kind=type(values).__name__
            )
        )
    shape = getattr(values, "shape", None) or (len(values),)
    if not shape[0]:
        raise InputError(_("{name} is empty. Pass at least one case.").format(name=name))
    if shape[1:] == (1,):
        return values.iloc[:, 0] if hasattr(values, "iloc") else np.asarray(values)[:, 0]
    if len(shape) > 1:
        raise InputError(
            _(
                "{name} has shape {shape}, but it needs one value per case. For one-hot rows or "
                "class probabilities, take {name}.argmax(axis=1) as labels, or the positive "
                "class's column, such as {name}[:, 1], as scores."
            ).format(name=name, shape=tuple(shape))
        )
    return values


def is_missing(value: Any) -> bool:
    # pandas.NA has no truth value, so it is known by its type.
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def refuse_missing(missing: NDArray[np.bool_], name: str) -> None:
    if missing.any():
        rows = np.nonzero(missing)[0]
        message = ngettext(
            "{name} has {n} missing value, at row {rows} (counting from 0).",
            "{name} has {n} missing values, at rows {rows} (counting from 0).",
            len(rows),
        ).format(name=name, n=formats.count(len(rows)), rows=formats.listing(map(int, rows), 5))
        raise InputError(
            formats.sentences(message, _("Fill them in, or drop those rows from every column."))
        )


def numbers(column: Column, name: str) -> NDArray[Any]:
    """A flat column as a numeric array with nothing missing."""
    try:
        array = np.asarray(column)
    except ValueError:  # a list among the numbers
        array = np.array(column, dtype=object)
    if array.dtype.kind not in "biuf":
        array = _unboxed(np.fromiter(column, dtype=object), name)
    if array.dtype.kind == "f" and np.isnan(array.min()):
        refuse_missing(np.isnan(array), name)
    return array


def _unboxed(objects: NDArray[np.object_], name: str) -> NDArray[Any]:
    examples = dict(zip(map(type, objects), objects, strict=True)).values()
    if not all(map(is_number, examples)):
        for row, value in enumerate(objects):
            if np.ndim(value) or not (is_number(value) or is_missing(value)):
                raise InputError(
                    _(
                        "{name} must hold numbers, but row {row} (counting from 0) is {value!r}. "
                        "Convert the column to numbers first."
                    ).format(name=name, row=row, value=np.asarray(value).tolist())
                )
        refuse_missing(np.frompyfunc(is_missing, 1, 1)(objects).astype(bool), name)
    array = np.array(objects.tolist())
    return array if array.dtype.kind in "biuf" else array.astype(float)


def whole_counts(array: NDArray[Any], name: str) -> NDArray[np.int64]:
    """A numeric array of any shape as counts of cases whose sum fits in 64 bits."""
    fits = array >= 0
    if array.dtype.kind in "fu":
        fits &= (array < np.float64(2**63)) & (array == np.floor(array))
    if not fits.all():
        where = np.argwhere(~fits)[0].tolist()
        raise not_a_count(f"{name}{where}", array[tuple(where)].item())
    counts = array.astype(np.int64)
    if counts.sum(dtype=float) > MOST_CASES / 2 and counts.sum(dtype=object) > MOST_CASES:
        raise InputError(
            _("{name} adds up to more than the limit of 2**63 − 1 cases.").format(name=name)
        )
    return counts


def with_counts(count: Column | None, **given: Column) -> tuple[list[Column], NDArray[Any] | None]:
    """`matching`, with the optional number of cases that each row stands for."""
    if count is None:
        return matching(**given), None
    *columns, count = matching(**given, count=count)
    return columns, whole_counts(numbers(count, "count"), "count")


def vector(values: Column, name: str) -> NDArray[np.float64]:
    """Finite floats, to take a norm of."""
    if getattr(values, "shape", ())[:-1] == (1,):
        values = np.asarray(values)[0]  # one row, as a classifier's coef_ is
    array = numbers(flat(values, name), name).astype(float, copy=False)
    if (infinite := np.isinf(array)).any():
        raise InputError(
            _("{name} is infinite at row {row} (counting from 0). Fix or drop that row.").format(
                name=name, row=infinite.argmax()
            )
        )
    return array
