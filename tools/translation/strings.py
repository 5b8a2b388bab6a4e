"""The strings in a lesson's code: which of them a reader sees, and the code with others in place.

An f-string is one text, with its fields, so that a translation can put them in another order.
"""

import ast
import json
import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

String = ast.Constant | ast.JoinedStr
_OPTIONS = {"average", "cmap", "normalize"}  # their values are names, even when spelt like a label
_WORD = re.compile(r"(?<![\w.])[A-Za-z][a-z]+(?![\w]|\.\w)")


def shown_by(cells: list[Any]) -> set[str]:
    """Those with words that the cells print, draw or say in a docstring."""
    outputs = (output for cell in cells for output in cell.outputs)
    printed = " ".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)
    found = set()
    for cell in cells:
        tree = ast.parse(cell.source)
        draws = any("image/png" in output.get("data", {}) for output in cell.outputs)
        said = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in _strings(tree):
            text = _text(node)
            words = _WORD.findall(_literal(node)) if text not in ("tp", "fn", "fp", "tn") else []
            is_printed = isinstance(node, ast.JoinedStr) or text.strip() in printed
            if words and (draws or is_printed or node in said):
                found.add(text)
    return found


def rewritten(source: str, change: Callable[[str], str]) -> str:
    """The code with each string changed, and all else as it was written."""
    code = source.encode()  # ast counts columns in bytes
    line_starts = [0, *accumulate(map(len, code.splitlines(keepends=True)))]
    edits = []
    for node in _strings(ast.parse(source)):
        text = change(_text(node))
        if isinstance(node, ast.JoinedStr):
            for inner in map(_text, _within(node)):
                text = text.replace(repr(inner), repr(change(inner)))
        if text != _text(node):
            start = line_starts[node.lineno - 1] + node.col_offset
            end = line_starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
            written = json.dumps(text, ensure_ascii=False)
            written = f'""{written}""' if code.startswith(b'"""', start) else written
            edits.append((start, end, "f" * isinstance(node, ast.JoinedStr) + written))
    for start, end, written in sorted(edits, reverse=True):
        code = code[:start] + written.encode() + code[end:]
    return code.decode()


def fields(text: str) -> list[str] | None:
    """The expressions that an f-string shows, or None if it is not valid Python."""
    try:
        tree = ast.parse("f" + json.dumps(text, ensure_ascii=False))
    except SyntaxError:
        return None
    return sorted(ast.unparse(n.value) for n in ast.walk(tree) if isinstance(n, ast.FormattedValue))


def _strings(tree: ast.AST) -> Iterator[String]:
    if isinstance(tree, ast.JoinedStr) or (
        isinstance(tree, ast.Constant) and isinstance(tree.value, str)
    ):
        yield tree
    elif not (isinstance(tree, ast.keyword) and tree.arg in _OPTIONS):
        for child in ast.iter_child_nodes(tree):
            yield from _strings(child)


def _within(node: ast.JoinedStr) -> Iterator[String]:
    for part in node.values:
        if isinstance(part, ast.FormattedValue):
            yield from _strings(part.value)


def _literal(node: String) -> str:
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return " ".join(str(part.value) for part in parts if isinstance(part, ast.Constant))


def _text(node: ast.expr) -> str:
    match node:
        case ast.JoinedStr(parts):
            return "".join(
                re.sub("[{}]", r"\g<0>\g<0>", _text(p)) if isinstance(p, ast.Constant) else _text(p)
                for p in parts
            )
        case ast.FormattedValue(value, conversion, spec):
            how = f"!{chr(conversion)}" if conversion > 0 else ""
            return "{" + ast.unparse(value) + how + (f":{_text(spec)}" if spec else "") + "}"
    return str(ast.literal_eval(node))
