"""What is said about a wrong number or table."""

import re

import pytest

from confmat_lib import practice
from confmat_lib.display.tables import Table
from confmat_lib.practice.catalogue import without_code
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
        ("share-flagged", 0.0048, "0.12 × 0.04, where 0.12 is the precision"),
        ("needless-biopsies", 7350, "49,000 × (1 − 0.85)"),
        ("macro-recall", 0.979, "470 / 480, the diagonal's share of row “healthy”"),
        ("count-the-evidence", 450, "412 + 38"),
        ("warehouse-distance", 7.81, "the crow's straight line"),
        ("warehouse-distance", "7.8 m", "the crow's straight line"),
        ("warehouse-distance", 8, "the crow's straight line"),
        ("share-flagged", "0.5%", "upside down"),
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
        ("macro-recall", 0.711, "macro *precision*", "a transposed table"),
        ("chance-of-illness", 0.95, "is the specificity", "if half of the cases"),
        ("screening-precision", 8, "That is a count", "divided by all 100"),
    ],
)
def test_of_two_mistakes_the_likelier_leads(name, answer, first, second):
    lead, other = said(name, answer)
    assert first in lead
    assert other.startswith("There is another way")
    assert second in other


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


@pytest.mark.parametrize("name", [e.id for e in without_code() if issubclass(e.kind, Count)])
def test_the_search_never_shows_the_answer(name):
    asked = practice.EXERCISES[name].question(0)
    assert isinstance(asked, Amount)
    shown = re.compile(rf"(?<![\d.,]){re.escape(asked.answer_text)}(?!\d|[.,]\d)")
    for typed in range(1, 300):
        if not (feedback := asked.mark(typed)):
            assert not shown.search(repr(feedback)), typed
