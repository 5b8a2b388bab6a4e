"""A class list, read as any other table is."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.cells import Kind
from confmat_lib.inputs.columns import read_columns
from confmat_lib.inputs.header import headers
from confmat_lib.inputs.source import Source, open_source
from confmat_lib.inputs.spellings import tidy

MOST_STUDENTS = 5000
# Headings with case, spaces and punctuation taken out. Each list has the likeliest first.
_WHOLE_NAME = ["fullname", "studentname", "name", "names", "student", "students"]
_WHOLE_NAME += ["姓名", "学生姓名", "名字", "学生"]
_GIVEN_NAME = ["firstname", "givenname", "forename", "first"]
_FAMILY_NAME = ["lastname", "surname", "familyname", "last"]
_ID = ["studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "学号", "id", "username"]
_ID += ["email", "emailaddress", "邮箱"]
_NOBODY = ("points possible", "student, test", "test student")  # rows in a Canvas export


class Student(NamedTuple):
    name: str
    id: str = ""


def read_roster(
    path: Path,
    name_columns: Sequence[str] = (),
    id_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> tuple[list[Student], list[str]]:
    """The students, and what to tell the lecturer. A column not named is known by its heading."""
    source = open_source(path, name_columns, sheet, encoding)
    with source.explaining_errors():
        return _students_in(source, name_columns, id_column)


def _students_in(
    source: Source, name_columns: Sequence[str], id_column: str | None
) -> tuple[list[Student], list[str]]:
    name_columns, id_columns = _columns(source, name_columns, id_column)
    wanted: dict[str, Kind] = dict.fromkeys([*name_columns, *id_columns], "text")
    columns = read_columns(source, wanted)
    if (rows := len(columns.values[name_columns[0]])) > MOST_STUDENTS:
        raise InputError(
            _("The roster has {n} rows, and the limit is {most}. Split the class.").format(
                n=formats.count(rows), most=formats.count(MOST_STUDENTS)
            )
        )
    texts = {name: [*map(tidy, values)] for name, values in columns.values.items()}
    id_columns = [name for name in id_columns if any(texts[name])][:1]
    used = formats.listing([*name_columns, *id_columns])
    notes = [_("The students are read from these columns: {columns}.").format(columns=used)]
    notes += columns.notes
    students, ids = [], set[str]()
    for row in range(rows):
        name = tidy(" ".join(texts[column][row] for column in name_columns))
        number = "".join(texts[column][row] for column in id_columns)
        if name.casefold() in _NOBODY or not (name or number):
            notes.append(_("There is no student on {place}.").format(place=columns.place(row)))
        elif problem := _problem(name, number, ids):
            raise InputError(problem.format(id=number, place=columns.place(row)))
        else:
            ids |= {number} - {""}
            students.append(Student(name, number))
    if not students:
        raise InputError(_("There are no rows below the header."))
    if ids and (odd := [student.name for student in students if not student.id]):
        note = _("These have no ID, so check that they are students: {names}.")
        notes.append(note.format(names=formats.listing(odd)))
    return students, notes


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


def _columns(
    source: Source, names: Sequence[str], id_column: str | None
) -> tuple[Sequence[str], list[str]]:
    """The columns that make up a name, and those that could hold an ID, the likeliest first."""
    wanted = {tidy(name).casefold() for name in names}
    for header in headers(source.text, fewest=1):
        is_header = wanted <= {name.casefold() for name in header.names}
        if is_header and (found := names or _name_columns(header.names)):
            ids = [name for name in _headings(header.names, _ID) if name.casefold() not in wanted]
            return found, [id_column] if id_column else ids
    if names:
        return names, []  # reading them will list the columns that there are
    raise InputError(
        _(
            "{file!r} has no column headed “name”. Add a line with that heading above the "
            "students' names or, if they already have another heading, give it with --name."
        ).format(file=source.name)
    )


def _name_columns(headings: Sequence[str]) -> list[str]:
    whole, given, family = (
        _headings(headings, n)[:1] for n in (_WHOLE_NAME, _GIVEN_NAME, _FAMILY_NAME)
    )
    return given + family if given and family else given + whole + family


def _headings(headings: Sequence[str], likely: Sequence[str]) -> list[str]:
    bare = {"".join(filter(str.isalnum, heading.casefold())): heading for heading in headings}
    return [bare[name] for name in likely if name in bare]
