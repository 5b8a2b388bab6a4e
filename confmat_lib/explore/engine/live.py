"""A frame as HTML, with its marks in an SVG whose background is the backdrop."""

import base64
import struct
import zlib
from html import escape
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display.language import _
from confmat_lib.explore.engine.backdrop import Painted, Panel
from confmat_lib.explore.engine.frame import WIDTH, Area, Dots, Frame, Line, Mark, Picture, Text

_ANCHOR = {"left": "start", "center": "middle", "right": "end"}


def wake() -> str:
    return _("Run this cell to wake the controls.")


class Stage:
    """`css` is sent to the browser once, and `html(frame)` at every step.

    A host whose page has the `css` already needs no picture, but only the `name` that it goes by.
    """

    def __init__(self, backdrop: Painted | None, name: str = "") -> None:
        self.backdrop, self.name = backdrop, name
        rules = Path(__file__).with_name("explorer.css").read_text(encoding="utf-8")
        rules += f".confmat{{max-width:{WIDTH + 24}px}}"
        if backdrop:
            picture = backdrop.png
            self.name = name or f"confmat-{zlib.crc32(picture.encode()):x}"
            rules += f'.{self.name}{{background-image:url("data:image/png;base64,{picture}")}}'
        self.css = rules

    def html(self, frame: Frame) -> str:
        parts = [table._repr_html_() for table in frame.tables]
        if self.backdrop:
            if parts:
                side = WIDTH - self.backdrop.width - 12
                parts = [f'<div class="confmat-side" style="width:{side}px">{"".join(parts)}</div>']
            parts.append(self._svg(frame, self.backdrop))
        formula = f'<p class="confmat-formula">{escape(frame.formula)}</p>' if frame.formula else ""
        return (
            f'<div class="confmat-stage">{"".join(parts)}</div>{formula}<p>{escape(frame.says)}</p>'
        )

    def _svg(self, frame: Frame, backdrop: Painted) -> str:
        marks = "".join(
            _mark(mark, backdrop.panels[panel])
            for panel, own in frame.marks.items()
            for mark in own
        )
        return (
            f'<svg class="{self.name}" role="img" aria-label="{escape(frame.says)}" '
            f'width="{backdrop.width}" viewBox="0 0 {backdrop.width} {backdrop.height}">'
            f"{marks}</svg>"
        )


def _mark(mark: Mark, panel: Panel) -> str:
    points = panel.pixels(mark)
    if not points.size:
        return ""
    x, y = points[0, 0]
    match mark:
        case Line():
            dashes = ' stroke-dasharray="6 4"' if mark.dashed else ""
            look = f'fill="none" stroke="{mark.colour}" stroke-width="{mark.width}"{dashes}'
            return _clipped(f'<path d="{_path(points)}" {look}/>', panel)
        case Area():
            look = f'fill="{mark.fill}" fill-opacity="{mark.opacity}" stroke="{mark.edge}"'
            return _clipped(f'<path d="{_path(points, "z")}" {look} stroke-width=".7"/>', panel)
        case Dots():
            outline = _outline(mark.shape, mark.size)
            return f'<path d="{_path(points.reshape(-1, 1, 2), outline)}" fill="{mark.colour}"/>'
        case Text():
            weight = ' font-weight="bold"' if mark.bold else ""
            return (
                f'<text x="{x + mark.nudge[0]:.1f}" y="{y - mark.nudge[1]:.1f}" dy=".35em" '
                f'text-anchor="{_ANCHOR[mark.align]}" font-size="{mark.size}" '
                f'fill="{mark.colour}"{weight}>{escape(mark.text)}</text>'
            )
        case Picture():
            width, height = points[0, 1] - points[0, 0]
            return (
                f'<image x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
                f'preserveAspectRatio="none" href="data:image/png;base64,{_png(mark.pixels)}"/>'
            )
    raise TypeError(mark)


def _path(points: NDArray[np.float64], ending: str = "") -> str:
    shapes, corners, _xy = points.shape
    template: str = ("M" + "%.1f %.1f " * corners + ending) * shapes
    return template % tuple(points.ravel().tolist())


def _clipped(shape: str, panel: Panel) -> str:
    x, y, width, height = (f"{value:.1f}" for value in panel.box)
    place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    return f'<svg {place} viewBox="{x} {y} {width} {height}">{shape}</svg>'


def _outline(shape: str, size: float) -> str:
    """Path commands that draw a dot around the current point."""
    r, q = size / 2, size / 4
    if shape == "circle":
        return f"m{-r:g} 0a{r:g} {r:g} 0 1 0 {size:g} 0a{r:g} {r:g} 0 1 0 {-size:g} 0"
    if shape == "square":
        return f"m{-r:g} {-r:g}h{size:g}v{size:g}h{-size:g}z"
    if shape == "triangle":
        return f"m0 {-r:g}l{r:g} {size:g}h{-size:g}z"
    turns = [(1, -1), (1, 1), (-1, 1), (1, 1), (-1, 1), (-1, -1)]
    turns += [(-right, -down) for right, down in turns]
    return f"m0 {-q:g}l" + " ".join(f"{q * right:g} {q * down:g}" for right, down in turns) + "z"


def _png(pixels: NDArray[np.uint8]) -> str:
    """Grey pixels in base 64. Pillow would do this, but a frame must be drawn without it."""
    height, width = pixels.shape
    rows = np.pad(pixels, [(0, 0), (1, 0)])  # each begins with its filter, which is none
    header = b"IHDR" + struct.pack(">IIB4x", width, height, 8)
    chunks = b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (header, b"IDAT" + zlib.compress(rows.tobytes()), b"IEND")
    )
    return base64.b64encode(b"\x89PNG\r\n\x1a\n" + chunks).decode()
