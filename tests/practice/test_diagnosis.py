"""What is said about a wrong number or table."""

import re

import pytest

from confmat_lib import practice
from confmat_lib.display.tables import Table
from confmat_lib.practice.catalogue import tasks, without_code
from confmat_lib.practice.checker import Amount, Count, Share
from tools.bench import diagnosis


def said(name, answer, variant=0):
    feedback = practice.EXERCISES[name].question(variant).mark(answer)
    assert feedback.verdict == "wrong"
    return feedback.blocks


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("screening-precision", 0.9, "81 / 90, the specificity, which is out of the people who"),
        ("screening-precision", 90, "the specificity"),
        ("screening-precision", "8/81", "8 is the true positives, 81 is the true negatives"),
        ("screening-precision", 0.047, "the decimal point"),
        ("count-the-honest-scans", 2, "the number of new patients"),
        ("score-to-report", 0.84, "model B's accuracy on the validation set"),
        ("recall-of-a-perfect-model", 0.676, "400 / 592"),
        ("kappa-of-two-raters", 0.71, "the chance agreement"),
        ("precision-in-two-groups", 0.165, "the share of day students who are flagged"),
        ("log-loss-of-three", 0.737, "base 2"),
        ("share-flagged", 0.0048, "0.12 × 0.04, where 0.12 is the precision"),
        ("needless-biopsies", 7350, "0.15 is one minus the sensitivity"),
        ("macro-recall", 0.979, "470 / 480, the diagonal's share of row “healthy”"),
        ("count-the-evidence", 450, "412 + 38"),
        ("warehouse-distance", 7.81, "the crow's straight line"),
        ("warehouse-distance", "7.8 m", "the crow's straight line"),
        ("share-flagged", "0.53%", "upside down"),
        ("share-flagged", 3.33, "the right fraction, turned upside down"),
        ("screening-precision", 0.17, "17 / 100, the share of the cases that are flagged"),
        ("balanced-accuracy", 0.375, "the right share is taken from 1"),
        ("macro-recall", "40%", "only two of the classes"),
        ("forecast-mse", 6.5, "one of its terms left out"),
        ("clinic-the-modest-auc", "10/12", "one pair miscounted"),
        ("read-a-textbook", "41 breaks", "the mistakes of both kinds"),
        ("count-the-matrix", [[2, 1], [3, 3]], "too low, so you may have skipped a case"),
        ("crowd-from-rates", [[90, 10], [1824, 76]], "FP and TN swapped"),
        ("second-positive", 0.012, "You squared"),
        ("area-from-points", 0.115, "only the triangles"),
        ("clinic-the-third-region", 0, "need not have scored 0"),
        (
            "complete-the-matrix",
            [[24, 6], [21, 170]],
            "170. That matches all the undamaged parcels",
        ),
        ("complete-the-matrix", [[24, 6], [21, 125]], "takes TP away twice"),
        ("complete-the-matrix", [[6, 24], [149, 21]], "The two columns are swapped"),
        ("crowd-from-rates", [[90, 10], [4, 96]], "a share of its row"),
        ("count-the-matrix", [[2, 1], [2, 5]], "belongs in FP is in TN"),
        ("count-three-classes", [[2, 0, 0], [0, 0, 0], [0, 0, 2]], "only the right answers"),
        ("count-three-classes", [[2, 0, 1], [1, 2, 0], [0, 2, 0]], "order paper, glass, metal"),
    ],
)
def test_it_says_what_the_answer_is(name, answer, words):
    assert words in " ".join(said(name, answer))


@pytest.mark.parametrize(
    ("name", "answer", "first", "second"),
    [
        ("macro-recall", 0.711, "macro *precision*", "rows for its columns"),
        ("chance-of-illness", 0.95, "is the specificity", "if half of the cases"),
        ("screening-precision", 8, "That is a count", "divided by all 100"),
    ],
)
def test_of_two_mistakes_the_likelier_leads(name, answer, first, second):
    lead, other = said(name, answer)
    assert first in lead
    assert other.startswith("There is another way")
    assert second in other


def test_an_exact_fit_leads_a_rare_slip_that_only_rounds_to_it():
    lead, other = said("second-positive", "99%", variant=2)
    assert lead.startswith("That matches the chance that a healthy child")
    assert "if half of the cases" in other


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("break-even", 6),
        ("total-cost", 1),
        ("chance-of-illness", "1 in 4"),
        ("count-the-matrix", [[3, 0], [2, 5]]),
        ("complete-the-matrix", [[30, 11], [17, 133]]),
    ],
)
def test_a_likely_coincidence_is_not_mentioned(name, answer):
    assert not re.search("That matches (?!none)", " ".join(said(name, answer)))


