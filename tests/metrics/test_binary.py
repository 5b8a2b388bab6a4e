import copy
import json
import math
import pickle
import statistics
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics as sk

import confmat_lib as cl

CLINIC = cl.BinaryMatrix(tp=8, fn=2, fp=9, tn=81)
METRICS = ["accuracy", "precision", "recall", "specificity", "fpr", "fnr", "npv", "prevalence"]
METRICS += ["f1", "balanced_accuracy", "mcc", "kappa"]
counts = st.integers(0, 40)


@given(counts, counts, counts, counts, st.floats(0.1, 10))
def test_metrics_agree_with_scikit_learn(tp, fn, fp, tn, beta):
    assume(all([tp + fn, tp + fp, tn + fn, tn + fp]))
    y, p = np.repeat([1, 1, 0, 0], [tp, fn, fp, tn]), np.repeat([1, 0, 1, 0], [tp, fn, fp, tn])
    m = cl.BinaryMatrix.from_labels(actual=y, predicted=p)
    assert m.cells == (tp, fn, fp, tn)
    theirs = {
        "accuracy": sk.accuracy_score(y, p),
        "precision": sk.precision_score(y, p),
        "recall": sk.recall_score(y, p),
        "specificity": sk.recall_score(y, p, pos_label=0),
        "fpr": 1 - sk.recall_score(y, p, pos_label=0),
        "fnr": 1 - sk.recall_score(y, p),
        "npv": sk.precision_score(y, p, pos_label=0),
        "prevalence": y.mean(),
        "f1": sk.f1_score(y, p),
        "balanced_accuracy": sk.balanced_accuracy_score(y, p),
        "mcc": sk.matthews_corrcoef(y, p),
        "kappa": sk.cohen_kappa_score(y, p),
    }
    assert {name: getattr(m, name) for name in METRICS} == pytest.approx(theirs)
    assert m.fbeta(beta) == pytest.approx(sk.fbeta_score(y, p, beta=beta))


@given(*[st.integers(1, 900)] * 4)
def test_the_working_shown_gives_the_value(tp, fn, fp, tn):
    m = cl.BinaryMatrix(tp=tp, fn=fn, fp=fp, tn=tn)
    metrics = [getattr(m, name) for name in METRICS if name != "balanced_accuracy"]
    for metric in [*metrics, m.fbeta(0.5), m.cost(miss=2.5, false_alarm=1)]:
        for step in metric.account.steps:
            for sign, python in {"×": "*", "−": "-", "√": "sqrt", ")(": ")*(", ",": ""}.items():
                step = step.replace(sign, python)
            names = {"sqrt": math.sqrt, "TP": tp, "FN": fn, "FP": fp, "TN": tn}
            assert eval(step, names) == pytest.approx(metric)


def test_published_figures_at_another_prevalence():
    m = cl.BinaryMatrix(tp=231, fn=27, fp=32, tn=54).at_prevalence(0.5)
    assert (round(m.precision, 4), round(m.npv, 4)) == (0.7064, 0.8571)
    assert m.total == pytest.approx(344)


def test_expected_counts_are_not_evidence():
    expected = CLINIC.at_prevalence(0.1)
    assert expected.cells == pytest.approx(CLINIC.cells)
    assert "Expected counts" in repr(expected)
    for name in METRICS:
        with pytest.raises(cl.InputError, match="not evidence"):
            getattr(expected, name).interval()


def test_another_prevalence_needs_both_classes_and_a_fraction():
    with pytest.raises(cl.InputError, match="no negative cases"):
        cl.BinaryMatrix(tp=1, fn=1, fp=0, tn=0).at_prevalence(0.5)
    with pytest.raises(cl.InputError, match=r"95% is 0\.95"):
        CLINIC.at_prevalence(5)


def test_zero_over_zero_is_undefined_with_a_reason():
    m = cl.BinaryMatrix.from_labels(actual=[0, 0, 0], predicted=[0, 0, 0])
    assert m.cells == (0, 0, 0, 3)
    for metric in m.precision, m.recall, m.f1, m.mcc, m.kappa, m.balanced_accuracy:
        assert math.isnan(metric)
        assert "undefined: " in repr(metric)
        assert "positive" in metric.reason
    m = cl.BinaryMatrix.from_labels(actual=[1, 1, 0, 0], predicted=[0, 0, 0, 0])
    assert (m.precision.reason, m.recall, m.f1) == ("nothing was predicted positive", 0, 0)
    empty = cl.BinaryMatrix(tp=0, fn=0, fp=0, tn=0)
    assert all(getattr(empty, name).reason for name in METRICS)


