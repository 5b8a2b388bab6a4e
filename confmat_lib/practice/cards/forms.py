"""Where each kind of answer is put. Whatever is in a form is a list of texts, its fields."""

import inspect
import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from confmat_lib.display import formats, matrices
from confmat_lib.display.colours import OUTCOME, tint
from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Code, Literally, inline
from confmat_lib.inputs.checks import is_number
from confmat_lib.practice.checker import Choice, Count, Function, Matrix, Share
from confmat_lib.practice.checker.grids import cells_of
from confmat_lib.practice.checker.on_data import OnData
from confmat_lib.practice.checker.question import Question

LONGEST = 200
_LONGEST_FUNCTION = 5000
_NO_HELPERS = 'autocomplete="off" autocapitalize="off" spellcheck="false"'


class Form:
    """One with nothing to fill in."""

    longest = LONGEST  # characters in a field

    def html(self, fields: Sequence[str]) -> str:
        return ""

    def listed(self) -> list[Block]:
        """What a reader with no controls needs to see of it."""
        return []

    def answer(self, fields: Sequence[str]) -> Any:
        """What to mark, or None if it is not filled in."""
        return fields[0] if len(fields) == 1 and fields[0].strip() else None

    def fields(self, answer: Any) -> list[str]:
        """An answer that was given in code, as if it had been filled in."""
        return [_typed(answer)]

    def echo(self, fields: Sequence[str]) -> Block:
        return Literally(_("Your answer: {answer}").format(answer=formats.joined(fields)))

    def when_empty(self) -> str:
        return _("Type your answer in the box.")


@dataclass(frozen=True)
class Box(Form):
    advice: str
    label: str = ""

    def html(self, fields: Sequence[str]) -> str:
        label = escape(self.label or _("Your answer"))
        box = _input(fields[0] if fields else "", "")
        return f"<label>{label} {box} <small>{escape(self.advice)}</small></label>"


@dataclass(frozen=True)
class Grid(Form):
    classes: Sequence[str]

    def html(self, fields: Sequence[str]) -> str:
        names = self.classes or [_("positive"), _("negative")]
        rows = [_("actual {label}").format(label=name) for name in names]
        columns = [_("predicted {label}").format(label=name) for name in names]
        typed = iter(fields)

        def cell(row: int, column: int) -> str:
            name = escape(formats.joined([rows[row], columns[column]]))
            box = _input(next(typed, ""), f' aria-label="{name}"')
            if self.classes:
                return f"<td>{box}</td>"
            outcome = matrices.LAYOUTS["workbook"][row][column]
            fill = f'class="confmat-outcome" style="background:{tint(OUTCOME[outcome])}"'
            return f"<td {fill}>{outcome.upper()} {box}</td>"

        head = "".join(f'<th scope="col">{escape(name)}</th>' for name in columns)
        body = "".join(
            f'<tr><th scope="row">{escape(name)}</th>'
            f"{''.join(cell(row, column) for column in range(len(names)))}</tr>"
            for row, name in enumerate(rows)
        )
        return f"<table><thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table>"

    def answer(self, fields: Sequence[str]) -> Any:
        size = len(self.classes) or 2
        if len(fields) != size**2 or not all(map(str.strip, fields)):
            return None
        return [fields[start : start + size] for start in range(0, len(fields), size)]

    def fields(self, answer: Any) -> list[str]:
        cells = cells_of(answer)
        size = len(self.classes) or 2
        return [*map(_typed, cells.ravel())] if cells.shape == (size, size) else []

    def echo(self, fields: Sequence[str]) -> Block:
        rows = ", ".join(f"[{', '.join(row)}]" for row in self.answer(fields) or ())
        return super().echo([f"[{rows}]"])

    def when_empty(self) -> str:
        return _("Put a count in every box.")


