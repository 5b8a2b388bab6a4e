import json
import shutil
from pathlib import Path

import pytest

from confmat_lib import cli, practice
from confmat_lib.homework.key import Key
from confmat_lib.homework.roster import Student
from confmat_lib.homework.setting import set_homework
from confmat_lib.homework.submission import read_submission
from confmat_lib.practice import EXERCISES

ROSTER = "name\nAda\nBo\nCy\n"


@pytest.fixture
def done(room):
    room.set(ROSTER)
    for student in range(3):
        room.answer(student)
    return room


def outcome(rows):
    return [(row["status"], row["mark"]) for row in rows]


def test_the_stored_key_judges_as_the_exercises_do(tmp_path):
    lessons = sorted({exercise.lesson for exercise in EXERCISES.values()})
    papers = set_homework([Student("Ada"), Student("Bo")], lessons, tmp_path)
    for paper, stored in zip(papers, Key.load(tmp_path).papers):
        for live, kept in zip(paper.questions, stored.questions, strict=True):
            answers = [*getattr(live, "lettered", [])] or [live.answer, "x", 12345.6]
            answers += [s.value for group in ("slips", "rarer") for s in getattr(live, group, [])]
            answers += getattr(live, "also_right", [])
            for answer in answers:
                a, b = live.mark(answer), kept.mark(answer)
                assert (a.verdict, a.misconception) == (b.verdict, b.misconception)
            assert kept.answer_text == live.answer_text


def test_homework_reads_text_as_a_card_does(done):
    for student, form in enumerate(["{!r}", "about {} percent", "{} out of 100"]):
        done.type(student, {1: "answer_1 = " + form.format(100 * done.right(student)[0])})
    assert outcome(done.mark()) == [("marked", "7")] * 3


