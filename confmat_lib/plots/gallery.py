"""The pictures that a model got wrong, side by side."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.arrays import Column, flat
from confmat_lib.plots.style import literal, new_axes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_IN_A_ROW, _MOST = 8, 64


def mistakes(
    images: ArrayLike, *, actual: Column, predicted: Column, ax: Axes | None = None
) -> Axes:
    """Each grey image, with its label and the model's answer under it. High values are dark."""
    pictures = np.asarray(images)
    said = [list(flat(actual, "actual")), list(flat(predicted, "predicted"))]
    n = len(said[0])
    if pictures.ndim != 3 or not 0 < len(pictures) == n == len(said[1]) <= _MOST:
        raise InputError(
            _(
                "Give from 1 to {most} grey images, with a label and a prediction for each. "
                "images has shape {shape}, and there are {n} labels and {m} predictions."
            ).format(most=_MOST, shape=pictures.shape, n=n, m=len(said[1]))
        )
    rows = -(-n // _IN_A_ROW)
    if ax is None:
        ax = new_axes(_("Images, each with its label and the model's answer"), (7.6, 1.45 * rows))
    for place, (picture, label, answer) in enumerate(zip(pictures, *said, strict=True)):
        top, left = 1.5 * (place // _IN_A_ROW), place % _IN_A_ROW
        ax.imshow(picture, cmap="gray_r", extent=(left + 0.08, left + 0.92, top + 0.84, top))
        words = _("label: {label}\nmodel: {answer}").format(
            label=formats.label(label), answer=formats.label(answer)
        )
        ax.text(left + 0.5, top + 0.92, words, ha="center", va="top", **literal())
    ax.set(xlim=(0, _IN_A_ROW), ylim=(1.5 * rows - 0.1, 0))
    ax.set_axis_off()
    return ax
