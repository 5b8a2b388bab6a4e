"""What a class costs: each learner's memory, and the time to set and mark homework."""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from confmat_lib import workbook
from confmat_lib.homework.key import NOTEBOOKS, Key
from confmat_lib.practice.checker import Amount, Choice, Matrix
from confmat_lib.practice.checker.question import Question
from confmat_lib.practice.lessons import with_exercises
from tools import browser
from tools.bench.timing import row, table, written


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _memory(Path(scratch))
        _homework(Path(scratch))


def _memory(home: Path) -> None:
    table("Memory for one learner, after Run All", "Lesson", "Server", "Kernel")
    with browser.server_in(home) as server, browser.chromium() as chromium:
        process = psutil.Process(server["pid"])
        for lesson in workbook.lessons():
            with browser.lab_in(chromium, server) as lab:
                lab.run(lesson.name)
                lab.wait_for_kernel()
                kernel = sum(child.memory_info().rss for child in process.children())
                row(
                    lesson.stem, *(f"{n / 1e6:.0f} MB" for n in (process.memory_info().rss, kernel))
                )


def _homework(home: Path) -> None:
    title = "Homework, in CPU time with the command's start"
    table(title, "Students", "Lessons", "Setting", "Marking, with feedback", "Target for each")
    for students, lessons, most in (
        (30, "1-3", None),
        (300, "1-3", 5),
        (300, f"1-{max(with_exercises())}", None),
        (3000, "1-3", None),
    ):
        roster, folder = home / "roster.csv", home / f"{students}-{lessons}"
        roster.write_text("name\n" + "".join(f"Student {n}\n" for n in range(students)))
        setting = _cpu_seconds("homework", roster, "--lessons", lessons, "--seed=1", "-o", folder)
        _answer_all(folder)
        times = setting, _cpu_seconds("mark", folder)
        target = f"under {most} s" + ": **missed**" * (max(times) >= most) if most else ""
        row(students, lessons, *map(written, times), target)


def _cpu_seconds(*words: object) -> float:
    confmat = Path(sys.executable).with_name("confmat")
    before = os.times()
    subprocess.run([confmat, *map(str, words)], check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def _answer_all(folder: Path) -> None:
    chance = random.Random(0)
    for paper in Key.load(folder).papers:
        notebook = json.loads((path := folder / NOTEBOOKS / paper.file).read_bytes())
        for n, question in enumerate(paper.questions, 1):
            notebook["cells"][2 * n]["source"] = f"answer_{n} = {_simulated(question, chance)}"
        path.write_text(json.dumps(notebook))


def _simulated(question: Question, chance: random.Random) -> str:
    """Three in five are right, one is a listed slip, and one takes the slower search."""
    kind = chance.choices(["right", "slip", "other"], [3, 1, 1])[0]
    if isinstance(question, Choice):
        return question.answer_text if kind == "right" else chance.choice([*question.lettered])
    assert isinstance(question, Amount | Matrix)
    value = chance.choice(question.slips).value if kind == "slip" else question.answer
    scale = chance.uniform(0.3, 0.9) if kind == "other" else 1
    if isinstance(value, list):
        return str([[round(cell * scale) for cell in line] for line in value])
    return str(round(value * scale, 3))
