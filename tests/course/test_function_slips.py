"""What each mistaken function returns on one small case, worked out by hand from its message.

A new exercise does not have to be listed.
"""

from math import nan

import numpy as np
import pytest
from scipy import stats

from confmat_lib import practice

# Of the 12 pairs, 8 are in the right order, 1 is tied and 3 are wrong.
SCORED = [1, 0, 1, 0, 1, 0, 0], [0.9, 0.8, 0.6, 0.6, 0.4, 0.3, 0.1]
FPR, TPR = np.array([0, 0, 1, 2, 2, 3, 4]) / 4, np.array([0, 1, 1, 2, 3, 3, 3]) / 3
WILSON = stats.binomtest(80, 100).proportion_ci(method="wilson")

# (exercise, case, {a phrase of the mistake's name: its result})
CASES = [
    (
        "write-the-counts",
        ([1, 0, 0, 0, 0, 0], [0, 1, 1, 0, 0, 0]),
        {"swapped": [[0, 2], [1, 3]], "wrong positive": [[3, 2], [1, 0]]},
    ),
    (
        "write-precision-and-recall",
        (7, 3, 5, 35),
        {
            "wrong order": [7 / 10, 7 / 12],
            "wrong positive": [35 / 38, 35 / 40],
            "zero for": [7 / 12, 7 / 10],
            "spread": [7 / 12, 7 / 10],
        },
    ),
    ("write-precision-and-recall", (0, 4, 0, 6), {"zero for": [0, 0], "spread": [nan, nan]}),
    (
        "write-f1",
        (7, 3, 5),
        {
            "arithmetic": (7 / 10 + 7 / 12) / 2,
            "without its 2": 7 / 22,
            "counted once": 7 / 15,
            "zero for": 14 / 22,
        },
    ),
    (
        "write-mcc",
        (7, 3, 5, 35),
        {
            "square root": (245 - 15) / (10 * 40 * 12 * 38),
            "zero for": 230 / (10 * 40 * 12 * 38) ** 0.5,
        },
    ),
    (
        "write-npv",
        (0.2, 0.7, 0.875),
        {
            "specificity in": 35 / 40,
            "of everyone": 35 / 50,
            "precision in": 7 / 12,
            "zero for": 35 / 38,
        },
    ),
    (
        "write-the-matrix",
        ([*"aaab"], [*"abbb"], [*"ab"]),
        {"transposed": [[1, 0], [2, 1]], "one list": [[1, 3], [1, 3]]},
    ),
    (
        "write-macro-f1",
        ([[7, 3], [5, 35]],),
        {
            "micro in": 42 / 50,
            "weighted in": 0.2 * 14 / 22 + 0.8 * 70 / 78,
            "of the means": stats.hmean([7 / 12 + 35 / 38, 7 / 10 + 35 / 40]) / 2,
            "a sum": 14 / 22 + 70 / 78,
        },
    ),
    (
        "write-a-roc-curve",
        SCORED,
        {
            "wrong order": [TPR, FPR],
            "left out": [FPR[1:], TPR[1:]],
            "a list": [[0, 1, 1, 1, 1, 1, 1]] * 2,
        },
    ),
    (
        "write-the-area",
        ([0, 0.2, 1], [0, 0.7, 1]),
        {"left-hand": 0.56, "right-hand": 0.94, "1 − AUC": 0.25, "too soon": 0.75 - 0.5},
    ),
    (
        "write-auc-by-pairs",
        SCORED,
        {"1 − AUC": 3.5 / 12, "ignored": 8 / 12, "as wins": 9 / 12, "zero for": 8.5 / 12},
    ),
    (
        "write-the-norms",
        ([3, -4, 12],),
        {"signs": [11, 13], "square root": [19, 169], "L1 in": [19, 19]},
    ),
    (
        "write-mae-and-mse",
        ([1, 5, 2], [4, 1, 14]),
        {
            "signs": [11 / 3, 169 / 3],
            "a sum": [19, 169],
            "too many": [19 / 3, 13 / 3**0.5],
            "squaring": [19 / 3, 361 / 9],
        },
    ),
    # From the top, (FN, FP) runs (3, 0), (2, 0), (1, 0), (1, 1), (1, 2), (0, 2).
    (
        "write-the-cheapest",
        ([1, 1, 0, 0, 1], [0.9, 0.7, 0.5, 0.3, 0.1], 7, 2),
        {"swapped": 0.7, "not priced": 0.7, "a cost in": 4},
    ),
    (
        "write-average-precision",
        SCORED,
        {
            "sloping": (1 + 1 / 2 + (2 / 4 + 3 / 5) / 2) / 3,
            "every threshold": (1 + 1 / 2 + 2 / 4 + 3 / 5 + 3 / 6 + 3 / 7) / 6,
            "AUC in": 8.5 / 12,
            "one at a time": (1 + 2 / 3 + 3 / 5) / 3,
        },
    ),
    (
        "write-wilson",
        (80, 100),
        {"simple": [0.8 - 1.96 * 0.04, 0.8 + 1.96 * 0.04], "wrong order": WILSON[::-1]},
    ),
    (
        "write-recall-by-group",
        ([1, 1, 1, 0, 0], [1, 0, 0, 1, 1], [*"aaaab"]),
        {"overall": [1 / 3, 1 / 3], "swapped": [1 / 2, 0], "zero for": [1 / 3, 0]},
    ),
]


@pytest.mark.parametrize(("name", "case", "results"), CASES, ids=[row[0] for row in CASES])
def test_each_slip_is_what_the_mistaken_function_returns(name, case, results):
    slips = practice.EXERCISES[name].question(0).slips(*case)
    for phrase, result in results.items():
        (value,) = [slip.value for slip in slips if phrase in slip.misconception.name]
        value = [value[group] for group in sorted(value)] if isinstance(value, dict) else value
        # The model solution for Wilson's interval rounds z to 1.96.
        assert np.array(value) == pytest.approx(np.array(result), rel=1e-5, nan_ok=True), phrase
