import json
import os
import shutil
from pathlib import Path

import nbformat
import openpyxl
import pytest

from confmat_lib import InputError, practice
from confmat_lib.homework import key
from confmat_lib.homework.roster import read_roster
from confmat_lib.homework.students import Student
from confmat_lib.practice.checker import Function

THREE = "name\nAda\nBo\nCy\n"
PAIR = [Student("Ada Lovelace", "007"), Student("王伟", "20270001")]
NAMES_ONLY = [Student("Ada Lovelace"), Student("王伟")]


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        ("name\nAda Lovelace\n王伟", "utf-8", NAMES_ONLY),
        ("Class list\r\n\r\n Name \r\n Ada  Lovelace\r\n\r\n王伟\r\n", "utf-16", NAMES_ONLY),
        ("name,\nAda Lovelace,\n王伟,\n,\n", "utf-8-sig", NAMES_ONLY),
        (
            'Student\nLovelace, Ada\n"Wang, Wei"',
            "utf-8",
            [("Lovelace, Ada", ""), ("Wang, Wei", "")],
        ),
        ("Student ID;Name;Year\n007;Ada Lovelace;1\n20270001;王伟;2", "utf-8", PAIR),
        ("Surname,First name,ID number\nLovelace,Ada,007\n王伟,,20270001", "utf-8", PAIR),
        ("二班,名单\n学号\t姓名\n007\tAda Lovelace\n20270001\t王伟\n", "gbk", PAIR),
        ("序号,学号,姓名\n1,007,Ada Lovelace\n2,20270001,王伟\n签名,,\n合计,,2人", "utf-8", PAIR),
        ("Name,ID number,Email\nAda,,a@example.org", "utf-8", [("Ada", "a@example.org")]),
        (
            "Student,ID,SIS User ID,Quiz\n,,,Manual\n  Points Possible,,,9\n"
            'Ada,1,007,5\n"Student, Test",9,,',
            "utf-8",
            [("Ada", "007")],
        ),
        ("Surname,First name,ID\nSum,Wai,1", "utf-8", [("Wai Sum", "1")]),
        ("Students\nName,Student ID\nAda Lovelace,007\n王伟,20270001", "utf-8", PAIR),
        ("学生\n秋季\n\n姓名,班级\nAda Lovelace,1\n王伟,2", "utf-8", NAMES_ONLY),
        ("Students\nAutumn\nName\nAda Lovelace\n王伟", "utf-8", NAMES_ONLY),
        ("Students,\nStudents,Year\nAda Lovelace,1\n王伟,2", "utf-8", NAMES_ONLY),
        ("Name,ID\nAda Lovelace,007\nNAME,id\n王伟,20270001\nName,ID", "utf-8", PAIR),
        ("First,Last\nAda,Lovelace\nFirst,Last\n王伟,", "utf-8", NAMES_ONLY),
        ("Name\nAda Lovelace\nName\n王伟\nStudent, Test", "utf-8", NAMES_ONLY),
        ("Name\nWu, Bo\nLast, Ann", "utf-8", [("Wu, Bo", ""), ("Last, Ann", "")]),
        ("name\nNA\nNone\nnan", "utf-8", [("NA", ""), ("None", ""), ("nan", "")]),
    ],
)
def test_rosters_as_people_save_them(tmp_path, text, encoding, expected):
    (path := tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    assert read_roster(path, encoding="gbk" if encoding == "gbk" else None)[0] == expected


def test_a_workbook_with_two_classes_asks_which(tmp_path):
    book = openpyxl.Workbook()
    for sheet, name in (book.active, "Ada"), (book.create_sheet("B"), "Bo"):
        sheet.append(["Wer"])
        sheet.append([name])
    book.save(path := tmp_path / "roster.xlsx")
    with pytest.raises(InputError, match="sheet="):
        read_roster(path)
    assert read_roster(path, ["wer"], sheet="b")[0] == [Student("Bo")]


@pytest.mark.parametrize(
    ("roster", "options", "message"),
    [
        ("Ada\nBo\n", [], "no column headed"),
        ("name\n", [], "no rows"),
        ("name,id\nAda,1\nid,name\n2,Bo", [], "different header on line 3"),
        ("name\nAda\nBo\nname,id\nCy,3", [], "different header on line 4"),
        ("name,id\nAda,1\nBo,1\n", [], "'1' on line 3"),
        ("name,id\nAda,2.02701E+11\n", [], "shortened the ID"),
        ("name,id\nAda,1\n,2\n", [], "no name on line 3"),
        ("name,id\nAda,1\n", ["--name", "nom"], "no column 'nom'"),
        ("name\n" + "x\n" * 5001, [], "limit is 5,000"),
        *((THREE, [f"--lessons={text}"], "from 1 to ") for text in ["0", "3-1", "1-99", "a", ""]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_refused_and_writes_nothing(room, capsys, roster, options, message):
    assert room.set(roster, *options) == 2
    assert message in capsys.readouterr().err
    assert not room.folder.exists()


def test_each_student_has_a_valid_notebook_with_their_own_numbers_and_no_answers(room):
    assert room.set(THREE, lessons="1-3,6") == 0
    stored = json.loads((room.folder / "key.json").read_bytes())
    assert stored["exercises"] == [
        name
        for name, exercise in practice.EXERCISES.items()
        if exercise.lesson in (1, 2, 3, 6) and not isinstance(exercise.question(0), Function)
    ]
    assert len({str(room.right(student)) for student in range(3)}) == 3
    for student in range(3):
        notebook = nbformat.read(room.path(student), as_version=nbformat.NO_CONVERT)
        nbformat.validate(notebook)
        text = room.path(student).read_text(encoding="utf-8")
        assert not any(secret in text for secret in [stored["seed"], *stored["exercises"]])
        assert "$" not in text  # Markdown would take it for mathematics
        answers = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        assert all(not source.partition("=")[2].strip(" [],.") for source in answers)
    if os.name == "posix":
        assert (room.folder / "key.json").stat().st_mode & 0o077 == 0


def test_it_is_repeatable_only_with_the_seed_and_the_whole_roster(room):
    def fresh(roster, seed="tests"):
        shutil.rmtree(room.folder, ignore_errors=True)
        assert room.set(roster, seed=seed) == 0
        return room.files(), room.right(0)

    files, adas = fresh(THREE)
    assert fresh(THREE)[0] == files
    assert fresh(THREE, "resit")[1] != adas
    assert fresh(THREE, None)[1] != fresh(THREE, None)[1]
    assert fresh("name\nAda\n")[1] != adas


def test_nothing_is_overwritten_and_late_students_can_be_added(room, capsys):
    room.set(THREE)
    room.answer(0)
    before, students = room.files(), room.students
    assert room.set(THREE + "Di\n") == 2
    assert "--add" in capsys.readouterr().err
    assert room.files() == before
    assert room.set("name\nDi\nAda\nAda\n", "--add", lessons=None) == 0
    assert room.students[:3] == students
    assert [student["name"] for student in room.students[3:]] == ["Di", "Ada"]
    assert all(room.files()[name] == before[name] for name in before if name.suffix == ".ipynb")
    (room.folder / "key.json").unlink()
    assert room.set(THREE) == 2


@pytest.mark.parametrize(
    ("first", "later", "added"),
    [
        ("ID,Name / 001,Ann / 002,Cy", "ID,Name / 1,Ann / 2,Cy / 3,Bo", [("Bo", "3")]),
        ("ID,Name / s1,Ann Lee", 'ID,Name / S1,"LEE, Ann"', []),
        ("ID,Name,Email / ,Ann,a@x", "ID,Name,Email / ,Ann,a@x / 5,Bo,b@x", [("Bo", "b@x")]),
        ("ID,Name / ,Ann / ,Cy", "ID,Name / ,Ann / ,Cy / 5,Bo", [("Bo", "5")]),
        ("ID,Name / 1,Ann", "Student ID,ID,Name / 90,1,Ann / 91,2,Bo", [("Bo", "2")]),
        ("ID,Name / 1,Ann", "Name / Ann / Bo", [("Bo", "")]),
        ("Name / Ann Lee", "First,Last,Name / A,Lee,Ann Lee / B,Wu,Bo Wu", [("Bo Wu", "")]),
        ("Name,ID / Ann,1 / Bo,", "Name,ID / Ann,1 / Bo,2 / Bo,3", [("Bo", "3")]),
        ("Name,ID / Ann,1", "Name,ID / Ann,2 / Ann,1", [("Ann", "2")]),
    ],
)
def test_only_newcomers_are_added(room, first, later, added):
    room.set(first.replace(" / ", "\n"))
    before = len(room.students)
    for _again in range(2):
        assert room.add(later.replace(" / ", "\n")) == 0
        assert [(s["name"], s["id"]) for s in room.students[before:]] == added


def test_a_latecomers_notebook_is_in_the_homeworks_language(room, capsys):
    room.set("name\nAnn", "--lang", "zh")
    assert room.add("name\nBo", "--lang", "en") == 0
    assert "Notebooks written" in capsys.readouterr().out
    assert "第 1 题" in room.path(1).read_text("utf-8")


def test_columns_that_had_to_be_named_are_remembered(room):
    room.set("Wer,Nr,ID\nAnn,1,x", "--name", "Wer", "--id", "Nr")
    assert room.add("Wer,Nr,ID\nBo,2,y") == 0
    assert [(s["name"], s["id"]) for s in room.students] == [("Ann", "1"), ("Bo", "2")]


def test_names_and_ids_that_disagree_stop_with_their_rows(room, capsys):
    room.set("ID,Name\n1,Ann Lee\n2,Cy Dunn")
    before = room.files()
    assert room.add("ID,Name\n1,Ann Lee\n2,Bo Chan\n3,Cy Dunn") == 2
    assert capsys.readouterr().err.splitlines()[1:3] == [
        "  line 3 has Bo Chan [2], but the key has Cy Dunn [2]",
        "  line 4 has Cy Dunn [3], but the key has Cy Dunn [2]",
    ]
    assert room.files() == before


def test_an_id_in_a_workbook_is_read_as_it_is_shown(tmp_path):
    shown = {"000": "001", "General": "2", '"S"0000': "S0003", "0.00": "4", r"00\-00": "00-05"}
    sheet = (book := openpyxl.Workbook()).active
    sheet["C3"], sheet["D3"] = "ID", "Name"
    for number, form in enumerate(shown, 1):
        sheet.cell(3 + 2 * number, 3, number).number_format = form
        sheet.cell(3 + 2 * number, 4, "Ann")
    book.save(path := tmp_path / "roster.xlsx")
    assert [student.id for student in read_roster(path).students] == [*shown.values()]


def test_namesakes_with_no_id_draw_a_warning_and_are_told_apart(room, capsys):
    room.set("name\nAda\nBo\nAda")
    assert "no ID to tell them apart: 'Ada'." in capsys.readouterr().out
    for student in 0, 2:
        room.answer(student)
    room.mark()
    files = {row["file"] for row in room.sheet("answers.csv") if row["name"] == "Ada"}
    assert files == {room.path(0).name, room.path(2).name}


@pytest.mark.parametrize("is_adding", [False, True])
@pytest.mark.parametrize(
    ("owner", "step", "calls"),
    [(Path, "write_bytes", 1), (key, "write_whole", 0), (Path, "rename", 0), (Path, "rename", 1)],
    ids=["among the notebooks", "before the key", "after the key", "while moving them"],
)
def test_a_rerun_finishes_a_run_that_was_cut_short(
    room, monkeypatch, owner, step, calls, is_adding
):
    if is_adding:
        room.set("name\nAda")
    run = (lambda: room.add(THREE)) if is_adding else (lambda: room.set(THREE, seed=None))
    real, left = getattr(owner, step), iter(range(calls))

    def interrupted(*arguments, **options):
        if next(left, None) is None:
            raise KeyboardInterrupt  # which nothing tidies up after, as with a kill
        return real(*arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(owner, step, interrupted)
        assert run() == 130
    handed_out = {*room.folder.glob("notebooks/*")}
    assert run() == 0
    notebooks = {*map(room.path, range(3))}
    assert handed_out < notebooks
    assert {room.folder / name for name in room.files()} == {room.folder / "key.json", *notebooks}


def test_any_name_is_safe_in_a_file_name_a_notebook_and_a_spreadsheet(room):
    names = ["Ada", "Ada", "ada", "../../up", "/", "=1+1", "@x;=2", "<b>$x$</b>", "محمد", "अनुष्का"]
    names += ["王" * 300, "May 1"]
    ids = ["007", "202700000001", "12", *(f"s{n}" for n in range(9))]
    assert room.set("\n".join(["name,id", *map(",".join, zip(names, ids))])) == 0
    written = list(room.home.rglob("*.ipynb"))
    assert {path.parent for path in written} == {room.folder / "notebooks"}
    assert len({path.name.casefold() for path in written}) == len(names)
    assert room.path(9).name.startswith("अनुष्का-s6-")
    assert "<b>$x" not in room.path(7).read_text(encoding="utf-8")
    room.answer(0)
    rows = room.mark()
    sheet = openpyxl.load_workbook(room.folder / "marks.xlsx").active
    assert [[cell.value for cell in row[:2]] for row in sheet][1:] == [*map(list, zip(names, ids))]
    assert {cell.data_type for cell in sheet["A"] + sheet["B"]} == {"s"}
    assert sheet["C2"].value == 7
    assert (room.folder / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbfname,")
    assert [row["name"] for row in rows[5:7]] == ["'=1+1", "'@x;'=2"]
    assert [row["name"] for row in rows[7:]] == [*names[7:11], "\tMay 1"]
    assert [row["id"] for row in rows[:3]] == ["\t007", "\t202700000001", "12"]
