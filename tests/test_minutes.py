"""How long a lesson's core takes."""

import ast
import builtins
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose

from confmat_lib import workbook
from confmat_lib.practice.catalogue import without_code
from confmat_lib.practice.lessons import in_the_cores
from tools.minutes import core, counted, minutes


@pytest.fixture(params=workbook.lessons(), ids=lambda path: path.stem)
def cells(request):
    return nbformat.read(request.param, as_version=4).cells


def test_the_core_is_reckoned_without_what_is_optional_or_extra():
    counts = counted(
        [
            prose("# Title\n\n- " + "word " * 297),
            code('practice.exercise("lazy-accuracy", variant=102)'),
            code("a = 1\n\nb = 2"),
            code('practice.predict("rarer-fraud")'),
            code("explore.fraud_rate()"),
            code('q1 = practice.exercise("write-f1")'),
            code("def my_f1():\n    return ...\n\n\nq1.check(my_f1)"),
            prose("## Optional: more"),
            prose("### Still more"),
            code("explore.fraud_rate()"),
            prose("## The end"),
            code('practice.exercise("lazy-accuracy")'),
            code("# Optional\nc = 3"),
        ]
    )
    assert counts == {"words": 300, "lines": 4, "exercises": 2, "explorers": 1}
    assert minutes(counts) == pytest.approx(2 + 4 / 6 + 5 + 3)


def test_each_question_of_the_final_check_counts_as_an_exercise():
    assert counted([code("practice.final_check()"), code("case.questions()")]) == {"exercises": 13}


def test_a_core_uses_no_name_from_an_optional_section(cells):
    known = {*dir(builtins), "display"}
    for cell in (cell for cell in core(cells) if cell.cell_type == "code"):
        used = set()
        for node in ast.walk(ast.parse(cell.source)):
            match node:
                case ast.Name(name, ast.Load()):
                    used.add(name)
                case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                    known.add(name)
                case ast.alias(name, asname):
                    known.add(asname or name.partition(".")[0])
        assert not used - known, f"cell {cell.id}"


def test_opening_questions_are_not_optional_in_their_own_lessons(cells):
    opening = re.findall(r'"([\w-]+)", variant=', " ".join(cell.source for cell in cells))
    assert set(opening) <= {own.id for own in in_the_cores()}


def test_a_core_takes_50_minutes_or_less(cells):
    assert minutes(counted(cells)) <= 50


def test_progress_asks_for_just_the_exercises_in_the_cores():
    cells = [cell for path in workbook.lessons() for cell in core(nbformat.read(path, 4).cells)]
    asked = [own for own in without_code() if any(f'"{own.id}")' in c.source for c in cells)]
    assert in_the_cores() == asked
