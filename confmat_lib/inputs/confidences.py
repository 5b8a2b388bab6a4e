"""A model's confidence in whichever of two labels it predicted. The labels are 1 and 0."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.columns import Columns


def chance_of_positive(columns: Columns, name: str, said: NDArray[Any]) -> NDArray[Any]:
    confidence = _as_shares(columns.values[name])
    if (outside := (confidence < 0) | (confidence > 1)).any():
        message = _("On {place}, the confidence in column {name!r} is not between 0 and 1.")
        raise InputError(message.format(place=columns.place(int(outside.argmax())), name=name))
    if is_for_one_class(said, confidence):
        message = _(
            "Column {name!r} is high for one label and low for the other, so it is one class's "
            "probability, not the confidence in the label. Leave out --confidence, and name the "
            "positive class's probability with --score."
        )
        raise InputError(message.format(name=name))
    # Rounded, or 1 − 0.7 would not meet a threshold of 0.3.
    return np.select([said == 1, said == 0], [confidence, (1 - confidence).round(15)], np.nan)


def is_for_one_class(said: NDArray[Any], values: NDArray[Any]) -> bool:
    """Whether a threshold on the values gives the labels, and none could if they were confidences.

    A model's lowest confidences in its two labels add up to 1 or more, whatever its threshold.
    """
    shares = _as_shares(values)
    flagged, passed = (shares[(said == label) & ~np.isnan(shares)] for label in (1, 0))
    if not (len(flagged) and len(passed)):
        return False
    is_cut = flagged.min() >= passed.max() or passed.min() >= flagged.max()
    return bool(is_cut and flagged.min() + passed.min() < 0.98)


def _as_shares(values: NDArray[Any]) -> NDArray[np.float64]:
    """With two classes, values from 50 up are percentages with no sign."""
    return np.asarray(np.divide(values, 1 if (values < 50).any() else 100, dtype=float))
