"""A file's rows as coded cases, with its classes settled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.columns import Kind
from confmat_lib.inputs.spellings import BLANK

Rows = NDArray[Any] | slice  # positions, a mask, or slice(None) for all


@dataclass(frozen=True, kw_only=True)
class Roles:
    """What each named column is for, and what the user has said about its labels."""

    actual: str
    predicted: Sequence[str] = ()
    score: Sequence[str] = ()
    by: str | None = None
    count: str | None = None
    positive: str | None = None
    labels: Sequence[str] | None = None
    missing: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not self.models:
            raise InputError(_("Name at least one model's column, with --predicted or --score."))
        named = [self.actual, *self.models, *filter(None, [self.by, self.count])]
        if twice := {name for name in named if named.count(name) > 1}:
            raise InputError(
                _("Each column can serve once, but {names} is given twice.").format(
                    names=formats.listing(twice)
                )
            )

    @property
    def models(self) -> list[str]:
        return [*self.predicted, *self.score]

    @property
    def needs_two_classes(self) -> bool:
        return bool(self.score) or self.positive is not None

    @property
    def kinds(self) -> dict[str, Kind]:
        kinds: dict[str, Kind] = dict.fromkeys([self.actual, *self.predicted], "text")
        for name in self.score:
            kinds[name] = "number"
        if self.by:
            kinds[self.by] = "text"
        if self.count:
            kinds[self.count] = "count"
        return kinds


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
