"""The slides that a lesson declares, in its cells' metadata. docs/contributing.md has the keys."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

KEY = "slides"
WORDS = "heading", "body", "line", "answer"  # the keys that are translated


@dataclass(frozen=True, kw_only=True)
class Slide:
    heading: str
    shown: Any  # the cell whose output, table or formula is the figure, unless there is a body
    notes: str
    body: str = ""
    code: bool = False
    line: str = ""
    answer: str = ""


def slides_of(cells: list[Any]) -> Iterator[Slide]:
    by_id = {cell.id: cell for cell in cells}
    for place, cell in enumerate(cells):
        for declared in cell.metadata.get(KEY, ()):
            keys = dict(declared)
            shown = by_id[keys.pop("show", cell.id)]
            yield Slide(**keys, shown=shown, notes=_notes(cell, cells[place + 1 :]))


def _notes(cell: Any, later: list[Any]) -> str:
    """The prose from this cell to the next slide, section or exercise."""

    def goes_on(next_cell: Any) -> bool:
        is_a_break = re.match(r"#|.*practice\.exercise\(", next_cell.source)
        return not (is_a_break or KEY in next_cell.metadata)

    cells = [cell, *takewhile(goes_on, later)]
    return "\n\n".join(own.source for own in cells if own.cell_type == "markdown")
