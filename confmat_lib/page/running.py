"""Runs and marks a learner's function. It has a worker to itself, so that it can be stopped."""

import ast
import contextlib
import inspect
import io
import json
import linecache
import re
import traceback
from dataclasses import replace
from typing import Any

import numpy as np

import confmat_lib as cl
from confmat_lib.display.language import _
from confmat_lib.display.notes import Code
from confmat_lib.practice.catalogue import exercises
from confmat_lib.practice.checker import Function
from confmat_lib.practice.checker.question import Feedback, Misconception

_FILE, _MOST_PRINTED = "your_code.py", 2000
# Not NFKC, which would turn 3² into 32. A full-width space is as wide as two.
_IN_ASCII = {ord("！") + n: chr(ord("!") + n) for n in range(94)} | {0x3000: "  "}
_IN_ASCII |= zip(map(ord, "“”\u2018’【】《》。\xa0"), "\"\"''[]<>. ", strict=True)


class _Printed(io.StringIO):
    """Keeps only the beginning, or a `print` in an endless loop would fill the memory."""

    def write(self, text: str) -> int:
        super().write(text[: max(_MOST_PRINTED - self.tell(), 0)])
        return len(text)


def run(request: str) -> str:
    """JSON in, and JSON out for `feedback_from`."""
    asked = json.loads(request)
    cl.set_language(asked["language"])
    name, variant = asked["asked"].split("/")
    question = exercises()[name].question(int(variant))
    assert isinstance(question, Function)
    source = _as_meant(asked["source"])
    with contextlib.redirect_stdout(_Printed()) as printed:
        feedback = _marked(question, source)
    if source != asked["source"]:
        swapped = _(
            "Full-width signs and curly quotes were read as plain ones. Anywhere else, Python "
            "refuses them, so write code with an English keyboard."
        )
        feedback = replace(feedback, blocks=[*feedback.blocks, swapped])
    if text := printed.getvalue().rstrip():
        feedback = replace(feedback, blocks=[*feedback.blocks, _("It printed:"), Code(text)])
    blocks = [[isinstance(block, Code), str(block)] for block in feedback.blocks]
    mistake = feedback.misconception and vars(feedback.misconception)
    return json.dumps({"verdict": feedback.verdict, "blocks": blocks, "mistake": mistake})


def feedback_from(result: dict[str, Any]) -> Feedback:
    blocks = [Code(text) if is_code else text for is_code, text in result["blocks"]]
    mistake = Misconception(**result["mistake"]) if result["mistake"] else None
    return Feedback(result["verdict"], blocks, mistake)


def _as_meant(source: str) -> str:
    """With ASCII for what a phone's keyboard types in its place, if that is what stops Python."""
    try:
        ast.parse(source)
    except Exception as error:  # whatever it is, running the code reports it
        if re.match("invalid (non-printable )?character", str(error)):
            return source.translate(_IN_ASCII)
    return source


def _marked(question: Function, source: str) -> Feedback:
    # The checker quotes the line that failed, and reads the function's loops.
    linecache.cache[_FILE] = (len(source), None, source.splitlines(keepends=True), _FILE)
    scope: dict[str, Any] = {"__name__": "your_code", "np": np, "cl": cl}
    try:
        exec(compile(source, _FILE, "exec"), scope)
    except (Exception, SystemExit) as error:
        return Feedback("unclear", _why_it_stopped(error))
    own = [f for f in scope.values() if inspect.isfunction(f) and f.__globals__ is scope]
    name = question.answer.__name__
    if function := scope.get(name, own[-1] if own else None):
        return question.mark(function)
    return Feedback("unclear", [_("Define a function, with `def {name}(`.").format(name=name)])


def _why_it_stopped(error: BaseException) -> list[str]:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == _FILE]
    lines = [*traceback.format_list(frames[-1:]), *traceback.format_exception_only(error)]
    said = [_("Python could not run your code:"), Code("".join(lines).rstrip()[:_MOST_PRINTED])]
    if isinstance(error, ImportError):
        said.append(_("This page has only NumPy and Python's standard library."))
    elif isinstance(error, IndentationError):
        said.append(_("Check the spaces that begin that line: four more after each `:`."))
    elif isinstance(error, SyntaxError):
        said.append(_("Check that line's spelling, brackets, quotes and colon."))
    return said
