"""Finds the header: the first row that holds the named columns."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.spellings import tidy

SEARCHED_ROWS = 200
_SEARCHED_BYTES = 4_000_000
_LINE = re.compile(rb"(?!\Z)[^\r\n]*\r?\n?")
_DELIMITERS = "\t;,|"  # if a header holds several, the comma is likelier to be part of a name

# The default refuses a cell of 128 KB, such as a document that was classified.
csv.field_size_limit(max(csv.field_size_limit(), 2**24))


@dataclass(frozen=True)
class Header:
    names: list[str]  # up to the last that is not empty
    delimiter: str
    lines: int  # that come before the data
    offset: int  # of the data, in bytes
    described: int = 0  # rows under it that describe the columns, and are counted in `lines`
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL

    def rows(self, text: bytes) -> Iterator[tuple[int, list[str]]]:
        """Each row of data, with the line on which it ends."""
        found = records(text, self.delimiter, self.offset, self.quoting)
        return ((self.lines + line, row) for line, row in found)


def positions(names: Sequence[str], wanted: Iterable[str]) -> dict[str, int]:
    """Where each column is. Case matters only when it tells two columns apart."""
    exact, loose = defaultdict(list), defaultdict(list)
    for i, name in enumerate(map(tidy, names)):
        exact[name].append(i)
        loose[name.casefold()].append(i)
    where = {}
    for name in wanted:
        found = exact[tidy(name)] or loose[_key(name)]
        if len(found) > 1:
            raise InputError(
                _("Several columns are called {name!r}. Rename all but one.").format(name=name)
            )
        if not found:
            raise InputError(
                _("There is no column {name!r}. The columns are {names}.").format(
                    name=name, names=formats.listing(filter(None, names), most=40)
                )
            )
        where[name] = found[0]
    return where


def lines_from(text: bytes, offset: int = 0) -> Iterator[bytes]:
    """Each line from this byte on, with its ending."""
    return (line[0] for line in _LINE.finditer(text, offset))


def records(
    text: bytes, delimiter: str, offset: int = 0, quoting: Literal[0, 3] = csv.QUOTE_MINIMAL
) -> Iterator[tuple[int, list[str]]]:
    """Each row from this byte on, with the number of lines read by the end of it."""
    stream = io.BytesIO(text)
    stream.seek(offset)
    lines = io.TextIOWrapper(stream, "utf-8", newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, quoting=quoting)
    try:
        for row in reader:
            yield reader.line_num, row
    except csv.Error as error:
        message = _("The file cannot be split into rows ({why}). Is a quotation mark left open?")
        raise InputError(message.format(why=error)) from error


def find_header(text: bytes, columns: Sequence[str]) -> Header | None:
    wanted = set(map(_key, columns))
    candidates = headers(text, fewest=min(len(wanted), 2))
    return next((h for h in candidates if wanted <= _keys(h)), None)


def likeliest_header(text: bytes, columns: Sequence[str] = ()) -> Header:
    """For unknown or misspelt columns. A title fills fewer cells than a header does."""
    if not columns and (first := next(headers(text), None)) and len(first.names) >= 3:
        return first  # none below could beat it
    candidates = list(headers(text)) or list(headers(text, fewest=1) if len(columns) == 1 else ())
    if not candidates:
        raise InputError(
            _("The file has no rows of two or more columns, split by commas, semicolons or tabs.")
        )
    wanted = set(map(_key, columns))
    widths = sorted(len(header.names) for header in candidates)
    usual = min(widths[len(widths) // 2], 3)
    return max(candidates, key=lambda h: (len(wanted & _keys(h)), len(h.names) >= usual))


def header_of(text: bytes, columns: Sequence[str] = ()) -> Header:
    """The header to read by, taking in any rows under it that are not data."""
    header = (columns and find_header(text, columns)) or likeliest_header(text, columns)
    under = [*islice(records(text, header.delimiter, header.offset), 2)]
    rows = [[*map(tidy, row)] for _line, row in under]
    if rows and rows[0][: len(header.names)] == header.names and len(header.names) > 1:
        described = 1  # headings that are merged down over two rows
    elif len(rows) == 2 and _are_oranges(*rows):
        described = 2
    else:
        return header
    taken = under[described - 1][0]
    offset = header.offset + sum(map(len, islice(lines_from(text, header.offset), taken)))
    return replace(header, lines=header.lines + taken, offset=offset, described=described)


def _are_oranges(types: list[str], roles: list[str]) -> bool:
    """Orange writes each column's type, or its values with spaces between, and then its role."""
    named = [bool(re.fullmatch("discrete|continuous|string|time|[dcst]", cell)) for cell in types]
    return (
        all(known or " " in cell or not cell for known, cell in zip(named, types, strict=True))
        and all(
            re.fullmatch("class|meta|weight|ignore|[cmwi]|.+=.*", r)
            for r in " ".join(roles).split()
        )
        and bool(re.search("discrete|continuous|class|meta", " ".join([*types, *roles])))
        and (any(named) or any(" " in cell for cell in types))
    )


def _key(name: str) -> str:
    return tidy(name).casefold()


def _keys(header: Header) -> set[str]:
    return set(map(str.casefold, header.names))  # they are tidy already


def headers(text: bytes, fewest: int = 2) -> Iterator[Header]:
    """Each early row with at least so many cells filled, split as if it were the header."""
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    offset = 0
    for number, line in enumerate(islice(lines_from(text), SEARCHED_ROWS)):
        start, offset = offset, offset + len(line)
        if start > _SEARCHED_BYTES:
            return
        try:
            # The sniffer's patterns are slow on a long line, and its start says as much.
            delimiter = sniffer.sniff(line[:500].decode(errors="ignore"), _DELIMITERS).delimiter
        except csv.Error:
            delimiter = "\t"  # one column, in which a comma is part of a value
        try:
            taken, cells = next(records(text, delimiter, start))
        except InputError:
            continue
        names = [tidy(cell) for cell in cells]
        if sum(map(bool, names)) >= fewest:
            last = max(i for i, name in enumerate(names) if name)
            end = start + sum(map(len, islice(lines_from(text, start), taken)))
            names = names[: last + 1]
            if delimiter == "\t" and _has_row_names(
                [*islice(lines_from(text, end), 2)], len(names)
            ):
                names.insert(0, "")
            yield Header(names, delimiter, number + taken, end)


def _has_row_names(rows: Sequence[bytes], headings: int) -> bool:
    """R's write.table starts each row with a quoted name, and gives that column no heading."""
    return bool(rows) and all(
        row.startswith(b'"') and row.rstrip().count(b"\t") == headings for row in rows
    )
