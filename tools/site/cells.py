"""A notebook's card or explorer as HTML that reads as it is, and that live.js brings to life."""

import json
from html import escape
from typing import Any

from confmat_lib.display.colours import GREY
from confmat_lib.display.language import _
from confmat_lib.display.notes import Link, Note, inline
from confmat_lib.memory.kernel import MARK
from confmat_lib.memory.record import FILE, Record
from confmat_lib.page.explorers import UPLOAD
from confmat_lib.page.host import Call, card_for, html_of
from confmat_lib.practice.catalogue import exercises_and_tasks, tasks
from confmat_lib.practice.checker.question import Question
from confmat_lib.practice.lessons import title_of
from tools.site.explorers import explorer_html

_EXPORTED = "progress-from-the-site.jsonl"  # not the record's own name, or it might replace it


def live_html(cell: Any, notebook: str) -> str:
    """Or "", if it has no card or explorer. `notebook` is the address of the lesson's file."""
    marks = (output.get("metadata", {}).get(MARK) for output in cell.get("outputs", ()))
    call = {k: v for k, v in next(filter(None, marks), {}).items() if k != "language"}
    if cell.source == f"explore.{UPLOAD}()":
        return _without_the_upload(notebook)
    if "explorer" in call:
        return explorer_html(call["explorer"])
    if call.get("card") == "exercise" and call["name"] in tasks():
        return _task_on_data(call, notebook)
    return card_html(call) if call else ""


def card_html(call: Call) -> str:
    if call["card"] == "exercise":
        shown, folded = html_of(card_for(call, Record())), _folded(_question(call))
    elif call["card"] in ("predict", "outcome"):
        shown, folded = html_of(card_for(call, Record())), ""
    else:  # what it asks depends on the record
        shown, folded = "", f"<p>{escape(_stand_in(call['card']))}</p>"
    transfer = _transfer() if call["card"] == "progress" else ""
    return (
        f'<div class="confmat-cell" data-call="{escape(json.dumps(call))}">'
        f'<div class="confmat-host">{shown}</div><div class="confmat-folded">{folded}</div></div>'
        f"{transfer}"
    )


def status_html() -> str:
    """One line for each state that Python can be in. The style shows the one that applies."""
    until = _("Each explorer has one slider, and each exercise has folded hints and a solution.")
    lines = {
        "loading": _(
            "Python is loading, inside your browser. You can start reading and answering."
        ),
        "ready": _("Python is ready. Your answers are kept in this browser, and go nowhere else."),
        "unsaved": _(
            "This browser will not store your progress. It lasts only while this page is open."
        ),
        "disk": _("Python cannot start from a disk: this folder needs a web server. {until}"),
        "missing": _("This copy of the site was built without Python. {until}"),
        "failed": _("Python could not be loaded. Reload the page to try again. {until}"),
    }
    spans = (
        f'<span data-when="{state}">{escape(line.format(until=until))}</span>'
        for state, line in lines.items()
    )
    return f'<p class="confmat-status" role="status">{"".join(spans)}</p>'


def _transfer() -> str:
    how = _(
        "To bring your work here from Jupyter, import `{own}` from the lessons' folder. To take it "
        "there, export it to that folder, and run `{call}`. An import only adds, and loses nothing."
    ).format(own=FILE, call=f'practice.import_progress("{_EXPORTED}")')
    why = _("To keep a copy, or to go on with another device, export here and import there.")
    buttons = {"export": _("Export progress"), "import": _("Import progress")}
    shown = " ".join(f'<button name="{n}">{escape(label)}</button>' for n, label in buttons.items())
    return (
        f'<div class="confmat-transfer" data-file="{_EXPORTED}"><p>{escape(why)}</p>{shown}'
        f'<input type="file" hidden><div role="status"></div><p>{inline(how)}</p></div>'
    )


def _stand_in(card: str) -> str:
    if card == "progress":
        return _("Your progress shows here when Python is ready.")
    return _("This card shows here when Python is ready.")


def _without_the_upload(notebook: str) -> str:
    why = _(
        "Uploading a file, choosing its columns and making its report need pandas, which this "
        "page does not have. Here you can move the threshold on the simulated payments."
    )
    note = Note(_("For your own file, use the notebook"), [why, _download(notebook)], GREY)
    return _saving(note._repr_html_()) + explorer_html(UPLOAD)


def _task_on_data(call: Call, notebook: str) -> str:
    question = _question(call)
    heading = _("Exercise: {name}").format(name=title_of(tasks()[call["name"]]))
    why = _("This task needs scikit-learn or pandas, which this page does not have.")
    body = _saving(Note("", [*question.ask, why, _download(notebook)]).body_html())
    return f'<div class="confmat-task"><b>{escape(heading)}</b>{body}{_folded(question)}</div>'


def _download(notebook: str) -> Link:
    return Link(_("Download the notebook, and do it in Jupyter."), notebook)


def _saving(html: str) -> str:
    """Or a browser might show the notebook as text."""
    return html.replace("<a ", "<a download ")


def _question(call: Call) -> Question:
    return exercises_and_tasks()[call["name"]].question(call.get("variant") or 0)


def _folded(question: Question) -> str:
    heading, total = _("Hint {n} of {all}"), len(question.hints)
    notes = [
        ("hint", Note(heading.format(n=n, all=total), [hint]))
        for n, hint in enumerate(question.hints, 1)
    ]
    return "".join(
        f'<details data-action="{action}"><summary>{escape(note.heading)}</summary>'
        f"{note.body_html()}</details>"
        for action, note in [*notes, ("solution", Note(_("Solution"), question.solution()))]
    )
