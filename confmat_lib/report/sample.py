"""Some rows of a table, and what each column holds in them. A column is read when asked for."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from confmat_lib.errors import InputError
from confmat_lib.inputs import missing, numbers
from confmat_lib.inputs.columns import read_columns
from confmat_lib.inputs.source import Source
from confmat_lib.inputs.spellings import key, tidy
from confmat_lib.report.headings import COUNT

FEW_LABELS = 30
_ROWS_FOR_A_LABEL = 20


class Sample:
    def __init__(self, rows: pd.DataFrame) -> None:
        self.columns = {name: i for i, name in enumerate(map(str, rows.columns)) if name}
        grid = rows.to_numpy(object)
        # A row with one cell filled is a footer, such as "(4 rows)", or of no use to any model.
        filled = [len([*islice(filter(_text, row), 2)]) for row in grid]
        self._grid = grid[np.array(filled) >= min(len(self.columns), 2)]
        self.cells, self.labels = cache(self._cells), cache(self._labels)
        self.numbers = cache(self._numbers)

    def examples(self, column: str) -> list[str]:
        cells = self._grid[:, self.columns[column]]
        distinct = dict.fromkeys(cell if isinstance(cell, str) else _text(cell) for cell in cells)
        return [text[:24] for text in islice(filter(None, map(_text, distinct)), 5)]

    def values(self, column: str) -> NDArray[np.float64]:
        return np.asarray(self.numbers(column))

    def mostly_numbers(self, column: str) -> bool:
        cells = [cell for cell in self.cells(column) if not missing.is_mark(cell)][:50]
        return sum(bool(numbers.meanings(cell)) for cell in cells) > len(cells) / 2

    def has_fractions(self, column: str) -> bool:
        values = self.numbers(column)
        return values is not None and bool((values[np.isfinite(values)] % 1).any())

    def has_few_labels(self, column: str) -> bool:
        return not self.has_fractions(column) and 0 < len(self.labels(column)) <= FEW_LABELS

    def block(self, columns: Sequence[str], rows: int) -> NDArray[np.float64] | None:
        """The first rows of many columns at once, if they are all numbers."""
        cells = self._grid[:rows, [self.columns[name] for name in columns]]
        values = _parsed([*map(_text, cells.flat)])
        return None if values is None else values.reshape(cells.shape)

    def rare_rows(self, table: Source | pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
        """From the whole table, rows with any label in these columns that is scarce here."""
        try:
            whole = read_columns(table, dict.fromkeys(columns, "text"))
        except InputError:  # one may be free text; if it is the first, the report will say so
            return self.rare_rows(table, columns[:1]) if columns[1:] else pd.DataFrame()
        rows: set[int] = set()
        for name, column in whole.values.items():
            here = Counter(self.cells(name))
            there = np.minimum(np.bincount(column.codes), _ROWS_FOR_A_LABEL).tolist()
            texts = [*map(tidy, column.categories)]
            scarce = [code for code, n in enumerate(there) if texts[code] and here[texts[code]] < n]
            for code in scarce[: 2 * FEW_LABELS]:
                rows.update(np.flatnonzero(column.codes == code)[:_ROWS_FOR_A_LABEL].tolist())
        return whole.records(np.array(sorted(rows))) if rows else pd.DataFrame()

    def _cells(self, column: str) -> list[str]:
        return [*map(_text, self._grid[:, self.columns[column]])]

    def _labels(self, column: str) -> list[str]:
        """One spelling of each value, the rarest first."""
        rows = Counter(filter(None, self.cells(column)))
        unknown = missing.among(rows, (), ())
        alike: dict[str, list[str]] = {}
        for text in rows:
            if text not in unknown:
                alike.setdefault(key(text), []).append(text)
        return [texts[0] for texts in sorted(alike.values(), key=lambda t: sum(rows[x] for x in t))]

    def _numbers(self, column: str) -> NDArray[np.float64] | None:
        return _parsed(self.cells(column), counts=bool(COUNT.fullmatch(column)))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return " ".join(value.split()) if value.isascii() else tidy(value)
    return "" if pd.isna(value) is True else str(value)


def _parsed(cells: Sequence[str], *, counts: bool = False) -> NDArray[np.float64] | None:
    try:
        values = numbers.parse(cells or [""], counts=counts, english=True)
    except numbers.BadNumber:
        return None
    return values if np.isfinite(values).any() else None
