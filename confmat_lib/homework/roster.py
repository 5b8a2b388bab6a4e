"""A class list, read as any other table is."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.reading import open_source, read_columns
from confmat_lib.reading.header import headers, tidy

MOST_STUDENTS = 5000
# Headings with case, spaces and punctuation taken out. Each list has the likeliest first.
_WHOLE_NAME = ["fullname", "studentname", "name", "names", "student", "students"]
_WHOLE_NAME += ["姓名", "学生姓名", "名字", "学生"]
_GIVEN_NAME = ["firstname", "givenname", "forename", "first"]
_FAMILY_NAME = ["lastname", "surname", "familyname", "last"]
_ID = ["studentid", "studentnumber", "studentno", "idnumber", "id", "学号", "username"]
_ID += ["email", "emailaddress", "邮箱"]


class Student(NamedTuple):
    name: str
    id: str = ""


def read_roster(
    path: Path,
    name_columns: Sequence[str] = (),
    id_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> list[Student]:
    """Columns that are not named are recognised by their headings."""
    source = open_source(path, name_columns, sheet, encoding)
    wanted = {tidy(name).casefold() for name in name_columns}
    for header in headers(source.text, fewest=1):
        found = wanted <= {name.casefold() for name in header.names}
        if found and (name_columns := name_columns or _name_columns(header.names)):
            id_column = id_column or _heading(header.names, _ID)
            break
    if not name_columns:
        raise InputError(
            _(
                "{file!r} has no column headed “name”. Put that heading above the students' "
                "names, or give the column's heading with --name."
            ).format(file=source.name)
        )
    wanted_columns = [*name_columns, *filter(None, [id_column])]
    columns = read_columns(source, dict.fromkeys(wanted_columns, "text"), lambda _step: None)
    rows = len(columns.values[name_columns[0]])
    if rows > MOST_STUDENTS:
        raise InputError(
            _("The roster has {n} rows, and the limit is {most}. Split the class.").format(
                n=formats.count(rows), most=formats.count(MOST_STUDENTS)
            )
        )
    students, ids = [], set()
    for row in range(rows):
        name = tidy(" ".join(columns.values[column][row] for column in name_columns))
        number = tidy(columns.values[id_column][row]) if id_column else ""
        if not name or number in ids:
            problem = (
                _("The ID {id!r} on {place} is also on an earlier row. Remove or correct one.")
                if name
                else _("There is no name on {place}. Fill it in, or remove the row.")
            )
            raise InputError(problem.format(id=number, place=columns.place(row)))
        ids |= {number} - {""}
        students.append(Student(name, number))
    return students


def _name_columns(headings: Sequence[str]) -> list[str]:
    whole, given, family = (_heading(headings, n) for n in (_WHOLE_NAME, _GIVEN_NAME, _FAMILY_NAME))
    if given and family:
        return [given, family]
    return [part for part in (given, whole, family) if part]


def _heading(headings: Sequence[str], likely: Sequence[str]) -> str | None:
    bare = {"".join(filter(str.isalnum, heading.casefold())): heading for heading in headings}
    return next((bare[name] for name in likely if name in bare), None)
