"""A stray quotation mark joins the lines that follow it into one value, and their rows vanish."""

import csv
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import islice

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.header import Header, lines_from
from confmat_lib.inputs.source import Source

_ALL_BUT_QUOTES_AND_BREAKS = bytes(set(range(256)) - set(b'"\r\n'))


def settled(source: Source, header: Header, named: Collection[int] = ()) -> Header:
    """The header to read by, unless a value that runs over several lines looks like rows."""
    text, width = source.text, len(header.names)
    marks = text.translate(None, _ALL_BUT_QUOTES_AND_BREAKS) if b'"' in text else b""
    if b'"' not in marks.replace(b'""', b""):
        return header  # every line closes the quotations that it opens
    delimiter = header.delimiter.encode()
    if header.delimiter == "\t" and width > 1:
        counts = {line.count(b"\t") for line in lines_from(text, header.offset) if line.strip()}
        if len(counts) == 1 and counts.pop() >= width - 1:
            return replace(header, quoting=csv.QUOTE_NONE)  # as most programs write tabs
    sample = [row for _line, row in islice(header.rows(text), 2000)]
    seen = [{cell.strip() for row in sample for cell in row[i : i + 1]} for i in range(width)]
    start, lines = header.lines, lines_from(text, header.offset)
    for end, row in header.rows(text):
        own = [*islice(lines, end - start)]
        wide = [line for line in own if line.count(delimiter) >= width - 1] if own[1:] else ()
        split = (line.rstrip(b"\r\n").split(delimiter) for line in wide)
        if wide[1:] and _holds_rows(row, split, seen, named):
            message = _(
                "A quotation mark on {first} joins the rows from there to {last} into one value, "
                "so they would be lost. Remove it, or put that value in quotation marks and "
                "double each one inside it."
            )
            raise InputError(message.format(first=source.place(start + 1), last=source.place(end)))
        start = end
    return header


def _holds_rows(
    row: list[str], lines: Iterable[list[bytes]], seen: Sequence[set[str]], named: Collection[int]
) -> bool:
    """A value with a true line break leaves at most one of its lines looking like a row."""
    width, broken = len(seen), {i for i, cell in enumerate(row) if "\n" in cell or "\r" in cell}
    whole = [
        cells[:width]
        for cells in lines
        if len(cells) >= width and not any(cells[width:]) and b"".join(cells).strip(b' "')
    ]
    return sum(bool(broken.intersection(named)) or _fits(c, seen, broken) for c in whole) > 1


def _fits(cells: Sequence[bytes], seen: Sequence[set[str]], broken: set[int]) -> bool:
    """Whether a line holds, in each of the other columns, what the file's rows hold there."""
    others = [(cell.decode().strip(), seen[i]) for i, cell in enumerate(cells) if i not in broken]
    return any(text for text, _values in others) and all(
        text in values or (re.search(r"[\d@]", text) and _form(text) in map(_form, values))
        for text, values in others
    )


def _form(text: str) -> str:
    return re.sub(r"[-.]?\d[\d.]*", "0", re.sub(r"[^\W\d]+", "a", text))
