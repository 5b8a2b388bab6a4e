"""The answer key. It holds all that marking needs, so it outlives any change to an exercise."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.files import write_whole
from confmat_lib.homework.roster import Student
from confmat_lib.practice.checker import Amount, Choice, Count, Matrix, Share
from confmat_lib.practice.checker.choice import Option
from confmat_lib.practice.checker.question import Misconception, Question, Slip

KEY, NOTEBOOKS = "key.json", "notebooks"
FORMAT = 1
_KINDS: dict[str, Any] = {"share": Share, "count": Count, "amount": Amount, "matrix": Matrix}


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
    exercises: list[str]
    papers: list[Paper]

    def save(self, folder: Path) -> None:
        numbers: dict[Misconception, int] = {}
        students = [
            {
                **paper.student._asdict(),
                "code": paper.code,
                "file": paper.file,
                "answers": [_stored(question, numbers) for question in paper.questions],
            }
            for paper in self.papers
        ]
        stored = {
            "format": FORMAT,
            "lessons": self.lessons,
            "language": self.language,
            "seed": self.seed,
            "exercises": self.exercises,
            "misconceptions": [*map(asdict, numbers)],
            "students": students,
        }
        write_whole(folder / KEY, json.dumps(stored, ensure_ascii=False).encode(), private=True)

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
            if stored["format"] == FORMAT:
                return _from_stored(stored)
            problem = _("{path!r} is from a later version of the workbook. Upgrade to read it.")
        except (ValueError, LookupError, TypeError):
            problem = _(
                "{path!r} is damaged. Restore it or, to make it again, run the same `confmat "
                "homework` command with a new folder."
            )
        raise InputError(problem.format(path=str(path)))


def _stored(question: Question, numbers: dict[Misconception, int]) -> dict[str, Any]:
    def number(misconception: Misconception | None) -> int | None:
        return numbers.setdefault(misconception, len(numbers)) if misconception else None

    if isinstance(question, Choice):
        options = [[o.text, o.is_right, number(o.misconception)] for o in question.options]
        return {"kind": "choice", "options": options}
    assert isinstance(question, Amount | Matrix)
    kind = next(name for name, kind in _KINDS.items() if type(question) is kind)
    slips = {
        group: [[slip.value, number(slip.misconception)] for slip in getattr(question, group)]
        for group in ("slips", "rarer")
        if hasattr(question, group)
    }
    also = {"also_right": others} if (others := getattr(question, "also_right", ())) else {}
    return {"kind": kind, "answer": question.answer, **also, **slips}


def _from_stored(stored: Any) -> Key:
    known = [Misconception(**fields) for fields in stored["misconceptions"]]

    def question(entry: Any) -> Any:
        if entry["kind"] == "choice":
            options = [
                Option(text, "", is_right, None if number is None else known[number])
                for text, is_right, number in entry["options"]
            ]
            return Choice(ask=(), hints=(), options=options)
        slips = {
            group: [Slip(known[number], value, "") for value, number in entry[group]]
            for group in entry.keys() & {"slips", "rarer"}
        }
        right = {name: entry[name] for name in entry.keys() & {"answer", "also_right"}}
        return _KINDS[entry["kind"]](ask=(), hints=(), working=(), **right, **slips)

    papers = [
        Paper(Student(s["name"], s["id"]), s["code"], s["file"], [*map(question, s["answers"])])
        for s in stored["students"]
    ]
    return Key(stored["lessons"], stored["language"], stored["seed"], stored["exercises"], papers)
