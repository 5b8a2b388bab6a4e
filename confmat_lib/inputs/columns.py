"""The named columns of a file or a DataFrame, read once and checked."""

import io
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs import numbers
from confmat_lib.inputs.header import (
    Header,
    find_header,
    likeliest_header,
    position,
    records,
    tidy,
)
from confmat_lib.inputs.source import Source
from confmat_lib.inputs.totals import without_last_row

Kind = Literal["text", "number", "count"]
_CHUNK = 250_000
_MOST_SPELLINGS = 50_000


@dataclass(frozen=True)
class Columns:
    """Text comes as a pandas Categorical with "" for a blank, and numbers as an array with NaN."""

    values: dict[str, Any]
    place: Callable[[int], str]  # where a row is, in the words of a message
    totals: str = ""  # the heading of a last row that was left out


def read_columns(
    source: Source | pd.DataFrame, kinds: Mapping[str, Kind], progress: Callable[[str], None]
) -> Columns:
    if isinstance(source, Source):
        return _from_text(source, kinds, progress)

    def place(row: int) -> str:
        return _("row {n}").format(n=formats.label(source.index[row]))

    names = [str(name) for name in source.columns]
    values = {}
    for name, kind in kinds.items():
        column = source.iloc[:, position(names, name)]
        if kind == "text":
            values[name] = _as_text(column, name)
        else:
            values[name] = _as_numbers(column, name, kind, True, place)
    return Columns(values, place)


def preview(source: Source | pd.DataFrame, rows: int = 2000) -> dict[str, list[str]]:
    """The first values under each heading, as text."""
    if not isinstance(source, Source):
        head = source.head(rows)
        return {
            str(name): ["" if pd.isna(v) else str(v) for v in cells] for name, cells in head.items()
        }
    header = likeliest_header(source.text)
    text, _heading = without_last_row(source.text, header.offset, header.delimiter)
    cells = [row for _line, row in islice(records(text, header.delimiter, header.offset), rows)]
    return {
        name: [tidy(row[i]) for row in cells if len(row) > i]
        for i, name in enumerate(header.names)
        if name
    }


def read_grid(source: Source, most: int) -> list[tuple[str, list[str]]]:
    """A small table's rows that have two or more cells filled, each with its place."""
    delimiter = likeliest_header(source.text).delimiter
    rows = ((line, [*map(tidy, row)]) for line, row in records(source.text, delimiter))
    return [*islice(((source.place(n), row) for n, row in rows if sum(map(bool, row)) > 1), most)]


def _from_text(
    source: Source, kinds: Mapping[str, Kind], progress: Callable[[str], None]
) -> Columns:
    header = find_header(source.text, list(kinds)) or likeliest_header(source.text, list(kinds))
    text, totals = without_last_row(source.text, header.offset, header.delimiter)
    source = replace(source, text=text)
    where = {name: position(header.names, name) for name in kinds}
    if len(set(where.values())) < len(where):
        raise InputError(
            _("One column is asked for twice, in {names}.").format(names=formats.listing(kinds))
        )

    def place(record: int) -> str:
        rows = islice(records(source.text, header.delimiter, header.offset), record, None)
        return source.place(header.lines + next(rows)[0])

    def read(width: int) -> Columns:
        pieces: dict[str, list[Any]] = {name: [] for name in kinds}
        kept = []
        for chunk in _chunks(source, header, {where[name]: kinds[name] for name in kinds}, width):
            for name, kind in kinds.items():
                if kind == "text":
                    chunk[where[name]] = _as_text(chunk[where[name]], name)
            filled = [_filled(column) for _position, column in chunk.items()]
            if any(column.any() for column in filled[len(header.names) :]):
                _widest_row(source, header)
            chunk = chunk[np.logical_or.reduce(filled)]
            kept.append(index := chunk.index.to_numpy())
            for name, kind in kinds.items():
                column = chunk[where[name]]
                if kind == "text":
                    pieces[name].append(column.array)
                else:
                    english = header.delimiter == ","
                    at = lambda row, index=index: place(index[row])  # noqa: E731
                    pieces[name].append(_as_numbers(column, name, kind, english, at))
            progress(_("read {n} rows").format(n=formats.count(sum(map(len, kept)))))
        if not sum(map(len, kept)):
            raise InputError(_("There are no rows below the header."))
        rows = np.concatenate(kept)
        values = {
            name: (pd.api.types.union_categoricals if kinds[name] == "text" else np.concatenate)(
                parts
            )
            for name, parts in pieces.items()
        }
        return Columns(values, lambda row: place(rows[row]), totals)

    try:
        return read(len(header.names) + 1)
    except (pd.errors.ParserError, pd.errors.ParserWarning):
        width = _widest_row(source, header)  # the surplus may be only trailing separators
    try:
        return read(max(width, len(header.names)))
    except (pd.errors.ParserError, pd.errors.ParserWarning) as error:
        last = sum(1 for _row in records(source.text, header.delimiter, header.offset)) - 1
        message = _("A quotation mark is never closed, in the row after {place}.")
        raise InputError(
            message.format(place=place(last - 1) if last else source.place(header.lines))
        ) from error


