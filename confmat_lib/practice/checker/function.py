"""Questions that are answered by writing a function."""

import copy
import inspect
import re
import textwrap
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Code
from confmat_lib.practice.checker.exceptions import advice
from confmat_lib.practice.checker.question import Feedback, Question, Slip
from confmat_lib.practice.checker.results import about_the_form, plain, same, written


@dataclass(frozen=True, kw_only=True)
class Function(Question):
    """`answer` is both the model solution that is shown and the judge of the learner's."""

    answer: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]  # an ordinary one first, as the example
    edge_cases: Mapping[str, tuple[Any, ...]]  # by what is special about each
    slips: Callable[..., Sequence[Slip]]  # from one case's arguments

    @property
    def all_cases(self) -> list[tuple[str, tuple[Any, ...]]]:
        return [*(("", case) for case in self.cases), *self.edge_cases.items()]

    def judge(self, answer: Any) -> Feedback:
        if not callable(answer):
            message = _("Pass the function itself: its name, with no brackets after it.")
            return Feedback("unclear", [message])
        ruled_out = set()
        for special, case in self.all_cases:
            expected = plain(self.answer(*case))
            lead: list[Block] = [_("Edge case: {what}.").format(what=special)] if special else []
            try:
                with warnings.catch_warnings(action="ignore"):
                    result = plain(self._tried(answer, copy.deepcopy(case)))
            except (Exception, SystemExit) as error:
                return Feedback(
                    "wrong", [*lead, Code(self._call(case)), *self._explained(error, expected)]
                )
            if result is ...:
                return Feedback("blank", [_("Write your code in place of the `...`.")])
            slips = [slip for slip in self.slips(*case) if slip.misconception not in ruled_out]
            if same(result, expected):
                ruled_out |= {s.misconception for s in slips if not same(plain(s.value), result)}
                continue
            shown = _("{call}\nreturned   {result}\nshould be  {expected}").format(
                call=self._call(case), result=written(result), expected=written(expected)
            )
            for slip in slips:
                if same(plain(slip.value), result):
                    return Feedback("wrong", [*lead, Code(shown), slip.message], slip.misconception)
            return Feedback("wrong", [*lead, Code(shown), *about_the_form(result, expected)])
        message = _("Your function passed all {n} cases, the edge cases included.")
        return Feedback("right", [message.format(n=len(self.all_cases))])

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

    def _call(self, case: tuple[Any, ...]) -> str:
        names = inspect.signature(self.answer).parameters
        arguments = ", ".join(f"{name}={value!r}" for name, value in zip(names, case, strict=True))
        return f"{self.answer.__name__}({arguments})"

    def _tried(self, function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
        """Match the arguments by name if they have our names, and otherwise by position."""
        by_name = dict(zip(inspect.signature(self.answer).parameters, case, strict=True))
        theirs = list(inspect.signature(function).parameters)
        if sorted(map(str.lower, theirs)) == sorted(by_name):
            case = tuple(by_name[name.lower()] for name in theirs)
        return function(*case)

    def _explained(self, error: BaseException, expected: Any) -> list[Block]:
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
        return [_("stopped with an error:"), stopped, *advice(error, expected)[:1]]


def _without_annotations(function: Callable[..., Any]) -> str:
    """The source as a beginner would write it."""
    lines = textwrap.dedent(inspect.getsource(function)).splitlines()
    body = lines[next(i for i, line in enumerate(lines) if line.endswith(":")) + 1 :]
    names = ", ".join(inspect.signature(function).parameters)
    source = "\n".join([f"def {function.__name__}({names}):", *body])
    return re.sub("(?<=# ).*", lambda comment: _(comment[0]), source)
