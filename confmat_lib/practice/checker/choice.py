"""Questions that are answered by choosing, with a reason for every option."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from confmat_lib.display.language import _
from confmat_lib.display.notes import Block
from confmat_lib.practice.checker.naming import letter_named
from confmat_lib.practice.checker.question import Feedback, Misconception, Question


@dataclass(frozen=True)
class Option:
    text: str
    reason: str
    is_right: bool
    misconception: Misconception | None = None


def right(text: str, reason: str) -> Option:
    return Option(text, reason, True)


def wrong(text: str, reason: str, misconception: Misconception | None = None) -> Option:
    return Option(text, reason, False, misconception)


@dataclass(frozen=True, kw_only=True)
class Choice(Question):
    options: Sequence[Option]

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def answer_text(self) -> str:
        return next(letter for letter, option in self.lettered.items() if option.is_right)

    def as_asked(self) -> list[Block]:
        listed = [f"{letter}. {option.text}" for letter, option in self.lettered.items()]
        return [*self.ask, *listed, self.how_to_answer()]

    def judge(self, answer: Any) -> Feedback:
        option = self.lettered.get(self.letter_of(answer))
        if option is None:
            return Feedback("unclear", [_("That does not name just one of the options.")])
        verdict: Any = "right" if option.is_right else "wrong"
        return Feedback(verdict, [option.reason], option.misconception)

    def letter_of(self, answer: Any) -> str:
        """Of the option that this answer names, if it names one."""
        if not isinstance(answer, str | float) and not (type(answer) is int and abs(answer) < 1e9):
            return ""
        return letter_named(str(answer), {k: option.text for k, option in self.lettered.items()})

    def how_to_answer(self) -> str:
        return _('Answer with one letter in quotes, from `"A"` to `"{last}"`.').format(
            last=list(self.lettered)[-1]
        )

    def solution(self) -> Sequence[Block]:
        ordered = sorted(self.lettered.items(), key=lambda item: not item[1].is_right)
        return [
            (
                _("{letter} is right. {reason}") if option.is_right else _("Not {letter}. {reason}")
            ).format(letter=letter, reason=option.reason)
            for letter, option in ordered
        ]

    def is_fair(self) -> bool:
        return len({option.text for option in self.options}) == len(self.options)
