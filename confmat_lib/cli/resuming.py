"""Where a learner left off."""

import json
from pathlib import Path

from confmat_lib import workbook
from confmat_lib.memory.record import Entry
from confmat_lib.practice.lessons import REVIEW_FILE
from confmat_lib.practice.standing import QUIZ, REVIEW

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
        if _cell(path, last.name)
    ]
    if last.place in (REVIEW, QUIZ):
        holders = [folder / REVIEW_FILE]
    is_later = worked and worked[0].stat().st_mtime > last.at.timestamp() + _AUTOSAVE
    path = (worked if is_later else holders or worked or [first])[0]
    cell = next(filter(None, (_cell(path, name) for name in _latest(entries))), "")
    return path, cell


def _latest(entries: list[Entry]) -> list[str]:
    names = (e.place if e.place in (REVIEW, QUIZ) else e.name for e in reversed(entries))
    return list(dict.fromkeys(names))


def _cell(path: Path, name: str) -> str:
    """The id of the cell that opens this card or explorer."""
    calls = (f'("{name}")', f"explore.{name}(", f"practice.{name}(")
    try:
        cells = json.loads(path.read_bytes())["cells"]
        own = (c for c in cells if any(call in "".join(c["source"]) for call in calls))
        return next((str(cell["id"]) for cell in own if cell["cell_type"] == "code"), "")
    except (OSError, ValueError, LookupError, TypeError):
        return ""
