"""Functions as learners write them: right in other ways, nearly right, and slow."""

import inspect
import math
import time
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import inf, nan

import numpy as np
import pytest
from scipy import stats

from confmat_lib import practice
from confmat_lib.practice.checker import Function, function

NAMES = [name for name, e in practice.EXERCISES.items() if isinstance(e.question(0), Function)]


@pytest.fixture
def no_hurry(monkeypatch):
    monkeypatch.setattr(function, "SECONDS", inf)


def judged(name, answer, variant=0):
    return practice.EXERCISES[name].question(variant).judge(answer)


def over(top, bottom):
    return top / bottom if bottom else nan


def counts_by_xor(actual, predicted):
    wrong = [a for a, p in zip(actual, predicted) if a ^ p]
    fn, fp = sum(wrong), len(wrong) - sum(wrong)
    return (sum(actual) - fn, fn), (fp, actual.count(0) - fp)


def f1_by_rates(tp, fn, fp):
    if tp == 0:
        return 0 if fn or fp else nan
    return 2 / (1 / (tp / (tp + fp)) + 1 / (tp / (tp + fn)))


def mcc_by_rates(tp, fn, fp, tn):
    rates = np.array([tp, tp, tn, tn]) / np.array([tp + fp, tp + fn, tn + fp, tn + fn])
    return np.sqrt(rates.prod()) - np.sqrt((1 - rates).prod())


def mcc_in_32_bits(tp, fn, fp, tn):
    totals = np.prod([tp + fp, tp + fn, tn + fp, tn + fn], dtype=np.int32)
    return (tp * tn - fp * fn) / np.sqrt(totals)


def npv_by_crowd(prevalence, sensitivity, specificity):
    ill = 10_000 * prevalence
    tp, fp = ill * sensitivity, (10_000 - ill) * (1 - specificity)
    return over(10_000 - ill - fp, 10_000 - tp - fp)


def matrix_by_adding(actual, predicted, labels):
    table = np.zeros((len(labels), len(labels)))
    for a, p in zip(actual, predicted):
        table[labels.index(a), labels.index(p)] += 1
    return table


def macro_f1_by_rates(counts):
    table = np.array(counts)
    precision, recall = table.diagonal() / table.sum(0), table.diagonal() / table.sum(1)
    return np.nan_to_num(2 * precision * recall / (precision + recall)).mean()


def roc_by_masks(actual, score):
    actual, score = np.array(actual), np.array(score)
    flagged = score >= np.array([inf, *np.unique(score)[::-1]])[:, None]
    return flagged[:, actual == 0].mean(1), flagged[:, actual == 1].mean(1)


def auc_by_ranks(actual, score):
    p, n = actual.count(1), actual.count(0)
    return over(stats.rankdata(score) @ actual - p * (p + 1) / 2, p * n)


def cheapest_by_rates(actual, score, miss, false_alarm):
    """The lesson's way with `roc_curve`, whose costs carry float dust."""
    fpr, tpr = roc_by_masks(actual, score)
    costs = miss * (1 - tpr) * sum(actual) + false_alarm * fpr * actual.count(0)
    return [inf, *sorted(set(score))[::-1]][costs.argmin()]


def cheapest_by_mean(actual, score, miss, false_alarm):
    def cost(t):
        return np.mean([(miss * (s < t) if a else false_alarm * (s >= t)) for a, s in cases])

    cases = list(zip(actual, score))
    return min([inf, *score], key=lambda t: (cost(t), -t))


def precision_at_each_positive(actual, score):
    actual, score = np.array(actual), np.array(score)
    return np.mean([actual[score >= s].mean() for s in score[actual == 1]])


def wilson_by_share(hits, n):
    p, z = hits / n, 1.96
    reach = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    return [(p + z * z / (2 * n) + side * reach) / (1 + z * z / n) for side in (-1, 1)]


def recalls_by_counting(actual, predicted, group):
    seen = Counter(zip(group, actual, predicted))
    return {g: over(seen[g, 1, 1], seen[g, 1, 1] + seen[g, 1, 0]) for g in group}


