"""The page's Python, run here. tests/browser/test_live.py runs it on Pyodide."""

import json
from html import escape

import pytest

from confmat_lib import practice
from confmat_lib.memory.record import Record
from confmat_lib.page.host import Page
from confmat_lib.page.running import run
from confmat_lib.practice.checker import Function

FUNCTIONS = [name for name, own in practice.EXERCISES.items() if own.kind is Function]
COUNTS = {"card": "exercise", "name": "write-the-counts", "variant": None}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "progress"


def checked(file, source, name="write-the-counts"):
    result = json.loads(run(json.dumps({"language": "en", "asked": f"{name}/0", "source": source})))
    press = {"action": "check", "fields": [source], "asked": f"{name}/0"}
    return Page(file).press(0, COUNTS | {"name": name}, press, result)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_solution_that_is_shown_passes_in_the_editor_and_is_kept_whole(file, name):
    source = practice.EXERCISES[name].question(0).solution()[-1]
    assert "✓ done" in checked(file, source, name)
    assert escape(source) in Page(file).show(0, COUNTS | {"name": name})


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def my_counts(a, p)\n    return 1", "SyntaxError: expected"),
        ("import no_such_library", "only NumPy"),
        ("raise SystemExit", "could not run"),
        pytest.param("-" * 9999 + "1", "could not run", id="too deep to parse"),
        ("x = 1", "Define a function"),
        ("def my_counts(a, p):\n    return ...", "in place of the"),
        ("def other(a, p):\n    return a[99]", "return a[99]\nIndexError"),
        ("def my_counts(a, p):\n    for x in a:\n        return 1", "inside a loop"),
        ("def my_counts(a, p):\n    print('</textarea><i>' * 9999)", "It printed"),
    ],
)
def test_code_that_fails_is_told_why_and_stays_text(file, source, said):
    html = checked(file, source)
    assert said in html
    assert html.count("</textarea>") == 1
    assert len(html) < 8000


def test_a_stopped_run_keeps_the_code_and_is_no_miss(file):
    press = {"action": "check", "fields": ["while 1: pass"], "asked": "write-the-counts/0"}
    assert "never ends" in Page(file).press(0, COUNTS, press, None)
    assert "while 1: pass" in Page(file).show(0, COUNTS)
    assert [entry.verdict for entry in Record(file).entries()] == ["unclear"]


def test_an_early_answer_is_marked_for_the_question_that_was_on_the_screen(file):
    call, asked = COUNTS | {"name": "lazy-accuracy"}, "lazy-accuracy/0"
    Page(file).press(0, call, {"action": "another", "fields": [], "asked": asked})
    assert asked not in Page(file).show(0, call)
    assert "✓ Right" in Page(file).press(
        0, call, {"action": "check", "fields": ["94%"], "asked": asked}
    )


def test_progress_links_to_pages_and_not_to_notebooks(file):
    html = Page(file).show(0, {"card": "progress"})
    assert 'href="01_the_matrix.html"' in html
    assert ".ipynb" not in html


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_solution_typed_on_a_chinese_keyboard_passes_and_is_kept_as_typed(file, name):
    keys = str.maketrans('()[]:,1="', "（）【】：，\uff11\uff1d“")
    source = practice.EXERCISES[name].question(0).solution()[-1]
    source = source.translate(keys).replace("    ", "\u3000\u3000")
    html = checked(file, source, name)
    assert "✓ done" in html
    assert "English keyboard" in html
    assert escape(source) in html


@pytest.mark.parametrize(
    ("source", "said", "unsaid"),
    [
        ("def f(a, p):\n    print('对，（是）')  # 注：", "对，（是）", "English keyboard"),
        ("def f(a, p)  # 注：\n    return 1", "quotes and colon", "English keyboard"),
        ("def f(a, p)：\nreturn 1", "four more after each", "invalid character"),
        ("def f(a, p):\n    return 3²", "invalid character", "English keyboard"),
    ],
)
def test_only_signs_that_stop_python_are_swapped(file, source, said, unsaid):
    reply = checked(file, source).partition("</textarea>")[2]
    assert said in reply
    assert unsaid not in reply
