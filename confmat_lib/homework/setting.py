"""Draws each student's questions, and writes the notebooks and the key."""

import hashlib
import json
import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from confmat_lib.display.language import _, current_language, set_language
from confmat_lib.errors import InputError
from confmat_lib.homework.key import KEY, NOTEBOOKS, Key, Paper
from confmat_lib.homework.notebook import notebook
from confmat_lib.homework.roster import Student
from confmat_lib.practice import EXERCISES
from confmat_lib.practice.catalogue import without_code


def set_homework(
    students: Sequence[Student], lessons: list[int], folder: Path, seed: str = ""
) -> list[Paper]:
    """The same arguments always give the same homework."""
    if os.path.lexists(folder / KEY) or any((folder / NOTEBOOKS).glob("*")):
        raise InputError(
            _(
                "{folder!r} already holds homework, and nothing was changed. Choose another folder "
                "or, for students who joined late, use --add."
            ).format(folder=str(folder))
        )
    exercises = [exercise.id for exercise in without_code() if exercise.lesson in lessons]
    # With the whole class in the seed, no student can draw their own key from their name alone.
    seed = _digest(seed, lessons, sorted(students))
    return _extend(Key(lessons, current_language(), seed, exercises, []), students, folder)


def add_students(students: Sequence[Student], folder: Path) -> list[Paper]:
    """Homework for those who are not in the key yet. The rest is left as it is."""
    key = Key.load(folder)
    set_language(key.language)
    return _extend(key, students, folder)


def _extend(key: Key, students: Sequence[Student], folder: Path) -> list[Paper]:
    papers = [_paper(key, student, code) for student, code in _newcomers(key, students)]
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / NOTEBOOKS).mkdir(exist_ok=True)
    written = []
    try:
        for paper in papers:
            with (path := folder / NOTEBOOKS / paper.file).open("xb") as file:
                written.append(path)
                file.write(notebook(paper, key.lessons))
        replace(key, papers=key.papers + papers).save(folder)
    except BaseException:
        for path in written:  # notebooks with no key could never be marked
            path.unlink()
        raise
    return papers


def _newcomers(key: Key, students: Sequence[Student]) -> Iterator[tuple[Student, str]]:
    """A corrected name, or an ID that has been filled in since, does not make a student new."""
    coded = {code: student for student, code in _coded(key, students)}
    unmatched = [paper.student for paper in key.papers if not coded.pop(paper.code, None)]
    for code, student in coded.items():
        same = (s for s in unmatched if (s.id == student.id if s.id else s.name == student.name))
        if earlier := next(same, None):
            unmatched.remove(earlier)
        else:
            yield student, code


def _coded(key: Key, students: Sequence[Student]) -> Iterator[tuple[Student, str]]:
    """Each student with a code of their own, even if two have one name."""
    taken = set()
    for student in students:
        codes = (_digest(key.seed, student, namesake)[:8] for namesake in count())
        taken.add(code := next(code for code in codes if code not in taken))
        yield student, code


def _paper(key: Key, student: Student, code: str) -> Paper:
    questions = [
        EXERCISES[name].question(int(_digest(key.seed, code, name)[:16], 16))
        for name in key.exercises
    ]
    parts = [_for_a_file_name(student.name), _for_a_file_name(student.id), code]
    return Paper(student, code, "-".join(filter(None, parts)) + ".ipynb", questions)


def _for_a_file_name(text: str) -> str:
    """Letters, accents and digits of any script, and few enough for any file system."""
    kept = (letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in text)
    encoding = sys.getfilesystemencoding()
    return (
        "_".join("".join(kept).split()).encode(encoding, "ignore")[:60].decode(encoding, "ignore")
    )


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
