"""The wait for an import, for a first picture and for a whole lesson, each in a fresh process."""

import statistics
import subprocess
import sys
import time

import nbformat
from nbclient import NotebookClient

from confmat_lib import workbook
from tools.bench.timing import race, races, row, table, verdict, written

_HEATMAP = """
from sklearn.metrics import confusion_matrix
import seaborn as sns
ax = sns.heatmap(confusion_matrix([1, 0, 1, 1], [1, 0, 0, 1]), annot=True)
"""


def main() -> None:
    races("Starting up")
    ours, numpy = ([sys.executable, "-c", f"import {name}"] for name in ("confmat_lib", "numpy"))
    peers = {"`import numpy`": (lambda: subprocess.run(numpy, check=True), 1 / 1.5)}
    race("`import confmat_lib`", lambda: subprocess.run(ours, check=True), peers, rounds=21)

    first = _code(0)
    first = first[: 1 + next(i for i, source in enumerate(first) if source.startswith("explore."))]
    times = [(_in_fresh_kernel(first), _in_fresh_kernel([_HEATMAP])) for _round in range(7)]
    mine, theirs = map(statistics.median, zip(*times, strict=True))
    peer = "scikit-learn + seaborn heatmap"
    row(
        "Fresh kernel to lesson 01's first picture",
        written(mine),
        peer,
        written(theirs),
        *verdict(theirs / mine, 2),
    )

    table("Run All", "Lesson", "Time")
    for index, lesson in enumerate(workbook.lessons()):
        row(lesson.stem, written(_in_fresh_kernel(_code(index))))


def _code(lesson: int) -> list[str]:
    cells = nbformat.read(workbook.lessons()[lesson], as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


def _in_fresh_kernel(code: list[str]) -> float:
    """Seconds from a kernel's being ready until these cells' outputs have all arrived."""
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, code)])
    marks: list[float] = []

    def mark(**_details: object) -> None:
        marks.append(time.perf_counter())

    client = NotebookClient(
        notebook, store_widget_state=False, on_cell_start=mark, on_cell_executed=mark
    )
    client.execute(stderr=subprocess.DEVNULL)
    return marks[-1] - marks[0]
