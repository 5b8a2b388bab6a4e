"""Learners keep their copies of the lessons, so what commit fef3370 shipped has to keep working.

`fef3370.json` holds its lessons' code cells, its public names, and each exercise's numbers.
"""

import ast
import json
import re
from pathlib import Path

import pytest
from IPython.core.formatters import DisplayFormatter

import confmat_lib as cl
from confmat_lib import practice
from confmat_lib.practice.checker import Choice

RELEASED = json.loads(Path(__file__).with_name("fef3370.json").read_bytes())


@pytest.mark.parametrize("lesson", RELEASED["lessons"])
def test_a_released_lesson_runs_and_its_values_display(lesson, capsys):
    names, formatter = {"display": print}, DisplayFormatter()
    for source in RELEASED["lessons"][lesson]:
        *body, last = ast.parse(source).body or [None]
        if not isinstance(last, ast.Expr):
            exec(source, names)
            continue
        exec(compile(ast.Module(body, []), lesson, "exec"), names)
        value = eval(compile(ast.Expression(last.value), lesson, "eval"), names)
        assert formatter.format(value)[0]["text/plain"], source
    printed = capsys.readouterr()
    assert "Exercise:" in printed.out
    assert "Traceback" not in printed.out + printed.err  # a display that fails only prints


@pytest.mark.parametrize("owner", RELEASED["names"])
def test_no_released_name_is_gone(owner):
    found = eval(owner, {"cl": cl})
    assert [name for name in RELEASED["names"][owner] if not hasattr(found, name)] == []


def numbers_and_answer(name, variant):
    question = practice.EXERCISES[name].question(variant)
    asked = " ".join(map(str, [*question.ask, question.how_to_answer()]))
    if callable(getattr(question, "answer", None)):
        return " ".join(re.findall(r"\d[\d.]*\d|\d", asked))
    asked = " ".join(map(str, question.ask))
    return " ".join([*re.findall(r"\d[\d.]*\d|\d", asked), "→", question.answer_text])


@pytest.mark.parametrize("name", RELEASED["exercises"])
def test_a_released_exercise_keeps_its_lesson_and_its_numbers(name):
    lesson, first, second = RELEASED["exercises"][name]
    assert (practice.EXERCISES[name].lesson, numbers_and_answer(name, 0)) == (lesson, first)
    # A choice's later variants have gained facts that change which option is right.
    if practice.EXERCISES[name].kind is not Choice:
        assert numbers_and_answer(name, 1) == second
