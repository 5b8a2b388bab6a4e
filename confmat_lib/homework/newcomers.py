"""Which students on a roster are not yet in the key."""

from collections import defaultdict
from collections.abc import Sequence

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.homework.roster import Roster
from confmat_lib.homework.students import Student

_MOST_LISTED = 10


def newcomers(roster: Roster, known: Sequence[Student]) -> list[Student]:
    """An ID that has been filled in, or left out, since does not make a student new."""
    by_id = {student.plain_id: student for student in known if student.id}
    unmatched = defaultdict(list)
    for student in known:
        unmatched[student.plain_name].append(student)

    def takes(row: Student, fitting: list[Student]) -> bool:
        if fitting:
            unmatched[row.plain_name].remove(fitting[0])
        return bool(fitting)

    rest = [
        (index, row)
        for index, row in enumerate(roster.students)
        if not takes(row, [s for s in unmatched[row.plain_name] if s.plain_id == row.plain_id])
    ]
    new, clashes = [], []
    for index, row in rest:
        namesakes = unmatched[row.plain_name]
        if row.plain_id in by_id:
            clashes.append((index, by_id[row.plain_id]))
        elif not namesakes:
            new.append(row)
        elif not takes(row, [s for s in namesakes if not (s.id and row.id)]):
            clashes.append((index, namesakes[0]))
    if clashes:
        raise InputError(_disagreement(roster, clashes))
    return new


def _disagreement(roster: Roster, clashes: list[tuple[int, Student]]) -> str:
    def shown(student: Student) -> str:
        return f"{formats.label(student.name)} [{formats.label(student.id)}]"

    row = _("{place} has {student}, but the key has {earlier}")
    lines = [
        row.format(place=roster.place(i), student=shown(roster.students[i]), earlier=shown(earlier))
        for i, earlier in clashes[:_MOST_LISTED]
    ]
    if len(clashes) > len(lines):
        lines.append(_("and {n} more").format(n=len(clashes) - len(lines)))
    advice = _(
        "Write those who already have a notebook as the key does, and give each newcomer an ID "
        "of their own. If a newcomer has a classmate's name, list them both."
    )
    problem = _("Names and IDs disagree with the key, so nothing was changed:")
    return "\n".join([problem, *(f"  {line}" for line in lines), advice])
