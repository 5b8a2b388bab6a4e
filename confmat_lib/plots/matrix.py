"""A confusion matrix as a heatmap."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from confmat_lib.display import formats
from confmat_lib.display.colours import INK, OUTCOME, PAPER, tint
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs import checks
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.cells import Cells, divide
from confmat_lib.metrics.multiclass import SUMMED_OVER, ConfusionMatrix
from confmat_lib.plots.style import literal, new_axes, plain_ticks, share_ticks

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_WITH_NUMBERS = 20
_MOST_TICKS = 100
_LONGEST_LABEL = 30


def heatmap(
    matrix: BinaryMatrix | ConfusionMatrix, *, normalize: str | None = None, ax: Axes | None = None
) -> Axes:
    """Counts, or with `normalize` the shares of each "actual" row, "predicted" column or "all".

    Up to 20 classes, each cell shows its number. Beyond that a colour bar does. Shades follow
    the square root, so that small mistakes stay visible beside the diagonal.
    """
    from matplotlib import colormaps
    from matplotlib.colors import PowerNorm, to_rgba
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    if isinstance(matrix, BinaryMatrix):
        values = np.array(matrix.cells, dtype=object).reshape(2, 2)
        names = formats.labels([matrix.positive, matrix.negative])
    elif isinstance(matrix, ConfusionMatrix):
        values, names = matrix.counts, formats.labels(matrix.labels)
    else:
        raise InputError(
            _("Pass a BinaryMatrix or a ConfusionMatrix, as in ConfusionMatrix(table).")
        )
    shades = values.astype(float)
    title = _("Expected cases") if getattr(matrix, "expected", False) else _("Number of cases")
    if normalize:
        axis = SUMMED_OVER[checks.one_of(normalize, SUMMED_OVER, "normalize")]
        values = shades = divide(shades, shades.sum(axis=axis, keepdims=True))
        title = {
            "actual": _("Share of each row"),
            "predicted": _("Share of each column"),
            "all": _("Share of all cases"),
        }[normalize]
    size, numbered = len(names), len(names) <= _MOST_WITH_NUMBERS
    darkest = 1 if normalize in ("actual", "predicted") else np.nan_to_num(shades).max() or 1
    texts = np.full(shades.shape if numbered else 0, "", dtype=object)
    for place in np.ndindex(texts.shape):
        texts[place] = (formats.percent if normalize else formats.count)(values.item(place))
    widest = max(map(len, texts.flat), default=0)
    if ax is None:
        side = (
            max(2.4, size * max(0.42, 0.085 * widest + 0.1)) if numbered else min(5 + size / 15, 12)
        )
        margin = 0.7 + 0.06 * min(max(map(len, names)), _LONGEST_LABEL)
        description = _("Heatmap of a confusion matrix with {n} classes").format(n=size)
        rows = (f"{name}: {formats.joined(row)}" for name, row in zip(names, texts, strict=False))
        description = " · ".join([description, title, *(rows if size <= 5 else ())])
        ax = new_axes(description, (side + margin + (not numbered), side + margin))

    if isinstance(matrix, BinaryMatrix):
        strengths = 0.12 + 0.5 * np.nan_to_num(shades).ravel() / darkest
        fills = [
            to_rgba(tint(OUTCOME[o], s)) for o, s in zip(Cells._fields, strengths, strict=True)
        ]
        ax.imshow(np.reshape(fills, (2, 2, 4)))
        texts += np.reshape([f"\n{outcome.upper()}" for outcome in Cells._fields], (2, 2))
        dark = np.zeros((2, 2), dtype=bool)
    else:
        colours = colormaps["Purples"].with_extremes(bad="#dddddd")
        ax.imshow(shades, norm=PowerNorm(0.5, 0, darkest), cmap=colours, interpolation="nearest")
        dark = shades > 0.4 * darkest
    cell_points = 72 * _side_in_inches(ax) / size
    style = {"fontsize": min(11, 1.4 * cell_points / max(widest, 2)), **literal()}
    for (row, column), text in np.ndenumerate(texts):
        colour = PAPER if dark[row, column] else INK
        ax.text(column, row, text, ha="center", va="center", color=colour, **style)
    if not numbered:
        bar = ax.figure.colorbar(ax.images[-1], ax=ax, shrink=0.6)
        bar.locator = MaxNLocator(integer=not normalize)
        bar.formatter = FuncFormatter(share_ticks if normalize else plain_ticks)
        if np.isnan(shades).any():
            title = formats.sentences(title, _("(grey is undefined)"))
    _name_classes(ax, names, cell_points)
    ax.set_title(title, fontsize="medium", **literal())
    return ax


def _side_in_inches(ax: Axes) -> float:
    box = ax.get_window_extent()
    return float(min(box.width, box.height) / ax.figure.dpi)


def _name_classes(ax: Axes, names: list[str], cell_points: float) -> None:
    stride = math.ceil(len(names) / _MOST_TICKS)
    ticks = range(0, len(names), stride)
    shown = formats.shortened(names[::stride], _LONGEST_LABEL)
    points = min(10, 0.95 * cell_points * stride)
    crowded = 0.62 * points * max(map(formats.width, shown)) > cell_points * stride
    ax.set_xticks(ticks, shown, fontsize=points, rotation=90 * crowded, **literal())
    ax.set_yticks(ticks, shown, fontsize=points, **literal())
    ax.set_xlabel(_("predicted"), **literal())
    ax.set_ylabel(_("actual"), **literal())
    ax.tick_params(length=0)
    ax.grid(False)
    ax.spines[:].set_visible(False)
