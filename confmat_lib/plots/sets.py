"""A diagram of what training, validation and test cases are each for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from confmat_lib.display.colours import INK, PAPER, PURPLE, tint
from confmat_lib.display.language import _
from confmat_lib.plots.style import literal, new_axes

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def three_sets(*, ax: Axes | None = None) -> Axes:
    """All the cases as one bar, cut into three, with each part's job below it."""
    sets = [
        (_("training set"), _("1. The model\nlearns from these."), 0.44, 0.15),
        (_("validation set"), _("2. You compare\nand choose on these."), 0.28, 0.4),
        (_("test set"), _("3. You score the final\nchoice on these, once."), 0.28, 1),
    ]
    described = "; ".join(f"{name}: {job}".replace("\n", " ") for name, job, *_look in sets)
    ax = ax or new_axes(described, size=(7, 1.5))
    left = 0.0
    for name, job, width, strength in sets:
        ax.barh(0, width, 1, left, color=tint(PURPLE, strength), edgecolor=PAPER, linewidth=3)
        middle, ink = left + width / 2, PAPER if strength == 1 else INK
        ax.text(middle, 0, name, ha="center", va="center", size=12, color=ink, **literal())
        ax.text(middle, -0.65, job, ha="center", va="top", size=11, color=INK, **literal())
        left += width
    ax.set(xlim=(0, 1), ylim=(-1.6, 0.5))
    ax.set_axis_off()
    return ax
