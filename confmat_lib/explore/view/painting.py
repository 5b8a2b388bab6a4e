"""Paints a backdrop with matplotlib, and notes where its axes ended up."""

from matplotlib.axes import Axes
from PIL import Image

from confmat_lib.explore.engine.backdrop import Backdrop, Painted, Panel, Scale
from confmat_lib.plots.images import SHARPNESS, blank_figure, own_style, png_base64, rendered


def paint(backdrop: Backdrop) -> tuple[Painted, Image.Image]:
    """For the live picture, and in full colour for the still one."""
    (width, height), ratios = backdrop.size, [*backdrop.panels.values()]
    with own_style():
        figure = blank_figure(width, height)
        figure.set_layout_engine("constrained")
        axes = figure.subplots(1, len(ratios), width_ratios=ratios, squeeze=False)
        named = dict(zip(backdrop.panels, axes[0], strict=True))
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
