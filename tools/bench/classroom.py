"""What a class costs: each learner's memory, and the time to set and mark homework."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from confmat_lib import workbook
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
    table("Homework, with the command's start", "Students", "Lessons", "Setting", "Marking")
    confmat = Path(sys.executable).with_name("confmat")

    def timed(*words: object) -> str:
        start = time.perf_counter()
        subprocess.run([confmat, *map(str, words)], check=True, stdout=subprocess.DEVNULL)
        return written(time.perf_counter() - start)

    for students, lessons in (
        (30, "1-3"),
        (300, "1-3"),
        (300, f"1-{max(with_exercises())}"),
        (3000, "1-3"),
    ):
        roster, folder = home / "roster.csv", home / f"{students}-{lessons}"
        roster.write_text("name\n" + "".join(f"Student {n}\n" for n in range(students)))
        setting = timed("homework", roster, "--lessons", lessons, "-o", folder)
        for path in folder.glob("notebooks/*"):
            path.write_bytes(path.read_bytes().replace(b"...", b"8 / 17"))
        row(students, lessons, setting, timed("mark", folder))
