"""A diagram of how cross-validation gives every case a held-out score."""

from __future__ import annotations

from typing import TYPE_CHECKING

from confmat_lib.display.colours import INK, PAPER, PURPLE, tint
from confmat_lib.display.language import _
from confmat_lib.plots.style import literal, new_axes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FOLDS = 5


def folds(*, ax: Axes | None = None) -> Axes:
    """A row for each model and a column for each fold, above the scores that they give."""
    described = _("Five models each train on four folds, and score the fold that is held out")
    ax = ax or new_axes(described, size=(7, 2.6))
    look = {"va": "center", "size": 11, **literal()}

    def block(fold: int, row: float, words: str, is_held_out: bool) -> None:
        fill, ink = (PURPLE, PAPER) if is_held_out else (tint(PURPLE, 0.15), INK)
        ax.barh(row, 1, 1, fold, color=fill, edgecolor=PAPER, linewidth=3)
        ax.text(fold + 0.5, row, words, ha="center", color=ink, **look)

    bottom = _FOLDS + 0.4
    for i in range(_FOLDS):
        ax.text(i + 0.5, -0.9, _("fold {n}").format(n=i + 1), ha="center", color=INK, **look)
        ax.text(-0.1, i, _("model {n}").format(n=i + 1), ha="right", color=INK, **look)
        for fold in range(_FOLDS):
            block(fold, i, _("held out") if fold == i else _("training"), fold == i)
        block(i, bottom, _("by model {n}").format(n=i + 1), True)
    ax.text(-0.1, bottom, _("out-of-fold scores"), ha="right", color=INK, **look)
    ax.set(xlim=(-1.4, _FOLDS), ylim=(bottom + 0.5, -1.4))
    ax.set_axis_off()
    return ax
