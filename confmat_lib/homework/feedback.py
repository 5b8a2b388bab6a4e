"""A page for each student, made from their own questions and answers and nobody else's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2

from confmat_lib.display import colours, formats
from confmat_lib.display.language import _, ngettext
from confmat_lib.display.notes import Block, Note, inline
from confmat_lib.display.templates import templates_in
from confmat_lib.homework.judging import Judged
from confmat_lib.homework.key import Key
from confmat_lib.homework.marking import BLANK, MARKED, MISSING, Result
from confmat_lib.homework.notebook import title
from confmat_lib.practice.catalogue import exercises
from confmat_lib.practice.checker import Choice
from confmat_lib.practice.checker.question import Question
from confmat_lib.practice.lessons import lessons, title_of


class _Item(NamedTuple):
    number: int
    judged: Judged
    by_hand: float | None
    ask: Sequence[Block]
    options: Sequence[str]
    right: str
    mistake: str
    said: Sequence[Block]
    working: Sequence[Block]
    reread: str
    practise: str


def pages(key: Key, results: Sequence[Result]) -> dict[str, bytes]:
    """By each one's file name."""
    environment = templates_in(Path(__file__).parent)
    environment.filters |= {"blocks": lambda own: Note("", own).body_html(), "inline": inline}
    template = environment.get_template("feedback.html")
    with key.in_its_language():
        return {
            f"{Path(result.paper.file).stem}.html": _page(template, key, result)
            for result in results
        }


def _page(template: jinja2.Template, key: Key, result: Result) -> bytes:
    # Whoever may yet hand it in is not shown the answers.
    items = [*_items(key, result)] if result.status == MARKED else []
    to_reread = defaultdict(list)
    for item in items:
        if item.reread:
            to_reread[item.reread].append(item.number)
    return template.render(
        language=key.language,
        title=title(key.lessons),
        who=result.paper.student.in_full,
        code=result.paper.code,
        mark=None if result.mark is None else f"{result.mark:g}",
        out_of=len(key.exercises),
        caveat=_caveat(result),
        items=items,
        to_reread=[_for_questions(*own) for own in sorted(to_reread.items())],
        colours=colours,
    ).encode(errors="replace")


def _for_questions(where: str, numbers: list[int]) -> str:
    line = ngettext("{where} (question {numbers})", "{where} (questions {numbers})", len(numbers))
    return line.format(where=where, numbers=formats.joined(numbers))


def _caveat(result: Result) -> str:
    """Never the result's notes, which may name a classmate."""
    if result.total_by_hand is not None or (result.by_hand and result.status != MARKED):
        return _("Your teacher set this mark by hand.")
    if result.status == MISSING:
        return _("Your notebook was not among those that were marked. Ask your teacher about it.")
    if result.status == BLANK:
        return _(
            "Your notebook had no answers in it. If you did answer, it may not have been saved "
            "before you handed it in. Ask your teacher about it."
        )
    if result.status != MARKED:
        return _("What you handed in could not be marked as it is. Ask your teacher about it.")
    if result.to_check:
        return _(
            "Your mark may rise, because your teacher has to check these questions by hand: "
            "{numbers}."
        ).format(numbers=formats.joined(result.to_check))
    return ""


def _items(key: Key, result: Result) -> Iterator[_Item]:
    each = zip(key.exercises, result.paper.questions, result.marked, strict=True)
    for number, (name, question, own) in enumerate(each, 1):
        mistake, is_right = own.feedback.misconception, own.verdict == "right"
        reread = practise = ""
        if own.verdict in ("partly right", "wrong", "blank") and (
            exercise := exercises().get(name)
        ):
            reread = _("lesson {lesson:02}: {title}").format(
                lesson=exercise.lesson, title=_(lessons()[exercise.lesson].title)
            )
            if mistake and mistake.lesson <= max(key.lessons):  # and not one still to come
                reread = mistake.where
            practise = _("“{title}”, in lesson {lesson:02}").format(
                title=title_of(exercise), lesson=exercise.lesson
            )
        yield _Item(
            number,
            own,
            result.by_hand.get(number),
            question.ask,
            [option.text for option in getattr(question, "options", ())],
            question.answer_text,
            _(mistake.name) if mistake else "",
            [] if is_right else [block for block in own.feedback.blocks if block],
            _working(question),
            reread,
            practise,
        )


def _working(question: Question) -> Sequence[Block]:
    if isinstance(question, Choice):
        return [option.reason for option in question.options if option.is_right and option.reason]
    return getattr(question, "working", ())