def _chunks(source: Source, header: Header, kinds: Mapping[int, Kind], width: int) -> Iterator[Any]:
    # One byte of each other column is enough to tell whether it is empty, and costs little.
    dtypes = {i: object if i in kinds else "S1" for i in range(width) if kinds.get(i) != "number"}
    stream = io.BytesIO(source.text)
    stream.seek(header.offset)
    with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
        yield from pd.read_csv(
            stream,
            sep=header.delimiter,
            names=range(width),
            index_col=False,
            dtype=dtypes,
            na_values={i: numbers.MISSING for i, kind in kinds.items() if kind == "number"},
            keep_default_na=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            chunksize=_CHUNK,
            low_memory=False,
        )


def _filled(column: pd.Series) -> NDArray[np.bool_]:
    if column.dtype.kind == "S":
        return np.asarray(column.to_numpy().view(np.uint8) > ord(" "))
    if isinstance(column.dtype, pd.CategoricalDtype):
        filled = np.array([bool(text.strip()) for text in column.cat.categories])
        return np.asarray(filled[column.cat.codes])
    return np.asarray(column.notna() & (column != "") if column.dtype == object else column.notna())


def _widest_row(source: Source, header: Header) -> int:
    """The most cells in any row, unless some row has a value beyond the last heading."""
    widest, width = 0, len(header.names)
    for line, row in records(source.text, header.delimiter, header.offset):
        if extra := [cell for cell in row[width:] if cell.strip()]:
            raise InputError(
                _(
                    "There are more values than headings on {place}: {extra} is left over. Put "
                    "quotation marks around a value that holds the separator, or add a heading."
                ).format(place=source.place(header.lines + line), extra=formats.listing(extra, 3))
            )
        widest = max(widest, len(row))
    return widest


def _as_text(column: pd.Series, name: str) -> pd.Categorical:
    codes, distinct = column.factorize()
    if len(distinct) > _MOST_SPELLINGS:
        raise InputError(
            _(
                "Column {name!r} has more than {n} different values, so it cannot hold classes or "
                "groups. If they are scores, name it with --score."
            ).format(name=name, n=formats.count(_MOST_SPELLINGS))
        )
    # A missing value has the code -1, which picks the blank at the end.
    merged, texts = pd.factorize(np.array([*map(str, distinct), ""], dtype=object))
    return pd.Categorical.from_codes(merged[codes], texts)


def _as_numbers(
    column: pd.Series, name: str, kind: Kind, english: bool, place: Callable[[int], str]
) -> NDArray[Any]:
    if column.dtype.kind in "biuf":
        dtype = "float32" if str(column.dtype).lower() == "float32" else float
        return np.asarray(column.to_numpy(dtype, na_value=np.nan))
    codes, cells = column.factorize()
    cells = [*map(str, cells.tolist()), ""]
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
