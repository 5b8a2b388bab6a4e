"""Draws each student's questions, and writes the notebooks and the key."""

import hashlib
import json
import os
import secrets
import shutil
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from confmat_lib.display.language import _, current_language
from confmat_lib.errors import InputError
from confmat_lib.homework.key import FEEDBACK, KEY, NOTEBOOKS, Key, Paper
from confmat_lib.homework.newcomers import newcomers
from confmat_lib.homework.notebook import notebook
from confmat_lib.homework.roster import Roster
from confmat_lib.homework.students import Student
from confmat_lib.practice.catalogue import exercises, named, without_code

# Notebooks wait here until the key holds them, so that none is handed out that cannot be marked.
_WAITING = ".unfinished"


def set_homework(
    roster: Roster, lessons: list[int], folder: Path, seed: str | None = None
) -> list[Paper]:
    """With a seed, the same arguments always give the same homework."""
    if os.path.lexists(folder / KEY):
        if (folder / _WAITING).is_dir() and (key := Key.load(folder)).lessons == lessons:
            return add_students(key, roster, folder)  # the same command, which was cut short
        problem = _(
            "{folder!r} already holds homework, and nothing was changed. Choose another folder "
            "or, for students who joined late, use --add."
        )
        raise InputError(problem.format(folder=str(folder)))
    if any(any((folder / name).glob("*")) for name in (NOTEBOOKS, FEEDBACK)):
        problem = _(
            "{folder!r} holds notebooks or feedback but no key.json, and nothing was changed. "
            "Restore the key, or choose another folder."
        )
        raise InputError(problem.format(folder=str(folder)))
    chosen = [exercise.id for exercise in without_code() if exercise.lesson in lessons]
    seed = _digest(seed, lessons, sorted(roster.students)) if seed else secrets.token_hex(32)
    key = Key(lessons, current_language(), seed, roster.columns, chosen, [])
    return _extend(key, roster.students, folder)


def add_students(key: Key, roster: Roster, folder: Path) -> list[Paper]:
    """Homework for those who are not in the key yet. The rest is left as it is."""
    new = newcomers(roster, [paper.student for paper in key.papers])
    left_waiting = _release(key.papers, folder)
    with key.in_its_language():
        return left_waiting + (_extend(key, new, folder) if new else [])


def _extend(key: Key, students: Sequence[Student], folder: Path) -> list[Paper]:
    papers = [*_papers(key, students)]
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / NOTEBOOKS).mkdir(exist_ok=True)
    (folder / _WAITING).mkdir(exist_ok=True)
    for paper in papers:
        (folder / _WAITING / paper.file).write_bytes(notebook(paper, key.lessons))
    replace(key, papers=key.papers + papers).save(folder)
    return _release(papers, folder)


def _release(papers: list[Paper], folder: Path) -> list[Paper]:
    """Moves those of the key's notebooks that are waiting. Any others there never had a key."""
    waiting = [paper for paper in papers if (folder / _WAITING / paper.file).exists()]
    for paper in waiting:
        if not os.path.lexists(place := folder / NOTEBOOKS / paper.file):
            place.parent.mkdir(exist_ok=True)
            (folder / _WAITING / paper.file).rename(place)
    shutil.rmtree(folder / _WAITING, ignore_errors=True)
    return waiting


def _papers(key: Key, students: Sequence[Student]) -> Iterator[Paper]:
    """Each with numbers and a code of its own, even if two students have one name."""
    drawn = Counter(paper.student for paper in key.papers)
    taken = {paper.code for paper in key.papers}
    for student in students:
        while (paper := _paper(key, student, drawn[student])).code in taken:
            drawn[student] += 1
        drawn[student] += 1
        taken.add(paper.code)
        yield paper


def _paper(key: Key, student: Student, namesake: int) -> Paper:
    seed = _digest(key.seed, student, namesake)
    questions = [
        named(name, exercises()).question(int(_digest(seed, name)[:16], 16))
        for name in key.exercises
    ]
    # If a later version draws other numbers from the seed, its key will not fit this notebook.
    code = _digest(seed, [question.answer_text for question in questions])[:8]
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
