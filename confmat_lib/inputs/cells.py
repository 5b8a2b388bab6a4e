"""A column's cells as text, as numbers or as ids."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs import missing, numbers
from confmat_lib.inputs.spellings import key

Kind = Literal["text", "number", "count", "id"]
_MOST_SPELLINGS = 50_000


def read(
    column: pd.Series,
    name: str,
    kind: Kind,
    english: bool,
    unknown: Sequence[str],
    place: Callable[[int], str],
) -> Any:
    if not _is_plain(column):
        if kind != "id":
            message = _(
                "Column {name!r} holds lists, records or bytes. Name a column with one word or "
                "number in each row."
            )
            raise InputError(message.format(name=name))
        column = column.astype(object).map(repr, na_action="ignore")
    if kind == "text":
        return _as_text(column, name)
    if kind == "id":
        return _as_ids(column)
    return _as_numbers(column, name, kind, english, unknown if kind == "number" else (), place)


def filled(values: Any) -> NDArray[np.bool_]:
    if isinstance(values, pd.Categorical):
        return np.asarray(
            np.array([bool(text.strip()) for text in values.categories])[values.codes]
        )
    return np.asarray(~np.isnan(values))


def joined(parts: list[Any], name: str, blanks: int) -> Any:
    """The parts of one column end to end, and then so many blanks."""
    if isinstance(parts[0], pd.Categorical):
        blank = parts[0].take(np.full(blanks, -1), allow_fill=True, fill_value="")
        whole = pd.api.types.union_categoricals([*parts, blank])
        _refuse_many_spellings(len(whole.categories) - 1, name)
        return whole
    return np.concatenate([*parts, np.full(blanks, np.nan)])


def _is_plain(column: pd.Series) -> bool:
    holds = column.dtype.type
    if holds is np.object_:
        holds = type(next((cell for cell in column if pd.isna(cell) is not True), None))
    return not issubclass(holds, bytes | list | dict | set | np.ndarray)


def _as_ids(column: pd.Series) -> NDArray[np.float64]:
    """A 52-bit hash of each, since there may be millions and only their equality matters."""
    codes, distinct = column.factorize()
    texts = [str(value).strip().casefold() for value in distinct.tolist()]
    hashes = (np.fromiter(map(hash, texts), np.int64, len(texts)) >> 12).astype(float)
    hashes[np.isin(hashes, [hash(mark.casefold()) >> 12 for mark in missing.MARKS])] = np.nan
    return np.asarray(np.append(hashes, np.nan)[codes])


def _as_text(column: pd.Series, name: str) -> pd.Categorical:
    codes, distinct = column.factorize()
    _refuse_many_spellings(len(distinct), name)
    own = distinct.to_numpy() if distinct.dtype.kind == "f" else distinct  # float32's own digits
    values = ["" if value != value else str(value) for value in own]  # to Arrow, NaN is a value
    if distinct.dtype.kind == "M" and all(value.endswith(" 00:00:00") for value in values):
        values = [value.split()[0] for value in values]  # as pandas writes days to a CSV
    # A missing value has the code -1, which picks the blank at the end.
    merged, texts = pd.factorize(np.array([*values, ""], dtype=object))
    return pd.Categorical.from_codes(merged[codes], texts)


def _refuse_many_spellings(found: int, name: str) -> None:
    if found > _MOST_SPELLINGS:
        raise InputError(
            _(
                "Column {name!r} has more than {n} different values, so it cannot hold classes or "
                "groups. If they are scores, name it with --score."
            ).format(name=name, n=formats.count(_MOST_SPELLINGS))
        )


def _as_numbers(
    column: pd.Series,
    name: str,
    kind: Kind,
    english: bool,
    unknown: Sequence[str],
    place: Callable[[int], str],
) -> NDArray[Any]:
    if column.dtype.kind in "biuf":
        dtype = "float32" if column.dtype.kind == "f" and column.dtype.itemsize == 4 else float
        values = np.asarray(column.to_numpy(dtype, na_value=np.nan))
    elif column.dtype.type is Decimal:  # by way of text, as a direct cast is not correctly rounded
        values = np.asarray(pa.array(column).cast(pa.string()).cast(pa.float64()))
    else:
        values = _parsed(column, name, kind, english, set(map(key, unknown)), place)
    marks = [float(number) for text in unknown for number in numbers.meanings(text)]
    return (
        np.where(np.isin(values, np.array(marks, values.dtype)), np.nan, values)
        if marks
        else values
    )


def _parsed(
    column: pd.Series,
    name: str,
    kind: Kind,
    english: bool,
    unknown: set[str],
    place: Callable[[int], str],
) -> NDArray[Any]:
    codes, distinct = column.factorize()
    cells = [*map(str, distinct.tolist()), ""]
    if unknown:
        cells = ["" if key(cell) in unknown else cell for cell in cells]
    try:
        return np.asarray(numbers.parse(cells, counts=kind == "count", english=english)[codes])
    except numbers.BadNumber as error:
        raise InputError(
            _("In column {name!r} on {place}, {value!r} {problem}.").format(
                name=name,
                place=place(int(np.argmax(codes == error.index))),
                value=cells[error.index][:60],
                problem=error,
            )
        ) from None
