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
_AS_ISSUED = re.compile(r"answer_?\d*[ \t]*=+\s*(?:\[\[[][.,\s]*\]\]|\.\.\.)?", re.IGNORECASE)
_OUR_CELL = re.compile(r"(question|answer)-(\d{1,4})")
_OUR_HEADING = re.compile(r"## (?:Question |第 )(\d{1,4})(?: 题)?\s*\n")  # in every edition
_FOR_JUPYTER = re.compile(r"^[%!].*", re.MULTILINE)


class Cell(NamedTuple):
    id: str
    is_code: bool
    source: str


class Answer(NamedTuple):
    typed: str
    value: Any  # what was typed, as text, if it could not be worked out; None if it is no use
    is_sure: bool = True  # if not, it can be right, but is never held to be wrong

    @property
    def is_blank(self) -> bool:
        return not self.typed.strip("[], .\n\"'")


def answers_in(cells: Sequence[Cell], questions: int) -> tuple[dict[int, Answer], bool]:
    """The answers that are not blank, by question, and whether they are out of order."""
    answers: dict[int, Answer] = {}
    under: dict[int, list[Cell]] = defaultdict(list)
    sums, current, order = Sums(), 0, []
    for question, cell in _placed(cells):
        if question != current:
            sums, current = Sums(), question  # or an earlier question's names would be used
        under[question].append(cell)
        # One stray key press turns an answer's cell into text.
        is_read = cell.is_code or _LINE.match(cell.source)
        found = [*_assigned(cell.source, sums)] if is_read else []
        order += [number for number, _answer in found]
        given = {number: answer for number, answer in found if not answer.is_blank}
        is_misnamed = cell.id == f"answer-{question}" and question not in given
        for number, answer in given.items():
            own = answer._replace(is_sure=False) if is_misnamed else answer
            answers[number] = _combined(answers.get(number, own), own)
    for number in {*range(1, questions + 1)} - answers.keys():
        # Without its own id, a cell is known only by the headings above and below it.
        is_placed = any(cell.id == f"answer-{number}" for cell in under.get(number, ())) or (
            [*under] == sorted(under) and (number == questions or number + 1 in under)
        )
        if number not in under and number not in order:
            answers[number] = Answer("?", None)  # its cells are gone, or cannot be recognised
        elif unnamed := _unnamed(under.get(number, []), is_placed):
            answers[number] = unnamed
    order = list(dict.fromkeys(order))
    return answers, order != sorted(order)


def written_in(cells: Sequence[Cell]) -> dict[int, str]:
    """All that a student wrote under each question."""
    under: dict[int, list[str]] = defaultdict(list)
    for question, cell in _placed(cells):
        under[question] += filter(None, [cell.source.strip()])
    return {question: "\n".join(sources) for question, sources in under.items()}


def _placed(cells: Sequence[Cell]) -> Iterator[tuple[int, Cell]]:
    """Each cell, without a question's own text, and the question that it is under, or 0."""
    question, asked = 0, set()
    for cell in cells:
        ours, heading = _OUR_CELL.fullmatch(cell.id), _OUR_HEADING.match(cell.source)
        # Some editors drop the cells' ids, or give them new ones.
        is_question = ours[1] == "question" if ours else heading and int(heading[1]) not in asked
        if ours:
            question = int(ours[2])
        elif heading and not cell.is_code:
            question = int(heading[1])
        else:
            is_question = False
        asked.add(question)
        yield question, cell._replace(source="" if is_question else with_plain_signs(cell.source))


def _unnamed(cells: list[Cell], is_placed: bool) -> Answer | None:
    """An answer that has lost its name is still an answer, but it may be only working."""
    texts = [_AS_ISSUED.sub("", cell.source).strip() for cell in cells]
    filled = [(cell, text) for cell, text in zip(cells, texts, strict=True) if text.strip(" .")]
    if not filled:
        return None
    text = "\n".join(text for _cell, text in filled)
    is_alone = is_placed and sum(cell.is_code for cell in cells) == 1 and filled[-1][0].is_code
    statements, sums = _parsed(text), Sums()
    if not statements:
        is_one_line = "\n" not in text
        return Answer(text, text if is_one_line else None, is_alone and statements is None)
    *working, last = statements
    if not isinstance(last, ast.Expr | ast.Assign) or any(isinstance(s, ast.Expr) for s in working):
        return Answer(text, None)
    for statement in working:
        sums.follow(statement)
    answer = _from_line(ast.get_source_segment(text, last.value) or "", sums)
    return answer._replace(is_sure=answer.is_sure and is_alone and isinstance(last, ast.Expr))


def _combined(first: Answer, second: Answer) -> Answer:
    """Which of two cells ran last cannot be known, so two different answers are no answer."""
    return first if first.value == second.value else Answer(f"{first.typed} | {second.typed}", None)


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
    """What is not Python, such as "45/50 = 0.9", is left for the checker to read."""
    typed = text.strip().removeprefix("...").strip()
    if statements := _parsed(line := f"answer = {typed}"):
        sums.follow(statements[0])
        return _answer("answer", statements[0], line, sums)._replace(typed=typed)
    return Answer(typed, typed, "_" not in typed)  # the 1 of answer_1 is no number


def _answer(name: str, statement: ast.stmt, source: str, sums: Sums) -> Answer:
    match statement:
        case ast.Assign([ast.Name(target)], value) if target == name:
            part: ast.AST = value
        case _:
            part = statement
    typed = ast.get_source_segment(source, part) or ""
    has_names = any(isinstance(node, ast.Name) for node in ast.walk(part))
    # As text, 9,000 is one number, 90 / 9,000 is a fraction, and 0.50 keeps its last digit.
    if is_one_number(typed) or (isinstance(part, ast.Tuple) and re.search(r"\d,\d{3}\b", typed)):
        return Answer(typed, typed, not has_names)
    if name in sums.known:
        return Answer(typed, sums.known[name])
    # A bare word may be an option, but other code was meant to be run.
    return Answer(typed, typed, typed.isalpha() or not has_names)


def _parsed(source: str) -> list[ast.stmt] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
