"""Figures as sharp, light PNGs, drawn without pyplot."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib.style
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from confmat_lib.plots.style import font_family

SHARPNESS = 2  # device pixels per CSS pixel


@contextmanager
def own_style() -> Iterator[None]:
    """Light, and able to write Chinese, whatever style the reader has chosen."""
    with matplotlib.style.context(["default", {"font.size": 9}]):
        matplotlib.rcParams["font.family"] = font_family()
        yield


def blank_figure(width: float, height: float) -> Figure:
    """A figure of this size in CSS pixels, which pyplot knows nothing of."""
    return Figure((width / 100, height / 100), dpi=100 * SHARPNESS, facecolor="white")


def rendered(figure: Figure) -> Image.Image:
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def png_base64(image: Image.Image) -> str:
    """A light PNG: charts have few colours, so a palette loses nothing that shows."""
    if image.mode == "RGB":
        image = image.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    file = io.BytesIO()
    image.save(file, "png")
    return base64.b64encode(file.getvalue()).decode()
