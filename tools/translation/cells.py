"""The pieces of a lesson's cell that are translated, and the cell with them put back."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator
from typing import Any

Translate = Callable[[str, str | None], str]  # from a piece and its context
COMMENT, GLOSS = "comment", "gloss"
_WORD = re.compile(r"\b[a-z]{3,}\b")


def translated(cell: Any, translate: Translate) -> str:
    """Prose goes paragraph by paragraph. In code only the comments change."""
    if cell.cell_type == "markdown":
        return "\n\n".join(translate(paragraph, None) for paragraph in cell.source.split("\n\n"))
    lines = cell.source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(cell.source).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            comment = translate(token.string.lstrip("# "), COMMENT)
            lines[row - 1] = f"{lines[row - 1][:column]}# {comment}"
    # The strings in the code stay as they are, so a comment explains those that the reader sees.
    if words := " | ".join(dict.fromkeys(_shown_words(cell))):
        lines += [f"# {line}" for line in translate(words, GLOSS).split("\n")]
    return "\n".join(lines)


def story_words(source: str) -> Iterator[str]:
    """The words that the library translates for a lesson: cells' names and `cl.translate`'s."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Attribute(attr="translate"), [words]):
                yield from _strings(words)
            case ast.Dict([ast.Constant("tp" | "fn" | "fp" | "tn"), *_others], names):
                yield from (word for name in names for word in _strings(name))


def _shown_words(cell: Any) -> Iterator[str]:
    if re.match(r"(\w+ = )?practice\.", cell.source):
        return
    tree, known = ast.parse(cell.source), set(story_words(cell.source))
    shown = " ".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)
    functions = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    for node in (node for function in functions for node in ast.walk(function)):
        if isinstance(node, ast.Expr):  # a docstring, or something that a later cell will print
            shown += " ".join(_strings(node))
    for text in _strings(tree):
        if _WORD.search(text) and text not in known and text.strip() in shown:
            yield " ".join(text.strip(" ,:").split())


def _strings(tree: ast.AST) -> Iterator[str]:
    if isinstance(tree, ast.Constant) and isinstance(tree.value, str):
        yield tree.value
    for child in ast.iter_child_nodes(tree):
        yield from _strings(child)
