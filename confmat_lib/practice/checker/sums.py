"""Follows plain values and arithmetic through a student's code, which is never run."""

import ast
import math
import operator
import warnings
from collections.abc import Callable
from typing import Any

_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{function.__name__: function for function in (abs, float, int, len, max, min, sum)},
    **dict.fromkeys(["sqrt", "math.sqrt", "np.sqrt"], math.sqrt),
    "np.array": lambda rows: list(rows),
    "round": lambda number, places=0: round(float(number), places),
}
_LONGEST_VALUE = 2000  # characters, so that values built from values cannot grow without end
_NOT_PLAIN = (ArithmeticError, LookupError, RecursionError, TypeError, ValueError)


class Sums:
    """The names whose values are certain, after each statement so far."""

    def __init__(self) -> None:
        self.known: dict[str, Any] = {}

    def follow(self, statement: ast.stmt) -> set[str]:
        """Take in one statement, and return the names that it may have changed."""
        changed = {_root(node) for node in ast.walk(statement) if _may_change(node)} - {""}
        values: dict[str, Any] = {}
        try:
            if isinstance(statement, ast.Assign):
                for target in statement.targets:
                    values |= _bound(target, self._value(statement.value))
        except _NOT_PLAIN:
            values = {}
        if not values:  # a list may be changed through any of its names
            lists = [self.known[name] for name in changed if isinstance(self.known.get(name), list)]
            changed |= {name for name, v in self.known.items() if any(v is own for own in lists)}
        self.known = {name: v for name, v in self.known.items() if name not in changed} | values
        return changed

    def _value(self, node: ast.expr | None) -> Any:
        value: Any
        match node:
            case ast.Constant(value):
                pass
            case ast.Name(name):
                value = self.known[name]
            case ast.List(items) | ast.Tuple(items):
                value = [*map(self._value, items)]
            case ast.Dict(keys, items):
                value = dict(zip(map(self._value, keys), map(self._value, items), strict=True))
            case ast.UnaryOp(sign, operand):
                value = _OPERATORS[type(sign)](self._number(operand))
            case ast.BinOp(left, sign, right):
                value = _OPERATORS[type(sign)](self._number(left), self._number(right))
            case ast.Call(function, arguments, []):
                value = _FUNCTIONS[ast.unparse(function)](*map(self._value, arguments))
            case _:
                raise ValueError
        if len(repr(value)) > _LONGEST_VALUE:
            raise ValueError
        return value

    def _number(self, node: ast.expr) -> float:
        return math.fsum([self._value(node)])  # unlike float(), this refuses text


def calculated(source: str) -> float | None:
    """The value of one piece of Python arithmetic, if it has one.

    >>> calculated("(8 + 2/2) / 12"), calculated("1/0"), calculated("exit()")
    (0.75, None, None)
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            value = Sums()._value(ast.parse(source, mode="eval").body)
        return float(value) if type(value) in (int, float) and math.isfinite(value) else None
    except (*_NOT_PLAIN, SyntaxError, MemoryError):
        return None


def _bound(target: ast.expr, value: Any) -> dict[str, Any]:
    if isinstance(target, ast.Name):
        return {target.id: value}
    if isinstance(target, ast.Tuple | ast.List):
        parts = [_bound(*pair) for pair in zip(target.elts, value, strict=True)]
        return {name: item for part in parts for name, item in part.items()}
    raise ValueError


def _may_change(node: ast.AST) -> bool:
    is_method_call = isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
    return is_method_call or isinstance(getattr(node, "ctx", None), ast.Store)


def _root(node: ast.AST) -> str:
    """The name at the start of `name[0].append(…)`, or "" if there is none."""
    while isinstance(node, ast.Call | ast.Attribute | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
