"""Questions whose answer is one number."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import combinations, product
from typing import Any

from confmat_lib.display import formats
from confmat_lib.display.language import N_, _
from confmat_lib.display.notes import Block, Code
from confmat_lib.practice.checker.phrasing import without_its_total
from confmat_lib.practice.checker.quantities import Quantity, near_misses, shown_in
from confmat_lib.practice.checker.question import (
    Feedback,
    Misconception,
    Question,
    Slip,
    explained,
    named,
)
from confmat_lib.practice.checker.search import Search
from confmat_lib.practice.checker.typed import (
    Reading,
    has_a_lone_bracket,
    readings,
    second_digit,
    with_brackets,
)

PERCENT_FOR_FRACTION = Misconception(N_("a percentage without its sign"), 2, N_("Out of what?"))
_DUST = 1e-9


def rounded_on_the_way(work: Callable[..., float], *steps: float) -> list[float]:
    """For `also_right`: what the rest of the work gives from steps kept to two or three digits."""
    ways = ("{:.2f}", "{:.3f}", "{:.2g}", "{:.3g}")
    kept = [[float(way.format(step)) for step in steps] for way in ways]
    return sorted({work(*values) for values in kept if all(map(_has_two_figures, values, steps))})


def _has_two_figures(kept: float, step: float) -> bool:
    return abs(kept - step) <= second_digit(step) / 2 * (1 + _DUST)


@dataclass(frozen=True, kw_only=True)
class Amount(Question):
    """Right if it is the answer to two or more significant figures."""

    answer: float
    also_right: Sequence[float] = ()
    slips: Sequence[Slip]  # the likeliest first
    rarer: Sequence[Slip] = ()  # these may coincide with others
    given: Sequence[Quantity] = ()  # beyond what its tables and lists name for themselves
    working: Sequence[Block]

    @property
    def answer_text(self) -> str:
        return formats.count(self.answer)

    def judge(self, answer: Any) -> Feedback:
        meanings = self.meanings(answer)
        if not meanings and has_a_lone_bracket(answer):
            return Feedback("unclear", [_("A bracket is missing. Each `(` needs its `)`.")])
        if not meanings:
            return Feedback("unclear", [_("This question needs one number.")])
        if any(self._is_right(reading, self.answer, self._slack()) for reading in meanings):
            return Feedback("right", self.working)
        if meant := self._meant_with_brackets(answer, meanings):
            advice = _(
                "As it is typed, that comes to {number}. Put brackets round the whole top and the "
                "whole bottom of a fraction:"
            ).format(number=formats.count(meanings[-1].value))
            return Feedback("wrong", [advice, Code(meant[0])])
        slips = self._slips_that(meanings, _is_exactly, _is_nearest)
        if slips := slips or self._slips_that(meanings, _rounds_to):
            return self._named(slips, meanings)
        if any(self._is_right(*pair, 0) for pair in product(meanings, self.also_right)):
            return Feedback("right", self.working)
        if unmarked := self._unmarked(meanings[0]):
            return unmarked[0]
        if found := [said for reading in meanings for said in self._search.fitting(reading)]:
            return Feedback("wrong", _hedged(*found))
        if slips := self._slips_that(meanings, _is_roughly):
            return named(*slips)
        if meanings[0].is_sure:
            return Feedback("wrong", [self._unrecognised(meanings[0])])
        doubt = _(
            "That was read as {number}, which is not the answer. If you meant another number, "
            "type it with no words."
        )
        return Feedback("unclear", [doubt.format(number=formats.count(meanings[0].value))])

    def how_to_answer(self) -> str:
        return _(
            "Give two or more significant figures, or type the calculation and let Python do it."
        )

    def solution(self) -> Sequence[Block]:
        return [*self.working, _("The answer is {answer}.").format(answer=self.answer_text)]

    def is_fair(self) -> bool:
        values = [self.answer, *(slip.value for slip in self.slips)]
        finite = all(map(math.isfinite, values))
        return finite and all(self._apart(a, b) for a, b in combinations(values, 2))

    @cached_property
    def _search(self) -> Search:
        return Search([*self.given, *shown_in(self.ask), *near_misses(self.answer)], self.answer)

    def meanings(self, answer: Any) -> list[Reading]:
        return readings(answer)

    def _is_right(self, reading: Reading, value: float, slack: float) -> bool:
        return _rounds_to(reading, value, slack) and not self._lacks_its_decimal(reading)

    def _lacks_its_decimal(self, reading: Reading) -> bool:
        """Neither 10 nor 11 will do for 10.5, nor 15 for 15.75."""
        off = abs(reading.value - self.answer)
        has_one_decimal = math.isclose(self.answer, round(self.answer, 1))
        return reading.step == 1 and self._slack() < off < 1 and (has_one_decimal or off >= 0.5)

    def _slips_that(self, meanings: list[Reading], *tests: Callable[..., bool]) -> list[Slip]:
        """The best fits first, and a number as typed before the same number as a percentage."""
        slips = [slip for slip in [*self.slips, *self.rarer] if math.isfinite(slip.value)]
        tried = product(tests, reversed(meanings), slips)
        return [slip for fits, reading, slip in tried if fits(reading, slip.value)]

    def _meant_with_brackets(self, answer: Any, as_typed: list[Reading]) -> list[str]:
        """Bracketings that give the answer or a slip, unless it is a known result without them."""
        known = [*self.also_right, *(slip.value for slip in self.slips)]
        is_known = any(_is_exactly(*pair) for pair in product(as_typed, known))
        return [
            text
            for text in with_brackets(answer)
            for reading in self.meanings(text)
            if not any(_is_exactly(own, reading.value) for own in as_typed)
            if self._is_right(reading, self.answer, self._slack())
            or (not is_known and any(_is_exactly(reading, value) for value in known))
        ]

    def _named(self, slips: list[Slip], meanings: list[Reading]) -> Feedback:
        """What it is exactly is likelier than a rare slip that only rounds to it."""
        is_weak = slips[0] not in self.slips and not self._slips_that(meanings, _is_exactly)
        if is_weak and (found := self._search.exactly(meanings[0].value)):
            return Feedback("wrong", _hedged(found[0], slips[0].message))
        return named(*slips)

    def _unmarked(self, reading: Reading) -> list[Feedback]:
        is_rough = second_digit(self.answer) < reading.step < 1
        if self._lacks_its_decimal(reading) or (
            is_rough and abs(reading.value - self.answer) <= reading.step / 2
        ):
            return [Feedback("unclear", [_("It is too rough to tell. Give one more digit.")])]
        return []

    def _unrecognised(self, reading: Reading) -> str:
        if abs(reading.value - self.answer) < 10 * self._slack():
            return _(
                "That is close, but not right. If you rounded along the way, keep more digits."
            )
        return _("That matches none of the usual slips. Check each step.")

    def _slack(self) -> float:
        """Room for rounding along the way."""
        return 0.003 * abs(self.answer)

    def _apart(self, a: float, b: float) -> bool:
        larger = max(abs(a), abs(b))
        return abs(a - b) > max(1.6 * second_digit(larger), 0.01 * larger)


class Share(Amount):
    """From 0 to 1, so it may also be typed as a percentage."""

    @property
    def answer_text(self) -> str:
        # Rounded once, or 0.9425 would be both 0.943 and 94.2%.
        percent = formats.percent(self.answer)
        return f"{Decimal(percent.strip('<>%')).scaleb(-2):f} ({percent})"

    def how_to_answer(self) -> str:
        return _('Answer with a fraction such as `1/3`, a decimal such as `0.33`, or `"33%"`.')

    def meanings(self, answer: Any) -> list[Reading]:
        """A share cannot be 94, so that is a percentage, or else a slip."""
        found = readings(answer)
        bare = [reading for reading in found if not reading.percent and 1 < reading.value <= 100]
        return [*map(_in_hundredths, bare), *found]

    def _is_right(self, reading: Reading, value: float, slack: float) -> bool:
        # Nearly all is not all.
        return value == 1 if reading.value == 1 else _rounds_to(reading, value, slack)

    def _lacks_its_decimal(self, reading: Reading) -> bool:
        return False

    def _slack(self) -> float:
        return min(super()._slack(), 0.05 * abs(1 - self.answer))

    def _unmarked(self, reading: Reading) -> list[Feedback]:
        if reading.percent or not _rounds_to(_in_hundredths(reading), self.answer, self._slack()):
            return super()._unmarked(reading)
        note = _(
            "Without a percent sign, {number:g} is read as {times:,g}%. If you mean {number:g}%, "
            "give it its sign, or type `{fraction:g}`."
        ).format(number=reading.value, times=100 * reading.value, fraction=reading.value / 100)
        return [Feedback("unclear", [note], PERCENT_FOR_FRACTION)]

    def _unrecognised(self, reading: Reading) -> str:
        if 0 <= reading.value <= 1:
            return super()._unrecognised(reading)
        return _("The answer lies between 0 and 1. Is there still something to divide by?")


class Count(Amount):
    """A number of cases, or any other answer that must be exact."""

    def how_to_answer(self) -> str:
        return _("Answer with the exact number.")

    def meanings(self, answer: Any) -> list[Reading]:
        return readings(without_its_total(answer) if isinstance(answer, str) else answer)

    def _is_right(self, reading: Reading, value: float, slack: float) -> bool:
        return _is_exactly(reading, value)

    def _unmarked(self, reading: Reading) -> list[Feedback]:
        return []

    def _slack(self) -> float:
        return 0

    def _apart(self, a: float, b: float) -> bool:
        return not math.isclose(a, b, rel_tol=_DUST, abs_tol=_DUST)


def _in_hundredths(reading: Reading) -> Reading:
    return reading._replace(value=reading.value / 100, step=reading.step / 100, percent=True)


def _hedged(fact: str, *others: str) -> list[str]:
    """A sum that fits may be a coincidence."""
    hedge = _("If that is what you did, read again what is asked for.")
    return explained([formats.sentences(fact, hedge), *(said for said in others if said != fact)])


def _is_exactly(reading: Reading, value: float) -> bool:
    return math.isclose(reading.value, value, rel_tol=_DUST, abs_tol=_DUST)


def _is_nearest(reading: Reading, value: float, slack: float = 0) -> bool:
    """Whether the value, rounded to two or more figures, could have been typed like this."""
    has_two_figures = reading.step <= second_digit(reading.value) * (1 + _DUST)
    unit = reading.step if has_two_figures else min(reading.step, second_digit(value))
    reach = max(unit / 2, slack, _DUST * abs(value))
    return abs(reading.value - value) <= reach * (1 + _DUST)


def _rounds_to(reading: Reading, value: float, slack: float = 0) -> bool:
    """The same, or with its last digits cut off."""
    short_by = abs(value) - abs(reading.value) if value * reading.value > 0 else math.inf
    is_fine = reading.step <= second_digit(value) * (1 + _DUST)
    is_cut_short = is_fine and 0 < short_by < reading.step * (1 - _DUST)
    return is_cut_short or _is_nearest(reading, value, slack)


def _is_roughly(reading: Reading, value: float) -> bool:
    """A slip may have been rounded along the way, or to a whole percentage or a whole number."""
    is_rounded = reading.step <= 0.01 or (reading.step == 1 and abs(value) > 2)
    reach = reading.step / 2 if is_rounded else 0
    is_whole = float(value).is_integer()
    return abs(reading.value - value) <= max(reach, 0 if is_whole else 0.003 * abs(value))
