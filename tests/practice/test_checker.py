import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import confmat_lib as cl
from confmat_lib import practice
from confmat_lib.practice.checker import Share


@pytest.fixture
def task():
    return practice.exercise("screening-precision")


def test_the_question_shows_when_it_is_made(capsys):
    practice.exercise("screening-precision")
    assert "TP 8, FN 2, FP 9 and TN 81" in capsys.readouterr().out


RIGHT = [8 / 17, 0.47, 0.471, 0.4706, "47.1%", "47 %", "8/17", " 8 / 17 ", "0,47", "47,1%", ".47"]
RIGHT += ["8 out of 17", "4.7e-1", "\uff14\uff17\uff05", (0, 47), Fraction(8, 17), Decimal("0.47")]
RIGHT += [np.float32(0.47), np.array([8 / 17]), cl.BinaryMatrix(tp=8, fn=2, fp=9, tn=81).precision]


@pytest.mark.parametrize("answer", RIGHT, ids=repr)
def test_every_way_of_typing_it_is_right(task, answer):
    assert task.check(answer)


def test_a_decimal_comma_without_quotes(task):
    assert task.check(0, 47)


@pytest.mark.parametrize("answer", [0.46, 0.48, 0.475, "0.47%", -0.47, 0.5, 1, 4.71, "46", 8])
def test_near_misses_are_not_right(task, answer):
    assert not task.check(answer)


def test_the_recall_is_named(task):
    said = repr(task.check(0.8))
    assert "80.0% is the recall: you divided 8 by the 10 people who are ill" in said
    assert "17" not in said


def test_a_bare_percentage_is_read_as_one_unless_it_could_be_a_share(task):
    assert task.check(47.1)
    assert "is the recall" in repr(task.check(80))
    rare = Share(ask=(), hints=(), answer=0.0075, slips=(), working=())
    assert "If you mean 0.75%, give it its sign" in repr(rare.mark(0.75))
    assert "between 0 and 1" in repr(task.check(500))


def test_one_figure_is_too_rough_to_mark(task):
    assert task.check(0.5).verdict == "unclear"


def test_thousands_and_exact_counts():
    task = practice.exercise("total-cost")
    assert all(map(task.check, [9800, "9,800", "9 800", 9800.0]))
    assert not any(map(task.check, [9801, 9.8]))


@pytest.mark.parametrize("blank", [..., None, "", "..."])
def test_a_blank_is_not_answered_yet(task, blank):
    assert "not answered yet" in repr(task.check(blank))
    assert "not answered yet" in repr(task.check())


NONSENSE = ["banana", "1/0", "1e999999", "9" * 5000, math.nan, math.inf, 10**400, True]
NONSENSE += [[0.47, 1], {}, object(), 1j, "1.2.3", "<b>", np.eye(3), Decimal("NaN"), [[1], [2, 3]]]


@pytest.mark.parametrize(
    "name", ["screening-precision", "count-the-matrix", "judge-the-claim", "write-f1"]
)
def test_nonsense_gets_a_plain_message(name):
    task = practice.exercise(name)
    for answer in NONSENSE:
        feedback = task.check(answer)
        assert feedback.verdict == "unclear", answer
        assert feedback.blocks


@given(st.text("0123456789.,/%e-+ ", max_size=12) | st.floats() | st.integers())
def test_no_typed_answer_raises(answer):
    for name in "screening-precision", "total-cost", "forecast-mse":
        assert practice.EXERCISES[name].question(0).judge(answer).blocks


def test_text_is_never_run(task, tmp_path):
    assert not task.check(f"open({str(tmp_path / 'x')!r}, 'w')")
    assert not list(tmp_path.iterdir())


def test_hints_go_a_step_further_each_time(task):
    shown = [task.hint() for _ in range(4)]
    assert [note.heading for note in shown] == ["Hint 1 of 3", "Hint 2 of 3", *["Hint 3 of 3"] * 2]
    assert task.question.hints[1] not in repr(shown[0])
    assert "8 / 17 = 47.1%" in repr(task.solution())


