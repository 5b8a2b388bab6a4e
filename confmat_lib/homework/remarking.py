"""What the last marking did, so that the next replaces no real marks and no edited sheet."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from confmat_lib.display import formats, shell
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.files import write_whole
from confmat_lib.homework.keeping import digest
from confmat_lib.homework.marking import BLANK, DUPLICATED, MARKED, MISPLACED, MISSING, Result

_RECORD = "marked.json"
_MOST_LISTED = 5


class LastTime(NamedTuple):
    returned: str
    marked: list[str]  # students' codes
    sheets: dict[str, str]  # each one's digest, by its name


def refuse_the_wrong_folder(
    folder: Path, returned: Path, results: Sequence[Result], strays: Sequence[str]
) -> None:
    names = {"returned": str(returned), "folder": str(folder), "record": str(folder / _RECORD)}
    notes = [*strays, *(n for r in results if r.mark is None for n in r.notes)][:_MOST_LISTED]
    if not any(result.status in (MARKED, DUPLICATED, MISPLACED) for result in results):
        problem = _(
            "No notebook in {returned!r} has an answer to this homework, so nothing was changed. "
            "Name the folder of hand-ins too, as in: confmat mark {folder} returned"
        )
        typed = names | {"folder": shell.quoted(folder.as_posix())}
        raise InputError("\n  ".join([problem.format(**typed), *notes]))
    source, marked, _sheets = last_time(folder)
    absent = (
        r.paper for r in results if r.status == BLANK or (r.status == MISSING and not r.notes)
    )
    lost = [paper for paper in absent if paper.code in marked]
    # A notebook that has gone from the same folder was taken out on purpose.
    if lost and source != str(returned.resolve()):
        problem = _(
            "Students who were marked last time, from {source!r}, have no answers in {returned!r}: "
            "{names}. Nothing was changed. Put all the hand-ins in one folder and name it or, to "
            "drop their marks, delete {record}."
        )
        students = formats.quoted(*(paper.student.name for paper in lost))
        raise InputError(
            "\n  ".join([problem.format(source=source, names=students, **names), *notes])
        )


def remember(
    folder: Path, returned: Path, results: Sequence[Result], sheets: Mapping[str, bytes]
) -> None:
    marked = [result.paper.code for result in results if result.status == MARKED]
    digests = {name: digest(content) for name, content in sheets.items()}
    record = LastTime(str(returned.resolve()), marked, digests)._asdict()
    write_whole(folder / _RECORD, json.dumps(record).encode(), private=True)


def last_time(folder: Path) -> LastTime:
    try:
        record = json.loads((folder / _RECORD).read_bytes())
        return LastTime(record["returned"], [*record["marked"]], dict(record.get("sheets", {})))
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return LastTime("", [], {})
