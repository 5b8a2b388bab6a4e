"""A lesson with what needs a kernel taken out, or replaced by something that does not."""

import re
from html import escape
from pathlib import Path
from typing import Any

import nbformat

from confmat_lib import explore
from confmat_lib.display.colours import GREY
from confmat_lib.display.language import _
from confmat_lib.display.notes import Note
from confmat_lib.memory.record import Record
from confmat_lib.practice.catalogue import exercises_and_tasks, predictions
from confmat_lib.practice.checker import Function
from confmat_lib.practice.guessing import Guess
from confmat_lib.practice.lessons import title_of
from tools.site.explorers import with_its_slider

_EXERCISE = r'(?:\w+ = )?practice\.exercise\("(.*)"(?:, variant=(\d+))?\)'


def for_the_site(lesson: Path) -> Any:
    notebook: Any = nbformat.read(lesson, as_version=4)
    notebook.cells = [c for c in notebook.cells if "needs-kernel" not in c.metadata.get("tags", ())]
    for cell in notebook.cells:
        html = ""
        if call := re.fullmatch(r"explore\.(\w+)\(\)", cell.source):
            html = with_its_slider(getattr(explore, call[1])())
        elif call := re.fullmatch(_EXERCISE, cell.source):
            html = _exercise(call[1], int(call[2] or 0))
        elif call := re.fullmatch(r'practice\.predict\("(.*)"\)', cell.source):
            html = _prediction(call[1])
        if call:
            cell.metadata.tags = ["remove-input"]
        for output in cell.get("outputs", ()):
            if html or (output.get("data", {}).keys() & {"image/png", "text/html"}):
                output.data = {"text/html": html or _described(output)}
    return notebook


def _prediction(name: str) -> str:
    note = Guess(name, predictions()[name], Record()).still()
    return f'<div class="prediction"><b>{escape(note.heading)}</b>{note.body_html()}</div>'


def _exercise(name: str, variant: int) -> str:
    exercise = exercises_and_tasks()[name]
    question = exercise.question(variant)
    # How to type an answer does not apply here, but a function's example does.
    asked = question.as_asked()[: None if isinstance(question, Function) else -1]
    folded = [
        Note(_("Hint {n} of {all}").format(n=n, all=len(question.hints)), [hint], GREY)
        for n, hint in enumerate(question.hints, 1)
    ]
    folded.append(Note(_("Solution"), question.solution(), GREY))
    heading = _("Exercise: {name}").format(name=title_of(exercise))
    parts = [
        f"<details><summary>{escape(note.heading)}</summary>{note.body_html()}</details>"
        for note in folded
    ]
    body = f"<b>{escape(heading)}</b>{Note(heading, asked).body_html()}{''.join(parts)}"
    return f'<div class="exercise">{body}</div>'


def _described(output: Any) -> str:
    if "image/png" not in output.data:
        return str(output.data["text/html"])
    look = output.metadata["image/png"]
    width = f' width="{look["width"]}"' if "width" in look else ""
    alt = escape(look["alt"])
    source = "data:image/png;base64," + output.data["image/png"]
    return f'<img class="plot" src="{source}" alt="{alt}"{width}>'
