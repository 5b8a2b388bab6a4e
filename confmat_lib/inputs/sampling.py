"""Rows from all over a table, since its first rows may all be of one kind."""

import re
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from confmat_lib.inputs.header import Header, records

_FEWEST_ROWS, _MOST_ROWS, _MOST_CELLS = 200, 2000, 200_000
_FIRST = 20
_BREAK = re.compile(rb"\r\n?|\n")


def positions(length: int, width: int) -> NDArray[np.intp]:
    """The first few rows and others at random, or all the rows of a small table."""
    if length <= _size(width):
        return np.arange(length)
    return np.union1d(np.arange(_FIRST), _at_random(0, length, width))


def rows_of(text: bytes, header: Header) -> list[list[str]]:
    """The same for a file, which is split into rows only where they are taken."""
    width = len(header.names)
    first = [*islice(_BREAK.finditer(text, header.offset), _size(width) + 1)]
    if len(first) > _size(width):
        others = [_BREAK.search(text, at) for at in _at_random(header.offset, len(text), width)]
        breaks = filter(None, [*first[:_FIRST], *others])
        starts = sorted({header.offset, *(found.end() for found in breaks)})
        # After an odd number of quotation marks, a line may start inside a value.
        if not any(text.count(b'"', *span) % 2 for span in pairwise(starts)):
            readers = (records(text, header.delimiter, start, header.quoting) for start in starts)
            return [row for reader in readers for _line, row in islice(reader, 1)]
    taken = set(positions(sum(1 for _row in header.rows(text)), width).tolist())
    return [row for index, (_line, row) in enumerate(header.rows(text)) if index in taken]


def _size(width: int) -> int:
    return min(max(_MOST_CELLS // max(width, 1), _FEWEST_ROWS), _MOST_ROWS)


def _at_random(start: int, stop: int, width: int) -> NDArray[np.intp]:
    """Even steps could fall in time with a pattern in the rows."""
    return np.random.default_rng(0).integers(start, stop, _size(width), np.intp)
