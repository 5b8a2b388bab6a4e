"""The part of an explorer's picture that matplotlib draws once: axes, ticks and fixed data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Affine2D, Transform
from numpy.typing import NDArray

from confmat_lib.explore.engine.frame import Mark
from confmat_lib.plots.images import SHARPNESS, blank_figure, own_style, rendered


@dataclass(frozen=True)
class Panel:
    """One set of axes, in CSS pixels from the top left of the backdrop."""

    transform: Transform
    box: tuple[float, float, float, float]  # left, top, width, height

    def pixels(self, mark: Mark) -> NDArray[np.float64]:
        """The mark's points as an array of shape (shapes, points, 2)."""
        x, y = np.broadcast_arrays(np.atleast_2d(mark.x), np.atleast_2d(mark.y))
        points = self.transform.transform(np.array([x.ravel(), y.ravel()], dtype=float).T)
        return np.asarray(points).reshape(*x.shape, 2)


class Backdrop:
    """`draw` gets one set of axes per name in `panels`, side by side at those relative widths."""

    def __init__(
        self, size: tuple[int, int], panels: Mapping[str, float], draw: Callable[..., object]
    ) -> None:
        self.width, self.height = size
        with own_style():
            figure = blank_figure(*size)
            figure.set_layout_engine("constrained")
            axes = figure.subplots(1, len(panels), width_ratios=[*panels.values()], squeeze=False)
            named = dict(zip(panels, axes[0], strict=True))
            draw(**named)
            self.image = rendered(figure)
        self.panels = {name: self._panel(ax) for name, ax in named.items()}

    def _panel(self, ax: Axes) -> Panel:
        to_css = Affine2D().scale(1 / SHARPNESS, -1 / SHARPNESS).translate(0, self.height)
        (left, bottom), (right, top) = to_css.transform(ax.bbox.get_points())
        transform: Any = (ax.transData + to_css).frozen()
        if ax.get_xscale() == ax.get_yscale() == "linear":
            transform = transform.get_affine().frozen()  # one matrix product per mark
        return Panel(transform, (left, top, right - left, bottom - top))