@dataclass(frozen=True)
class Options(Form):
    question: Choice

    def html(self, fields: Sequence[str]) -> str:
        options = "".join(
            f'<label><input type="radio" name="field" value="{letter}"'
            f"{' checked' * (letter in fields)}><span>{inline(text)}</span></label>"
            for letter, text in zip(self.question.lettered, self._texts(), strict=True)
        )
        label = escape(_("Your answer"))
        return f'<div role="radiogroup" aria-label="{label}">{options}</div>'

    def listed(self) -> list[Block]:
        return [*self._texts()]

    def fields(self, answer: Any) -> list[str]:
        return [letter] if (letter := self.question.letter_of(answer)) else []

    def when_empty(self) -> str:
        return _("Choose one of the options.")

    def _texts(self) -> list[str]:
        return [f"{letter}. {option.text}" for letter, option in self.question.lettered.items()]


@dataclass(frozen=True)
class Guesses(Form):
    """A button for each, so that a guess takes one click."""

    texts: Mapping[str, str]  # by the name that is recorded

    def html(self, fields: Sequence[str]) -> str:
        return "".join(
            f'<button name="field" value="{name}" aria-pressed="{str(name in fields).lower()}">'
            f"{inline(text)}</button>"
            for name, text in self.texts.items()
        )

    def listed(self) -> list[Block]:
        return [" / ".join(self.texts.values())]

    def answer(self, fields: Sequence[str]) -> Any:
        return self.texts.get(fields[0]) if fields else None


@dataclass(frozen=True)
class InCode(Form):
    """A function is written in a cell of its own. What is recorded of it is never run."""

    example: str

    def html(self, fields: Sequence[str]) -> str:
        return f"<p>{inline(self.example)}</p>"

    def listed(self) -> list[Block]:
        return [self.example]

    def answer(self, fields: Sequence[str]) -> Any:
        return None

    def fields(self, answer: Any) -> list[str]:
        try:
            return [inspect.getsource(answer).rstrip()[:_LONGEST_FUNCTION]]
        except (OSError, TypeError):
            return []

    def echo(self, fields: Sequence[str]) -> Block:
        return Code("".join(fields))


@dataclass(frozen=True)
class FromCode(InCode):
    """A task is worked out in a cell of its own, and only its result is recorded."""

    result: Form

    def fields(self, answer: Any) -> list[str]:
        return self.result.fields(answer)


@dataclass(frozen=True)
class Editor(Form):
    """A function is written on the card, where there is no cell for it."""

    example: str
    start: str
    longest = _LONGEST_FUNCTION

    def html(self, fields: Sequence[str]) -> str:
        source, label = fields[0] if fields else self.start, escape(_("Your function"))
        keys = _("Tab indents, and Esc then Tab moves on. Shift+Enter checks. NumPy is `np`.")
        # HTML drops a line break that comes first, so the source's own must come second.
        return (
            f"<p>{inline(self.example)}</p>"
            f'<textarea name="field" aria-label="{label}" rows="6" wrap="off" '
            f'maxlength="{self.longest}" {_NO_HELPERS}>\n{escape(source)}</textarea>'
            f"<small>{inline(keys)}</small>"
        )


def form_for(question: Question) -> Form:
    match question:
        case Choice():
            return Options(question)
        case Matrix():
            return Grid(question.classes)
        case Function():
            return InCode(question.how_to_answer())
        case OnData():
            return FromCode(question.how_to_answer(), form_for(question.result))
        case Share():
            return Box(_("such as 1/3, 0.33 or 33%"))
        case Count():
            return Box(_("the exact number, or the calculation"))
    return Box(_("two or more significant figures, or the calculation"))


def _input(value: str, more: str) -> str:
    return f'<input name="field" value="{escape(value)}" maxlength="{LONGEST}" {_NO_HELPERS}{more}>'


def _typed(answer: Any) -> str:
    if isinstance(answer, tuple):  # what Python makes of 0,47
        return ",".join(map(_typed, answer))[:LONGEST]
    if getattr(answer, "size", None) == 1:
        answer = answer.item()
    if isinstance(answer, float):  # a metric's own text is its whole working
        answer = float(answer)
    return (
        str(answer)[:LONGEST]
        if is_number(answer) or isinstance(answer, str)
        else reprlib.repr(answer)
    )
