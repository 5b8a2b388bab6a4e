"""The answers that a student typed into a notebook's cells."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from confmat_lib.practice.checker.notation import with_plain_signs
from confmat_lib.practice.checker.sums import Sums
from confmat_lib.practice.checker.typed import is_one_number

_NAME = re.compile(r"answer_?(\d{1,4})", re.IGNORECASE)
_LINE = re.compile(rf"[ \t]*{_NAME.pattern}[ \t]*=+([^#\n]*)", re.IGNORECASE)
_AS_ISSUED = re.compile(r"answer_?\d*[ \t]*=+|\[\[[][., ]*\]\]|\.\.\.", re.IGNORECASE)
_OUR_CELL = re.compile(r"(question|answer)-(\d{1,4})")
_FOR_JUPYTER = re.compile(r"^[%!].*", re.MULTILINE)


class Cell(NamedTuple):
    id: str
    is_code: bool
    source: str


class Answer(NamedTuple):
    typed: str
    value: Any  # what was typed, as text, if it could not be worked out

    @property
    def is_blank(self) -> bool:
        return not self.typed.strip("[], .\n\"'")


def answers_in(cells: Sequence[Cell]) -> tuple[dict[int, Answer], bool]:
    """The answers that are not blank, by question, and whether they are out of order."""
    answers: dict[int, Answer] = {}
    loose: dict[int, str] = defaultdict(str)  # all that was typed under each question
    sums, question, order = Sums(), 0, []
    for cell in cells:
        ours = _OUR_CELL.fullmatch(cell.id)
        if ours and int(ours[2]) != question:
            sums, question = Sums(), int(ours[2])  # or an earlier question's names would be used
        if ours and ours[1] == "question":
            continue
        source = with_plain_signs(cell.source)
        loose[question] += _AS_ISSUED.sub("", source) + "\n"
        # One stray key press turns an answer's cell into text.
        found = [*_assigned(source, sums)] if cell.is_code or _LINE.match(source) else []
        order += [number for number, _answer in found]
        for number, answer in {n: answer for n, answer in found if not answer.is_blank}.items():
            answers[number] = _combined(answers.get(number, answer), answer)
    for number in loose.keys() - answers.keys() - {0}:
        if text := loose[number].strip():  # an answer that has lost its name is still an answer
            alone = "\n" not in text and not text.startswith("#")
            answers[number] = _from_line(text, Sums()) if alone else Answer(text, text)
    order = list(dict.fromkeys(order))
    return answers, order != sorted(order)


def _combined(first: Answer, second: Answer) -> Answer:
    """Which of two cells ran last cannot be known, so two different answers are no answer."""
    both = f"{first.typed} | {second.typed}"
    return first if first.value == second.value else Answer(both, both)


def _assigned(source: str, sums: Sums) -> Iterator[tuple[int, Answer]]:
    source = _FOR_JUPYTER.sub("", source)
    statements = _parsed(source)
    for statement in statements or ():
        for name in sorted(sums.follow(statement)):
            if found := _NAME.fullmatch(name):
                yield int(found[1]), _answer(name, statement, source, sums)
    # As with a bare 47% or a line of prose, which should not spoil the lines around it.
    for line in source.splitlines() if statements is None else ():
        if found := _LINE.match(line):
            yield int(found[1]), _from_line(found[2], sums)
        else:
            for statement in _parsed(line) or _parsed(f"if perhaps:\n{line}") or ():
                sums.follow(statement)


def _from_line(text: str, sums: Sums) -> Answer:
    """Of "... 45/50 = 0.9", the part that is the answer."""
    typed = re.split("[=≈]", text)[-1].strip().removeprefix("...").strip()
    if statements := _parsed(line := f"answer = {typed}"):
        sums.follow(statements[0])
        return _answer("answer", statements[0], line, sums)
    return Answer(typed, typed)


def _answer(name: str, statement: ast.stmt, source: str, sums: Sums) -> Answer:
    match statement:
        case ast.Assign([ast.Name(target)], value) if target == name:
            typed = ast.get_source_segment(source, value) or ""
        case _:
            typed = ast.get_source_segment(source, statement) or ""
    # As text, 9,000 is one number and 0.50 keeps its last digit.
    return Answer(typed, typed if is_one_number(typed) else sums.known.get(name, typed))


def _parsed(source: str) -> list[ast.stmt] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
