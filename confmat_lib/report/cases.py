"""A file's rows as coded cases, with its classes settled."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.report.spellings import BLANK

Rows = NDArray[Any] | slice  # positions, a mask, or slice(None) for all


@dataclass(frozen=True)
class Cases:
    """With two classes, `classes` is [negative, positive]. A blank is BLANK, or NaN for a score."""

    classes: list[str]
    binary: bool
    actual: NDArray[np.int16]
    models: dict[str, NDArray[Any]]
    count: NDArray[np.int64] | None = None
    group: NDArray[np.int16] | None = None
    group_names: tuple[str, ...] = ()
    merged: tuple[tuple[str, list[str]], ...] = ()
    labels: tuple[str, ...] = ()  # the file's own, which one-vs-rest folds into two classes
    totals: str = ""  # the heading of a last row that was left out

    def size(self, rows: Rows = slice(None)) -> int:
        return len(self.actual[rows]) if self.count is None else int(self.count[rows].sum())

    def counts(self, rows: Rows) -> NDArray[np.int64] | None:
        return None if self.count is None else self.count[rows]

    def usable(self, *models: str) -> NDArray[np.bool_]:
        """The rows that have a label, and a value from each of these models."""
        usable = self.actual != BLANK
        for values in map(self.models.__getitem__, models):
            usable &= ~np.isnan(values) if values.dtype.kind == "f" else values != BLANK
        return np.asarray(usable)

    def take(self, rows: Rows) -> "Cases":
        return replace(
            self,
            actual=self.actual[rows],
            models={name: values[rows] for name, values in self.models.items()},
            count=self.counts(rows),
            group=None if self.group is None else self.group[rows],
        )

    def sweep(self, model: str, rows: Rows) -> ThresholdSweep:
        sweep = ThresholdSweep(
            actual=self.actual[rows], score=self.models[model][rows], count=self.counts(rows)
        )
        sweep.negative, sweep.positive = self.classes
        return sweep

    def matrix(
        self, said: NDArray[Any], rows: Rows, *, every_class: bool = False
    ) -> BinaryMatrix | ConfusionMatrix:
        columns: dict[str, Any] = {
            "actual": self.actual[rows],
            "predicted": said[rows],
            "count": self.counts(rows),
        }
        if self.binary:
            matrix = BinaryMatrix.from_labels(**columns)
            return replace(matrix, negative=self.classes[0], positive=self.classes[1])
        coded = ConfusionMatrix.from_labels(
            **columns, labels=range(len(self.classes)) if every_class else None
        )
        return ConfusionMatrix(
            coded.counts, labels=[self.classes[code] for code in np.array(coded.labels)]
        )
