"""Questions whose answer is one number."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from confmat_lib.display import formats
from confmat_lib.display.language import N_, _
from confmat_lib.display.notes import Block
from confmat_lib.practice.checker.question import Feedback, Misconception, Question, Slip, named
from confmat_lib.practice.checker.typed import Reading, readings, second_digit

PERCENT_FOR_FRACTION = Misconception(N_("a percentage without its sign"), 2, N_("Out of what?"))
_DUST = 1e-9


@dataclass(frozen=True, kw_only=True)
class Amount(Question):
    """Right if it is the answer to two or more significant figures."""

    answer: float
    slips: Sequence[Slip]
    rarer: Sequence[Slip] = ()  # these may coincide, and are named only when they do not
    working: Sequence[Block]

    @property
    def answer_text(self) -> str:
        return formats.count(self.answer)

    def judge(self, answer: Any) -> Feedback:
        meanings = readings(answer)
        if not meanings:
            return Feedback("unclear", [_("This question needs one number.")])
        if any(self._means(reading, self.answer, self._slack()) for reading in meanings):
            return Feedback("right", self.working)
        if slip := self._slip_meant(meanings):
            return named(slip)
        return self._unrecognised(meanings[0])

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

    def _slip_meant(self, meanings: list[Reading]) -> Slip | None:
        for slips in self.slips, self.rarer:
            found = [slip for slip in slips if any(self._means(r, slip.value) for r in meanings)]
            if found:
                return found[0] if len(found) == 1 else None
        return None

    def _unrecognised(self, reading: Reading) -> Feedback:
        if (
            second_digit(self.answer) < reading.step < 1
            and abs(reading.value - self.answer) <= reading.step / 2
        ):
            return Feedback("unclear", [_("It is too rough to tell. Give one more digit.")])
        message = _("That matches none of the usual slips. Check each step, or ask for a hint.")
        if abs(reading.value - self.answer) < 10 * self._slack():
            message = _(
                "That is close, but not right. If you rounded along the way, keep more digits."
            )
        return Feedback("wrong", [message])

    def _means(self, reading: Reading, value: float, slack: float = 0) -> bool:
        """Whether the value, rounded or cut short, could have been typed like this."""
        finest = second_digit(value)
        short_by = abs(value) - abs(reading.value) if value * reading.value > 0 else math.inf
        cut_short = reading.step <= finest * (1 + _DUST) and 0 < short_by < reading.step * (
            1 - _DUST
        )
        reach = max(min(reading.step, finest) / 2, slack, _DUST * abs(value))
        return cut_short or abs(reading.value - value) <= reach * (1 + _DUST)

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
        return f"{formats.score(self.answer)} ({formats.percent(self.answer)})"

    def how_to_answer(self) -> str:
        return _('Answer with a fraction such as `1/3`, a decimal such as `0.33`, or `"33%"`.')

    def _means(self, reading: Reading, value: float, slack: float = 0) -> bool:
        # Nearly all is not all.
        return value == 1 if reading.value == 1 else super()._means(reading, value, slack)

    def _slack(self) -> float:
        return min(super()._slack(), 0.05 * abs(1 - self.answer))

    def _unrecognised(self, reading: Reading) -> Feedback:
        if reading.percent or not 0 < reading.value <= 100:
            hundredths = []
        else:
            hundredths = [Reading(reading.value / 100, reading.step / 100)]
        note = _(
            "Without a percent sign, {number:g} is read as {times:,g}%. If you mean {number:g}%, "
            "give it its sign, or type `{fraction:g}`."
        ).format(number=reading.value, times=100 * reading.value, fraction=reading.value / 100)
        if any(self._means(meant, self.answer, self._slack()) for meant in hundredths):
            return Feedback("unclear", [note], PERCENT_FOR_FRACTION)
        if slip := self._slip_meant(hundredths):
            return named(slip, note)
        if 0 <= reading.value <= 1:
            return super()._unrecognised(reading)
        limits = _(
            "The answer lies between 0 and 1. Is there still something to divide by? "
            "If you mean a percentage, give it its sign, as in 33%."
        )
        return Feedback("wrong", [limits])


class Count(Amount):
    """A number of cases, or any other answer that must be exact."""

    def how_to_answer(self) -> str:
        return _("Answer with the exact number.")

    def _means(self, reading: Reading, value: float, slack: float = 0) -> bool:
        return not self._apart(reading.value, value)

    def _slack(self) -> float:
        return 0

    def _apart(self, a: float, b: float) -> bool:
        return not math.isclose(a, b, rel_tol=_DUST, abs_tol=_DUST)
