"""What a wrong answer is made of, when it is none of the slips that its question lists.

With enough sums to try, some sum fits any number. So they are tried from the simplest up, and
only while a random answer with as many digits would seldom fit one.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from typing import NamedTuple

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.practice.checker.quantities import Quantity
from confmat_lib.practice.checker.typed import Reading, second_digit

BY_CHANCE = 0.08  # the most, of the numbers around an answer, that the sums tried may fit
_EXACT = 1e-6  # of the last digit
_MOST_FOR_THREES = 14  # quantities


class Sum(NamedTuple):
    value: float
    form: str  # such as "{0} / {1}"
    terms: Sequence[Quantity]

    def in_words(self) -> str:
        figures = self.form.format(*(term.working or _written(term.value) for term in self.terms))
        if self.form == "{0}":
            (term,) = self.terms
            name = term.name or _("a number that the question gives")
            said = _("That matches {sum}, {name}.") if term.working else _("That matches {name}.")
            return said.format(sum=figures, name=name)
        key = [
            _("{number} is {name}").format(number=_written(term.value), name=term.name)
            for term in dict.fromkeys(self.terms)
            if term.name
        ]
        said = _("That matches {sum}, where {key}.") if key else _("That matches {sum}.")
        return said.format(sum=figures, key=formats.joined(key))


@dataclass(frozen=True)
class Search:
    known: Sequence[Quantity]  # the best name for each value first
    answer: float = math.nan

    def exactly(self, value: float) -> list[str]:
        """If it is one of the question's usual quantities, with no rounding."""
        return [s.in_words() for s in self._by_depth[0] if math.isclose(s.value, value)]

    def fitting(self, reading: Reading) -> list[str]:
        """The simplest sum that fits, or two if they are as simple as each other."""
        value = reading.value
        step = max(min(reading.step, second_digit(value)), 1e-9 * abs(value), 1e-12)
        span = max(abs(value) / 2, 25 * step)
        allowed = BY_CHANCE * 2 * span / step
        # A sum that needs no rounding fits fewer numbers, so more of those can be tried.
        hit: dict[float, set[int]] = {_EXACT: set(), 0.5 + _EXACT: set()}
        depths = self._by_depth
        if reading.step == 1 and abs(value) < 10:  # nearly any sum can make one digit
            hit, depths = {_EXACT: set()}, depths[:2]
        for depth, sums in enumerate(depths):
            near = [(s, s.value / step) for s in sums if abs(s.value - value) <= span]
            for reach, numbers in hit.items():
                numbers |= {round(at) for _sum, at in near if abs(at - round(at)) <= reach}
                fits = [s for s, at in near if abs(at - value / step) <= reach]
                is_plain = depth == 0 or (depth == 1 and reach == _EXACT)
                if fits and (is_plain or len(numbers) <= allowed):
                    return [s.in_words() for s in fits] if len(fits) <= 2 else []
        return []

    @cached_property
    def _by_depth(self) -> list[list[Sum]]:
        known = [*self._without_the_answer()]
        given = _one_for_each_value(q for q in known if not q.is_result)
        results = [q for q in known if q.is_result]
        terms = [term for term in given if term.value not in (0, 1)]
        rates = [term for term in terms if 0 < term.value < 1]
        minus = _("one minus {name}")
        rest = [Quantity(minus.format(name=q.name), 1 - q.value) for q in rates if q.name]
        parts = [q for q in results if 0 < q.value < 1 and q.working and not q.is_rare]
        named = sorted([*given, *results], key=lambda q: not q.name)
        depths = [
            [Sum(q.value, "{0}", [q]) for q in named if not q.is_rare],
            [
                *(Sum(q.value, "{0}", [q]) for q in named if q.is_rare),
                *(Sum(1 - q.value, "1 − {0}", [q]) for q in rates),
            ],
            [*_shares(terms), *_pairs(rates)],
            [*_pairs([*terms, *rest]), *_means(parts)],
            [*_threes([*terms, *rest])] if len(terms) <= _MOST_FOR_THREES else [],
        ]
        return [_one_for_each_value(sums) for sums in depths]

    def _without_the_answer(self) -> Iterator[Quantity]:
        for q in self.known:
            if math.isfinite(q.value) and not math.isclose(q.value, self.answer):
                shows_it = formats.count(self.answer) in re.split(" . ", q.working)
                yield q._replace(working="") if shows_it else q


def _shares(terms: list[Quantity]) -> Iterator[Sum]:
    for part, whole in permutations(terms, 2):
        if 1 < part.value < whole.value:
            yield Sum(part.value / whole.value, "{0} / {1}", [part, whole])


def _pairs(terms: list[Quantity]) -> Iterator[Sum]:
    for a, b in combinations(sorted(terms, key=lambda q: -q.value), 2):
        yield Sum(a.value * b.value, "{0} × {1}", [a, b])
        yield Sum(a.value / b.value, "{0} / {1}", [a, b])
        yield Sum(b.value / a.value, "{0} / {1}", [b, a])
        if _alike(a, b):
            yield Sum(a.value + b.value, "{0} + {1}", [a, b])
            yield Sum(a.value - b.value, "{0} − {1}", [a, b])
        if 0 < a.value < 1:
            yield Sum((a.value + b.value) / 2, "({0} + {1}) / 2", [a, b])


def _means(shares: list[Quantity]) -> Iterator[Sum]:
    """Means of two rates of a matrix, which people mix up."""
    for pair in combinations([q._replace(working="") for q in shares[:4]], 2):
        yield Sum((pair[0].value + pair[1].value) / 2, "({0} + {1}) / 2", pair)


def _threes(terms: list[Quantity]) -> Iterator[Sum]:
    forms: dict[str, Callable[[float, float, float], float]] = {
        "{0} × {1} × {2}": lambda a, b, c: a * b * c,
        "{0} × {1} / {2}": lambda a, b, c: a * b / c,
        "({0} + {1}) / {2}": lambda a, b, c: (a + b) / c,
        "({0} − {1}) / {2}": lambda a, b, c: (a - b) / c,
        "{2} / ({0} + {1})": lambda a, b, c: c / (a + b),
        "{2} / ({0} − {1})": lambda a, b, c: c / (a - b) if a > b else math.inf,
        "({0} + {1}) × {2}": lambda a, b, c: (a + b) * c,
    }
    positive = sorted((q for q in terms if q.value > 0), key=lambda q: -q.value)
    for a, b in combinations(positive, 2):
        for c in positive:
            for form, work in forms.items():
                is_sound = _alike(a, b) if "(" in form else min(a.value, b.value) < 1
                if is_sound and (c not in (a, b) or ("(" in form and "/" in form)):
                    yield Sum(work(a.value, b.value, c.value), form, [a, b, c])


def _alike(a: Quantity, b: Quantity) -> bool:
    """Nobody adds a rate to a count."""
    return (abs(a.value) < 1) == (abs(b.value) < 1)


def _one_for_each_value[Valued: (Quantity, Sum)](items: Iterable[Valued]) -> list[Valued]:
    first: dict[str, Valued] = {}
    for item in items:
        first.setdefault(f"{item.value:.9g}", item)
    return list(first.values())


def _written(value: float) -> str:
    return formats.count(float(f"{value:.9g}"))
