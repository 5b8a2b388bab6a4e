"""What every kind of question has, and the feedback that it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from confmat_lib.display import formats
from confmat_lib.display.colours import GREEN, GREY, VERMILION
from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Note


@dataclass(frozen=True)
class Misconception:
    """A way of going wrong, and the section of a lesson that puts it right."""

    name: str
    lesson: int
    section: str

    @property
    def where(self) -> str:
        return _("lesson {lesson:02}, “{section}”").format(
            lesson=self.lesson, section=_(self.section)
        )


@dataclass(frozen=True)
class Slip:
    """What a misconception gives on one question's numbers, and what to say about it."""

    misconception: Misconception
    value: Any
    message: str

    def then(self, work: Callable[[Any], Any]) -> "Slip":
        """The same slip, carried correctly through the rest of the work."""
        return replace(self, value=work(self.value))


@dataclass(frozen=True, repr=False)
class Feedback:
    """Displays, and is truthy only when the answer is right."""

    verdict: Literal["right", "wrong", "unclear", "blank"]
    blocks: Sequence[Block] = ()
    misconception: Misconception | None = None

    def __bool__(self) -> bool:
        return self.verdict == "right"

    def note(self) -> Note:
        heading, colour = {
            "right": (_("✓ Right."), GREEN),
            "wrong": (_("✗ Not yet."), VERMILION),
            "unclear": (_("That could not be marked."), GREY),
            "blank": (_("This is not answered yet."), GREY),
        }[self.verdict]
        return Note(heading, self.blocks, colour)

    def _repr_html_(self) -> str:
        return self.note()._repr_html_()

    def __repr__(self) -> str:
        return repr(self.note())


@dataclass(frozen=True, kw_only=True)
class Question:
    ask: Sequence[Block]
    hints: Sequence[str]

    def as_asked(self) -> list[Block]:
        return [*self.ask, self.how_to_answer()]

    def mark(self, answer: Any) -> Feedback:
        if answer is ... or answer is None or (isinstance(answer, str) and not answer.strip(" .…")):
            return Feedback("blank", [_("Put your answer in place of the `...`.")])
        return self.judge(answer)

    @property
    def answer_text(self) -> str:
        raise NotImplementedError

    def judge(self, answer: Any) -> Feedback:
        raise NotImplementedError

    def how_to_answer(self) -> str:
        raise NotImplementedError

    def solution(self) -> Sequence[Block]:
        raise NotImplementedError

    def is_fair(self) -> bool:
        """Whether the right answer and every slip can be told apart."""
        return True


def named(*fitting: Slip) -> Feedback:
    """The likeliest of the slips that fit, which comes first, and a mention of the next."""
    return Feedback("wrong", explained([s.message for s in fitting]), fitting[0].misconception)


def explained(messages: Sequence[str]) -> list[str]:
    first, *others = dict.fromkeys(messages)
    also = _("There is another way to get that answer.")
    return [first, *(formats.sentences(also, other) for other in others[:1])]