# test_answers.py has one more for each, mostly from scikit-learn.
RIGHT = {
    "write-the-counts": [
        counts_by_xor,
        lambda a, p: np.bincount(3 - 2 * np.array(a) - p, minlength=4).reshape(2, 2),
    ],
    "write-precision-and-recall": [
        lambda tp, fn, fp, tn: tp / np.array([tp + fp, tp + fn]),
        lambda tp, fn, fp, tn: (1 - over(fp, tp + fp), 1 - over(fn, tp + fn)),
    ],
    "write-f1": [f1_by_rates, lambda tp, fn, fp: over(tp, tp + Fraction(fn + fp, 2))],
    "write-mcc": [mcc_by_rates, mcc_in_32_bits],
    "write-npv": [
        npv_by_crowd,
        lambda p, se, sp: over(sp - sp * p, 1 - (p * se + (1 - p) * (1 - sp))),
        lambda p, se, sp: over(sp * (1 - p), sp + p - sp * p - se * p),
    ],
    "write-the-matrix": [
        matrix_by_adding,
        lambda a, p, labels: (np.c_[labels] == np.array(a)) * 1 @ (np.c_[p] == np.array(labels)),
    ],
    "write-macro-f1": [
        macro_f1_by_rates,
        lambda c: np.mean(2 * np.diag(c) / (np.sum(c, 0) + np.sum(c, 1))),
    ],
    "write-a-roc-curve": [roc_by_masks, lambda a, s: 1 - (1 - np.array(roc_by_masks(a, s)))],
    "write-the-area": [
        lambda x, y: np.diff(x) @ (np.array(y[:-1]) + np.diff(y) / 2),
        lambda x, y: 1 - sum((d - c) * (a + b) / 2 for (a, c), (b, d) in pairwise(zip(x, y))),
    ],
    "write-auc-by-pairs": [
        auc_by_ranks,
        lambda a, s: np.mean(
            [(np.sign(p - n) + 1) / 2 for i, p in zip(a, s) for j, n in zip(a, s) if i > j]
        ),
    ],
    "write-the-norms": [
        lambda x: (math.fsum(map(abs, x[::-1])), math.hypot(*x)),
        lambda x: [np.abs(x).sum(), np.sqrt(np.dot(x, x))],
    ],
    "write-mae-and-mse": [
        lambda a, p: (np.abs(np.subtract(a, p)).mean(), math.dist(a, p) ** 2 / len(a)),
        lambda a, p: (
            np.mean(np.maximum(a, p) - np.minimum(a, p)),
            (np.dot(a, a) - 2 * np.dot(a, p) + np.dot(p, p)) / len(a),
        ),
    ],
    "write-the-cheapest": [cheapest_by_rates, cheapest_by_mean],
    "write-average-precision": [precision_at_each_positive],
    "write-wilson": [
        wilson_by_share,
        lambda hits, n: sorted(np.roots([n + 1.96**2, -2 * hits - 1.96**2, hits**2 / n])),
    ],
    "write-recall-by-group": [
        recalls_by_counting,
        lambda a, p, g: {
            name: np.array(p)[(np.array(g) == name) & (np.array(a) == 1)].mean()
            for name in np.unique(g)
        },
    ],
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_function_written_another_way_is_right(name, monkeypatch):
    for variant in range(20):
        monkeypatch.setattr(function, "SECONDS", -1 if variant else inf)
        for answer in RIGHT[name]:
            assert judged(name, answer, variant), (variant, judged(name, answer, variant))


def mcc_with_one_guard(tp, fn, fp, tn):
    if tn + fn == 0:
        return nan
    return (tp * tn - fp * fn) / math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))


def mcc_guarding_the_top(tp, fn, fp, tn):
    return mcc_with_one_guard(tp, fn, fp, tn) if tp * tn - fp * fn else nan


def npv_guarding_specificity(prevalence, sensitivity, specificity):
    return npv_by_crowd(prevalence, sensitivity, specificity) if specificity else nan


def auc_with_one_guard(actual, score):
    p, n = actual.count(1), actual.count(0)
    return (float(stats.rankdata(score) @ actual) - p * (p + 1) / 2) / (p * n) if n else nan


def mcc_with_a_zero(tp, fn, fp, tn):
    return mcc_by_rates(tp, fn, fp, tn) if tp + fp else 0


@pytest.mark.parametrize(
    ("name", "answer", "smallest", "words"),
    [
        ("write-mcc", mcc_with_one_guard, "(tp=0, fn=0, fp=0, tn=1)", "Test the bottom"),
        ("write-mcc", mcc_guarding_the_top, "(tp=1, fn=1, fp=1, tn=1)", "there is an answer"),
        ("write-mcc", mcc_with_a_zero, "(tp=0, fn=0, fp=0, tn=1)", "This case is undefined"),
        ("write-npv", npv_guarding_specificity, "specificity=0.0)", "there is an answer"),
        ("write-auc-by-pairs", auc_with_one_guard, "(actual=[0], score=[0.0])", "Test the bottom"),
    ],
)
def test_a_fault_beyond_the_named_cases_is_shown_at_its_smallest(
    name, answer, smallest, words, no_hurry
):
    feedback = judged(name, answer)
    assert not feedback
    assert all(part in repr(feedback) for part in ("smallest to fail", smallest, words))


