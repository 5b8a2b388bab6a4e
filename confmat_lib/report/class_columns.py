"""Finds a model that wrote a column of probabilities for each class, named prefix + class."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from confmat_lib.inputs.spellings import key
from confmat_lib.report.sample import Sample

_MOST_CELLS = 100_000
_MOST_PREFIXES = 8
_CHANCE = re.compile(r"[01]|\d*[.,]\d+|[\d.,]+([eE].*|%)|NA|NaN|nan")


class ClassColumns(NamedTuple):
    prefix: str
    columns: list[str]
    likeliest: list[set[str]]  # on each of the first rows; rounding can make several classes tie

    def agreement(self, labels: list[str]) -> float:
        """The share of those rows on which a column names a likeliest class."""
        rows = zip(self.likeliest, labels, strict=False)
        return float(
            np.mean([_bare(label) in top for top, label in rows if top and label] or [False])
        )


def class_columns(sample: Sample, column: str) -> list[ClassColumns]:
    """Each model of that kind for the labels in this column, of which there are three or more."""
    labels = [*map(_bare, sample.labels(column))]
    if len(labels) < 3:
        return []
    names = {_bare(name): name for name in sample.columns if name != column}
    stems = (bare.removesuffix(labels[-1]) for bare in names if bare.endswith(labels[-1]))
    whole = [stem for stem in stems if all(stem + label in names for label in labels)]
    found = (_model(sample, names, stem, set(labels)) for stem in whole[:_MOST_PREFIXES])
    return [*filter(None, found)]


def _model(
    sample: Sample, names: dict[str, str], stem: str, labels: set[str]
) -> ClassColumns | None:
    """The sample may lack some classes, whose columns are then among or beside the others."""
    ends = {name: bare.removeprefix(stem) for bare, name in names.items() if bare.startswith(stem)}
    prefixed = [name for name in ends if ends[name] in labels or _may_be_chance(sample, name)]
    seen = [i for i, name in enumerate(prefixed) if ends[name] in labels]
    for columns in prefixed[seen[0] : seen[-1] + 1], prefixed:
        block = sample.block(columns, max(_MOST_CELLS // len(columns), 20))
        if block is not None and _are_chances(block):
            likeliest = [{ends[columns[i]] for i in np.flatnonzero(p == p.max())} for p in block]
            return ClassColumns(_prefix(prefixed[seen[0]], stem), columns, likeliest)
    return None


def _may_be_chance(sample: Sample, column: str) -> bool:
    """A quick look, which passes over a column of labels with the same prefix: `.pred_class`."""
    return all(map(_CHANCE.fullmatch, sample.examples(column)))


def _are_chances(block: NDArray[np.float64]) -> bool:
    """Rounding many small ones moves their sum. Only 0s and 1s would be labels, one-hot."""
    rows = block[np.isfinite(block).all(axis=1)]
    if (rows.sum(axis=1) > 50).all():  # percentages with no sign
        rows = rows / 100
    return bool(
        ((rows >= 0) & (rows <= 1)).all()
        and (rows % 1).any()
        and np.median(abs(rows.sum(axis=1) - 1)) < 0.1
    )


def _prefix(name: str, stem: str) -> str:
    """As the file spells it."""
    return next((name[:n] for n in reversed(range(len(name))) if _bare(name[:n]) == stem), stem)


def _bare(text: str) -> str:
    return key(text).replace(" ", "").rstrip(")]")  # as in P(cat)
