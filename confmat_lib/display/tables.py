"""A table as data, shown as HTML or as plain text.

Styles are inline because JupyterLab strips style sheets from a notebook that is not yet trusted.
A cell either takes the theme's colours or sets both of its own, so it reads in light and dark.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from confmat_lib.display import formats
from confmat_lib.display.colours import INK

# Without these classes MathJax would typeset a label such as "$5-$10".
NO_MATHJAX = 'class="tex2jax_ignore mathjax_ignore"'


@dataclass(frozen=True)
class Cell:
    text: str
    note: str = ""
    fill: str | None = None
    outlined: bool = False
    link: str = ""


@dataclass(frozen=True, repr=False)
class Table:
    """The first entry of each row is its heading. `header` may be empty."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell | str]]
    title: str = ""
    notes: Sequence[str] = ()

    @property
    def cells(self) -> list[list[Cell]]:
        return [
            [Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in self.rows
        ]

    def _repr_html_(self) -> str:
        head = "".join(
            f'<th scope="col" style="{_CENTRE if index else _LEFT}">{escape(text)}</th>'
            for index, text in enumerate(self.header)
        )
        body = "".join(
            f'<tr><th scope="row" style="{_LEFT}">{linked(first.text, first.link)}</th>'
            f"{''.join(map(_cell_html, rest))}</tr>"
            for first, *rest in self.cells
        )
        return "".join(
            [
                f"<div {NO_MATHJAX}>",
                f"<div><b>{escape(self.title)}</b></div>" if self.title else "",
                '<table cellpadding="4" style="margin:4px 0;font-size:1em;table-layout:auto">',
                f"<thead><tr>{head}</tr></thead>" if head else "",
                f"<tbody>{body}</tbody></table>",
                *(f"<div>{escape(note)}</div>" for note in self.notes),
                "</div>",
            ]
        )

    def __repr__(self) -> str:
        rows = [[_cell_text(cell) for cell in row] for row in self.cells]
        rows = [list(self.header), *rows] if self.header else rows
        widths = [max(map(formats.width, column)) for column in zip(*rows, strict=True)]
        lines = []
        for row in rows:
            gaps = [
                " " * (width - formats.width(text)) for text, width in zip(row, widths, strict=True)
            ]
            rest = (gap + text for gap, text in zip(gaps[1:], row[1:], strict=True))
            lines.append("  ".join([row[0] + gaps[0], *rest]).rstrip())
        return "\n".join(line for line in [self.title, *lines, *self.notes] if line)


class ShownAsTable:
    """Gives an object with a `table` method its notebook and plain-text displays."""

    def table(self) -> Table:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()

    def __repr__(self) -> str:
        return repr(self.table())


_LEFT, _CENTRE = "text-align:left", "text-align:center"


def linked(text: str, address: str) -> str:
    return f'<a href="{escape(address)}">{escape(text)}</a>' if address else escape(text)


def _cell_html(cell: Cell) -> str:
    style, content = _CENTRE, linked(cell.text, cell.link)
    if cell.fill:
        style += f";background-color:{cell.fill};color:{INK}"
    if cell.outlined:
        style += f";box-shadow:inset 0 0 0 2px {INK}"
    if cell.note or cell.outlined:
        content = f"<b>{content}</b>"
    if cell.note:
        content += f'<br><span style="font-size:0.88em">{escape(cell.note)}</span>'
    return f'<td style="{style}">{content}</td>'


def _cell_text(cell: Cell) -> str:
    return f"{cell.text} ({cell.note})" if cell.note else cell.text
