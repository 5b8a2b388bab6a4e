"""The named columns of a file or a DataFrame, read once and checked."""

import io
import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _, ngettext
from confmat_lib.errors import InputError
from confmat_lib.inputs import cells, missing, numbers, quotes, sampling
from confmat_lib.inputs.cells import Kind
from confmat_lib.inputs.header import Header, header_of, likeliest_header, positions, records
from confmat_lib.inputs.rows import Rows
from confmat_lib.inputs.source import Source
from confmat_lib.inputs.spellings import tidy
from confmat_lib.inputs.totals import without_last_row

_CHUNK = 250_000
_CHUNK_CELLS = 8_000_000  # the parser takes some 30 bytes for each


@dataclass(frozen=True)
class Columns:
    """Text is a pandas Categorical with "" for a blank, and a number or an id an array with NaN."""

    values: dict[str, Any]
    place: Callable[[int], str]  # where a row is, in the words of a message
    notes: Sequence[str] = ()  # on how the file was read, and on all that was skipped
    # The rows at these sorted positions, with every column, indexed by where the user finds them.
    # They are as they were read: if a large file has changed since, it is an InputError.
    records: Callable[[NDArray[np.intp]], pd.DataFrame] = lambda _rows: pd.DataFrame()
    levels: Mapping[str, list[str]] = field(default_factory=dict)  # of a DataFrame's categoricals

    def row(self, row: int) -> list[object]:
        return [*self.records(np.array([row])).to_numpy(object).flat]


def read_columns(
    source: Source | pd.DataFrame,
    kinds: Mapping[str, Kind],
    progress: Callable[[str], None] = lambda _step: None,
    unknown: Sequence[str] = (),
) -> Columns:
    """`unknown` are more ways in which a missing number is written."""
    if not isinstance(source, Source):
        frame = source.copy(deep=pd.__version__.startswith("2."))  # pandas 3 copies on a write
        named = frame.iloc[:, [*positions(headings(frame), kinds).values()]]
        return _from_frame(named, lambda: frame, kinds, unknown)
    if parquet := source.parquet:
        named = parquet.frame(positions(parquet.names, kinds).values())
        return _from_frame(named, parquet.frame, kinds, unknown)
    return _from_text(source, kinds, progress, unknown)


def _from_frame(
    named: pd.DataFrame,
    whole: Callable[[], pd.DataFrame],
    kinds: Mapping[str, Kind],
    unknown: Sequence[str],
) -> Columns:
    if (index := named.index).empty:
        raise InputError(_("There are no rows below the header."))

    def place(row: int) -> str:
        return _("row {n}").format(n=formats.label(index[row]))

    def whole_rows(rows: NDArray[np.intp]) -> pd.DataFrame:
        return whole().iloc[rows].set_axis(index[rows].to_flat_index().rename("row"))

    found = {name: named.iloc[:, i] for i, name in enumerate(kinds)}
    values = {n: cells.read(c, n, kinds[n], True, unknown, place) for n, c in found.items()}
    levels = {n: [*map(str, c.cat.categories)] for n, c in found.items() if c.dtype == "category"}
    return Columns(values, place, (), whole_rows, levels)


def headings(source: Source | pd.DataFrame, wanted: Sequence[str] = ()) -> list[str]:
    if isinstance(source, Source):
        return source.parquet.names if source.parquet else header_of(source.text, wanted).names
    return [str(name) for name in source.columns]


def preview(source: Source | pd.DataFrame, wanted: Sequence[str] = ()) -> pd.DataFrame:
    """Up to about 2,000 rows from all over a table, with every column."""
    if isinstance(source, Source) and source.parquet:
        source = source.parquet.frame()
    if not isinstance(source, Source):
        return source.iloc[sampling.positions(*source.shape)]
    header = quotes.settled(source, header_of(source.text, wanted))
    text, _heading = without_last_row(source.text, header.offset, header.delimiter)
    width = len(header.names)
    rows = [row[:width] + [""] * (width - len(row)) for row in sampling.rows_of(text, header)]
    return pd.DataFrame(np.array(rows, object).reshape(-1, width), None, header.names, object)


def read_grid(source: Source, most: int) -> list[tuple[str, list[str]]]:
    """A small table's rows that have two or more cells filled, each with its place."""
    delimiter = likeliest_header(source.text).delimiter
    if source.parquet:
        source = replace(source, text=source.parquet.frame()[:most].to_csv(index=False).encode())
    rows = ((line, [*map(tidy, row)]) for line, row in records(source.text, delimiter))
    return [*islice(((source.place(n), row) for n, row in rows if sum(map(bool, row)) > 1), most)]


