"""A pandas DataFrame that displays as the library's other tables do."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

import pandas as pd

from confmat_lib.display import formats
from confmat_lib.display.matrices import MOST_CLASSES_SHOWN, cut_short
from confmat_lib.display.tables import ShownAsTable, Table


class ClassFrame(ShownAsTable, pd.DataFrame):  # type: ignore[misc]
    """One row per class. Whatever pandas derives from it is a plain DataFrame."""

    _metadata = ["_corner", "_formats", "_notes", "_headings"]  # noqa: RUF012 (pandas needs a list)

    def shown_with(
        self,
        corner: str,
        columns: Mapping[Hashable, Callable[[Any], str]],
        notes: Sequence[str],
        headings: Mapping[str, str] | None = None,
    ) -> "ClassFrame":
        self._corner, self._formats, self._notes = corner, columns, notes
        self._headings = headings or {}
        return self

    def table(self) -> Table:
        shown = self.iloc[:MOST_CLASSES_SHOWN, :MOST_CLASSES_SHOWN]
        columns = [
            map(self._formats.get(name, str), column.tolist()) for name, column in shown.items()
        ]
        rows = list(zip(formats.labels(list(shown.index)), *columns, strict=True))
        header = [
            self._corner,
            *(self._headings.get(n, n) for n in formats.labels(list(shown.columns))),
        ]
        return Table(header, rows, notes=[*self._notes, *cut_short(len(self))])
