"""A class list, read as any other table is."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.homework import headings
from confmat_lib.homework.key import Key
from confmat_lib.homework.students import RosterColumns, Student
from confmat_lib.inputs.cells import Kind
from confmat_lib.inputs.columns import read_columns
from confmat_lib.inputs.source import Source, open_source
from confmat_lib.inputs.spellings import look, tidy

MOST_STUDENTS = 5000


class Roster(NamedTuple):
    students: list[Student]
    notes: Sequence[str]  # for the lecturer
    columns: RosterColumns
    place: Callable[[int], str]  # where a student is in the file


def read_roster(
    path: Path,
    name_columns: Sequence[str] = (),
    id_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    adding_to: Key | None = None,
) -> Roster:
    """A column that is not named is the one that the key was set from, or known by its heading."""
    source = open_source(path, name_columns, sheet, encoding, padded=True)
    with source.explaining_errors():
        return _roster_in(source, RosterColumns(name_columns, id_column or ""), adding_to)


def _roster_in(source: Source, asked: RosterColumns, key: Key | None) -> Roster:
    earlier = key.columns if key else RosterColumns()
    source, name_columns, id_columns = headings.find_columns(source, asked, earlier)
    wanted: dict[str, Kind] = dict.fromkeys([*name_columns, *id_columns], "text")
    columns = read_columns(source, wanted)
    if (rows := len(columns.values[name_columns[0]])) > MOST_STUDENTS:
        raise InputError(
            _("The roster has {n} rows, and the limit is {most}. Split the class.").format(
                n=formats.count(rows), most=formats.count(MOST_STUDENTS)
            )
        )
    texts = {name: [*map(tidy, values)] for name, values in columns.values.items()}
    # A key of format 1 does not name its column of IDs, but it holds what was in it.
    known = {paper.student.plain_id for paper in (key.papers if key else ())} - {""}
    id_columns.sort(key=lambda name: -len(known.intersection(map(look, texts[name]))))
    id_columns = [name for name in id_columns if any(texts[name])][:1]
    used = formats.listing([*name_columns, *id_columns])
    notes = [_("The students are read from these columns: {columns}.").format(columns=used)]
    notes += columns.notes
    students, ids = dict[int, Student](), set[str]()
    for row in range(rows):
        name = tidy(" ".join(texts[column][row] for column in name_columns))
        number = "".join(texts[column][row] for column in id_columns)
        if headings.heads_ids(name) and headings.heads_names(number):
            raise InputError(headings.another_header(columns.place(row)))
        if _is_nobody(name, number, name_columns):
            notes.append(_("There is no student on {place}.").format(place=columns.place(row)))
        elif problem := _problem(name, number, ids):
            raise InputError(problem.format(id=number, place=columns.place(row)))
        else:
            ids |= {number} - {""}
            students[row] = Student(name, number)
    if not students:
        raise InputError(_("There are no rows below the header."))
    return Roster(
        [*students.values()],
        [*notes, *_warnings([*students.values()])],
        RosterColumns([*name_columns], "".join(id_columns)),
        lambda index: columns.place([*students][index]),
    )


def _is_nobody(name: str, number: str, name_columns: Sequence[str]) -> bool:
    """A printed list, or two lists joined, repeats its header."""
    is_heading = headings.heads_names(name) or name.casefold() == " ".join(name_columns).casefold()
    is_header = is_heading and not any(map(str.isdigit, number))
    return is_header or name.casefold() in headings.NOBODY or not (name or number)


def _problem(name: str, number: str, ids: set[str]) -> str:
    if not name:
        return _("There is no name on {place}. Fill it in, or remove the row.")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", number):
        return _(
            "A spreadsheet has shortened the ID on {place} to {id!r}. Export the roster again, and "
            "use that file unopened."
        )
    if number in ids:
        return _("The ID {id!r} on {place} is also on an earlier row. Remove or correct one.")
    return ""


def _warnings(students: list[Student]) -> Iterator[str]:
    without_id = [student for student in students if not student.id]
    if 0 < len(without_id) < len(students):
        note = _("These have no ID, so check that they are students: {names}.")
        yield note.format(names=formats.listing(student.name for student in without_id))
    times = Counter(student.plain_name for student in students)
    if shared := {s.name: None for s in without_id if times[s.plain_name] > 1}:
        yield _(
            "These names are on more than one row, with no ID to tell them apart: {names}. Each "
            "row has its own notebook, so note who gets which file."
        ).format(names=formats.listing(shared))
