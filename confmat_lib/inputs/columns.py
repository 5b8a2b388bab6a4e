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
from confmat_lib.inputs import cells, missing, quotes
from confmat_lib.inputs.cells import Kind
from confmat_lib.inputs.header import Header, header_of, likeliest_header, position, records
from confmat_lib.inputs.source import Source
from confmat_lib.inputs.spellings import tidy
from confmat_lib.inputs.totals import without_last_row
from confmat_lib.inputs.workbooks import BREAK

_CHUNK = 250_000


@dataclass(frozen=True)
class Columns:
    """Text is a pandas Categorical with "" for a blank, and a number or an id an array with NaN."""

    values: dict[str, Any]
    place: Callable[[int], str]  # where a row is, in the words of a message
    notes: Sequence[str] = ()  # on how the file was read, and on all that was skipped
    # The rows at these sorted positions, with every column, indexed by where the user finds them.
    # They come from what was read, so a later change to the file does not reach them.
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
    if isinstance(source, Source):
        return _from_text(source, kinds, progress, unknown)
    frame = source.copy(deep=pd.__version__.startswith("2."))  # pandas 3 copies on a write

    def place(row: int) -> str:
        return _("row {n}").format(n=formats.label(frame.index[row]))

    def whole_rows(rows: NDArray[np.intp]) -> pd.DataFrame:
        taken = frame.iloc[rows]
        return taken.set_axis(taken.index.to_flat_index().rename("row"))

    found = {name: source.iloc[:, position(headings(source), name)] for name in kinds}
    values = {n: cells.read(c, n, kinds[n], True, unknown, place) for n, c in found.items()}
    levels = {n: [*map(str, c.cat.categories)] for n, c in found.items() if c.dtype == "category"}
    return Columns(values, place, (), whole_rows, levels)


def headings(source: Source | pd.DataFrame, wanted: Sequence[str] = ()) -> list[str]:
    if isinstance(source, Source):
        return header_of(source.text, wanted).names
    return [str(name) for name in source.columns]


def preview(source: Source | pd.DataFrame, wanted: Sequence[str] = ()) -> dict[str, list[str]]:
    """The first 2,000 values under each heading, as text."""
    if not isinstance(source, Source):
        head = source.head(2000).items()
        return {str(name): ["" if pd.isna(v) else str(v) for v in own] for name, own in head}
    header = quotes.settled(source, header_of(source.text, wanted))
    text, _heading = without_last_row(source.text, header.offset, header.delimiter)
    rows = [row for _line, row in islice(header.rows(text), 2000) if any(row)]
    return {
        name: [tidy(row[i]) if len(row) > i else "" for row in rows]
        for i, name in enumerate(header.names)
        if name
    }


def read_grid(source: Source, most: int) -> list[tuple[str, list[str]]]:
    """A small table's rows that have two or more cells filled, each with its place."""
    delimiter = likeliest_header(source.text).delimiter
    rows = ((line, [*map(tidy, row)]) for line, row in records(source.text, delimiter))
    return [*islice(((source.place(n), row) for n, row in rows if sum(map(bool, row)) > 1), most)]


def _from_text(
    source: Source,
    kinds: Mapping[str, Kind],
    progress: Callable[[str], None],
    unknown: Sequence[str],
) -> Columns:
    header = header_of(source.text, list(kinds))
    where = {name: position(header.names, name) for name in kinds}
    if len(set(where.values())) < len(where):
        raise InputError(
            _("One column is asked for twice, in {names}.").format(names=formats.listing(kinds))
        )
    text, totals = without_last_row(source.text, header.offset, header.delimiter)
    source = replace(source, text=text)
    header = quotes.settled(source, header, where.values())

    def place(index: int) -> str:
        return source.place(next(islice(header.rows(text), index, None))[0])

    def read(width: int) -> Columns:
        pieces: dict[str, list[Any]] = {name: [] for name in kinds}
        kept, blank = [], 0
        for chunk in _chunks(source, header, {where[name]: kinds[name] for name in kinds}, width):
            first = int(chunk.index[0]) if len(chunk) else 0
            values = {}
            filled = [_filled(column) for i, column in chunk.items() if i not in where.values()]
            if any(column.any() for column in filled[len(header.names) - len(where) :]):
                _widest_row(source, header)
            for name, kind in kinds.items():
                at = lambda row, first=first: place(first + row)  # noqa: E731
                values[name] = cells.read(
                    chunk[where[name]], name, kind, header.delimiter == ",", unknown, at
                )
                filled.append(cells.filled(values[name]))
            rows = np.flatnonzero(np.logical_or.reduce(filled))
            for name in kinds:
                pieces[name].append(values[name][rows])
            kept.append(first + rows)
            blank += len(chunk) - len(rows)
            progress(_("read {n} rows").format(n=formats.count(sum(map(len, kept)))))
        if not sum(map(len, kept)):
            raise InputError(_("There are no rows below the header."))
        empty = _empty_lines(text, header) if blank else []
        # The other blank rows hold marks such as NA, so they are cases with nothing known.
        marked = max(blank - len(empty), 0)
        rows = np.concatenate(kept)
        values = {name: cells.joined(parts, marked) for name, parts in pieces.items()}
        notes = [
            *source.notes,
            *_skipped(header, sum(header.delimiter.encode() in e for e in empty), totals),
        ]
        return Columns(
            values,
            lambda row: place(rows.item(row)),
            notes,
            lambda wanted: _whole_rows(source, header, rows[wanted]),
        )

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
            message.format(place=place(last - 1) if last else source.place(header.lines))
        ) from error


def _whole_rows(source: Source, header: Header, wanted: NDArray[np.intp]) -> pd.DataFrame:
    rows, width = header.rows(source.text), len(header.names)
    starts, found, end = [], [], header.lines
    for step in np.diff(wanted, prepend=-1).tolist():
        if step > 1:
            end, _skipped_row = next(islice(rows, step - 2, None))
        starts.append(end + 1)
        end, row = next(rows)
        if source.sheet:
            row = [cell.replace(BREAK, "\n") for cell in row]
        found.append(row[:width] + [""] * (width - len(row)))
    index = pd.Index(starts, dtype=np.int64, name="row" if source.sheet else "line")
    return pd.DataFrame(found, index, header.names, dtype=object)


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
    dtypes = {i: object if i in kinds else "S1" for i in range(width) if kinds.get(i) != "number"}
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
            na_values={i: missing.MARKS for i, kind in kinds.items() if kind == "number"},
            keep_default_na=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            chunksize=_CHUNK,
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
