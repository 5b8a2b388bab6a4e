"""Whose a file is, which copy counts, and what marking again may replace."""

import os
from pathlib import Path

import openpyxl
import pytest

from confmat_lib import cli


@pytest.fixture
def solved(room):
    room.set("name,id\nAnn Lee,1\nBo Chan,20270002\n王伟,3\nAnn,4")
    for student in range(4):
        room.answer(student)
    return room


def statuses(rows):
    return [row["status"] for row in rows]


@pytest.mark.parametrize(
    ("place", "sender"),
    [
        ("Bo Chan_123_assignsubmission_file", 1),
        ("week 1/Chan, Bo/attempt 1", 1),
        ("20270002", 1),
        ("chanbo_123_456_{own}", 1),
        ("Week1_20270002_attempt_{own}", 1),
        ("{bos}", 1),
        ("Bo Chan/Ann Lee.ipynb", 1),
        ("王伟的作业", 2),
        ("3", 2),
    ],
)
def test_a_notebook_under_a_classmates_name_is_noted_on_both_and_marks_neither(
    solved, place, sender
):
    solved.hand_in(0, place.format(own=solved.path(0).name, bos=solved.path(1).name))
    rows = solved.mark(solved.home / "returned")
    assert [(rows[n]["status"], rows[n]["mark"]) for n in (0, sender)] == [
        ("misplaced", ""),
        ("missing", ""),
    ]
    assert f"under the name of {rows[sender]['name']}" in rows[0]["notes"]
    assert "set for Ann Lee" in rows[sender]["notes"]
    assert "Ann" not in solved.page(sender).read_text("utf-8")
    assert rows[sender]["name"] not in solved.page(0).read_text("utf-8")


@pytest.mark.parametrize(
    "place",
    ["Ann Lee_20270002_file", "Lee Ann/with Bo Chan.ipynb", "week 3", "copy (3).ipynb", "group 4"],
)
def test_ones_own_or_nobodys_name_raises_no_doubt(solved, place):
    solved.hand_in(0, place)
    assert statuses(solved.mark(solved.home / "returned")) == ["marked"] + ["missing"] * 3


def test_a_folder_of_the_whole_class_is_nobodys(solved):
    for student in range(4):
        solved.hand_in(student, "tutor Bo Chan")
    assert statuses(solved.mark(solved.home / "returned")) == ["marked"] * 4


def test_copies_that_differ_only_in_spelling_are_marked(done):
    done.type(0, {6: "answer_6 = f( 1 )"})
    done.hand_in(0, "first.ipynb")
    share, letter, matrix, *_rest = done.right(0)
    again = {1: f"answer_1={100 * share:g} %", 2: f"answer_2 = {letter.lower()}"}
    done.type(0, again | {3: f"answer_3={matrix}".replace(" ", ""), 6: "answer_6 = f(1)"})
    done.hand_in(0, "second.ipynb")
    row = done.mark(done.home / "returned")[0]
    assert (row["status"], row["mark"], row["to check"]) == ("marked", "6", "1")


def test_copies_that_really_differ_name_the_questions_and_the_later_file(done):
    done.type(0, {1: "answer_1 = 1 1/2"})
    later = done.hand_in(0, "a.ipynb")
    done.type(0, {1: "answer_1 = 11/2", 6: "answer_6 = 900"})
    earlier = done.hand_in(0, "b.ipynb")
    os.utime(earlier, (1e9, 1e9))
    row = done.mark(later.parent)[0]
    assert (row["status"], row["mark"]) == ("duplicated", "")
    assert "questions: 1, 6. By the files' dates, the latest is a.ipynb." in row["notes"]
    os.utime(later, (1e9, 1e9))
    assert "do not show which is later" in done.mark(later.parent)[0]["notes"]


def test_folders_that_cannot_be_read_or_are_links_are_noted(solved, monkeypatch, capsys):
    returned = solved.hand_in(0, "Ann Lee").parent.parent
    locked = solved.hand_in(1, "Bo Chan").parent
    (returned / "late").symlink_to(solved.folder / "notebooks")
    (returned / "gone.ipynb").symlink_to("nowhere")
    listing = Path.iterdir

    def as_any_user_but_root(path):
        if path == locked:
            raise PermissionError(13, "Permission denied")
        return listing(path)

    monkeypatch.setattr(Path, "iterdir", as_any_user_but_root)
    assert statuses(solved.mark(returned)) == ["marked", "unreadable", "missing", "missing"]
    said = capsys.readouterr().out
    assert "Bo Chan was not marked: Permission denied." in said
    assert "late was not marked: it is a link to a folder" in said
    assert "gone.ipynb was not marked" in said


@pytest.mark.parametrize("was_marked", [False, True])
def test_blank_handouts_are_not_marked(room, capsys, was_marked):
    room.set("name\nAda\nBo")
    blank = room.path(0).read_bytes()
    room.answer(0)
    returned = room.hand_in(0, "").parent
    room.path(0).write_bytes(blank)
    if was_marked:
        room.mark(returned)
    before = room.files()
    assert cli.main(["mark", str(room.folder)]) == 2
    assert "Name the folder of hand-ins" in capsys.readouterr().err
    assert room.files() == before


def test_another_folder_cannot_take_marks_away(done, capsys):
    returned = done.hand_in(0, "").parent
    done.mark(returned)
    done.erase(0)
    before = done.files()
    assert cli.main(["mark", str(done.folder)]) == 2
    assert "“Ada”" in capsys.readouterr().err
    assert done.files() == before
    (done.folder / "marked.json").unlink()
    assert statuses(done.mark()) == ["not attempted", "marked", "marked"]


def test_what_marking_wrote_is_not_taken_for_hand_ins(done):
    done.hand_in(0, "")
    for student in range(3):
        done.erase(student)
    for _again in range(2):
        rows = done.mark(done.home)
        assert statuses(rows) == ["marked", "missing", "missing"]
        assert not any(row["notes"] for row in rows)


def test_marking_again_keeps_every_sheet_that_was_edited(done):
    done.mark()
    done.type(1, {6: "answer_6 = 900"})
    done.mark()
    assert not list(done.folder.glob("*.old*"))
    for name in "marks.csv", "summary.txt":
        (done.folder / name).write_text("mine")
    book = openpyxl.load_workbook(done.folder / "marks.xlsx")
    book.active["G2"] = "mine"
    book.save(done.folder / "marks.xlsx")
    assert len(done.mark()) == 3
    for name in "marks.old1.csv", "summary.old1.txt":
        assert (done.folder / name).read_text() == "mine"
    assert openpyxl.load_workbook(done.folder / "marks.old1.xlsx").active["G2"].value == "mine"