def area_of_one_piece(fpr, tpr):  # noqa: RET503
    area = 0
    for i in range(1, len(fpr)):
        area += (fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2
        return area


def counts_up_to_a_quiet_night(actual, predicted):
    table = [[0, 0], [0, 0]]
    for a, p in zip(actual, predicted):
        if a or p:
            table[1 - a][1 - p] += 1
        else:
            table[1][1] += 1
            return table
    return table


def norms_of_one_entry(x):  # noqa: RET503
    l1 = squares = 0
    while x:
        entry = x.pop()
        l1, squares = l1 + abs(entry), squares + entry**2
        return l1, squares**0.5


def macro_f1_as_a_sum(counts):
    total = 0
    for i, row in enumerate(counts):
        if not sum(row):
            return float("nan")
        if i > 99:
            break
        total += 2 * row[i] / (sum(row) + sum(other[i] for other in counts))
    return total


def errors_with_a_caret(actual, predicted):
    errors = [a - p for a, p in zip(actual, predicted)]
    return sum(map(abs, errors)) / len(errors), sum(e ^ 2 for e in errors) / len(errors)


def square(x):
    return x ^ 2


def norms_with_a_helper(x):
    return sum(map(abs, x)), math.sqrt(sum(map(square, x)))


def rates_or_nan(tp, fn, fp, tn):
    if tp + fp == 0 or tp + fn == 0:
        return float("nan")
    return tp / (tp + fp), tp / (tp + fn)


def recalls_or_nan(actual, predicted, group):
    recalls = {}
    for name in group:
        found = [p for a, p, g in zip(actual, predicted, group) if a and g == name]
        if not found:
            return float("nan")
        recalls[name] = sum(found) / len(found)
    return recalls


LOOP, POWER, LONE = "`return` inside a loop", "a power is written `**`", "a single `nan`"
WITH_OR_WITHOUT_SOURCE = [
    ("write-the-area", area_of_one_piece, LOOP),
    ("write-the-counts", counts_up_to_a_quiet_night, LOOP),
    ("write-macro-f1", macro_f1_as_a_sum, "That is the total"),
    ("write-mae-and-mse", errors_with_a_caret, POWER),
    ("write-precision-and-recall", rates_or_nan, LONE),
    ("write-recall-by-group", recalls_or_nan, LONE),
]


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        *WITH_OR_WITHOUT_SOURCE,
        ("write-the-norms", norms_of_one_entry, LOOP),
        ("write-the-norms", norms_with_a_helper, POWER),
        ("write-the-norms", lambda x: (np.abs(x).sum(), np.sqrt((np.array(x) ^ 2).sum())), POWER),
        ("write-f1", lambda tp, fn, fp: np.array(tp / (tp + fp)) ^ -1, POWER),
        ("write-the-counts", lambda a, p: counts_by_xor(p, a), "FP and FN swapped"),
    ],
)
def test_a_habit_is_explained_and_only_when_it_is_the_cause(name, answer, words):
    assert words in judged(name, answer).blocks[-1]


@pytest.mark.parametrize(("name", "answer", "words"), WITH_OR_WITHOUT_SOURCE)
def test_a_function_typed_at_a_prompt_is_explained_too(name, answer, words):
    exec(inspect.getsource(answer), scope := {})
    assert words in judged(name, scope[answer.__name__]).blocks[-1]


@pytest.mark.parametrize("name", NAMES)
def test_the_message_counts_the_cases_and_drawing_makes_none_of_them(name, no_hurry):
    question, calls = practice.EXERCISES[name].question(0), []
    question.as_asked(), question.solution()
    assert "cases" not in vars(question.inputs)
    feedback = question.judge(lambda *case: calls.append(case) or question.answer(*case))
    assert f"passed all {len(calls)} cases" in repr(feedback)
    assert 150 < len(calls) < 1000


def test_a_slow_function_is_stopped_and_told_what_was_not_tried():
    calls = []

    def slow(tp, fn, fp):
        calls.append(time.sleep(0.05))
        return f1_by_rates(tp, fn, fp)

    feedback = judged("write-f1", slow)
    assert feedback
    assert len(calls) <= 20
    assert f"the {len(calls)} cases that there was time for" in repr(feedback)


def test_a_print_shows_for_the_named_cases_only(capsys):
    question = practice.EXERCISES["write-f1"].question(0)
    assert question.judge(lambda *case: print(case) or f1_by_rates(*case))
    assert len(capsys.readouterr().out.splitlines()) == len(question.all_cases)
