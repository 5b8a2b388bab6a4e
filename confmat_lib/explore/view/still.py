"""A frame as one picture, for readers who have no kernel. All positions are in CSS pixels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.transforms import Bbox, TransformedBbox
from PIL import Image

from confmat_lib.display import formats
from confmat_lib.display.colours import GREY, INK, RULE
from confmat_lib.display.tables import Cell, Table
from confmat_lib.explore.engine.backdrop import Painted, Panel
from confmat_lib.explore.engine.frame import WIDTH, Area, Dots, Frame, Line, Mark, Picture, Text
from confmat_lib.plots.images import SHARPNESS, blank_figure, own_style, rendered
from confmat_lib.plots.style import font_family

_POINTS = 0.72  # per CSS pixel
_MARGIN, _TALLEST, _TEXT, _LEADING = 8, 640, 12, 17
_MARKER = {"circle": "o", "square": "s", "triangle": "^", "cross": "X"}


def still(frame: Frame, painting: tuple[Painted, Image.Image] | None, settings: str) -> Image.Image:
    with own_style():
        sheet = _Sheet()
        top = bottom = sheet.paragraph(settings, 0, 0, WIDTH, colour=GREY) + 6
        if painting:
            backdrop = painting[0]
            sheet.chart(frame, *painting, WIDTH - backdrop.width, top)
            for table in frame.tables:
                bottom = sheet.table(table, 0, bottom, WIDTH - backdrop.width - 12) + 8
            bottom = max(bottom, top + backdrop.height)
        else:
            width = WIDTH / len(frame.tables)
            bottom = max(
                sheet.table(t, i * width, top, width - 12) for i, t in enumerate(frame.tables)
            )
        bottom = sheet.paragraph(frame.formula, 0, bottom + 6, WIDTH, bold=True)
        bottom = sheet.paragraph(frame.says, 0, bottom, WIDTH)
        image = rendered(sheet.figure)
    return image.crop((0, 0, image.width, round(bottom + 2 * _MARGIN) * SHARPNESS))


class _Sheet:
    """A page to draw on from the top. Methods that lay out text return the y where they ended."""

    def __init__(self) -> None:
        self.figure = blank_figure(WIDTH + 2 * _MARGIN, _TALLEST)
        self._ax = self.figure.add_axes((0, 0, 1, 1))
        self._ax.set(xlim=(-_MARGIN, WIDTH + _MARGIN), ylim=(_TALLEST - _MARGIN, -_MARGIN))
        self._ax.set_axis_off()
        self._ruler = RendererAgg(1, 1, 100 * SHARPNESS)

    def chart(
        self, frame: Frame, backdrop: Painted, image: Image.Image, left: float, top: float
    ) -> None:
        x = (left + _MARGIN) * SHARPNESS
        y = (_TALLEST - _MARGIN - top - backdrop.height) * SHARPNESS
        self.figure.figimage(np.asarray(image), round(x), round(y), zorder=-1)
        for name, marks in frame.marks.items():
            for mark in marks:
                self._mark(mark, backdrop.panels[name], (left, top))

    def paragraph(self, text: str, x: float, y: float, width: float, **look: Any) -> float:
        for line in self._wrapped(text, width, look.get("bold", False)):
            self._write(Text(x, y + _LEADING / 2, line, "left", size=_TEXT, **look))
            y += _LEADING
        return y

    def table(self, table: Table, left: float, y: float, width: float) -> float:
        y = self.paragraph(table.title, left, y, width, bold=True)
        rows = [[*map(Cell, table.header)], *table.cells] if table.header else table.cells
        widths = self._column_widths(rows, width)
        lefts = left + widths.cumsum() - widths
        for row in rows:
            columns = [self._cell_lines(cell, w) for cell, w in zip(row, widths, strict=True)]
            height = 15 * max(map(len, columns)) + 9
            for cell, lines, x, w in zip(row, columns, lefts, widths, strict=True):
                edge = INK if cell.outlined else "none"
                box = Rectangle((x + 1, y + 1), w - 2, height - 2, fc=cell.fill or "none", ec=edge)
                self._ax.add_artist(box)
                for index, (line, look) in enumerate(lines):
                    middle = y + height / 2 + 15 * (index - (len(lines) - 1) / 2)
                    if x == left:
                        self._write(Text(x + 3, middle, line, "left", **look))
                    else:
                        self._write(Text(x + w / 2, middle, line, **look))
            y += height
            self._ax.add_artist(
                LineCollection([[(left, y), (left + width, y)]], color=RULE, lw=0.5)
            )
        for note in table.notes:
            y = self.paragraph(note, left, y + 3, width)
        return y

    def _column_widths(self, rows: Sequence[Sequence[Cell]], width: float) -> Any:
        """As a browser does: room for each column's longest word, then a share of what is left."""
        texts = [
            [text for cell in column for text in (cell.text, cell.note)]
            for column in zip(*rows, strict=True)
        ]
        words = [formats.wrapped(" ".join(column), 0) for column in texts]
        least = np.array([max(map(self._measure, own), default=0) for own in words]) + 10
        wanted = np.array([max(map(self._measure, t)) for t in texts]) + 11
        if least.sum() < width < wanted.sum():
            return least + (wanted - least) * (width - least.sum()) / (wanted - least).sum()
        basis = wanted if wanted.sum() <= width else least
        return basis * width / basis.sum()

    def _cell_lines(self, cell: Cell, width: float) -> list[tuple[str, dict[str, Any]]]:
        strong = {"bold": bool(cell.note or cell.outlined)}
        lines: list[tuple[str, dict[str, Any]]] = [
            (line, strong) for line in self._wrapped(cell.text, width - 6)
        ]
        return lines + [(line, {"size": 10.5}) for line in self._wrapped(cell.note, width)]

    def _wrapped(self, text: str, width: float, bold: bool = False) -> list[str]:
        return formats.wrapped(text, width, lambda word: self._measure(word, bold))

    def _measure(self, text: str, bold: bool = False) -> float:
        if not text:
            return 0
        font = _font(_TEXT, bold)
        return float(self._ruler.get_text_width_height_descent(text, font, False)[0]) / SHARPNESS

    def _write(self, text: Text) -> None:
        x, y = np.asarray(text.x) + text.nudge[0], np.asarray(text.y) - text.nudge[1]
        look: dict[str, Any] = {"ha": text.align, "color": text.colour, "parse_math": False}
        font = _font(text.size, text.bold)
        self._ax.text(float(x), float(y + 0.35 * text.size), text.text, font=font, **look)

    def _mark(self, mark: Mark, panel: Panel, origin: tuple[float, float]) -> None:
        points = panel.pixels(mark) + origin
        if not points.size:
            return
        order: dict[str, Any] = {"zorder": 2.0}  # equal orders paint in turn, as in the SVG
        clip = TransformedBbox(Bbox.from_bounds(*panel.box).translated(*origin), self._ax.transData)
        match mark:
            case Line():
                dashes = (0, (6 / mark.width, 4 / mark.width)) if mark.dashed else "-"
                look: dict[str, Any] = {
                    "color": mark.colour,
                    "lw": mark.width * _POINTS,
                    "ls": dashes,
                }
                self._ax.add_artist(LineCollection(list(points), **look, **order)).set_clip_box(
                    clip
                )
            case Area():
                look = {"fc": (mark.fill, mark.opacity), "ec": mark.edge, "lw": 0.5}
                self._ax.add_artist(PolyCollection(list(points), **look, **order)).set_clip_box(
                    clip
                )
            case Dots():
                look = {"c": mark.colour, "marker": _MARKER[mark.shape], "lw": 0}
                self._ax.scatter(
                    points[..., 0], points[..., 1], s=(mark.size * _POINTS) ** 2, **look, **order
                )
            case Text():
                self._write(replace(mark, x=points[0, 0, 0], y=points[0, 0, 1]))
            case Picture():
                (left, top), (right, bottom) = points[0]
                look = {"cmap": "gray", "vmin": 0, "vmax": 255, "interpolation": "nearest"}
                self._ax.imshow(
                    mark.pixels, extent=(left, right, bottom, top), aspect="auto", **look
                )


def _font(size: float, bold: bool) -> FontProperties:
    return FontProperties(
        family=font_family(), size=size * _POINTS, weight="bold" if bold else "normal"
    )
