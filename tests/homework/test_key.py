import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from confmat_lib import cli
from confmat_lib.homework.key import Key
from confmat_lib.homework.roster import read_roster
from confmat_lib.homework.setting import set_homework
from confmat_lib.practice.checker.drawing import Exercise
from confmat_lib.practice.lessons import with_exercises


@pytest.fixture
def released(room):
    """Set in format 1, on lessons 3 and 6 as they were then, and answered with two mistakes."""
    shutil.copytree(Path(__file__).with_name("format1"), room.folder)
    assert json.loads((room.folder / "key.json").read_bytes())["format"] == 1
    return room


def test_the_stored_key_judges_and_explains_as_the_exercises_do(tmp_path):
    (path := tmp_path / "roster.csv").write_text("name\nAda\nBo")
    papers = set_homework(read_roster(path), with_exercises(), tmp_path, "tests")
    for paper, stored in zip(papers, Key.load(tmp_path).papers, strict=True):
        for live, kept in zip(paper.questions, stored.questions, strict=True):
            answers = [*getattr(live, "lettered", [])] or [live.answer, "x", 12345.6]
            answers += [s.value for group in ("slips", "rarer") for s in getattr(live, group, [])]
            answers += [
                *getattr(live, "also_right", []),
                *(q.value for q in getattr(live, "given", [])),
            ]
            for answer in answers:
                a, b = live.mark(answer), kept.mark(answer)
                assert (a.verdict, a.misconception) == (b.verdict, b.misconception)
                assert a._repr_html_() == b._repr_html_()
            for part in "as_asked", "solution":
                shown = (replace(a, blocks=getattr(q, part)())._repr_html_() for q in (live, kept))
                assert len({*shown}) == 1


def test_marks_and_feedback_draw_no_question(done, monkeypatch):
    done.type(0, {6: "answer_6 = 900"})
    monkeypatch.delattr(Exercise, "question")
    assert [row["mark"] for row in done.mark()] == ["6", "7", "7"]


def test_format_1_is_marked_from_its_key_alone(released, monkeypatch):
    monkeypatch.delattr(Exercise, "question")
    assert [row["mark"] for row in released.mark()] == ["12"]
    mistakes = [row["mistake"] for row in released.sheet("answers.csv") if row["mistake"]]
    assert mistakes == ["recall in place of precision", "FP and FN swapped"]
    page = released.page(0).read_text("utf-8")
    expected = [*mistakes, "12 out of 14", "0.286 (28.6%)", "Out of what?", "in your notebook"]
    assert all(text in page for text in expected)


def test_format_1_takes_a_latecomer_and_nobody_elses_feedback_changes(released):
    released.mark()
    page = released.page(0).read_bytes()
    assert released.add("Student ID,Username,Name\n,1,Student One\n55,2,Student Two") == 0
    assert [student["id"] for student in released.students] == ["001", "2"]
    released.answer(1)
    assert [row["mark"] for row in released.mark()] == ["12", "14"]
    assert released.page(0).read_bytes() == page
    assert "in your notebook" not in released.page(1).read_text("utf-8")


def test_a_section_that_has_been_renamed_is_given_by_its_new_name(released):
    path = released.folder / "key.json"
    path.write_bytes(path.read_bytes().replace(b"Out of what?", b"An old heading"))
    released.mark()
    assert "An old heading" not in released.page(0).read_text("utf-8")


@pytest.mark.parametrize(
    ("key", "message"),
    [(None, "no answer key"), ("{", "damaged"), ("[]", "damaged"), ('{"format": 3}', "later")],
)
def test_a_key_that_cannot_be_used_says_why(tmp_path, capsys, key, message):
    if key:
        (tmp_path / "key.json").write_text(key)
    assert cli.main(["mark", str(tmp_path)]) == 2
    assert message in capsys.readouterr().err
