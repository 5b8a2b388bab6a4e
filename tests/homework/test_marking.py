import shutil
from decimal import Decimal

import pytest

from confmat_lib.homework.submission import read_submission
from confmat_lib.practice.checker import Share

ROSTER = "name\nAda\nBo\nCy\n"


def outcome(rows):
    return [(row["status"], row["mark"]) for row in rows]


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
    assert summary.partition("\nQuestion 1")[0] in capsys.readouterr().out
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
        ("answer_1 = 45/50 = 0.9", "45/50 = 0.9"),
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
    (read,) = (answer.value for answer in read_submission(room.path(0), 7).answers.values())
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
    done.answer(0)
    shutil.copy(done.path(0), returned / "new.ipynb")
    assert [row["mark"] for row in done.mark(returned)] == ["7", "", ""]
    assert capsys.readouterr().out.count("not a notebook from this homework") == 3


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("new_ids", [False, True])
def test_bare_values_are_marked_when_the_cells_have_lost_their_ids(room, language, new_ids):
    room.set("name\nAda", "--lang", language)
    bare = [repr(answer).replace("], ", "],\n ") for answer in room.right(0)]
    room.type(0, dict(enumerate(bare, 1)))

    def forget(notebook):
        for index, cell in enumerate(notebook["cells"]):
            del cell["id"]
            cell.update({"id": f"f{index}"} if new_ids else {})

    room.edit(0, forget)
    assert outcome(room.mark("--lang", "en")) == [("marked", "7")]


@pytest.mark.parametrize(
    "change",
    [list.reverse, lambda cells: cells.pop(5), lambda cells: cells.__delitem__(slice(1, None, 2))],
    ids=["reversed", "a question deleted", "every question deleted"],
)
def test_a_value_whose_question_is_in_doubt_is_never_wrong_or_blank(done, change):
    done.type(0, dict(enumerate(map(repr, done.right(0)), 1)))
    done.edit(0, lambda notebook: [cell.pop("id") for cell in notebook["cells"]])
    done.edit(0, lambda notebook: change(notebook["cells"]))
    done.mark()
    verdicts = {row["verdict"] for row in done.sheet("answers.csv")[:7]}
    assert verdicts - {"right"} == {"to check"}


@pytest.mark.parametrize(
    ("source", "verdict", "read_as"),
    [
        ("answer_6 = 3²", "wrong", "9"),
        ("answer_6 = 1,000 / 8,000", "wrong", "0.125"),
        ("answer_6 = nine hundred", "wrong", "900"),
        ("900", "wrong", "900"),
        ("n = 30\nn * n", "wrong", "900"),
        ("tp = 900", "to check", ""),
        ("900\n901", "to check", ""),
        ("# 900", "to check", ""),
        ("answer_6 = answer_1 =", "to check", ""),
        ("answer_6 = x1", "to check", ""),
        ("answer_6 = 2\nanswer_6 += 1", "to check", ""),
        ("answer_6 = ...", "blank", ""),
        ("", "blank", ""),
    ],
)
def test_only_what_is_read_for_sure_is_wrong(done, source, verdict, read_as):
    done.type(0, {6: source})
    assert done.right(0)[5] != 9
    assert done.mark()[0]["Q6 read-a-textbook"] == ("?" if verdict == "to check" else "0")
    row = done.sheet("answers.csv")[5]
    assert (row["verdict"], row["read as"].strip()) == (verdict, read_as)


def test_scratch_work_beside_an_empty_answer_is_not_marked_wrong(done):
    done.type(0, {1: "answer_1 = ..."})
    scratch = {"cell_type": "code", "source": "1 / 7"}
    done.edit(0, lambda notebook: notebook["cells"].insert(2, scratch))
    assert done.mark()[0]["Q1 lazy-accuracy"] == "?"


def test_a_matrix_is_read_from_named_cells_and_half_of_one_is_shown_as_typed(done):
    (tp, fn), (fp, tn) = done.right(0)[2]
    done.type(0, {3: f"answer_3 = TN = {tn}, TP = {tp}, FP = {fp}, FN = {fn}"})
    done.type(1, {3: "answer_3 = [[1, ...], [2, 3]]"})
    done.mark()
    rows = done.sheet("answers.csv")
    assert (rows[2]["verdict"], rows[2]["read as"]) == ("right", str(done.right(0)[2]))
    assert [rows[9][name] for name in ("answer", "read as", "verdict")] == [
        "[[1, ...], [2, 3]]",
        "",
        "to check",
    ]


def test_a_shares_two_forms_are_rounded_alike():
    for tenths in range(5, 10_000, 10):
        share = Share(ask=(), hints=(), answer=tenths / 10_000, slips=(), working=())
        decimal, percent = share.answer_text.split()
        assert Decimal(decimal) * 100 == Decimal(percent.strip("(%)"))


def test_the_sheets_language_does_not_change_a_mark(room):
    room.set("name\nAda", "--lang", "zh")
    room.answer(0)
    for short in "TP", "FN", "FP", "TN":
        room.type(0, {2: f"answer_2 = {short!r}"})
        assert room.mark("--lang", "en")[0]["to check"] == "0"
