"""What one returned notebook says: whose it is, and the answers typed into it."""

import ast
import json
import re
import unicodedata
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.homework.notebook import CODE_IN_METADATA, CODE_IN_TEXT
from confmat_lib.homework.sums import Sums
from confmat_lib.practice.checker.typed import readings

MOST_BYTES, _MOST_CODE = 50_000_000, 200_000
_NAME = re.compile(r"answer_(\d{1,4})", re.IGNORECASE)
_LINE = re.compile(rf"^[ \t]*({_NAME.pattern})[ \t]*=([^#\n]*)", re.IGNORECASE | re.MULTILINE)
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")  # noqa: RUF001


class Answer(NamedTuple):
    typed: str
    value: Any  # what was typed, as text, if it could not be worked out

    @property
    def is_blank(self) -> bool:
        return not self.typed.strip("[], .\n\"'")


@dataclass(frozen=True)
class Submission:
    path: Path
    code: str
    answers: dict[int, Answer]  # by question number, and without the blanks
    reordered: bool


def read_submission(path: Path) -> Submission:
    """Outputs are never looked at, since a student can edit them."""
    if path.stat().st_size > MOST_BYTES:
        raise InputError(_("it is over the limit of 50 MB"))
    try:
        stored = json.loads(path.read_bytes())
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in stored["cells"]]
        code = dict(stored.get("metadata", {})).get(CODE_IN_METADATA)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(_("it is damaged, or is not a notebook")) from None
    # Some editors drop a notebook's metadata.
    in_text = re.search(CODE_IN_TEXT.format(r"(\w{8})\b"), " ".join(text for _kind, text in cells))
    # One stray key press turns an answer's cell into text.
    sources = [text for kind, text in cells if kind == "code" or _LINE.match(text)]
    if sum(map(len, sources)) > _MOST_CODE:
        raise InputError(_("it has over 200,000 characters of code"))
    sums, order = Sums(), []
    answers: dict[int, Answer] = {}
    for source in sources:
        for number, answer in dict(_answers_in(source, sums)).items():
            order.append(number)
            if not answer.is_blank:
                answers[number] = _combined(answers.get(number, answer), answer)
    order = list(dict.fromkeys(order))
    return Submission(path, str(code or (in_text and in_text[1])), answers, order != sorted(order))


def _combined(first: Answer, second: Answer) -> Answer:
    """Which of two cells ran last cannot be known, so two different answers are no answer."""
    both = f"{first.typed} | {second.typed}"
    return first if first.value == second.value else Answer(both, both)


def _answers_in(source: str, sums: Sums) -> Iterator[tuple[int, Answer]]:
    source = unicodedata.normalize("NFKC", source).translate(_STRAIGHT_QUOTES)
    statements = _parsed(source)
    if statements is None:  # as with a bare 47%, so each answer's line is taken on its own
        sums.known.clear()
        for name, number, typed in _LINE.findall(source):
            line = f"{name} = {typed.strip()}"
            if _parsed(line):
                yield from _answers_in(line, sums)
            else:
                yield int(number), Answer(typed.strip(), typed)
    for statement in statements or ():
        for name in sorted(sums.follow(statement)):
            if found := _NAME.fullmatch(name):
                yield int(found[1]), _answer(name, statement, source, sums)


def _answer(name: str, statement: ast.stmt, source: str, sums: Sums) -> Answer:
    match statement:
        case ast.Assign([ast.Name(target)], value) if target == name:
            typed = ast.get_source_segment(source, value) or ""
        case _:
            typed = ast.get_source_segment(source, statement) or ""
    # As text, 9,000 is one number and 0.50 keeps its last digit.
    return Answer(typed, typed if readings(typed) else sums.known.get(name, typed))


def _parsed(source: str) -> list[ast.stmt] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
