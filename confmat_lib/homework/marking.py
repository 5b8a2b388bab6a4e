"""Matches the returned files to the students, and marks each against the key."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from confmat_lib.display import formats
from confmat_lib.display.language import N_, _
from confmat_lib.errors import InputError
from confmat_lib.homework.answers import Answer
from confmat_lib.homework.key import Key, Paper
from confmat_lib.homework.submission import Submission, read_submission
from confmat_lib.practice.checker.question import Feedback

MARKED, BLANK, MISSING = N_("marked"), N_("not attempted"), N_("missing")
UNREADABLE, DUPLICATED = N_("unreadable"), N_("duplicated")
_CODE_IN_A_NAME = re.compile(r"(?<=-)[0-9a-f]{8}|^[0-9a-f]{8}")


@dataclass
class Result:
    paper: Paper
    status: str = MISSING
    notes: list[str] = field(default_factory=list)
    marked: list[tuple[Answer, Feedback]] = field(default_factory=list)  # one for each question

    @property
    def to_check(self) -> list[int]:
        """The questions whose answers could not be read."""
        return [
            number
            for number, (answer, feedback) in enumerate(self.marked, 1)
            if answer.typed and feedback.verdict in ("unclear", "blank")
        ]

    @property
    def mark(self) -> int | None:
        return sum(bool(feedback) for _answer, feedback in self.marked) if self.marked else None


def mark(key: Key, returned: Path) -> tuple[list[Result], list[str]]:
    """A result for every student in the key, and a line on each file that is nobody's."""
    results = {paper.code: Result(paper) for paper in key.papers}
    handed_in: dict[str, list[Submission]] = defaultdict(list)
    strays: list[str] = []

    def shown(path: Path) -> str:
        return formats.label(path.relative_to(returned).as_posix())

    def named_for(path: Path) -> Result | None:
        return next(filter(None, map(results.get, _CODE_IN_A_NAME.findall(path.name))), None)

    for path in _files(returned):
        owner = named_for(path)
        try:
            submission = read_submission(path)
            if submission.code not in results:
                raise InputError(_("it is not a notebook from this homework"))
        except (InputError, OSError) as error:
            note = _("{file} was not marked: {why}.").format(file=shown(path), why=error)
            (owner.notes if owner else strays).append(note)
            if owner:
                owner.status = UNREADABLE
            continue
        handed_in[submission.code].append(submission)
        if owner and owner.paper.code != submission.code:
            note = _("{file} holds the homework that was set for {name}.")
            name = results[submission.code].paper.student.name
            owner.notes.append(note.format(file=shown(path), name=formats.label(name)))

    for code, found in handed_in.items():
        result = results[code]
        if len(found) > 1:
            files = formats.joined(shown(submission.path) for submission in found)
            result.notes.append(_("There are duplicate copies: {files}.").format(files=files))
        # A copy under a classmate's name never displaces the student's own.
        found = [s for s in found if named_for(s.path) in (None, result)] or found
        first = max(found, key=lambda submission: len(submission.answers))
        if result.status == UNREADABLE and not first.answers:
            continue
        if not all(draft.answers.items() <= first.answers.items() for draft in found):
            result.status = DUPLICATED
            result.notes.append(_("Their answers differ. Remove all but one, and mark again."))
            continue
        if len(handed_in[code]) > 1:
            result.notes.append(_("{file} was marked.").format(file=shown(first.path)))
        elif first.path.name != result.paper.file:
            result.notes.append(_("It was renamed, to {file}.").format(file=shown(first.path)))
        _mark_one(result, first)
    return list(results.values()), strays


def _mark_one(result: Result, submission: Submission) -> None:
    result.status = MARKED if submission.answers else BLANK
    for number, question in enumerate(result.paper.questions, 1):
        answer = submission.answers.get(number, Answer("", ...))
        result.marked.append((answer, question.mark(answer.value)))
    if submission.reordered:
        result.notes.append(_("Its cells were reordered, which does not affect the mark."))
    if result.to_check:
        note = _("Check these questions by hand, as they could not be marked: {numbers}.")
        result.notes.append(note.format(numbers=formats.joined(result.to_check)))


def _files(folder: Path) -> Iterator[Path]:
    """Those in subfolders too, but not Jupyter's checkpoints or a Mac's shadow files."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name in ("__MACOSX", "Thumbs.db", "desktop.ini"):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _files(path)
        elif path.is_file():
            yield path
