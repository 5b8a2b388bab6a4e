"""What the server does to a notebook that is opened or saved, and where `confmat lab` opens."""

import copy
import os
import time

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbformat.v4 import new_code_cell, new_notebook, new_output

from confmat_lib import practice, workbook
from confmat_lib.cli.resuming import left_off
from confmat_lib.memory.kernel import WIDGET
from confmat_lib.memory.record import Entry, Record
from confmat_lib.practice.task import Task
from confmat_lib.server.resting import rest
from confmat_lib.server.waking import settings_for

VIEW = {WIDGET: {"model_id": "1", "version_major": 2, "version_minor": 0}, "text/plain": "x"}


def first_lesson(language="en"):
    return nbformat.read(workbook.lessons(language)[0], as_version=4)


def shown(notebook, code):
    cell = next(c for c in notebook.cells if c.cell_type == "code" and code in c.source)
    return " ".join(output.data.get("text/html", "") for output in cell.outputs)


def answer_in(folder, text):
    folder.mkdir(exist_ok=True)
    Task(practice.EXERCISES["lazy-accuracy"], None, Record.beside(folder)).act("check", [text])


@pytest.mark.parametrize(("language", "wake"), [("en", "to wake"), ("zh", "运行这个单元格")])
def test_stills_say_how_to_wake_and_show_the_last_answer(tmp_path, language, wake):
    answer_in(tmp_path, "0.123")
    notebook = first_lesson(language)
    rest(notebook, workbook.edition(tmp_path, language))
    assert "0.123" in shown(notebook, "lazy-accuracy")
    assert shown(notebook, "lazy-accuracy").count(wake) == 1
    assert shown(notebook, "fraud_rate").count(wake) == 1
    nbformat.validate(notebook)
    once = copy.deepcopy(notebook)
    rest(notebook, tmp_path)
    assert notebook == once


def test_a_lesson_that_was_handed_in_keeps_its_own_answers(tmp_path, monkeypatch):
    notebook = first_lesson()
    for day, (who, text) in enumerate([("student", "0.123"), ("lecturer", "0.456")], 1):
        monkeypatch.setattr(time, "time", lambda day=day: 86_400.0 * day)
        answer_in(tmp_path / who, text)
        rest(notebook, tmp_path / who)
    assert "0.123" in shown(notebook, "lazy-accuracy")


def test_a_released_explorer_loses_its_widget_and_keeps_its_picture(tmp_path):
    data, look = VIEW | {"image/png": "AA=="}, {"image/png": {"alt": "With fraud at 1%"}}
    outputs = [new_output("display_data", data, metadata=look)]
    notebook = new_notebook(
        cells=[new_code_cell("explore.fraud_rate()", outputs=outputs)], metadata={"widgets": {}}
    )
    rest(notebook, tmp_path)
    note, picture = notebook.cells[0].outputs
    assert "to wake" in note.data["text/plain"]
    assert set(picture.data) == {"text/plain", "image/png"}
    assert not notebook.metadata


def test_other_widgets_and_other_notebooks_are_left_alone(tmp_path):
    theirs = new_code_cell("explore.map()", outputs=[new_output("display_data", VIEW)])
    notebook = new_notebook(cells=[theirs], metadata={"widgets": {"state": 1}})
    before = copy.deepcopy(notebook)
    rest(notebook, tmp_path)
    assert notebook == before
    nbformat.write(notebook, tmp_path / "theirs.ipynb")
    assert settings_for(tmp_path / "theirs.ipynb") == settings_for(tmp_path / "gone.ipynb") == {}
    notebook.cells += first_lesson().cells
    rest(notebook, tmp_path)
    assert (notebook.cells[0], notebook.metadata) == (before.cells[0], before.metadata)


def test_a_kernel_wakes_in_its_lessons_language():
    for language in "en", "zh":
        for path in workbook.notebooks(language):
            assert settings_for(path)["CONFMAT_LESSON_LANGUAGE"] == language


def test_a_lessons_kernel_shows_an_error_in_a_few_readable_lines(tmp_path):
    environment = os.environ | settings_for(workbook.lessons()[0]) | {"IPYTHONDIR": str(tmp_path)}
    kernel, client = start_new_kernel(env=environment)
    try:
        code = "from sklearn.metrics import f1_score\nf1_score([0, 1], [1])"
        reply = client.execute_interactive(code, timeout=120, output_hook=lambda message: None)
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    shown = "\n".join(reply["content"]["traceback"])
    assert "inconsistent numbers of samples" in shown
    assert "^[[" not in shown and len(shown.splitlines()) < 40


def test_a_question_that_looks_back_reopens_the_lesson_that_asked_it(tmp_path):
    calls = {"01_a": '("lazy-accuracy")', "02_b": '("lazy-accuracy", variant=102)'}
    for name, call in calls.items():
        cell = new_code_cell(f"practice.exercise{call}", id=name)
        nbformat.write(new_notebook(cells=[cell]), tmp_path / f"{name}.ipynb")
    for place, name in ("lesson", "01_a"), ("extra", "02_b"):
        steps = [Entry("hint", "lazy-accuracy", place)]
        assert left_off(tmp_path, tmp_path, steps) == (tmp_path / f"{name}.ipynb", name)


def test_it_opens_where_the_learner_left_off(tmp_path):
    workbook.deliver(workbook.notebooks(), tmp_path)
    first, second, third = (tmp_path / path.name for path in workbook.lessons()[:3])

    def opened(*steps):
        path, cell = left_off(tmp_path, first, list(steps))
        cells = nbformat.read(path, as_version=4).cells
        return path, next((own.source for own in cells if own.id == cell), "")

    step = Entry("hint", "second-positive", "lesson")
    assert opened() == opened(Entry("hint", "no-such-thing")) == (first, "")
    assert opened(step) == (third, 'practice.exercise("second-positive")')
    assert opened(step, Entry("move", "two_models")) == (second, "explore.two_models()")
    assert opened(Entry("skip", "lazy-accuracy", "quiz"))[1] == "practice.quiz()"
    last = tmp_path / workbook.lessons()[-1].name
    for place, call in ("final", "practice.final_check()"), ("case", "practice.case(seed=1)"):
        path, source = opened(Entry("answer", "lazy-accuracy", place))
        assert path == last and call in source
    second.write_bytes(second.read_bytes() + b"\n")
    assert opened(step)[0] == third
    os.utime(second, (time.time() + 3600,) * 2)
    assert opened(step) == opened() == (second, "")