def test_huge_counts_do_not_overflow():
    m = cl.BinaryMatrix(tp=np.int64(7), fn=5, fp=3, tn=np.int64(2**62))
    assert round(m.mcc, 3) == 0.639
    assert m.kappa == pytest.approx(m.f1)


@pytest.mark.parametrize("count", [-1, 1.5, math.nan, math.inf, "3", None, 2**63, [1]])
def test_a_bad_count_is_refused_by_name(count):
    with pytest.raises(cl.InputError, match=r"fp is .* whole number"):
        cl.BinaryMatrix(tp=1, fn=1, fp=count, tn=1)


def test_counts_and_columns_are_keyword_only():
    for call in cl.BinaryMatrix.from_labels, cl.ConfusionMatrix.from_labels, cl.ThresholdSweep:
        with pytest.raises(TypeError):
            call([0, 1], [0, 1])
    with pytest.raises(TypeError):
        cl.BinaryMatrix(8, 2, 9, 81)


def test_a_metric_pickles_formats_and_serialises_as_a_float():
    precision = CLINIC.precision
    assert type(pickle.loads(pickle.dumps(precision))) is float
    assert copy.deepcopy(precision) == 8 / 17
    assert json.dumps(precision) == str(precision) == f"{precision}" == str(8 / 17)
    assert f"{precision:.1%}" == "47.1%"
    assert pickle.loads(pickle.dumps(CLINIC)) == CLINIC


def test_cost():
    assert CLINIC.cost(miss=50, false_alarm=1) == 109
    with pytest.raises(cl.InputError, match="miss is -1"):
        CLINIC.cost(miss=-1, false_alarm=1)


@pytest.mark.parametrize(
    ("layout", "first_row", "cells"),
    [
        ("workbook", "actual positive", ["8", "2", "9", "81"]),
        ("textbook", "predicted positive", ["8", "9", "2", "81"]),
        ("scikit-learn", "actual negative", ["81", "9", "2", "8"]),
    ],
)
def test_layouts(layout, first_row, cells):
    top, bottom, totals = CLINIC.table(layout).cells
    assert top[0].text == first_row
    assert [cell.text for cell in top[1:3] + bottom[1:3]] == cells
    a, b, c, d = map(int, cells)
    assert [int(cell.text) for cell in [top[3], bottom[3], *totals[1:]]] == [
        a + b,
        c + d,
        a + c,
        b + d,
        100,
    ]


def test_the_statistics_module_takes_metrics():
    auc = cl.ThresholdSweep(actual=[0, 1], score=[1, 2]).auc
    assert statistics.mean([CLINIC.recall, CLINIC.specificity]) == pytest.approx(0.85)
    assert statistics.mean([auc, auc]) == 1


def test_matrices_with_one_positive_class_add():
    assert sum([CLINIC, CLINIC]).cells == (16, 4, 18, 162)
    assert (CLINIC + CLINIC.at_prevalence(0.5)).expected
    with pytest.raises(cl.InputError, match="different positive classes"):
        CLINIC + cl.BinaryMatrix(tp=1, fn=1, fp=1, tn=1, positive="spam")


def test_a_display_does_not_round_away_what_matters():
    assert cl.BinaryMatrix(tp=5000, fn=1, fp=0, tn=5000).f1.text == "0.9999"
    assert "0.125×9" in repr(CLINIC.cost(miss=1, false_alarm=0.125))


@pytest.mark.parametrize(
    ("name", "formula"),
    [("precision", "return tp / (tp + fp)"), ("mcc", "return (tp * tn - fp * fn) / ((tp + fp) *")],
)
def test_two_question_marks_show_the_formula(name, formula):
    script = f"import confmat_lib as cl\nm = cl.BinaryMatrix(tp=1, fn=2, fp=3, tn=4)\nm.{name}??"
    command = [sys.executable, "-m", "IPython", "--quick", "--colors=nocolor", "-c", script]
    assert formula in subprocess.check_output([*command, "--HistoryManager.enabled=False"]).decode()


def test_expected_counts_can_be_shares_of_one_case():
    test = cl.BinaryMatrix(tp=8, fn=2, fp=9, tn=81)
    assert test.at_prevalence(0.2, total=1).cells == pytest.approx((0.16, 0.04, 0.08, 0.72))
    with pytest.raises(cl.InputError, match="total"):
        test.at_prevalence(0.2, total=0)
