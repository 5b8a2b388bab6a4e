"""What a slide shows, as HTML: a picture, a table, a formula, an explorer or a card."""

import re
from html import escape
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from confmat_lib.display.notes import Note
from confmat_lib.display.tables import Table
from confmat_lib.memory.kernel import MARK
from confmat_lib.page.explorers import UPLOAD
from confmat_lib.practice.catalogue import exercises
from confmat_lib.practice.checker import Choice
from tools.site.cells import card_html
from tools.site.explorers import explorer_html
from tools.site.extension import mathml
from tools.site.slides.plan import Slide

markdown = (
    MarkdownIt()
    .enable("table")
    .use(dollarmath_plugin, renderer=lambda tex, options: mathml(tex, options["display_mode"]))
)


class Figure(NamedTuple):
    kind: str  # a class in deck.css
    html: str
    answer: str = ""
    notes: str = ""


def figure_of(slide: Slide) -> Figure:
    cell = slide.shown
    if slide.body:
        return Figure("written", markdown.render(slide.body))
    if cell.cell_type == "markdown":
        parts = [part for part in cell.source.split("\n\n") if part.startswith(("|", "$$"))]
        if not parts:
            raise ValueError(f"Cell {cell.id} has no table or formula for {slide.heading!r}.")
        return Figure("written", markdown.render("\n\n".join(parts)))
    # A cell may print a line before its table or its picture.
    output = next((own for own in cell.outputs if "data" in own), cell.outputs[0])
    if call := output.get("metadata", {}).get(MARK):
        return _live({key: value for key, value in call.items() if key != "language"})
    if "image/png" in output.get("data", {}):
        alt = escape(output.metadata["image/png"]["alt"])
        source = "data:image/png;base64," + output.data["image/png"]
        return Figure("picture", f'<img src="{source}" alt="{alt}">')
    if "text/html" in output.get("data", {}):
        html = output.data["text/html"]
        table = re.search(r"(?s)<table.*?</table>", html)
        return Figure("output", table[0] if table else html)
    printed = output.get("text") or output.data["text/plain"]
    code = f">>> {cell.source.splitlines()[-1]}\n" if slide.code else ""
    return Figure("printed", f"<pre>{escape(code + printed.rstrip())}</pre>")


def _live(call: dict[str, Any]) -> Figure:
    if "explorer" in call:
        return Figure("explorer", explorer_html(call["explorer"] or UPLOAD))  # it has no name
    if call["card"] != "exercise":
        return Figure("card", card_html(call))
    question = exercises()[call["name"]].question(call.get("variant") or 0)
    solution = question.solution()
    # A choice's solution goes on to say what is wrong with each of the others.
    answer = solution[:1] if isinstance(question, Choice) else solution
    answer = [block for block in answer if not isinstance(block, Table)]  # the notes have room
    notes = Note("", [*question.hints, *solution])
    return Figure("card", card_html(call), Note("", answer).body_html(), notes.body_html())
