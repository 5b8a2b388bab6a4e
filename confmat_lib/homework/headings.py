"""Finds a class list's header, and its columns of names and IDs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.homework.students import RosterColumns
from confmat_lib.inputs.header import Header, headers
from confmat_lib.inputs.source import Source

# Headings with case, spaces and punctuation taken out. Each list has the likeliest first.
_WHOLE_NAME = ["fullname", "studentname", "name", "names", "student", "students"]
_WHOLE_NAME += ["姓名", "学生姓名", "名字", "学生"]
_GIVEN_NAME = ["firstname", "givenname", "forename", "first"]
_FAMILY_NAME = ["lastname", "surname", "familyname", "last"]
_ID = ["studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "学号", "id", "username"]
_ID += ["email", "emailaddress", "邮箱"]
_TITLES = ("students", "学生")  # likelier to be above the header than in it
_LONGEST_TITLE = 5  # rows
NOBODY = ("points possible", "student, test", "test student")  # rows in a Canvas export


class _Candidate(NamedTuple):
    row: int  # among those that are not empty
    header: Header
    names: Sequence[str]
    ids: list[str]

    @property
    def is_like_a_title(self) -> bool:
        return _bare(self.names[0]) in _TITLES

    @property
    def merit(self) -> tuple[int, bool, bool]:
        recognised = min(len(self.names) + len(self.ids), 2)
        return recognised, len(self.header.names) > 1, not self.is_like_a_title


def find_columns(
    source: Source, asked: RosterColumns, earlier: RosterColumns
) -> tuple[Source, Sequence[str], list[str]]:
    """The file from its header on, a name's columns, and those that could hold an ID.

    Columns that are `asked` for must be there. Those used `earlier` are taken if they are.
    """
    found = [*_candidates(source, asked, earlier)]
    if not found and asked.name:
        return source, asked.name, []  # reading them will list the columns that there are
    if not found:
        raise InputError(
            _(
                "{file!r} has no column headed “name”. Add a line with that heading above the "
                "students' names or, if they already have another heading, give it with --name."
            ).format(file=source.name)
        )
    # Further down, "Last, Ann" is a student.
    first, *later = found
    later = [own for own in later if own.merit[0] > 1 or _bare(own.names[0]) not in _FAMILY_NAME]
    best = max([first, *later], key=lambda candidate: candidate.merit)
    # Rows under a true header are students, and must not be dropped as part of a title.
    if best.row - first.row > (_LONGEST_TITLE if first.is_like_a_title else 1):
        raise InputError(another_header(source.place(best.header.lines)))
    if best is not first:
        title = found[found.index(best) - 1].header
        source = replace(source, text=b"\n" * title.lines + source.text[title.offset :])
    return source, best.names, [asked.id] if asked.id else best.ids


def heads_names(text: str) -> bool:
    return _bare(text) in _WHOLE_NAME


def heads_ids(text: str) -> bool:
    return _bare(text) in _ID


def another_header(place: str) -> str:
    return _("There is a second, different header on {place}. Make it all one table.").format(
        place=place
    )


def _candidates(
    source: Source, asked: RosterColumns, earlier: RosterColumns
) -> Iterator[_Candidate]:
    for row, header in enumerate(headers(source.text, fewest=1)):
        held = {_bare(name): name for name in header.names}
        if asked.name:
            names = asked.name if all(_bare(name) in held for name in asked.name) else []
        else:
            names = _among(held, earlier.name)
            names = names if names and len(names) == len(earlier.name) else _name_columns(held)
        if names and ", ".join(header.names).casefold() not in NOBODY:
            ids = _among(held, [earlier.id]) if earlier.id else []
            ids = [
                name for name in ids or _among(held, _ID) if _bare(name) not in map(_bare, names)
            ]
            yield _Candidate(row, header, names, ids)


def _name_columns(held: dict[str, str]) -> list[str]:
    whole, given, family = (_among(held, n)[:1] for n in (_WHOLE_NAME, _GIVEN_NAME, _FAMILY_NAME))
    return given + family if given and family else given + whole + family


def _among(held: dict[str, str], likely: Sequence[str]) -> list[str]:
    return [held[name] for name in map(_bare, likely) if name in held]


def _bare(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold())) or heading
