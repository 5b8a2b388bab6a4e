"""Finds the prefixes under which `--probabilities` would read a column for each class."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from confmat_lib.errors import InputError
from confmat_lib.inputs.merging import Spellings
from confmat_lib.inputs.probabilities import best_reading, columns_under
from confmat_lib.inputs.spellings import key
from confmat_lib.report.sample import Sample

_MOST_CELLS = 100_000
_MOST_PREFIXES = 8


class ClassColumns(NamedTuple):
    prefix: str
    likeliest: list[set[str]]  # on each of the first rows; rounding can make several classes tie

    def agreement(self, labels: list[str]) -> float:
        """The share of those rows on which a column names a likeliest class."""
        rows = zip(self.likeliest, labels, strict=False)
        agrees = [key(label) in top for top, label in rows if top and label]
        return sum(agrees) / max(len(agrees), 1)


def class_columns(sample: Sample, column: str) -> list[ClassColumns]:
    """Each model of that kind for the labels in this column, of which there are three or more."""
    labels = [*map(_bare, sample.labels(column))]
    if len(labels) < 3:
        return []
    names = {_bare(name): name for name in sample.columns if name != column}
    stems = (bare.removesuffix(labels[-1]) for bare in names if bare.endswith(labels[-1]))
    whole = [stem for stem in stems if all(stem + label in names for label in labels)]
    found = []
    for stem in whole[:_MOST_PREFIXES]:
        own = [name for bare, name in names.items() if bare.startswith(stem)]
        with suppress(InputError):  # as the report would refuse them
            found += _model(sample, column, _prefix(names[stem + labels[0]], stem), own)
    return found


def _model(sample: Sample, column: str, prefix: str, names: list[str]) -> list[ClassColumns]:
    """A few bad rows are left for the report to point out. Only 0s and 1s are labels, one-hot."""
    names = columns_under(prefix, {name: sample.examples(name) for name in names})
    block = sample.block(names, max(_MOST_CELLS // len(names), 20))
    if block is None:
        return []
    truth = Spellings([pd.Categorical(sample.labels(column))])
    (classes, table), bad = best_reading(dict(zip(names, block.T, strict=True)), prefix, truth)
    if bad.mean() > 0.5 or not (table % 1 > 0).any():
        return []
    likeliest = [{key(classes[i]) for i in np.flatnonzero(p == p.max())} for p in table]
    return [ClassColumns(prefix, likeliest)]


def _prefix(name: str, stem: str) -> str:
    """As the file spells it."""
    return next((name[:n] for n in reversed(range(len(name))) if _bare(name[:n]) == stem), stem)


def _bare(text: str) -> str:
    return key(text).replace(" ", "").rstrip(")]")  # as in P(cat)
