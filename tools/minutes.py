"""Reckon how long each lesson's core takes.

python -m tools.minutes [NOTEBOOK ...]
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat

from confmat_lib import workbook
from confmat_lib.course.lesson12.study import STUDIES
from confmat_lib.practice.catalogue import exercises_and_tasks
from confmat_lib.practice.checker import Function
from confmat_lib.practice.rounds import AT_A_TIME

MINUTES_FOR_EACH = {"words": 1 / 150, "lines": 1 / 6, "exercises": 2.5, "explorers": 3}
_ON_ONE_CARD = {"practice.final_check()": AT_A_TIME, "case.questions()": STUDIES.questions}


def counted(cells: list[Any]) -> Counter[str]:
    """Writing a function is extra, and a prediction is part of its explorer."""
    counts: Counter[str] = Counter()
    is_extra = False
    for cell in core(cells):
        source = cell.source
        if cell.cell_type == "markdown":
            counts["words"] += sum(bool(re.search(r"\w", word)) for word in source.split())
        elif call := re.match(r'(?:\w+ = )?practice\.exercise\("([\w-]+)"', source):
            is_extra = exercises_and_tasks()[call[1]].kind is Function
            counts["exercises"] += not is_extra
        elif source in _ON_ONE_CARD:
            counts["exercises"] += _ON_ONE_CARD[source]
        elif source.startswith("explore."):
            counts["explorers"] += 1
        elif not source.startswith("practice.") and not (is_extra and ".check(" in source):
            counts["lines"] += sum(bool(line.strip()) for line in source.splitlines())
    return counts


def minutes(counts: Counter[str]) -> float:
    return sum(counts[kind] * each for kind, each in MINUTES_FOR_EACH.items())


def core(cells: list[Any]) -> Iterator[Any]:
    """An optional section lasts until the next heading that is not below it."""
    optional_level = 0
    for cell in cells:
        heading = cell.cell_type == "markdown" and re.match(r"(#+) (Optional)?", cell.source)
        if heading and not 0 < optional_level < len(heading[1]):
            optional_level = len(heading[1]) if heading[2] else 0
        if not optional_level:
            yield cell


def main(lessons: list[Path]) -> None:
    print(f"{'lesson':32}", *(f"{kind:>9}" for kind in [*MINUTES_FOR_EACH, "minutes"]))
    for lesson in lessons:
        counts = counted(nbformat.read(lesson, as_version=4).cells)
        columns = (f"{counts[kind]:9}" for kind in MINUTES_FOR_EACH)
        print(f"{lesson.stem:32}", *columns, f"{minutes(counts):9.1f}")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or workbook.lessons())
