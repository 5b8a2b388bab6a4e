"""A lesson as a page: its cards and explorers live, and what needs a kernel taken out."""

import base64
import re
from html import escape
from pathlib import Path
from typing import Any

import nbformat

from confmat_lib.display.language import _
from confmat_lib.memory.record import Record
from confmat_lib.practice.studies import Case
from tools.site.cells import live_html


def for_the_site(lesson: Path) -> Any:
    notebook: Any = nbformat.read(lesson, as_version=4)
    kept = []
    live = [live_html(cell, lesson.name) for cell in notebook.cells]
    for cell, html, following in zip(notebook.cells, live, [*live[1:], ""], strict=True):
        if html:
            cell.metadata.tags = ["remove-input"]
            cell.outputs = [_output(html)]
        if "case.rows()" in cell.source:
            cell.outputs.append(_output(_case_file(notebook)))
        is_its_heading = following and cell.cell_type == "markdown" and cell.source.startswith("#")
        if is_its_heading or "needs-kernel" not in cell.metadata.get("tags", ()):
            kept.append(cell)
        for output in cell.get("outputs", ()):
            if output.get("data", {}).keys() & {"image/png", "text/html"}:
                output.data = {"text/html": _described(output)}
    notebook.cells = kept
    return notebook


def _output(html: str) -> Any:
    return nbformat.v4.new_output("display_data", {"text/html": html})


def _case_file(notebook: Any) -> str:
    """The page has no pandas, so the case's rows are for a spreadsheet."""
    (seed,) = re.findall(r"\.case\(seed=(\d+)\)", " ".join(c.source for c in notebook.cells))
    rows = Case(int(seed), Record()).rows().to_csv(index=False).encode("utf-8-sig")
    address = f"data:text/csv;base64,{base64.b64encode(rows).decode()}"
    words = escape(_("Download the file, to work on it in a spreadsheet or any other tool."))
    return f'<p><a download="case-{seed}.csv" href="{address}">{words}</a></p>'


def _described(output: Any) -> str:
    if "image/png" not in output.data:
        return str(output.data["text/html"])
    look = output.metadata["image/png"]
    width = f' width="{look["width"]}"' if "width" in look else ""
    alt = escape(look["alt"])
    source = "data:image/png;base64," + output.data["image/png"]
    return f'<img class="plot" src="{source}" alt="{alt}"{width}>'
