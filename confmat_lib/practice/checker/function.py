"""Questions that are answered by writing a function."""

import contextlib
import copy
import inspect
import io
import re
import textwrap
import time
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Code
from confmat_lib.practice.checker.exceptions import about_the_caret, advice
from confmat_lib.practice.checker.habits import (
    caret_for_power,
    power_without_brackets,
    returns_inside_a_loop,
)
from confmat_lib.practice.checker.inputs import Case, Inputs
from confmat_lib.practice.checker.question import Feedback, Question, Slip
from confmat_lib.practice.checker.results import (
    about_a_lone_nan,
    about_the_form,
    plain,
    same,
    written,
)

SECONDS = 0.8  # after which no further case is begun


@dataclass(frozen=True, kw_only=True)
class Function(Question):
    """`answer` is both the model solution that is shown and the judge of the learner's."""

    answer: Callable[..., Any]
    cases: Sequence[Case]  # an ordinary one first, as the example
    edge_cases: Mapping[str, Case]  # by what is special about each
    inputs: Inputs  # all that are valid, to be tried after those
    slips: Callable[..., Sequence[Slip]]  # from one case's arguments

    @property
    def all_cases(self) -> list[tuple[str, Case]]:
        return [*(("", case) for case in self.cases), *self.edge_cases.items()]

    def judge(self, answer: Any) -> Feedback:
        if not callable(answer):
            message = _("Pass the function itself: its name, with no brackets after it.")
            return Feedback("unclear", [message])
        deadline, ruled_out = None, set()
        for special, case in self.all_cases:
            slips = [slip for slip in self.slips(*case) if slip.misconception not in ruled_out]
            lead = [_("Edge case: {what}.").format(what=special)] if special else []
            if (fault := self._fault(answer, case, lead, slips)) is not None:
                return fault
            deadline = deadline or time.monotonic() + SECONDS  # the first call may do the imports
            expected = plain(self.answer(*case))
            ruled_out |= {s.misconception for s in slips if not same(plain(s.value), expected)}
        return self._judge_further(answer, deadline or 0)

    def _judge_further(self, function: Callable[..., Any], deadline: float) -> Feedback:
        """The named cases have ruled out every slip, so none is looked for here."""
        named = [case for _special, case in self.all_cases]
        further = [case for case in self.inputs.cases if case not in named]
        lead = [_("It passed the first cases. Of the others tried, this is the smallest to fail.")]
        for done, case in enumerate(further):
            if time.monotonic() > deadline:
                message = _(
                    "Your function passed the {n} cases that there was time for, the edge cases "
                    "included. The other {left} were not tried."
                )
                n, left = len(named) + done, len(further) - done
                return Feedback("right", [message.format(n=n, left=left)])
            with _silenced():
                if (fault := self._fault(function, case, lead, [])) is not None:
                    return fault
        message = _("Your function passed all {n} cases, the edge cases included.")
        return Feedback("right", [message.format(n=len(named) + len(further))])

    def _fault(
        self, function: Callable[..., Any], case: Case, lead: list[str], slips: list[Slip]
    ) -> Feedback | None:
        expected = plain(self.answer(*case))
        try:
            result = plain(self._tried(function, case))
        except (Exception, SystemExit) as error:
            stopped = self._explained(function, error, expected)
            return Feedback("wrong", [*lead, Code(self._call(case)), *stopped])
        if result is ...:
            return Feedback("blank", [_("Write your code in place of the `...`.")])
        if same(result, expected):
            return None
        shown = Code(
            _("{call}\nreturned   {result}\nshould be  {expected}").format(
                call=self._call(case), result=written(result), expected=written(expected)
            )
        )
        # What the code shows is surer than a value that happens to match a slip's.
        said = (
            self._about_a_power(function)
            or about_a_lone_nan(result, expected)
            or self._about_a_loop(function, case)
        )
        for slip in slips:
            if not said and same(plain(slip.value), result):
                return Feedback("wrong", [*lead, shown, slip.message], slip.misconception)
        return Feedback("wrong", [*lead, shown, *(said or about_the_form(result, expected))])

    def _about_a_power(self, function: Callable[..., Any]) -> list[str]:
        if power_without_brackets(function):
            return [_("`x ** 1/2` is half of `x`. For a square root, write `x ** 0.5`.")]
        return [about_the_caret()] if caret_for_power(function, self.answer) else []

    def _about_a_loop(self, function: Callable[..., Any], case: Case) -> list[str]:
        with _silenced():
            if not returns_inside_a_loop(function, lambda: self._tried(function, case)):
                return []
        return [
            _(
                "It reached a `return` inside a loop. That ends the whole function at once, so the "
                "loop goes no further. To return after the loop, line `return` up with the loop's "
                "first line."
            )
        ]

    def how_to_answer(self) -> str:
        example = self.cases[0]
        message = _("For example, `{call}` should return `{result}`.")
        if isinstance(example[0], list):
            message = formats.sentences(message, _("The inputs are plain lists, not NumPy arrays."))
        return message.format(
            call=self._call(example), result=written(plain(self.answer(*example)))
        )

    def solution(self) -> Sequence[Block]:
        return [_("Here is one way to write it."), Code(_without_annotations(self.answer))]

    def is_fair(self) -> bool:
        """Some case must tell each slip from the answer, and the first that does, from the rest."""
        told = set()
        everything = set()
        for _special, case in self.all_cases:
            expected, slips = plain(self.answer(*case)), self.slips(*case)
            everything |= {slip.misconception for slip in slips}
            new = [
                s
                for s in slips
                if s.misconception not in told and not same(plain(s.value), expected)
            ]
            if any(same(plain(a.value), plain(b.value)) for a, b in combinations(new, 2)):
                return False
            told |= {slip.misconception for slip in new}
        return told == everything

    def _call(self, case: Case) -> str:
        names = inspect.signature(self.answer).parameters
        arguments = ", ".join(f"{name}={value!r}" for name, value in zip(names, case, strict=True))
        return f"{self.answer.__name__}({arguments})"

    def _tried(self, function: Callable[..., Any], case: Case) -> Any:
        """Match the arguments by name if they have our names, and otherwise by position."""
        by_name = dict(zip(inspect.signature(self.answer).parameters, case, strict=True))
        theirs = list(inspect.signature(function).parameters)
        if sorted(map(str.lower, theirs)) == sorted(by_name):
            case = tuple(by_name[name.lower()] for name in theirs)
        with warnings.catch_warnings(action="ignore"):
            return function(*copy.deepcopy(case))

    def _explained(
        self, function: Callable[..., Any], error: BaseException, expected: Any
    ) -> list[Block]:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
        if not frames and isinstance(error, TypeError):
            names = ", ".join(inspect.signature(self.answer).parameters)
            return [
                _("Your function must take these arguments, in order: `{names}`.").format(
                    names=names
                )
            ]
        line = f"{frames[0].line}\n" if frames and frames[0].line else ""
        stopped = Code(f"{line}{type(error).__name__}: {str(error)[:300]}")
        causes = [*self._about_a_power(function), *advice(error, expected)]
        return [_("stopped with an error:"), stopped, *causes[:1]]


def _silenced() -> contextlib.AbstractContextManager[Any]:
    """A `print` that was left in would otherwise print hundreds of times."""
    return contextlib.redirect_stdout(io.StringIO())


def _without_annotations(function: Callable[..., Any]) -> str:
    """The source as a beginner would write it."""
    lines = textwrap.dedent(inspect.getsource(function)).splitlines()
    body = lines[next(i for i, line in enumerate(lines) if line.endswith(":")) + 1 :]
    names = ", ".join(inspect.signature(function).parameters)
    source = "\n".join([f"def {function.__name__}({names}):", *body])
    return re.sub("(?<=# ).*", lambda comment: _(comment[0]), source)
