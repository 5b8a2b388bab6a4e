"""How a linear model's weights change with the strength of its penalty."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from confmat_lib.display import formats
from confmat_lib.display.colours import GREY
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.arrays import flat, numbers
from confmat_lib.plots.style import literal, name_axes, new_axes, plain_ticks

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def coefficient_paths(
    *, strengths: ArrayLike, weights: ArrayLike, names: Sequence[str], ax: Axes | None = None
) -> Axes:
    """One named line per feature. `weights` has a row per strength and a column per name."""
    from matplotlib import colormaps

    x, table = numbers(flat(strengths, "strengths"), "strengths"), np.array(weights, dtype=object)
    if table.shape != (len(x), len(names)):
        raise InputError(
            _(
                "weights has shape {shape}, but it needs a row for each of the {rows} strengths "
                "and a column for each of the {columns} names. Perhaps pass weights.T."
            ).format(shape=table.shape, rows=len(x), columns=len(names))
        )
    if x.min() <= 0:
        raise InputError(_("strengths must be above 0, because the axis is logarithmic."))
    x, table = np.sort(x), table[x.argsort()].astype(float)
    if ax is None:
        ax = new_axes(_("Each feature's weight against the strength of the penalty"), (6, 3.8))
    path_axes(ax)
    lines = ax.plot(x, table, linewidth=1.6)
    # Names stand in an even column, in the order in which their lines start, so none overlap.
    heights = np.linspace(0.05, 0.95, len(names))[table[0].argsort().argsort()]
    for index, (line, name) in enumerate(zip(lines, names, strict=True)):
        line.set_color(colormaps["tab10"](index % 10))
        ax.annotate(
            formats.label(name),
            (x[0], table[0, index]),
            (0.02, heights[index]),
            textcoords="axes fraction",
            va="center",
            fontsize="small",
            bbox={"facecolor": ax.get_facecolor(), "edgecolor": "none", "pad": 1},
            arrowprops={
                "arrowstyle": "-",
                "color": line.get_color(),
                "ls": ":",
                "relpos": (1, 0.5),
            },
            **literal(),
        )
    ax.set_xlim(left=x[0] / max(x[-1] / x[0], 2) ** 0.3)
    return ax


def path_axes(ax: Axes) -> None:
    """Everything but the lines."""
    name_axes(ax, _("strength of the penalty"), _("weight"))
    ax.set_xscale("log")
    ax.xaxis.set_major_formatter(plain_ticks)
    ax.minorticks_off()
    ax.axhline(0, color=GREY, linewidth=0.8)
