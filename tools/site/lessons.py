"""A lesson as a page: its cards and explorers live, and what needs a kernel taken out."""

from html import escape
from pathlib import Path
from typing import Any

import nbformat

from tools.site.cells import live_html


def for_the_site(lesson: Path) -> Any:
    notebook: Any = nbformat.read(lesson, as_version=4)
    kept = []
    for cell in notebook.cells:
        if html := live_html(cell, lesson.name):
            cell.metadata.tags = ["remove-input"]
            cell.outputs = [nbformat.v4.new_output("display_data", {"text/html": html})]
        if "needs-kernel" not in cell.metadata.get("tags", ()):
            kept.append(cell)
        for output in cell.get("outputs", ()):
            if output.get("data", {}).keys() & {"image/png", "text/html"}:
                output.data = {"text/html": _described(output)}
    notebook.cells = kept
    return notebook


def _described(output: Any) -> str:
    if "image/png" not in output.data:
        return str(output.data["text/html"])
    look = output.metadata["image/png"]
    width = f' width="{look["width"]}"' if "width" in look else ""
    alt = escape(look["alt"])
    source = "data:image/png;base64," + output.data["image/png"]
    return f'<img class="plot" src="{source}" alt="{alt}"{width}>'
