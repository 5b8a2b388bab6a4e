"""How often an answer that is drawn at random is diagnosed, which can only be a coincidence."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from confmat_lib.practice.catalogue import without_code
from confmat_lib.practice.checker import Amount, Matrix, Share
from confmat_lib.practice.checker.question import Feedback
from tools.bench.timing import row, table

_NO_DIAGNOSIS = ("That matches none", "That is close", "The answer lies")
_ABOUT_A_CELL = ("That matches", "Your total is right", "It is too")


class Rates(NamedTuple):
    answers: int
    listed: float
    searched: float

    @property
    def either(self) -> float:
        return self.listed + self.searched


def _drawn(question: Amount | Matrix, source: random.Random) -> Iterator[tuple[str, Any]]:
    def like(value: float) -> float:
        return value * source.uniform(0.25, 2)

    if isinstance(question, Matrix):
        yield "a matrix", [[round(like(n + 1)) for n in line] for line in question.answer]
    elif isinstance(question, Share):
        for digits in 2, 3, 4:
            yield f"a share, {digits} digits", f"{source.random():.{digits}f}"
    elif question.answer >= 1:  # and not a row of a table, of which each has its own message
        yield "a count or amount, whole", str(round(like(question.answer)))
        yield "a count or amount, 2 decimals", f"{like(question.answer):.2f}"


def _source_of(feedback: Feedback) -> str:
    text = " ".join(map(str, feedback.blocks))
    if feedback.misconception:
        return "listed"
    is_plain = " wrong: " in text and not any(sign in text for sign in _ABOUT_A_CELL)
    return "" if is_plain or text.startswith(_NO_DIAGNOSIS) else "searched"


def by_chance(variants: Iterable[int], answers: int) -> dict[str, Rates]:
    source = random.Random(0)
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for question in (own.question(variant) for variant in variants for own in without_code()):
        for _answer in range(answers if isinstance(question, Amount | Matrix) else 0):
            assert isinstance(question, Amount | Matrix)
            for kind, answer in _drawn(question, source):
                if (feedback := question.mark(answer)).verdict == "wrong":
                    found[kind][_source_of(feedback)] += 1
    return {
        kind: Rates(n.total(), n["listed"] / n.total(), n["searched"] / n.total())
        for kind, n in sorted(found.items())
    }


def main() -> None:
    table(
        "Random wrong answers that are diagnosed", "Answer", "Tried", "As a slip", "By the search"
    )
    for kind, rates in by_chance(range(5), 100).items():
        row(kind, f"{rates.answers:,}", f"{rates.listed:.1%}", f"{rates.searched:.1%}")
