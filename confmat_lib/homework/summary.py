"""What the lecturer reads first: the submissions that need a look, and what to teach again."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.homework.key import Key
from confmat_lib.homework.marking import MARKED, Result
from confmat_lib.practice.checker.question import Misconception

_MOST_IN_THE_LEAD = 5


def overview(key: Key, results: list[Result], strays: list[str]) -> Iterator[str]:
    statuses = Counter(_(result.status) for result in results)
    yield _("Students: {n} ({statuses}).").format(n=len(results), statuses=_tally(statuses))
    marked = [result for result in results if result.status == MARKED]
    if marks := [r.mark or 0 for r in results if r.status == MARKED or r.mark]:
        yield _("Marks out of {most}: median {median:g}, lowest {low}, highest {high}.").format(
            most=len(key.exercises),
            median=median(marks),
            low=f"{min(marks):g}",
            high=f"{max(marks):g}",
        )
    if unread := sum(len(result.to_check) for result in results):
        yield _("Answers that score 0 until you check them in marks.xlsx: {n}.").format(n=unread)
    problems = [
        formats.sentences(
            _("{name} [{id}]: {status}.").format(
                name=formats.label(r.paper.student.name),
                id=formats.label(r.paper.student.id or r.paper.code),
                status=_(r.status),
            ),
            *r.all_notes,
        )
        for r in sorted(results, key=lambda r: (r.status == MARKED, not r.to_check))
        if r.all_notes or r.status != MARKED
    ]
    if problems or strays:
        yield "\n" + _("Submissions to look at")
        yield from (f"  {line}" for line in [*problems, *strays])
    held = Counter(
        mistake
        for result in marked
        for mistake in dict.fromkeys(own.feedback.misconception for own in result.marked)
        if mistake
    )
    if held:
        yield "\n" + _("The commonest misconceptions, by how many students showed them")
        yield from (_line(*found) for found in held.most_common(_MOST_IN_THE_LEAD))


def by_question(key: Key, results: list[Result]) -> Iterator[str]:
    marked = [result.marked for result in results if result.status == MARKED]
    for index, name in enumerate(key.exercises if marked else ()):
        given = [own[index] for own in marked]
        verdicts = Counter({_("right"): 0})
        verdicts.update(_(own.verdict) for own in given)
        yield "\n" + _("Question {n}, {exercise}: {tally}").format(
            n=index + 1, exercise=name, tally=_tally(verdicts)
        )
        held = Counter(own.feedback.misconception for own in given)
        yield from (_line(mistake, n) for mistake, n in held.most_common() if mistake)


def _tally(counts: Counter[str]) -> str:
    return formats.joined(_("{n} {what}").format(n=n, what=what) for what, n in counts.items())


def _line(mistake: Misconception, students: int) -> str:
    return f"{students:5}  {_(mistake.name)} ({mistake.where})"
