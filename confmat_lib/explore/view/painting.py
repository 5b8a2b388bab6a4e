"""Paints a backdrop with matplotlib, and notes where its axes ended up."""

from typing import Any

from matplotlib.axes import Axes
from PIL import Image

from confmat_lib.explore.engine.backdrop import Backdrop, Painted, Panel, Scale
from confmat_lib.plots.images import SHARPNESS, blank_figure, own_style, png_base64, rendered

_NARROWEST, _WIDEST = 340, 410  # a phone shrinks the widest to five sixths


def paint(backdrop: Backdrop, *, narrow: bool = False) -> tuple[Painted, Image.Image]:
    """For the live picture, and in full colour for the still one. If narrow, panels are stacked."""
    (width, height), ratios = backdrop.size, [*backdrop.panels.values()]
    grid: dict[str, Any] = {"ncols": len(ratios), "width_ratios": ratios}
    if narrow:
        width = min(max(round(width * max(ratios) / sum(ratios)), _NARROWEST), _WIDEST)
        height, grid = height * len(ratios), {"nrows": len(ratios)}
    with own_style():
        figure = blank_figure(width, height)
        figure.set_layout_engine("constrained", hspace=0.05)
        axes = figure.subplots(squeeze=False, **grid)
        named = dict(zip(backdrop.panels, axes.flat, strict=True))
        backdrop.paint(**named)
        image = rendered(figure)
    panels = {name: _panel(ax, height) for name, ax in named.items()}
    return Painted(width, height, png_base64(image), panels), image


def _panel(ax: Axes, full_height: int) -> Panel:
    (left, bottom), (right, top) = (ax.bbox.get_points() / SHARPNESS).tolist()
    (first, last), (lowest, highest) = map(float, ax.get_xlim()), map(float, ax.get_ylim())
    return Panel(
        Scale(first, last, ax.get_xscale() == "log"),
        Scale(highest, lowest, ax.get_yscale() == "log"),
        (left, full_height - top, right - left, top - bottom),
    )
