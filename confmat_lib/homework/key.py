"""The answer key. It holds all that marking needs, so it outlives any change to an exercise."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from confmat_lib.display.language import _, current_language, set_language
from confmat_lib.errors import InputError
from confmat_lib.files import write_whole
from confmat_lib.homework.stored import Packer, Unpacker
from confmat_lib.homework.students import RosterColumns, Student
from confmat_lib.practice.checker.question import Question

KEY, NOTEBOOKS, FEEDBACK = "key.json", "notebooks", "feedback"
FORMAT = 2


@dataclass(frozen=True)
class Paper:
    """One student's homework. Its code is in the notebook and in the notebook's name."""

    student: Student
    code: str
    file: str
    questions: list[Question]


@dataclass(frozen=True)
class Key:
    lessons: list[int]
    language: str
    seed: str
    columns: RosterColumns
    exercises: list[str]
    papers: list[Paper]

    @contextmanager
    def in_its_language(self) -> Iterator[None]:
        """Questions are asked, judged and explained in it, whichever one the lecturer reads."""
        earlier = current_language()
        set_language(self.language)
        try:
            yield
        finally:
            set_language(earlier)

    def save(self, folder: Path) -> None:
        packer = Packer()
        students = [
            {
                **paper.student._asdict(),
                "code": paper.code,
                "file": paper.file,
                "answers": [*map(packer.pack, paper.questions)],
            }
            for paper in self.papers
        ]
        stored = {
            "format": FORMAT,
            "lessons": self.lessons,
            "language": self.language,
            "seed": self.seed,
            "columns": self.columns._asdict(),
            "exercises": self.exercises,
            **packer.lists(),
            "students": students,
        }
        text = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
        write_whole(folder / KEY, text.encode(), private=True)

    @staticmethod
    def load(folder: Path) -> "Key":
        path = folder / KEY
        if not path.is_file():
            raise InputError(
                _(
                    "There is no answer key at {path!r}. Give the folder that `confmat homework` "
                    "wrote, which holds key.json."
                ).format(path=str(path))
            )
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] <= FORMAT:
                return _from_stored(stored)
            problem = _("{path!r} is from a later version of the workbook. Upgrade to read it.")
        except (ValueError, LookupError, TypeError):
            problem = _(
                "{path!r} is damaged. Restore it from a copy. If you set the homework with --seed, "
                "the same command with a new folder makes it again."
            )
        raise InputError(problem.format(path=str(path)))


def _from_stored(stored: Any) -> Key:
    unpack = Unpacker(stored).unpack
    papers = [
        Paper(Student(s["name"], s["id"]), s["code"], s["file"], [*map(unpack, s["answers"])])
        for s in stored["students"]
    ]
    columns = RosterColumns(**stored.get("columns", {}))
    lessons, language, seed = stored["lessons"], stored["language"], stored["seed"]
    return Key(lessons, language, seed, columns, stored["exercises"], papers)