def _from_text(
    source: Source,
    kinds: Mapping[str, Kind],
    progress: Callable[[str], None],
    unknown: Sequence[str],
) -> Columns:
    header = header_of(source.text, list(kinds))
    where = positions(header.names, kinds)
    if len(set(where.values())) < len(where):
        raise InputError(
            _("One column is asked for twice, in {names}.").format(names=formats.listing(kinds))
        )
    later = source.for_later()
    text, totals = without_last_row(source.text, header.offset, header.delimiter)
    source = replace(source, text=text)
    header = quotes.settled(source, header, set(where.values()))
    in_file = Rows(lambda: source, header)

    def read(width: int) -> Columns:
        pieces: dict[str, list[Any]] = {name: [] for name in kinds}
        blanks, seen = [], 0
        for chunk in _chunks(source, header, {where[name]: kinds[name] for name in kinds}, width):
            if any(_filled(chunk[i]).any() for i in range(len(header.names), width)):
                _widest_row(source, header)
            at = lambda row, first=seen: in_file.place(first + row)  # noqa: E731
            values = {
                name: cells.read(
                    chunk[where[name]], name, kind, header.delimiter == ",", unknown, at
                )
                for name, kind in kinds.items()
            }
            filled = np.logical_or.reduce([*map(cells.filled, values.values())])
            if not filled.all():
                for i in {*range(width)} - {*where.values()}:
                    filled |= _filled(chunk[i])
            for name in kinds:
                pieces[name].append(values[name][filled])
            blanks.append(seen + np.flatnonzero(~filled))
            seen += len(chunk)
            progress(_("read {n} rows").format(n=formats.count(seen)))
        blank = np.concatenate([np.arange(0), *blanks])
        if len(blank) == seen:
            raise InputError(_("There are no rows below the header."))
        empty = _empty_lines(text, header) if len(blank) else []
        # The other blank rows hold marks such as NA, so they are cases with nothing known.
        marked = max(len(blank) - len(empty), 0)
        values = {name: cells.joined(pieces.pop(name), name, marked) for name in kinds}
        notes = [
            *source.notes,
            *_skipped(header, sum(header.delimiter.encode() in e for e in empty), totals),
        ]
        kept = Rows(later, header, blank)
        return Columns(values, kept.place, notes, kept.records)

    try:
        return read(len(header.names) + 1)
    except (pd.errors.ParserError, pd.errors.ParserWarning):
        width = _widest_row(source, header)  # the surplus may be only trailing separators
    try:
        return read(max(width, len(header.names)))
    except (pd.errors.ParserError, pd.errors.ParserWarning) as error:
        last = sum(1 for _row in header.rows(text)) - 1
        message = _("A quotation mark is never closed, in the row after {place}.")
        raise InputError(
            message.format(place=in_file.place(last - 1) if last else source.place(header.lines))
        ) from error


def _empty_lines(text: bytes, header: Header) -> list[bytes]:
    nothing = rf'[ \t"{header.delimiter}]'
    line = rf"(?:\n|\r(?!\n))({nothing}*(?=[\r\n])|{nothing}+\Z)"
    return re.compile(line.encode()).findall(text, header.offset - 1)


def _skipped(header: Header, empty: int, totals: str) -> Iterator[str]:
    if header.described:
        yield ngettext(
            "The row under the header describes the columns, and is skipped.",
            "The two rows under the header describe the columns, and are skipped.",
            header.described,
        )
    if empty:
        note = ngettext("{n} empty row is skipped.", "{n} empty rows are skipped.", empty)
        yield note.format(n=formats.count(empty))
    if totals:
        note = _("The last row, {heading}, is left out as a row of totals.")
        yield note.format(heading=formats.quoted(totals))


def _chunks(source: Source, header: Header, kinds: Mapping[int, Kind], width: int) -> Iterator[Any]:
    # One byte of each other column is enough to tell whether it is empty, and costs little.
    byte = np.dtype("S1")
    dtypes = {i: object if i in kinds else byte for i in range(width) if kinds.get(i) != "number"}
    # The parser reads numbers ten times as fast as `numbers` can, if it is told their mark.
    head = [row for _line, row in islice(header.rows(source.text), 100)]
    commas = [
        any(numbers.has_decimal_comma(row[i]) for row in head if i < len(row))
        for i, kind in kinds.items()
        if kind == "number"
    ]
    stream = io.BytesIO(source.text)
    stream.seek(header.offset)
    with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
        yield from pd.read_csv(
            stream,
            sep=header.delimiter,
            names=range(width),
            index_col=False,
            quoting=header.quoting,
            dtype=dtypes,
            decimal="," if commas and all(commas) else ".",
            na_values={i: missing.MARKS for i, kind in kinds.items() if kind == "number"},
            keep_default_na=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            chunksize=min(_CHUNK, _CHUNK_CELLS // width + 1),
            low_memory=False,
        )


def _filled(first_bytes: pd.Series) -> NDArray[np.bool_]:
    as_bytes = np.asarray(first_bytes.to_numpy(), "S1")  # pandas 2 holds them as objects
    return np.asarray(as_bytes.view(np.uint8) > ord(" "))


def _widest_row(source: Source, header: Header) -> int:
    """The most cells in any row, unless some row has a value beyond the last heading."""
    widest, width = 0, len(header.names)
    for line, row in header.rows(source.text):
        if extra := [cell for cell in row[width:] if cell.strip()]:
            raise InputError(
                _(
                    "There are more values than headings on {place}: {extra} is left over. Put "
                    "quotation marks around a value that holds the separator, or add a heading."
                ).format(place=source.place(line), extra=formats.listing(extra, 3))
            )
        widest = max(widest, len(row))
    return widest
