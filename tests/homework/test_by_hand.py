"""Marks typed into marks.xlsx reach every sheet and page, and outlast marking again."""

import openpyxl
import pytest

from confmat_lib import cli

CODE = "def f():\n    return {}\nanswer_1 = f()"


@pytest.fixture
def marked(done):
    """Ada has question 1 to check, Bo has question 6 wrong, and Cy's notebook is a PDF."""
    done.type(0, {1: CODE.format(0.5)})
    done.type(1, {6: "answer_6 = 900"})
    done.path(2).rename(done.home / "late.ipynb")
    done.path(2).with_suffix(".pdf").write_bytes(b"%PDF")
    done.mark()
    return done


def edit(room, change=lambda sheet: None, **cells):
    book = openpyxl.load_workbook(room.folder / "marks.xlsx")
    for place, value in cells.items():
        book.active[place] = value
    change(book.active)
    book.save(room.folder / "marks.xlsx")


def marks(room, *options):
    """After marking again, once the workbook, the CSV file and the pages are seen to agree."""
    found = [[*row.values()][2] for row in room.mark(*options)]
    sheet = openpyxl.load_workbook(room.folder / "marks.xlsx").active
    for student, mark in enumerate(found):
        assert sheet.cell(student + 2, 3).value == (float(mark) if mark else None)
        said = f"Your mark: {mark} out of 7" if mark else "There is no mark yet"
        assert said in room.page(student).read_text("utf-8")
    return found


def test_a_doubtful_cell_shows_the_working_and_the_right_answer(marked):
    cell = openpyxl.load_workbook(marked.folder / "marks.xlsx").active["I2"]
    assert cell.value == "?"
    assert CODE.format(0.5) in cell.comment.text
    assert f"Right answer: {marked.right(0)[0]:.3f}" in cell.comment.text
    assert marked.sheet("marks.csv")[2]["notes"].endswith("it is not a notebook.")


@pytest.mark.parametrize(
    ("typed", "mark", "verdict"),
    [(1, "7", "right"), ("0,5", "6.5", "partly right"), (0, "6", "wrong")],
)
def test_a_settled_answer_reaches_every_sheet_and_stays(marked, typed, mark, verdict):
    edit(marked, I2=typed)
    marked.mark("--lang", "zh")
    assert marks(marked) == [mark, "6", ""]
    row, page = marked.sheet("marks.csv")[0], marked.page(0).read_text("utf-8")
    assert (row["to check"], row["notes"]) == ("0", "")
    assert marked.sheet("answers.csv")[0]["verdict"] == verdict
    assert "Your teacher gave this answer" in page
    assert "to check" not in page
    assert [path.name for path in marked.folder.glob("*.old*")] == ["marks.old1.xlsx"]
    edit(marked, I2=None)
    assert marked.mark()[0]["to check"] == "1"


def test_an_overruled_mistake_is_no_longer_explained(marked):
    edit(marked, N3=1)
    assert marks(marked) == ["6", "7", ""]
    assert "The mistake" not in marked.page(1).read_text("utf-8")


def test_a_typed_total_stands_unless_it_is_only_the_sum(marked):
    edit(marked, I2=1, C2=7, C3=4, C4=5)
    assert marks(marked) == ["7", "4", "5"]
    edit(marked, J2=0, J3=0)
    assert marks(marked) == ["6", "4", "5"]
    assert "The questions add up to 5." in marked.sheet("marks.csv")[1]["notes"]
    assert "Right answer" not in marked.page(2).read_text("utf-8")


def test_a_mark_holds_only_for_the_work_that_it_was_given_for(marked):
    edit(marked, I2=1, C4=0)
    marked.type(0, {1: CODE.format(0.25)})
    (marked.home / "late.ipynb").rename(marked.path(2))
    assert marks(marked) == ["6", "6", "7"]
    assert ["not used" in row["notes"] for row in marked.sheet("marks.csv")] == [True, False, True]
    marked.type(0, {1: CODE.format(0.5)})
    assert marks(marked) == ["7", "6", "7"]


def test_a_sheet_left_open_while_late_work_is_marked_takes_nothing_away(marked):
    left_open = (marked.folder / "marks.xlsx").read_bytes()
    (marked.home / "late.ipynb").rename(marked.path(2))
    marked.mark()
    (marked.folder / "marks.xlsx").write_bytes(left_open)
    edit(marked, I2=1)
    assert marks(marked) == ["7", "6", "7"]


def test_rows_and_columns_may_be_moved_and_added(marked):
    def rearrange(sheet):
        sheet.move_range("A2:O2", rows=5)
        sheet.insert_cols(2)
        sheet.insert_rows(1)
        sheet["D12"] = "=AVERAGE(D3:D8)"

    edit(marked, rearrange, I2=1)
    assert marks(marked) == ["7", "6", ""]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"I2": "yes"}, "Cell I2"),
        ({"I2": 2}, "from 0 to 1"),
        ({"C3": -1}, "from 0 to 7"),
        ({"C1": "Grade"}, "headings"),
        ({"H2": "seen"}, "Row 2"),
    ],
)
def test_a_mark_that_cannot_be_read_changes_nothing(marked, capsys, cells, message):
    edit(marked, **cells)
    before = marked.files()
    assert cli.main(["mark", str(marked.folder)]) == 2
    assert message in capsys.readouterr().err
    assert marked.files() == before
