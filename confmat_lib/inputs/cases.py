"""A file's rows as coded cases, with its classes settled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.cells import Kind
from confmat_lib.inputs.merging import BLANK

Rows = NDArray[Any] | slice  # positions, a mask, or slice(None) for all


@dataclass(frozen=True, kw_only=True)
class Roles:
    """What each named column is for, and what the user has said about its labels."""

    actual: str
    predicted: Sequence[str] = ()
    score: Sequence[str] = ()
    confidence: Sequence[str] = ()  # of each predicted column in turn
    # By the start that their names share, the columns that may hold one model's chances.
    probabilities: Mapping[str, Sequence[str]] = field(default_factory=dict)
    by: str | None = None
    cluster: str | None = None  # or "none"; with neither, one is looked for
    count: str | None = None
    positive: str | None = None
    labels: Sequence[str] | None = None
    missing: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not self.models:
            raise InputError(_("Name at least one model's column, with --predicted or --score."))
        if self.confidence and len(self.confidence) != len(self.predicted):
            raise InputError(_("Give one --confidence for each --predicted, in the same order."))
        others = [self.by, self.count, self.cluster_column if self.cluster != self.by else None]
        named = [self.actual, *self.models, *self.confidence, *filter(None, others)]
        if twice := {name for name in named if named.count(name) > 1}:
            raise InputError(
                _("Each column can serve once, but {names} is given twice.").format(
                    names=formats.listing(twice)
                )
            )

    @property
    def models(self) -> list[str]:
        return [*self.predicted, *self.probabilities, *self.score]

    @property
    def scored(self) -> list[str]:
        """The models that have scores, if there are two classes."""
        return self.models if self.confidence else [*self.probabilities, *self.score]

    @property
    def cluster_column(self) -> str | None:
        return None if (self.cluster or "").casefold() == "none" else self.cluster

    @property
    def needs_two_classes(self) -> bool:
        return bool(self.score or self.confidence) or self.positive is not None

    @property
    def kinds(self) -> dict[str, Kind]:
        kinds: dict[str, Kind] = dict.fromkeys([self.actual, *self.predicted], "text")
        for name in *self.score, *self.confidence:
            kinds[name] = "number"
        for names in self.probabilities.values():
            kinds |= dict.fromkeys(names, "number")
        if self.cluster_column:
            kinds[self.cluster_column] = "id"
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
    every_class: bool = False  # the classes were declared, so one with no cases is kept
    stated: Mapping[str, NDArray[Any]] = field(default_factory=dict)  # labels with a confidence
    cluster: NDArray[np.intp] | None = None  # the same number on rows that belong together
    cluster_name: str = ""
    notes: Sequence[str] = ()  # on how they were read
    # With more classes: a column for each in order, then any for classes that are never seen.
    chances: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    shown_as: Sequence[str] = ()  # the classes, if the column's name says more than 0 and 1 do
    in_time_order: bool = False  # the groups are dates or months
    records: Callable[[NDArray[np.intp]], Any] | None = None  # as `Columns.records`
    positions: NDArray[np.intp] | None = None  # among the records, once they differ

    @property
    def names(self) -> Sequence[str]:
        """The classes as a reader is shown them."""
        return self.shown_as or self.classes

    def has_scores(self, model: str) -> bool:
        return bool(self.models[model].dtype.kind == "f")

    def positions_of(self, rows: Rows) -> NDArray[np.intp]:
        return (np.arange(len(self.actual)) if self.positions is None else self.positions)[rows]

    def size(self, rows: Rows = slice(None)) -> int:
        return len(self.actual[rows]) if self.count is None else int(self.count[rows].sum())

    def units(self, rows: Rows = slice(None)) -> int:
        """How many of these are independent: the clusters or, with none, the cases."""
        if self.cluster is None:
            return self.size(rows)
        return int(np.count_nonzero(np.bincount(self.cluster[rows])))

    def counts(self, rows: Rows) -> NDArray[np.int64] | None:
        return None if self.count is None else self.count[rows]

    def usable(self, *models: str) -> NDArray[np.bool_]:
        """The rows that have a label, and a value from each of these models."""
        usable = self.actual != BLANK
        for model in models:
            values = self.models[model]
            usable &= ~np.isnan(values) if self.has_scores(model) else values != BLANK
        return np.asarray(usable)

    def take(self, rows: Rows) -> "Cases":
        return replace(
            self,
            actual=self.actual[rows],
            models={name: values[rows] for name, values in self.models.items()},
            stated={name: labels[rows] for name, labels in self.stated.items()},
            chances={name: table[rows] for name, table in self.chances.items()},
            positions=self.positions_of(rows),
            cluster=None if self.cluster is None else self.cluster[rows],
            count=self.counts(rows),
            group=None if self.group is None else self.group[rows],
        )