@pytest.mark.parametrize(
    ("name", "answer", "number", "meant"),
    [
        ("screening-precision", "8/8+9", "10", "8 / (8+9)"),
        ("screening-precision", "precision = 8 ÷ 8 + 9", "10", "8 / (8 + 9)"),
        ("screening-precision", "8/8+2", "3", "8 / (8+2)"),  # the recall, once it has brackets
        ("f1-from-rates", "2*0.8*0.2/0.8+0.2", "0.6", "(2*0.8*0.2) / (0.8+0.2)"),
        ("macro-recall", "470/480+20/40+6/20/3", "1.579", "(470/480+20/40+6/20) / 3"),
        ("break-even", "166-40/26-8", "156.", "(166-40) / (26-8)"),
    ],
)
def test_a_fraction_without_its_brackets_is_shown_with_them(name, answer, number, meant):
    advice, shown = said(name, answer)
    assert f"comes to {number}" in advice
    assert shown == meant


def test_a_slip_with_all_its_brackets_is_named():
    assert "is the recall" in said("screening-precision", "8/(8+2)")[0]


@pytest.mark.parametrize("answer", ["8/(8+9", "8/8+9)", "8/（8+9"])
def test_a_lone_bracket_is_pointed_out(answer):
    feedback = practice.EXERCISES["screening-precision"].question(0).mark(answer)
    assert (feedback.verdict, "bracket is missing" in repr(feedback)) == ("unclear", True)


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("write-f1", lambda tp, fn, fp: tp ^ 2, "a power is written"),
        ("write-mcc", lambda tp, fn, fp, tn: (tp * tn) ** 1 / 2, "is half of"),
        ("write-the-counts", lambda actual, predicted: (0, 1, 3, 1), "Group them"),
    ],
)
def test_a_slip_of_python_is_explained(name, function, words):
    assert words in said(name, function)[-1]


def test_a_task_explains_a_printed_answer_and_the_lessons_rates():
    question = tasks()["take-a-real-test-elsewhere"].question(0)
    assert "`print`" in question.mark(None).blocks[0]
    assert "the lesson's own test" in repr(question.mark(0.04 / (0.04 + 0.095)))


@pytest.mark.parametrize(("term", "lesson"), [("calibrat", 7), ("transpos", 9)])
def test_no_slip_uses_a_term_before_its_lesson(term, lesson):
    for exercise in without_code():
        if exercise.lesson < lesson:
            question = exercise.question(0)
            for slip in [*getattr(question, "slips", ()), *getattr(question, "rarer", ())]:
                assert term not in slip.message, exercise.id


def test_one_is_not_a_rounding_of_a_high_share():
    assert "wrong class" in said("screening-precision", 0.98)[0]
    assert "none of the usual slips" in said("screening-precision", 1)[0]


def test_a_finer_answer_tells_two_mistakes_apart():
    (only,) = said("chance-of-illness", 0.947)
    assert "if half of the cases" in only


def test_a_question_that_names_nothing_is_searched_through_its_own_text():
    table = Table(["", "kept", "lost"], [["day", "310", "47"], ["night", "83", "29"]])
    asked = Share(
        ask=["Of 1,200 keys, 35% are brass.", table], hints=(), answer=0.1, slips=(), working=()
    )
    assert "310 / 357, the diagonal's share of row “day”" in repr(asked.mark(0.868))
    assert "1,200 × 0.35" in repr(asked.mark(420))
    assert "If that is what you did" in repr(asked.mark(420))


def test_a_rough_number_is_not_searched_as_far_as_a_fine_one():
    assert "21 / 45" in said("false-positive-rate", 0.4667)[0]
    assert "none of the usual slips" in said("false-positive-rate", 0.47)[0]


def test_random_answers_seldom_get_a_diagnosis():
    rates = diagnosis.by_chance(variants=[0], answers=12)
    assert 0 < rates["a share, 2 digits"].either < 0.2
    assert rates["a share, 3 digits"].either < 0.1
    assert rates["a matrix"].either < 0.1


@pytest.mark.parametrize("name", [e.id for e in without_code() if issubclass(e.kind, Count)])
def test_the_search_never_shows_the_answer(name):
    asked = practice.EXERCISES[name].question(0)
    assert isinstance(asked, Amount)
    shown = re.compile(rf"(?<![\d.,]){re.escape(asked.answer_text)}(?!\d|[.,]\d)")
    for typed in range(1, 300):
        if not (feedback := asked.mark(typed)):
            but_for_row_names = re.sub("“.*?”", "", repr(feedback))
            assert not shown.search(but_for_row_names), typed
