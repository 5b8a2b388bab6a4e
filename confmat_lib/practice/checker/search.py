"""What a wrong answer is made of, when it is none of the slips that its question lists.

With enough sums to try, some sum fits any number. So they are tried from the simplest up, and
only while a random answer with as many digits would seldom fit one.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice, permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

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


class _Depth(NamedTuple):
    """Sums that are as simple as each other. Of thousands, only the few that fit are spelt out."""

    values: NDArray[np.float64]
    sum_at: Callable[[int], Sum]


@dataclass(frozen=True)
class Search:
    known: Sequence[Quantity]  # the best name for each value first
    answer: float = math.nan

    def exactly(self, value: float) -> list[str]:
        """If it is one of the question's usual quantities, with no rounding."""
        values, sum_at = next(self._by_depth())
        return _in_words(sum_at(i) for i, own in enumerate(values) if math.isclose(own, value))

    def fitting(self, reading: Reading) -> list[str]:
        """The simplest sum that fits, or two if they are as simple as each other."""
        value = reading.value
        step = max(min(reading.step, second_digit(value)), 1e-9 * abs(value), 1e-12)
        span = max(abs(value) / 2, 25 * step)
        allowed = BY_CHANCE * 2 * span / step
        # A sum that needs no rounding fits fewer numbers, so more of those can be tried.
        hit: dict[float, set[float]] = {_EXACT: set(), 0.5 + _EXACT: set()}
        depths = self._by_depth()
        if reading.step == 1 and abs(value) < 10:  # nearly any sum can make one digit
            hit, depths = {_EXACT: set()}, islice(depths, 2)
        elif reading.step == 0 and _is_a_simple_fraction(value):  # "1 in 4" is likely a guess
            depths = islice(depths, 3)
        for depth, (values, sum_at) in enumerate(depths):
            near = np.flatnonzero(abs(values - value) <= span)
            at = values[near] / step
            for reach, numbers in hit.items():
                numbers.update(at.round()[abs(at - at.round()) <= reach].tolist())
                fits = near[abs(at - value / step) <= reach].tolist()
                is_plain = depth == 0 or (depth == 1 and reach == _EXACT)
                if fits and (is_plain or len(numbers) <= allowed):
                    said = _in_words(map(sum_at, fits))
                    return said if len(said) <= 2 else []
            if depth and len(hit[_EXACT]) > allowed:
                break
        return []

    def _by_depth(self) -> Iterator[_Depth]:
        known = [*self._without_the_answer()]
        given = _one_for_each_value(q for q in known if not q.is_result)
        results = [q for q in known if q.is_result]
        named = sorted([*given, *results], key=lambda q: not q.name)
        yield _listed(Sum(q.value, "{0}", [q]) for q in named if not q.is_rare)
        terms = [term for term in given if term.value not in (0, 1)]
        rates = [term for term in terms if 0 < term.value < 1]
        rare = [Sum(q.value, "{0}", [q]) for q in named if q.is_rare]
        yield _listed([*rare, *(Sum(1 - q.value, "1 − {0}", [q]) for q in rates)])
        yield _listed([*_shares(terms), *_pairs(rates)])
        minus = _("one minus {name}")
        rest = [Quantity(minus.format(name=q.name), 1 - q.value) for q in rates if q.name]
        parts = [q for q in results if 0 < q.value < 1 and q.working and not q.is_rare]
        yield _listed([*_pairs([*terms, *rest]), *_means(parts)])
        if len(terms) <= _MOST_FOR_THREES:
            yield _threes([*terms, *rest])

    def _without_the_answer(self) -> Iterator[Quantity]:
        answer = formats.count(self.answer)
        for q in self.known:
            if math.isfinite(q.value) and not math.isclose(q.value, self.answer):
                shows_it = answer in q.working and answer in re.split(" . ", q.working)
                yield q._replace(working="") if shows_it else q


def _is_a_simple_fraction(value: float) -> bool:
    return 0 < value < 1 and math.isclose(value, Fraction(value).limit_denominator(10))


def _shares(terms: list[Quantity]) -> Iterator[Sum]:
    for part, whole in permutations(terms, 2):
        if 1 < part.value < whole.value:
            yield Sum(part.value / whole.value, "{0} / {1}", [part, whole])


def _pairs(terms: list[Quantity]) -> Iterator[Sum]:
    for a, b in combinations(sorted(terms, key=lambda q: -q.value), 2):
        yield Sum(a.value * b.value, "{0} × {1}", [a, b])
        yield Sum(a.value / b.value, "{0} / {1}", [a, b])
        yield Sum(b.value / a.value, "{0} / {1}", [b, a])
        if _alike(a.value, b.value):
            yield Sum(a.value + b.value, "{0} + {1}", [a, b])
            yield Sum(a.value - b.value, "{0} − {1}", [a, b])
        if 0 < a.value < 1:
            yield Sum((a.value + b.value) / 2, "({0} + {1}) / 2", [a, b])


def _means(shares: list[Quantity]) -> Iterator[Sum]:
    """Means of two rates of a matrix, which people mix up."""
    for pair in combinations([q._replace(working="") for q in shares[:4]], 2):
        yield Sum((pair[0].value + pair[1].value) / 2, "({0} + {1}) / 2", pair)


def _threes(terms: list[Quantity]) -> _Depth:
    positive = sorted((q for q in terms if q.value > 0), key=lambda q: -q.value)
    values = np.array([q.value for q in positive], float)
    first, second = np.triu_indices(len(positive), 1)
    a, b, c = values[first, None], values[second, None], values  # a row for each pair
    each = np.arange(len(positive))
    is_third = (each != first[:, None]) & (each != second[:, None])
    has_a_rate, alike = is_third & (b < 1), _alike(a, b)
    with np.errstate(all="ignore"):
        forms = {
            "{0} × {1} × {2}": (a * b * c, has_a_rate),
            "{0} × {1} / {2}": (a * b / c, has_a_rate),
            "({0} + {1}) / {2}": ((a + b) / c, alike),
            "({0} − {1}) / {2}": ((a - b) / c, alike),
            "{2} / ({0} + {1})": (c / (a + b), alike),
            "{2} / ({0} − {1})": (c / (a - b), alike),
            "({0} + {1}) × {2}": ((a + b) * c, alike & is_third),
        }
    sums = np.stack([np.where(is_sound, own, np.inf) for own, is_sound in forms.values()], -1)

    def sum_at(index: int) -> Sum:
        pair, third, form = place = np.unravel_index(index, sums.shape)
        used = [positive[i] for i in (first[pair], second[pair], third)]
        return Sum(float(sums[place]), [*forms][form], used)

    return _Depth(sums.ravel(), sum_at)


def _alike(a: Any, b: Any) -> Any:
    """Nobody adds a rate to a count. These are values, or arrays of them."""
    return (abs(a) < 1) == (abs(b) < 1)


def _listed(sums: Iterable[Sum]) -> _Depth:
    sums = [*sums]
    return _Depth(np.array([own.value for own in sums], float), sums.__getitem__)


def _in_words(sums: Iterable[Sum]) -> list[str]:
    return [own.in_words() for own in _one_for_each_value(sums)]


def _one_for_each_value[Valued: (Quantity, Sum)](items: Iterable[Valued]) -> list[Valued]:
    first: dict[str, Valued] = {}
    for item in items:
        first.setdefault(f"{item.value:.9g}", item)
    return list(first.values())


def _written(value: float) -> str:
    return formats.count(float(f"{value:.9g}"))
