"""A headed note of paragraphs, code and tables, as HTML or as plain text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Union

from confmat_lib.display.colours import PURPLE
from confmat_lib.display.tables import NO_MATHJAX, Table, linked


class Code(str):
    """Shown letter for letter. Anything that a learner typed goes in one of these."""


class Literally(str):
    """A paragraph with no markup, because it quotes the user's data."""


@dataclass(frozen=True)
class Link:
    """A paragraph that leads somewhere."""

    text: str
    address: str

    def __str__(self) -> str:
        return self.text


Block = Union[str, Table, Link, "Note"]  # a paragraph may hold `code` and *emphasis*


@dataclass(frozen=True, repr=False)
class Note:
    heading: str
    blocks: Sequence[Block] = ()
    colour: str = PURPLE

    def _repr_html_(self) -> str:
        return (
            f'<div {NO_MATHJAX} style="border-left:4px solid {self.colour};padding:2px 12px">'
            f"<div><b>{escape(self.heading)}</b></div>{self.body_html()}</div>"
        )

    def body_html(self) -> str:
        return "".join(map(_html, self.blocks))

    def __repr__(self) -> str:
        return "\n".join([self.heading, *map(str, self.blocks)])


def inline(text: str) -> str:
    return re.sub(r"`([^`]+)`|\*(\w[^*`]*)\*", _marked_up, escape(text))


def _html(block: Block) -> str:
    if isinstance(block, Table | Note):
        return block._repr_html_()
    if isinstance(block, Code):
        return f'<pre style="margin:8px 16px;white-space:pre-wrap">{escape(block)}</pre>'
    if isinstance(block, Link):
        text = linked(block.text, block.address)
    else:
        text = escape(block) if isinstance(block, Literally) else inline(block)
    return f'<p style="margin:6px 0;text-align:left">{text}</p>'


def _marked_up(match: re.Match[str]) -> str:
    return f"<code>{match[1]}</code>" if match[1] else f"<i>{match[2]}</i>"
