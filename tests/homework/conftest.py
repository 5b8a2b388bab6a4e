import csv
import json
from pathlib import Path

import pytest

from confmat_lib import cli


class Classroom:
    """A lecturer's folder, with students who edit their notebooks as JupyterLab would."""

    def __init__(self, home):
        self.home, self.folder = home, home / "hw"

    def set(self, roster, *options, lessons="1", seed="tests"):
        path = self.home / "roster.csv"
        path.write_bytes(roster.encode() if isinstance(roster, str) else roster)
        chosen = ["--lessons", lessons] if lessons and "--lessons" not in "".join(options) else []
        if seed and "--add" not in options:
            chosen += ["--seed", seed]
        return cli.main(["homework", str(path), *chosen, "-o", str(self.folder), *options])

    def add(self, roster, *options):
        return self.set(roster, "--add", *options, lessons=None)

    @property
    def students(self):
        return json.loads((self.folder / "key.json").read_bytes())["students"]

    def path(self, student):
        return self.folder / "notebooks" / self.students[student]["file"]

    def right(self, student):
        return [
            "ABCDE"[[option[1] for option in entry["options"]].index(True)]
            if entry["kind"] == "choice"
            else entry["answer"]
            for entry in self.students[student]["answers"]
        ]

    def edit(self, student, change):
        notebook = json.loads(self.path(student).read_bytes())
        change(notebook)
        self.path(student).write_text(json.dumps(notebook))

    def type(self, student, sources):
        def change(notebook):
            for number, source in sources.items():
                notebook["cells"][2 * number]["source"] = source.splitlines(keepends=True)

        self.edit(student, change)

    def answer(self, student, answers=None):
        answers = self.right(student) if answers is None else answers
        self.type(student, {n: f"answer_{n} = {a!r}" for n, a in enumerate(answers, 1)})

    def erase(self, student):
        self.type(student, {n: f"answer_{n} = ..." for n in range(1, len(self.right(student)) + 1)})

    def mark(self, *more):
        assert cli.main(["mark", str(self.folder), *map(str, more)]) == 0
        return self.sheet("marks.csv")

    def sheet(self, name):
        with Path(self.folder, name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def page(self, student):
        return self.folder / "feedback" / f"{self.path(student).stem}.html"

    def hand_in(self, student, place):
        """A copy at this path, or in this folder, among the returned notebooks."""
        path = self.home / "returned" / place
        path = path if path.suffix else path / self.path(student).name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.path(student).read_bytes())
        return path

    def files(self):
        found = (path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder): path.read_bytes() for path in found}


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


@pytest.fixture
def done(room):
    """Three students, each with every answer right."""
    room.set("name\nAda\nBo\nCy\n")
    for student in range(3):
        room.answer(student)
    return room
