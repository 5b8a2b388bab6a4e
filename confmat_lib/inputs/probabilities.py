"""One model's chances, written as a column for each class and named by a prefix and the class."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs import numbers
from confmat_lib.inputs.columns import Columns
from confmat_lib.inputs.merging import Spellings
from confmat_lib.inputs.spellings import tidy

UNPREFIXED = "(probabilities)"  # a model is called by its prefix, or by this if that is empty


class Chances(NamedTuple):
    classes: list[str]
    table: NDArray[Any]  # a row is all NaN if any of it is missing

    @property
    def likeliest(self) -> pd.Categorical:
        """As a column of predicted labels. Of classes that tie, the first column's is taken."""
        codes = np.where(np.isnan(self.table[:, 0]), len(self.classes), self.table.argmax(axis=1))
        return pd.Categorical.from_codes(codes, [*self.classes, ""])

    def in_order(self, spellings: Spellings) -> NDArray[Any]:
        """A column for each of these classes, of zeros if the model has none, and then the rest."""
        own = {spellings.find(name): index for index, name in enumerate(self.classes)}
        order = [own.get(place, -1) for place in range(len(spellings.names))]
        order += sorted(set(range(len(self.classes))) - set(order))
        table = self.table[:, order]
        table[:, np.array(order) < 0] = self.table[:, :1] * 0
        return table


def columns_under(prefix: str, sample: Mapping[str, Sequence[str]]) -> list[str]:
    """Of the columns in a `sample` of the file, those of numbers whose names start so."""
    found = [
        name
        for name, cells in sample.items()
        if _class_of(name, prefix) and (not any(cells) or any(map(numbers.meanings, cells)))
    ]
    if len(found) < 2:
        message = _(
            "--probabilities needs a column of numbers for each class, named {prefix!r} and then "
            "the class. The columns are {names}."
        )
        raise InputError(message.format(prefix=prefix, names=formats.listing(sample, most=40)))
    return found


def chances_from(columns: Columns, model: str, names: Sequence[str], truth: Spellings) -> Chances:
    prefix = model.removeprefix(UNPREFIXED)
    chances, bad = best_reading({name: columns.values[name] for name in names}, prefix, truth)
    if bad.any():
        message = _(
            "On {place}, the columns {names} are not probabilities that add up to 1. Apply a "
            "softmax to logits, and rename any column that is not a class's."
        )
        raise InputError(
            message.format(place=columns.place(int(bad.argmax())), names=formats.listing(names))
        )
    return chances


def best_reading(
    columns: Mapping[str, NDArray[Any]], prefix: str, truth: Spellings
) -> tuple[Chances, NDArray[np.bool_]]:
    """Those of the columns that are the model's, and the rows on which they are not chances."""
    names = [*columns]
    places = {name: truth.find(_class_of(name, prefix)) for name in names}
    known = {name: truth.names[place] for name, place in places.items() if place is not None}
    if len(found := set(known.values())) < len(known):
        twice = [name for name in known if [*known.values()].count(known[name]) > 1]
        message = _("The columns {names} are for the same class. Remove or rename all but one.")
        raise InputError(message.format(names=formats.listing(twice)))
    if lacking := [label for label in truth.names if label not in found]:
        message = _("The class {label!r} has no column {name!r}. Those that start so are {names}.")
        raise InputError(
            message.format(label=lacking[0], name=prefix + lacking[0], names=formats.listing(names))
        )
    # The other columns are either classes that have no case here, or something else altogether.
    readings = []
    for some in _run_around(known, columns), known, names:
        table = np.column_stack([columns[name] for name in some])
        classes = [known.get(name) or _class_of(name, prefix) for name in some]
        readings.append((Chances(classes, table), bad := _not_chances(table)))
        if not bad.any():
            break
    return min(readings, key=lambda reading: reading[1].sum())


def _run_around(known: Mapping[str, str], columns: Mapping[str, NDArray[Any]]) -> Sequence[str]:
    """The columns side by side, the known ones among them, that come nearest to adding up."""
    names = [*columns]
    first, *_rest, last = [index for index, name in enumerate(names) if name in known] * 2
    means = np.nan_to_num([pd.Series(values).mean() for values in columns.values()])
    totals = np.append(0, abs(means).cumsum())
    sums = totals[last + 1 :] - totals[: first + 1, np.newaxis]
    # Of runs that come as near, the widest keeps the classes that get almost no chance.
    gaps = np.minimum(abs(sums - 1), abs(sums / 100 - 1)).round(4)
    starts, ends = np.nonzero(gaps == gaps.min())
    widest = (ends - starts).argmax()
    return names[starts[widest] : last + 1 + ends[widest]]


def _class_of(column: str, prefix: str) -> str:
    """Or "" if the name starts otherwise. A closing bracket, as in P(cat), is left off."""
    name, start = tidy(column), tidy(prefix)
    if name[: len(start)].casefold() != start.casefold():
        return ""
    return name[len(start) :].removesuffix({"(": ")", "[": "]"}.get(start[-1:], "")).strip()


def _not_chances(table: NDArray[Any]) -> NDArray[np.bool_]:
    """Blanks each row that has a gap, and turns percentages into shares."""
    totals = table.sum(axis=1)
    table[np.isnan(totals)] = np.nan
    if not (totals < 50).any() and (table > 1).any():  # or 200 shares could pass for them
        table /= 100
        totals /= 100
    rounding = min(0.0051 * table.shape[1], 0.25)  # to two places
    return np.asarray((abs(totals - 1) > rounding) | ((table < 0) | (table > 1)).any(axis=1))