def test_marks_and_the_misconceptions_by_question(done, capsys):
    for student in 1, 2:
        answers = done.right(student)
        answers[2] = [list(column) for column in zip(*answers[2])]
        done.type(student, {3: f"answer_3 = {answers[2]}", 1: "answer_1 = ..."})
    done.type(2, {1: "answer_1 = no idea"})
    rows = done.mark()
    assert outcome(rows) == [("marked", "7"), ("marked", "5"), ("marked", "5")]
    assert [row["Q3 count-the-matrix"] for row in rows] == ["1", "0", "0"]
    assert rows[1]["notes"] == ""
    assert rows[2]["notes"].endswith("could not be marked: 1.")
    summary = (done.folder / "summary.txt").read_text(encoding="utf-8")
    assert summary in capsys.readouterr().out
    assert "Question 1, lazy-accuracy: 1 right, 1 blank, 1 to check\n" in summary
    assert "count-the-matrix: 1 right, 2 wrong\n    2  FP and FN swapped (lesson 01" in summary
    assert done.sheet("answers.csv")[9]["mistake"] == "FP and FN swapped"


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("answer_1 = 8 / 16  # recall", 0.5),
        ("answer_1 = 3² + 1½", 10.5),
        ("answer_1 = 9,000", "9,000"),
        ("answer_1 = 47.1%", "47.1%"),
        ("answer_1 ＝ “４７％”", "47%"),  # noqa: RUF001
        ("Answer_1 = B", "B"),
        ("0.76", "0.76"),
        ('"C"', "C"),
        ("answer_1 = ...\n0.76", "0.76"),
        ("answer_1 = ... 0.76", "0.76"),
        ("answer_1 = ...  # 0.76", "# 0.76"),
        ("answer1 == 0.76", "0.76"),
        ("answer_1 = 0.76\nanswer_1 = ...", "0.76"),
        ("answer_1 = 45/50 = 0.9", "0.9"),
        ("answer_1 = 2 × 0.25", 0.5),
        ("%time\ntp = 1\nso it is easy!\nanswer_1 = tp / 4", 0.25),
        ("n = 1\nwhile oops(:\n    n = 2\nanswer_1 = n", "n"),
        ("%matplotlib inline\n  answer_1 = (1 + 1) / 8", 0.25),
        ("tp, fp = 1, 3\nanswer_1 = tp / (tp + fp)\nprint(answer_1)", 0.25),
        ("answer_1 = 1\nanswer_1 = round(math.sqrt(2), 2) ** 1", 1.41),
        ("import numpy as np\nanswer_1 = np.array([[1, 2],\n  [3, -4]])", [[1, 2], [3, -4]]),
        ("n = 1\nfor i in range(3):\n    n += 1\nanswer_1 = n", "n"),
        ("row = [1, 2]\nsame = row\nsame[0] = 5\nanswer_1 = row", "row"),
        ("answer_1 = 2\nanswer_1 += 1", "answer_1 += 1"),
        ("if False:\n    answer_1 = 2", "if False:\n    answer_1 = 2"),
        ("answer_1 = 9 ** 9 ** 9", "9 ** 9 ** 9"),
        ("answer_1 = 'x' * 10**10", "'x' * 10**10"),
        ("a = [1]\n" + "a = [a, a]\n" * 99 + "answer_1 = a", "a"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_what_is_typed_is_read_as_python_would_read_it_or_left_as_text(room, source, value):
    room.set("name\nAda")
    room.type(0, {1: source})
    (read,) = (answer.value for answer in read_submission(room.path(0)).answers.values())
    assert (read.strip() if isinstance(read, str) else read) == value


def test_arithmetic_that_is_not_python_is_marked_or_else_flagged(done):
    share = done.right(0)[0]
    done.type(0, {1: f"answer_1 = √{share**2:.6f} x 100%"})
    done.type(1, {1: "answer_1 = 1/2(3)"})
    done.type(2, {1: "answer_1 = 50 % 3"})
    assert [(row["mark"], row["to check"]) for row in done.mark()] == [
        ("7", "0"),
        ("6", "1"),
        ("6", "1"),
    ]


def test_no_code_is_run_and_no_output_or_edited_question_counts(done):
    proof = done.home / "ran"
    done.type(0, {1: f"answer_1 = open({str(proof)!r}, 'w').write('x')"})

    def forge(notebook):
        notebook["cells"][1]["source"] = "What is 1 / 2?"
        notebook["cells"][2]["source"] = "answer_1 = 0.5"
        notebook["cells"][2]["outputs"] = [{"output_type": "stream", "text": "✓ Right."}]
        notebook["metadata"]["mark"] = 7

    done.edit(1, forge)
    assert [row["mark"] for row in done.mark()] == ["6", "6", "7"]
    assert not proof.exists()


@pytest.mark.parametrize(
    "typed", ["[" * 80 + "1" + "]" * 80, "1+" * 20_000 + "1", "1j", "\0"], ids=len
)
def test_one_absurd_answer_does_not_stop_the_marking(done, typed):
    done.type(0, {3: f"answer_3 = {typed}"})
    assert [(row["mark"], row["to check"]) for row in done.mark()[:2]] == [("6", "1"), ("7", "0")]


def test_two_cells_with_different_answers_are_left_to_the_lecturer(done):
    extra = {"cell_type": "code", "source": "answer_1 = 0.01"}
    done.edit(0, lambda notebook: notebook["cells"].insert(0, extra))
    done.edit(1, lambda notebook: notebook["cells"].append(notebook["cells"][2]))
    rows = done.mark()
    assert [row["mark"] for row in rows] == ["6", "7", "7"]
    assert "by hand" in rows[0]["notes"]


def test_a_name_from_an_earlier_question_is_not_used(done):
    done.type(0, {1: f"x = {done.right(0)[0]}\nanswer_1 = x", 6: "answer_6 = x"})
    row = done.mark()[0]
    assert (row["mark"], row["to check"]) == ("6", "1")


def test_missing_renamed_and_reordered(done):
    done.edit(2, lambda notebook: (notebook["cells"].reverse(), notebook["metadata"].clear()))
    done.edit(2, lambda notebook: notebook["cells"][0].update(cell_type="markdown"))
    done.path(0).unlink()
    (inner := done.folder / "notebooks/upload").mkdir()
    done.path(1).rename(inner / "my homework.txt")
    rows = done.mark()
    assert outcome(rows) == [("missing", ""), ("marked", "7"), ("marked", "7")]
    assert "renamed, to upload/my homework.txt" in rows[1]["notes"]
    assert "reordered" in rows[2]["notes"]


@pytest.mark.parametrize(
    "content",
    [b"", b'{"cells": [', b"\xff\x00", b"[1]", b'{"cells": [{"cell_type": "code", "source": 3}]}'],
)
def test_a_corrupt_file_is_reported_and_the_rest_are_marked(done, capsys, content):
    done.path(0).write_bytes(content)
    (done.folder / "notebooks/notes.pdf").write_bytes(b"[" * 100_000)
    assert outcome(done.mark()) == [("unreadable", ""), ("marked", "7"), ("marked", "7")]
    assert "notes.pdf was not marked" in capsys.readouterr().out


def test_duplicates_are_marked_only_if_they_agree(room):
    room.set(ROSTER)
    copies = [room.path(student).with_name(f"{student}.ipynb") for student in range(3)]
    shutil.copy(room.path(0), copies[0])  # untouched
    for student in range(3):
        room.answer(student)
    room.type(1, {1: "answer_1 = ..."})
    shutil.copy(room.path(1), copies[1])  # a draft
    room.answer(1)
    shutil.copy(room.path(2), copies[2])
    room.type(2, {1: "answer_1 = 0.5"})
    (hidden := room.folder / "notebooks/.ipynb_checkpoints").mkdir()
    shutil.copy(copies[2], hidden / "old.ipynb")
    rows = room.mark()
    assert outcome(rows) == [("marked", "7"), ("marked", "7"), ("duplicated", "")]
    assert all("duplicate" in row["notes"] and "old" not in row["notes"] for row in rows)


def test_a_classmates_notebook_earns_nothing_and_costs_them_nothing(done):
    shutil.copy(done.path(0), done.path(1))
    done.type(1, {1: "answer_1 = 0.5"})
    rows = done.mark()
    assert outcome(rows) == [("marked", "7"), ("missing", ""), ("marked", "7")]
    assert "set for Ada" in rows[1]["notes"]


def test_another_homeworks_notebooks_are_not_marked_against_this_key(done, capsys):
    returned = (done.folder / "notebooks").rename(done.home / "returned")
    shutil.rmtree(done.folder)
    done.set(ROSTER, lessons="2")
    assert outcome(done.mark()) == [("not attempted", "0")] * 3
    assert outcome(done.mark(returned)) == [("missing", "")] * 3
    assert capsys.readouterr().out.count("not a notebook from this homework") == 3


def test_marking_again_keeps_an_edited_sheet(done):
    done.mark()
    done.mark()
    assert not list(done.folder.glob("*.old*"))
    (done.folder / "marks.csv").write_text("mine")
    assert len(done.mark()) == 3
    assert (done.folder / "marks.old1.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("key", "message"),
    [(None, "no answer key"), ("{", "damaged"), ("[]", "damaged"), ('{"format": 2}', "later")],
)
def test_a_key_that_cannot_be_used_says_why(tmp_path, capsys, key, message):
    if key:
        (tmp_path / "key.json").write_text(key)
    assert cli.main(["mark", str(tmp_path)]) == 2
    assert message in capsys.readouterr().err


def test_format_1_is_marked_from_its_key_alone(room, monkeypatch):
    shutil.copytree(Path(__file__).with_name("format1"), room.folder)
    assert json.loads((room.folder / "key.json").read_bytes())["format"] == 1
    for name in list(practice.EXERCISES):
        monkeypatch.setitem(practice.EXERCISES, name, None)
    assert outcome(room.mark()) == [("marked", "12")]
    assert [row["mistake"] for row in room.sheet("answers.csv") if row["mistake"]] == [
        "recall in place of precision",
        "FP and FN swapped",
    ]
