"""From a row's position among those that were read, back to the row in the file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from confmat_lib.inputs.header import Header
from confmat_lib.inputs.source import Source
from confmat_lib.inputs.workbooks import BREAK


@dataclass(frozen=True)
class Rows:
    source: Callable[[], Source]
    header: Header
    skipped: NDArray[np.intp] | Sequence[int] = ()  # sorted, and counted among all the file's rows

    def place(self, row: int) -> str:
        source = self.source()
        line, _cells = next(islice(self.header.rows(source.text), self._in_file([row])[0], None))
        return source.place(line)

    def records(self, wanted: NDArray[np.intp]) -> pd.DataFrame:
        source, width = self.source(), len(self.header.names)
        rows, end = self.header.rows(source.text), self.header.lines
        starts, found = [], []
        for step in np.diff(self._in_file(wanted), prepend=-1).tolist():
            if step > 1:
                end, _before = next(islice(rows, step - 2, None))
            starts.append(end + 1)
            end, row = next(rows)
            if source.sheet:
                row = [cell.replace(BREAK, "\n") for cell in row]
            found.append(row[:width] + [""] * (width - len(row)))
        index = pd.Index(starts, dtype=np.int64, name="row" if source.sheet else "line")
        return pd.DataFrame(found, index, self.header.names, dtype=object)

    def _in_file(self, rows: NDArray[np.intp] | Sequence[int]) -> NDArray[np.intp]:
        kept_above = np.subtract(self.skipped, np.arange(len(self.skipped)))
        return np.asarray(np.searchsorted(kept_above, rows, "right") + rows)
