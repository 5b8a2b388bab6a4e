"""Questions that are answered by writing a function."""

import copy
import inspect
import math
import reprlib
import textwrap
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Code
from confmat_lib.metrics.checks import is_number
from confmat_lib.practice.checker.question import Feedback, Question, Slip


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
            expected = _plain(self.answer(*case))
            lead: list[Block] = [_("Edge case: {what}.").format(what=special)] if special else []
            try:
                with warnings.catch_warnings(action="ignore"):
                    result = _plain(answer(*copy.deepcopy(case)))
            except (Exception, SystemExit) as error:
                return Feedback("wrong", [*lead, Code(self._call(case)), *self._explained(error)])
            if result is ...:
                return Feedback("blank", [_("Write your code in place of the `...`.")])
            slips = [slip for slip in self.slips(*case) if slip.misconception not in ruled_out]
            if same(result, expected):
                ruled_out |= {s.misconception for s in slips if not same(_plain(s.value), result)}
                continue
            shown = _("{call}\nreturned   {result}\nshould be  {expected}").format(
                call=self._call(case), result=_written(result), expected=_written(expected)
            )
            for slip in slips:
                if same(_plain(slip.value), result):
                    return Feedback("wrong", [*lead, Code(shown), slip.message], slip.misconception)
            return Feedback("wrong", [*lead, Code(shown), *_about_the_form(result, expected)])
        message = _("Your function passed all {n} cases, the edge cases included.")
        return Feedback("right", [message.format(n=len(self.all_cases))])

    def how_to_answer(self) -> str:
        example = self.cases[0]
        return _("For example, `{call}` should return `{result}`.").format(
            call=self._call(example), result=_written(_plain(self.answer(*example)))
        )

    def solution(self) -> Sequence[Block]:
        return [_("Here is one way to write it."), Code(_without_annotations(self.answer))]

    def is_fair(self) -> bool:
        """Some case must tell each slip from the answer, and the first that does, from the rest."""
        told = set()
        everything = set()
        for _special, case in self.all_cases:
            expected, slips = _plain(self.answer(*case)), self.slips(*case)
            everything |= {slip.misconception for slip in slips}
            new = [
                s
                for s in slips
                if s.misconception not in told and not same(_plain(s.value), expected)
            ]
            if any(same(_plain(a.value), _plain(b.value)) for a, b in combinations(new, 2)):
                return False
            told |= {slip.misconception for slip in new}
        return told == everything

    def _call(self, case: tuple[Any, ...]) -> str:
        names = inspect.signature(self.answer).parameters
        arguments = ", ".join(f"{name}={value!r}" for name, value in zip(names, case, strict=True))
        return f"{self.answer.__name__}({arguments})"

    def _explained(self, error: BaseException) -> list[Block]:
        _checker, *frames = traceback.extract_tb(error.__traceback__)
        if not frames and isinstance(error, TypeError):
            names = ", ".join(inspect.signature(self.answer).parameters)
            return [
                _("Your function must take these arguments, in order: `{names}`.").format(
                    names=names
                )
            ]
        line = f"{frames[0].line}\n" if frames and frames[0].line else ""
        stopped = Code(f"{line}{type(error).__name__}: {str(error)[:300]}")
        advice = [text for kind, text in _advice().items() if isinstance(error, kind)]
        return [_("stopped with an error:"), stopped, *advice[:1]]


def same(a: Any, b: Any) -> bool:
    """Equal but for float dust, with NaN equal to NaN."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-4, abs_tol=1e-9) or (math.isnan(a) and math.isnan(b))
    return False


def _plain(value: Any, depth: int = 3) -> Any:
    """Arrays, Series and tuples as lists, and every number as a float."""
    if is_number(value):
        return math.inf if isinstance(value, int) and value.bit_length() > 1000 else float(value)
    if depth and isinstance(value, Mapping):
        return {key: _plain(item, depth - 1) for key, item in value.items()}
    if depth and hasattr(value, "__array__"):
        return _plain(np.asarray(value).tolist(), depth - 1 if np.ndim(value) == 0 else depth)
    if depth and isinstance(value, list | tuple):
        return [_plain(item, depth - 1) for item in value]
    return value


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return (
            "{" + ", ".join(f"{key!r}: {_written(item)}" for key, item in value.items())[:400] + "}"
        )
    if isinstance(value, list):
        return "[" + ", ".join(map(_written, value[:30])) + (", …]" if len(value) > 30 else "]")
    return f"{value:.5g}" if isinstance(value, float) else reprlib.repr(value)


def _about_the_form(result: Any, expected: Any) -> list[str]:
    if result is None:
        return [
            _("A function gives `None` if it ends without `return`. Printing is not returning.")
        ]
    if type(result) is not type(expected):
        return [
            _("It returned the wrong kind of thing. Compare it with the example in the question.")
        ]
    if isinstance(result, float) and any(result == round(expected, places) for places in (2, 3, 4)):
        return [_("Return the value without rounding it.")]
    return []


def _advice() -> dict[type[BaseException], str]:
    return {
        ZeroDivisionError: _(
            "It divided by zero. Test the bottom of the fraction first: 0/0 is undefined, "
            'so return `float("nan")` for it.'
        ),
        NameError: _(
            "It used a name that has no value. Check the spelling, and import what you need."
        ),
        IndexError: _("It asked for a position that the list does not have. Positions start at 0."),
        KeyError: _("It looked up a key that is not in the dictionary yet."),
        TypeError: _(
            "It gave an operation the wrong kind of value. The arguments are plain numbers and "
            "lists: to work on a whole list at once, make it an array with `np.array(...)`."
        ),
        AttributeError: _("The arguments are plain numbers and lists, which lack NumPy's methods."),
        RecursionError: _("It calls itself without ever stopping."),
        ValueError: _("One of its steps got a value that it cannot use. Try that step by hand."),
    }


def _without_annotations(function: Callable[..., Any]) -> str:
    """The source as a beginner would write it."""
    lines = textwrap.dedent(inspect.getsource(function)).splitlines()
    body = lines[next(i for i, line in enumerate(lines) if line.endswith(":")) + 1 :]
    names = ", ".join(inspect.signature(function).parameters)
    return "\n".join([f"def {function.__name__}({names}):", *body])
