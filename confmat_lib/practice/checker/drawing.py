"""An exercise, which turns some numbers into a question, and where the numbers come from."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from confmat_lib.display.notes import Note
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.practice.checker.choice import Choice
from confmat_lib.practice.checker.question import Question


class _Unsuitable(Exception):
    pass


class Draw:
    """Each method takes the lesson's own value first. Later variants get another like it."""

    def __init__(self, seed: str, first: bool) -> None:
        self.random, self._first = random.Random(seed), first

    def pick[T](self, first: T, *others: T) -> T:
        return first if self._first else self.random.choice([first, *others])

    def whole(self, first: int, low: int, high: int, step: int = 1) -> int:
        return first if self._first else self.random.randrange(low, high + 1, step)

    def percent(self, first: int, low: int, high: int, step: int = 1) -> float:
        return self.whole(first, low, high, step) / 100

    def near(self, first: int) -> int:
        """From about half of it to about one and a half times."""
        return self.whole(first, (first + 1) // 2, first * 3 // 2 + 2)

    def table(self, first: list[list[int]]) -> list[list[int]]:
        return [[self.near(cases) for cases in row] for row in first]

    def matrix(self, **first: int) -> BinaryMatrix:
        tp, fn, fp, tn = (self.near(first[name]) for name in ("tp", "fn", "fp", "tn"))
        return BinaryMatrix(tp=tp, fn=fn, fp=fp, tn=tn)

    def each[T](self, first: list[T], pool: Sequence[T]) -> list[T]:
        """As many values from the pool, with repeats."""
        return first if self._first else self.random.choices(pool, k=len(first))

    def distinct[T](self, first: list[T], pool: Sequence[T]) -> list[T]:
        return first if self._first else self.random.sample(pool, len(first))

    def require(self, condition: object) -> None:
        """Throw these numbers away unless the condition holds."""
        if not condition:
            raise _Unsuitable


@dataclass(frozen=True)
class Exercise:
    id: str
    build: Callable[[Draw], Question]
    lesson: int = 0  # set from its folder, when it is found

    @property
    def kind(self) -> type[Question]:
        kind: type[Question] = self.build.__annotations__["return"]
        return kind

    def unlike(self, seen: int, first: int) -> int:
        """The first variant, from this one on, that does not ask what `seen` asked."""

        def asked(variant: int) -> str:
            return Note("", self.question(variant).as_asked()).body_html()

        before = asked(seen)
        return next(variant for variant in count(first) if asked(variant) != before)

    def question(self, variant: int) -> Question:
        """The same every time, and drawn until every slip has a value of its own."""
        for attempt in range(5000):
            draw = Draw(f"{self.id}/{variant}/{attempt}", first=not variant)
            try:
                question = self.build(draw)
            except _Unsuitable:
                continue
            if isinstance(question, Choice):
                options = draw.random.sample(question.options, len(question.options))
                question = replace(question, options=options)
            if question.is_fair():
                return question
        raise RuntimeError(f"{self.id} has no fair numbers for variant {variant}")


def exercise(build: Callable[[Draw], Question]) -> Exercise:
    """A decorator. The function's name, with hyphens, is the exercise's public id."""
    return Exercise(build.__name__.replace("_", "-"), build)