def test_another_changes_the_task_that_the_learner_holds(task):
    task.hint()
    assert task.another() is task
    assert not task.check(8 / 17)
    assert task.check(task.question.answer)
    assert task.hint().heading == "Hint 1 of 3"
    assert repr(task) == repr(practice.exercise("screening-precision", variant=1))


def test_forms_of_a_matrix():
    task = practice.exercise("complete-the-matrix")
    rows, cells = [[24, 6], [21, 149]], {"tp": 24, "fn": 6, "fp": 21, "tn": 149}
    forms = [rows, np.array(rows), cells, cl.BinaryMatrix(**cells), cl.ConfusionMatrix(rows)]
    assert all(map(task.check, forms))
    assert task.check(*rows)
    assert task.check([[24, ...], [..., ...]]).verdict == "blank"
    assert "FP and FN swapped" in repr(task.check([[24, 21], [6, 149]]))
    assert "Yours add up to 201" in repr(task.check([[24, 6], [21, 150]]))


def test_forms_of_a_choice():
    task = practice.exercise("name-the-outcome")
    letter = next(letter for letter, option in task.question.lettered.items() if option.is_right)
    assert all(map(task.check, [letter, letter.lower(), f"({letter}) ", "A false negative"]))
    assert task.check("Z").verdict == "unclear"


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda tp, fn, fp: ..., "not answered yet"),
        (lambda tp, fn, fp: None, "Printing is not returning"),
        (lambda tp, fn: 0, "these arguments, in order: `tp, fn, fp`"),
        (lambda tp, fn, fp: "0.5", "wrong kind of thing"),
        (lambda tp, fn, fp: (tp / 2) ^ 2, "a power is written"),
        (lambda tp, fn, fp: (tp + fp)(tp + fn), "not a product"),
        (lambda tp, fn, fp: 2 / ((tp + fp) / tp + (tp + fn) / tp), "yet this case has an answer"),
        (lambda tp, fn, fp: 2 * tp / (2 * tp + fn + fp) if tp + fn else math.nan, "no positives"),
        (lambda tp, fn, fp: [][1], "IndexError"),
        (lambda tp, fn, fp: round(2 * tp / (2 * tp + fp + fn), 2), "without rounding"),
        (lambda tp, fn, fp: (tp / (tp + fp) + tp / (tp + fn)) / 2, "arithmetic mean"),
        (lambda tp, fn, fp: 2 * tp / max(2 * tp + fp + fn, 1), "0/0 is undefined"),
    ],
)
def test_a_functions_fault_is_explained(function, words):
    feedback = practice.exercise("write-f1").check(function)
    assert not feedback
    assert words in repr(feedback)


def test_an_exception_shows_the_first_failing_case_and_the_line():
    def my_f1(tp, fn, fp):
        return 2 * tp / (2 * tp + fp + fn)

    said = repr(practice.exercise("write-f1").check(my_f1))
    for words in (
        "my_f1(tp=0, fn=0, fp=0)",
        "return 2 * tp /",
        "ZeroDivisionError",
        "Test the bottom",
    ):
        assert words in said


def test_arguments_go_by_name_when_the_names_are_ours():
    def my_rates(TP, FP, FN, TN):
        return np.float64(TP) / (TP + FP), np.float64(TP) / (TP + FN)

    assert practice.exercise("write-precision-and-recall").check(my_rates)


def test_a_function_cannot_spoil_the_cases_or_the_page():
    task = practice.exercise("write-the-norms")
    before = repr(task)
    assert "<b>x" not in task.check(lambda x: x.clear() or "<b>x</b>")._repr_html_()
    assert repr(task) == before


def test_an_unknown_id_suggests_the_nearest():
    with pytest.raises(cl.InputError, match="nearest are 'screening-precision'"):
        practice.exercise("screening_precision")
