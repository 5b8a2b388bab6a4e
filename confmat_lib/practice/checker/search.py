"""What a wrong answer is made of, when it is none of the slips that its question lists.

With enough sums to try, some sum fits any number. So they are tried from the simplest up, and
only while a random answer with as many digits would seldom fit one.
"""

import math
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

    def copied(self, reading: Reading) -> list[str]:
        """If it is exactly one of the question's own numbers."""
        own = (term for term in self._terms if math.isclose(term.value, reading.value))
        return [Sum(term.value, "{0}", [term]).in_words() for term in own][:1]

    def fitting(self, reading: Reading) -> list[str]:
        """The simplest sum that fits, or two if they are as simple as each other."""
        value = reading.value
        step = max(min(reading.step, second_digit(value)), 1e-9 * abs(value), 1e-12)
        span = max(abs(value) / 2, 25 * step)
        allowed = BY_CHANCE * 2 * span / step
        # A sum that needs no rounding fits fewer numbers, so more of those can be tried.
        hit: dict[float, set[int]] = {1e-6: set(), 0.5 + 1e-6: set()}
        for depth, sums in enumerate(self._by_depth):
            near = [(s, s.value / step) for s in sums if abs(s.value - value) <= span]
            for reach, numbers in hit.items():
                numbers |= {round(at) for _sum, at in near if abs(at - round(at)) <= reach}
                fits = [s for s, at in near if abs(at - value / step) <= reach]
                if fits and (not depth or len(numbers) <= allowed):
                    return [s.in_words() for s in fits] if len(fits) <= 2 else []
        return []

    @cached_property
    def _terms(self) -> list[Quantity]:
        own = [q for q in self.known if not q.is_result and self._may_be_shown(q)]
        first = {f"{q.value:.9g}": q for q in reversed(own)}
        return [q for q in dict.fromkeys(own) if first[f"{q.value:.9g}"] == q]

    def _may_be_shown(self, quantity: Quantity) -> bool:
        return math.isfinite(quantity.value) and not math.isclose(quantity.value, self.answer)

    @cached_property
    def _by_depth(self) -> list[list[Sum]]:
        results = [q for q in self.known if q.is_result and self._may_be_shown(q)]
        terms = [term for term in self._terms if term.value not in (0, 1)]
        rates = [term for term in terms if 0 < term.value < 1]
        rest = [Quantity("", 1 - q.value, working=f"(1 − {_written(q.value)})") for q in rates]
        parts = [q for q in results if 0 < q.value < 1 and q.working and not q.is_rare]
        depths = [
            [Sum(q.value, "{0}", [q]) for q in [*self._terms, *results] if not q.is_rare],
            [
                *(Sum(q.value, "{0}", [q]) for q in results if q.is_rare),
                *(Sum(1 - q.value, "1 − {0}", [q]) for q in rates),
            ],
            [*_shares(terms), *_pairs(rates)],
            [*_pairs([*terms, *rest]), *_means(parts)],
            [*_threes([*terms, *rest])] if len(terms) <= _MOST_FOR_THREES else [],
        ]
        return [*map(_one_for_each_value, depths)]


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
        "({0} + {1}) × {2}": lambda a, b, c: (a + b) * c,
    }
    positive = sorted((q for q in terms if q.value > 0), key=lambda q: -q.value)
    for a, b in combinations(positive, 2):
        for c in positive:
            for form, work in forms.items():
                is_sound = _alike(a, b) if "(" in form else min(a.value, b.value) < 1
                if is_sound and (c not in (a, b) or form.startswith("{2}")):
                    yield Sum(work(a.value, b.value, c.value), form, [a, b, c])


def _alike(a: Quantity, b: Quantity) -> bool:
    """Nobody adds a rate to a count."""
    return (abs(a.value) < 1) == (abs(b.value) < 1)


def _one_for_each_value(sums: Iterable[Sum]) -> list[Sum]:
    return [*{f"{s.value:.9g}": s for s in reversed([*sums])}.values()]


def _written(value: float) -> str:
    return formats.count(float(f"{value:.9g}"))
