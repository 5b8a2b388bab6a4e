"""The pieces of a lesson's cell that are translated, and the cell with them put back."""

import io
import re
import tokenize
from collections.abc import Callable, Iterator
from typing import Any

from tools.site.slides import plan
from tools.translation import strings

Translate = Callable[[str, str | None], str]  # from a piece and its context
COMMENT, STRING, SLIDE = "comment", "string", "slide"
_SPEAKS_FOR_ITSELF = re.compile(r"\b(practice|explore)\.\w+\(|\.check\(")


def translated(cells: list[Any], translate: Translate) -> Iterator[str]:
    """The source of each cell. Prose goes by paragraphs, and code by comments and strings."""
    own = [c for c in cells if c.cell_type == "code" and not _SPEAKS_FOR_ITSELF.search(c.source)]
    shown = strings.shown_by(own)

    def string(text: str) -> str:
        return translate(text, STRING) if text in shown else text

    for cell in cells:
        if cell.cell_type == "markdown":
            yield "\n\n".join(translate(paragraph, None) for paragraph in cell.source.split("\n\n"))
        else:
            source = _with_comments(cell.source, translate)
            yield strings.rewritten(source, string) if cell in own else source


def translated_slides(cell: Any, translate: Translate) -> list[dict[str, Any]]:
    return [
        {key: translate(own, SLIDE) if key in plan.WORDS else own for key, own in slide.items()}
        for slide in cell.metadata.get(plan.KEY, ())
    ]


def _with_comments(source: str, translate: Translate) -> str:
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            comment = translate(token.string.lstrip("# "), COMMENT)
            lines[row - 1] = f"{lines[row - 1][:column]}# {comment}"
    return "\n".join(lines)
