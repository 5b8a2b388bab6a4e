"""Mistakes that show in a function's code. Bytecode is read because there may be no source."""

import ast
import contextlib
import dis
import inspect
import sys
import textwrap
from collections.abc import Callable, Iterator
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any


def caret_for_power(function: Callable[..., Any], model: Callable[..., Any]) -> bool:
    """`^` is also a fair way to compare labels, so there must be a power that it could mean."""
    needs_a_power = any(step.argrepr == "**" for step in _steps(model))
    return any(
        step.opname == "BINARY_OP"
        and step.argrepr in ("^", "^=")
        and (needs_a_power or before.argval == 2)
        for before, step in pairwise(_steps(function))
    )


def power_without_brackets(function: Callable[..., Any]) -> bool:
    """Nobody means a power of 1, so `x ** 1/2` was meant as a root."""
    steps = pairwise(_steps(function))
    return any(step.argrepr == "**" and before.argval == 1 for before, step in steps)


def returns_inside_a_loop(function: Callable[..., Any], call: Callable[[], object]) -> bool:
    """Whether this call of it does. A `return` in a loop that is never reached explains nothing."""
    if not inspect.isfunction(function) or not (lines := _returns_in_loops(function)):
        return False
    left_at = []

    def watch(frame: FrameType, event: str, _value: object) -> None:
        if event == "return" and frame.f_code is function.__code__:
            left_at.append(frame.f_lineno)

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        with contextlib.suppress(Exception, SystemExit):
            call()
    finally:
        sys.setprofile(before)
    return not lines.isdisjoint(left_at[-1:])


def _returns_in_loops(function: Callable[..., Any]) -> set[int | None]:
    try:
        source, first = inspect.getsourcelines(function)
        tree = ast.increment_lineno(ast.parse(textwrap.dedent("".join(source))), first - 1)
    except (OSError, SyntaxError):
        return _returns_in_for_loops(function.__code__)
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While)]
    inside = [node for loop in loops for line in loop.body for node in ast.walk(line)]
    return {node.lineno for node in inside if isinstance(node, ast.Return)}


def _returns_in_for_loops(code: CodeType) -> set[int | None]:
    """In bytecode, a `while` that cannot go round looks like an `if`."""
    steps = list(dis.get_instructions(code))
    loops = [range(step.offset, step.argval) for step in steps if step.opname == "FOR_ITER"]
    returns = [
        (step.positions.lineno, any(step.offset in loop for loop in loops))
        for step in steps
        if step.opname in ("RETURN_VALUE", "RETURN_CONST") and step.positions
    ]
    # Python may copy the `return` after a loop to where a `break` is.
    return {line for line, _inside in returns if (line, False) not in returns}


def _steps(function: Callable[..., Any]) -> Iterator[dis.Instruction]:
    """With those of its comprehensions, and of the functions beside it that it calls."""
    if not inspect.isfunction(function):
        return
    scope, codes = function.__globals__, [function.__code__]
    for code in codes:
        yield from dis.get_instructions(code)
        named = filter(inspect.isfunction, map(scope.get, code.co_names))
        reached = [*code.co_consts, *(f.__code__ for f in named if f.__globals__ is scope)]
        codes += [new for new in reached if isinstance(new, CodeType) and new not in codes]
