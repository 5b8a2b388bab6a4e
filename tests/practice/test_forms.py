"""An answer is right in any form that a teacher would take, and a doubtful one is not marked."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from confmat_lib import practice, set_language
from confmat_lib.practice.checker import Amount
from confmat_lib.practice.checker.typed import readings


def question(name, variant=0):
    return practice.EXERCISES[name].question(variant)


def each(table):
    cases = [(name, answer) for name, answers in table.items() for answer in answers]
    return pytest.mark.parametrize(("name", "answer"), cases, ids=lambda value: str(value)[:40])


RIGHT = {
    "lazy-accuracy": [
        *(94, "94", "94.0", "94 percent", "94 per cent", "ninety-four percent", "百分之九十四"),
        *("2,350 out of 2,500", "2350 of the 2500 boards", "2350 good out of 2500", "47 in 50"),
        *("accuracy = 0.94", "Accuracy: 94%.", "It is about 94%!", "zero point nine four"),
        *("2350/2500*100", "1 - 150/2500 = 0.94 = 94%", "0.94 (94%)", "0.94(94%)", "94% or 0.94"),
        *("94% (2350 of 2500)", "94%, i.e. 47/50", "0.94, because 150 are wrong", "940‰"),
        *(r"$\frac{47}{50}$", "94 per 100", "约 94%", "9.4 × 10^-1", "'94%'", "94 % accurate"),
        *("九成四", "9成4", "大约九成四"),
    ],
    "search-recall": ["three eighths", "3 eighths", "八分之三", "37½%", "37.5", "12 over 32", "⅜"],
    "f1-from-rates": ["F1 = 0.32", "an F1 of 0.32", "F1 = 2PR/(P+R) = 0.32", "F1 is 32%"],
    "read-a-textbook": [
        "fourteen",
        "14 breaks",
        "FN = 14",
        "14 false negatives",
        "76 - 62",
        "十四",
    ],
    "break-even": ["7x", "7 times", "seven times a false alarm", "7:1", "7 to 1", "$7", "c = 7"],
    "length-of-a-vector": ["7 m/s", "7m/s", "√49 m/s", "the square root of 49", "7 m s⁻¹"],
    "warehouse-distance": ["13 m", "13m", "L1 = 13", "6 m + 4 m + 3 m", "13 (6+4+3)", "13米"],
    "forecast-mse": ["7.5 °C²", "7.5 degrees squared", "seven and a half", "7,5", "30 ÷ 4"],
    "lasso-total": ["10.5", "10½", "ten point five", "6 plus 0.5 times 9", "21/2"],
    "best-single-guess": ["240k", "240 thousand", "£240,000", "the median, 240", "240 (thousand)"],
    "total-cost": [
        *("$9,800", "9.8k", "9 800 €", "9'800", "nine thousand eight hundred", "九千八百"),
        *("8 misses × 900 + 65 alarms × 40", "7,200 + 2,600 = 9,800"),
    ],
    "needless-biopsies": ["7% of 49,000", "three thousand, four hundred and thirty", "3.43e3"],
    "cheapest-threshold": [
        "15%",
        "0.15, at a cost of 278",
        "0.15: cost 278",
        "t = .15",
        "0.15 (cost 278)",
        "≥ 0.15",
        "the 0.15 row",
    ],
    "threshold-from-costs": [
        *(">0.2", "p > 0.2", "p >= 20%", "above 20%", "over 20%", "0.2 or higher", "one in five"),
        *("a fifth", "refuse if p > 0.2", "anything over a 1 in 5 chance", "20%以上"),
    ],
    "clinic-the-crosstab": ["41 of the 99 frauds", "41 out of 99", "41, not 9"],
    "cases-needed": ["at least 1350", "1350 in all, so 1200 more"],
    "precision-in-the-wild": ["10%", 0.097],
    "second-positive": [0.4258, 0.426, "43%", 0.42, "0.11*0.9/(0.11*0.9+0.89*0.15)"],
    "complete-the-matrix": [
        *([24, 6, 21, 149], ("24", "6", "21", "149"), np.array([24, 6, 21, 149])),
        *("[[24, 6], [21, 149]]", "24 6; 21 149", "24 6\n21 149", "24, 6 / 21, 149", "24,6,21,149"),
        *("The matrix is [[24, 6], [21, 149]].", "24 hits, 21 false alarms, 6 misses, 149 TN"),
        *(["24 6", "21 149"], "TP=24, FP=21, FN=6, TN=149", "TN: 149; TP: 24; FN: 6; FP: 21"),
        "24 true positives, 6 false negatives, 21 false positives and 149 true negatives",
        "{'tp': 24, 'fn': 30-6*4, 'fp': 21, 'tn': 149}",
        {"True Positives": 24, "false_negatives": 6, "FP": 21, "TN": "149"},
        [["TP = 24", "FN = 6"], ["FP = 21", "TN = 149"]],
        [["24 parcels", "six"], ["45 - 24 = 21", "149.0"]],
    ],
    "crowd-from-rates": ["90, 10, 76, 1,824", [["90", "10"], ["4% of 1900", "1 824"]]],
    "count-three-classes": [[2, 0, 1, 2, 0, 0, 0, 1, 2], "2 0 1 / 2 0 0 / 0 1 2"],
    "name-the-outcome": [
        *("FN", "fn", "false negative", "False-negative.", "a miss", "Type II error", "a"),
        *("option A", "A)", "I choose A", "Answer: (a)", "A - a false negative", "the first one"),
        *("A, because it missed the knife", "FN (a miss)", "It's a false negative", "选A"),
        "the false negative one",
    ],
    "choose-an-average": ["macro", "Macro-F1", "the macro average", "macro-averaged F1"],
    "choose-a-strength": [0.1, ".1", "1e-1", "1/10", "strength = 0.10"],
    "pick-the-metric": ["high recall"],
    "read-a-comparison": ["can't tell", "cannot tell which is better"],
}


@each(RIGHT)
def test_it_is_right(name, answer):
    assert question(name).mark(answer), question(name).mark(answer)


UNMARKED = {
    "lazy-accuracy": [
        "not 94%",
        "less than 94%",
        "94% or 6%",
        "0.94 | 0.06",
        "n - 0.94",
        "94%, 6%",
    ],
    "read-a-textbook": [
        "more than 14",
        "14 or 27",
        "14, maybe 27",
        "14 are false alarms, misses are 27",
        "14 is wrong, 27",
        "14 dozen",
        "14 (or 27)",
        "twice 14",
        "1 4",
    ],
    "threshold-from-costs": ["<0.2", "below 20%", "0.2 or less"],
    "lasso-total": [10, 11, "10"],
    "total-cost": ["9 mil", "answer_1 += 9800", "1 + 1 = 3"],
    "complete-the-matrix": [
        [24, 6, 21],
        "TP=24, FN=6, FP=21, FP=149",
        "TP 24, FP 6, FN 21, 149",
        "24 6 21 149 200",
    ],
    "name-the-outcome": [
        *("A or B", "A, B", "not A", "A is wrong", "false", "negative", "FN or FP", "a knife"),
        *("A - a true positive", "not a false negative", "A | B", "no idea", 1),
    ],
    "a-perfect-sample": ["it does miss leaks", "the"],
}


@each(UNMARKED)
def test_it_is_neither_right_nor_wrong(name, answer):
    assert question(name).mark(answer).verdict == "unclear", question(name).mark(answer)


WRONG = {
    "lazy-accuracy": [6, "93", "0.94%", "9.4", "about 50 percent"],
    "second-positive": [0.44, 0.41, 0.428],
    "read-a-textbook": ["27 breaks", "1400"],
    "complete-the-matrix": [[24, 21, 6, 149], [["TP 24", "FP 6"], ["FN 21", "TN 149"]]],
    "name-the-outcome": ["FP", "false alarm", "TN", "option d"],
}


@each(WRONG)
def test_it_is_wrong(name, answer):
    assert question(name).mark(answer).verdict == "wrong", question(name).mark(answer)


@pytest.mark.parametrize(
    ("answer", "typed", "verdict"),
    [(15.25, 15, "right"), (15.75, 16, "right"), (15.75, 15, "unclear"), (10.2, 10, "unclear")],
)
def test_a_whole_number_for_an_answer_with_decimals(answer, typed, verdict):
    asked = Amount(ask=(), hints=(), answer=answer, slips=(), working=())
    assert asked.mark(typed).verdict == verdict


@pytest.mark.translated
def test_a_chinese_option_is_named_by_its_short_form():
    set_language("zh")
    outcome = question("name-the-outcome")
    assert all(map(outcome.mark, ["FN", "假负例", "漏报"]))
    assert outcome.mark("FP").verdict == "wrong"


WORDS = "one half and of out 1 0.5 % ( ) , = or > TP FN FP TN [ ] ; k root point 十 点 A because"


@given(st.lists(st.sampled_from([*WORDS.split(), " ", " "]), max_size=14).map("".join))
def test_no_words_raise(text):
    for name in "screening-precision", "total-cost", "count-the-matrix", "choose-a-strength":
        assert question(name).mark(text).blocks


@pytest.mark.parametrize(
    ("text", "share"),
    [("八成", 0.8), ("七成半", 0.75), ("一成五", 0.15), ("十成", 1), ("8成左右", 0.8)],
)
def test_chinese_tenths(text, share):
    assert [(r.value, r.is_sure) for r in readings(text)] == [(share, True)]
