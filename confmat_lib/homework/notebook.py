"""A student's notebook. It holds the questions and nothing that leads to their answers."""

import json
from typing import Any

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Code
from confmat_lib.display.tables import NO_MATHJAX, Table
from confmat_lib.homework.key import Paper
from confmat_lib.practice.checker import Matrix
from confmat_lib.practice.checker.question import Question

CODE_IN_METADATA = "confmat_homework"
CODE_IN_TEXT = "homework-{}"


def notebook(paper: Paper, lessons: list[int]) -> bytes:
    cells = [_cell("title", "markdown", _opening(paper, lessons))]
    for number, question in enumerate(paper.questions, 1):
        heading = "## " + _("Question {n}").format(n=number)
        text = "\n\n".join([heading, *map(_markdown, question.as_asked())])
        cells += [
            _cell(f"question-{number}", "markdown", text),
            _cell(f"answer-{number}", "code", f"answer_{number} = {_blank(question)}"),
        ]
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        CODE_IN_METADATA: paper.code,
    }
    whole = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, ensure_ascii=False, indent=1).encode()


def title(lessons: list[int]) -> str:
    return _("Homework: lessons {lessons}").format(lessons=formats.joined(lessons))


def _opening(paper: Paper, lessons: list[int]) -> str:
    # As character references, a name's punctuation cannot be read as HTML or as Markdown.
    who = paper.student.in_full
    who = "".join(c if c.isalnum() or c == " " or not c.isascii() else f"&#{ord(c)};" for c in who)
    paragraphs = [
        "# " + title(lessons),
        f"<b {NO_MATHJAX}>{who}</b> · `{CODE_IN_TEXT.format(paper.code)}`",
        _(
            "These numbers are yours alone, so hand in this notebook and not a copy of someone "
            "else's. Each question is worth one mark. Put your answer in place of the `...`, keep "
            "the name in front of it, and **save** before you hand it in."
        ),
        _(
            "You may add cells for your working. Your code is read and not run, so an answer can "
            "be a value such as `0.083`, with at least two significant figures, or a sum such as "
            "`tp / (tp + fp)` whose names you set between the question and the answer. If you use "
            "a loop, a function or a library, type in the result."
        ),
    ]
    return "\n\n".join(paragraphs)


def _blank(question: Question) -> str:
    size = len(question.answer) if isinstance(question, Matrix) else 0
    return str([[...] * size] * size if size else ...).replace("Ellipsis", "...")


def _markdown(block: Block) -> str:
    if isinstance(block, Table):
        return block._repr_html_()
    return f"```text\n{block}\n```" if isinstance(block, Code) else str(block)


def _cell(name: str, kind: str, source: str) -> dict[str, Any]:
    metadata = {"deletable": False, "editable": kind == "code"}
    cell = {"cell_type": kind, "id": name, "metadata": metadata, "source": source}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell
