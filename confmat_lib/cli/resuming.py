"""Where a learner left off."""

import json
from pathlib import Path

from confmat_lib import workbook
from confmat_lib.memory.record import Entry
from confmat_lib.practice.lessons import REVIEW_FILE
from confmat_lib.practice.standing import EXTRA, FINAL, QUIZ, REVIEW
from confmat_lib.practice.studies import CASE

_AUTOSAVE = 300  # seconds: a lesson that was saved this soon after a step is no later than the step


def left_off(folder: Path, first: Path, entries: list[Entry]) -> tuple[Path, str]:
    """The notebook of the last step, or one that was saved since, and the id of its cell."""
    worked = workbook.worked_on(folder)
    if not entries:
        return (worked or [first])[0], ""
    last = entries[-1]
    holders = [
        path
        for path in [*worked, *sorted(folder.glob("[0-9][0-9]_*.ipynb"))]
        if _cell(path, _calls(last))
    ]
    if last.place in (REVIEW, QUIZ):
        holders = [folder / REVIEW_FILE]
    is_later = worked and worked[0].stat().st_mtime > last.at.timestamp() + _AUTOSAVE
    path = (worked if is_later else holders or worked or [first])[0]
    latest = dict.fromkeys(map(_calls, reversed(entries)))
    cell = next(filter(None, (_cell(path, calls) for calls in latest)), "")
    return path, cell


def _calls(step: Entry) -> tuple[str, ...]:
    """How the code that opens this step's card or explorer may be written."""
    if step.place in (REVIEW, QUIZ, CASE):
        return (f"practice.{step.place}(",)
    if step.place == FINAL:
        return ("practice.final_check(",)
    if step.place == EXTRA:
        return (f'("{step.name}", variant=',)
    return f'("{step.name}")', f"explore.{step.name}("


def _cell(path: Path, calls: tuple[str, ...]) -> str:
    """The id of the first cell that makes one of these calls."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        own = (c for c in cells if any(call in "".join(c["source"]) for call in calls))
        return next((str(cell["id"]) for cell in own if cell["cell_type"] == "code"), "")
    except (OSError, ValueError, LookupError, TypeError):
        return ""
