"""Weighted kappa, and the prevalence corrected for an imperfect test."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

import confmat_lib as cl

JUDGE = cl.BinaryMatrix(tp=90, fn=10, fp=15, tn=85)
SCALE = ["low", "medium", "high"]
FIRST = ["low", "low", "medium", "medium", "high", "high", "high"]
SECOND = ["low", "medium", "medium", "high", "high", "high", "medium"]


@pytest.mark.parametrize("weights", ["linear", "quadratic"])
@given(pairs=st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5)), max_size=30))
def test_weighted_kappa_agrees_with_scikit_learn(weights, pairs):
    first, second = np.array([*pairs, (1, 2)]).T
    scale = [1, 2, 3, 4, 5]
    matrix = cl.ConfusionMatrix.from_labels(actual=first, predicted=second, labels=scale)
    theirs = cohen_kappa_score(first, second, labels=scale, weights=weights)
    assert matrix.weighted_kappa(weights) == pytest.approx(theirs, abs=1e-12)


def test_with_two_classes_the_weights_change_nothing():
    matrix = cl.ConfusionMatrix.from_labels(actual=[*"aabbb"], predicted=[*"abbba"])
    assert matrix.weighted_kappa("quadratic") == pytest.approx(matrix.kappa)


def test_weighted_kappa_takes_an_order_that_somebody_chose():
    theirs = cohen_kappa_score(FIRST, SECOND, labels=SCALE, weights="linear")
    first, second = (pd.Categorical(side, SCALE, ordered=True) for side in (FIRST, SECOND))
    listed = cl.ConfusionMatrix.from_labels(actual=FIRST, predicted=SECOND, labels=SCALE)
    for matrix in [
        listed,
        listed + listed,
        cl.ConfusionMatrix(listed.counts),
        cl.ConfusionMatrix(listed.counts, labels=[*"ABC"]),
        cl.ConfusionMatrix(pd.crosstab(first, second)),
        cl.ConfusionMatrix.from_labels(actual=first, predicted=second),
    ]:
        assert matrix.weighted_kappa("linear") == pytest.approx(theirs)
    assert "in the order 'low', 'medium', 'high'" in repr(listed.weighted_kappa("linear"))


def test_weighted_kappa_never_guesses_the_scale():
    def counted(*labels):
        return cl.ConfusionMatrix.from_labels(actual=labels, predicted=labels)

    for matrix in [
        counted(*SCALE),
        cl.ConfusionMatrix(pd.crosstab(np.array(FIRST), np.array(SECOND))),
        counted(1, 2, 5),
        counted(1, 3) + counted(2, 3),
        counted("low", "medium") + counted("high", "low"),
    ]:
        with pytest.raises(cl.InputError, match="from lowest to highest"):
            matrix.weighted_kappa("linear")
    with pytest.raises(cl.InputError, match="'linear', 'quadratic'"):
        counted(1, 2, 3).weighted_kappa("squared")


@pytest.mark.parametrize("counts", [[[4]], [[0, 0], [0, 0]], [[0, 0], [0, 7]]])
def test_weighted_kappa_of_one_class_is_undefined(counts):
    kappa = cl.ConfusionMatrix(counts).weighted_kappa("linear")
    assert kappa.reason == "no more than one class appears"
    assert all(map(math.isnan, kappa.interval()))


@pytest.mark.parametrize("cases", [15, 200])
def test_weighted_kappas_interval_covers(cases):
    rng = np.random.default_rng(0)
    table = np.array([[300, 18, 1], [18, 300, 18], [1, 18, 300]])
    true = cl.ConfusionMatrix(table).weighted_kappa("quadratic")
    samples = rng.multinomial(cases, table.ravel() / table.sum(), 120).reshape(-1, 3, 3)
    ends = np.array([cl.ConfusionMatrix(s).weighted_kappa("quadratic").interval() for s in samples])
    assert np.mean((ends[:, 0] <= true) & (true <= ends[:, 1])) >= 0.92
    assert np.ptp(ends, axis=1).mean() < 2 / cases**0.5


@given(st.integers(0, 1000), st.integers(51, 100), st.integers(50, 100))
def test_the_correction_undoes_the_tests_mistakes(per_mille, tp, tn):
    test = cl.BinaryMatrix(tp=tp, fn=100 - tp, fp=100 - tn, tn=tn)
    flagged = per_mille * tp + (1000 - per_mille) * (100 - tn)
    found = test.corrected_prevalence(flagged=flagged, total=100_000)
    assert found == pytest.approx(per_mille / 1000, abs=1e-9)
    assert "impossible" not in repr(found)


@pytest.mark.parametrize(("flagged", "value", "formula"), [(0, 0, "-20.0%"), (990, 1, "112.0%")])
def test_an_impossible_rate_says_so_and_keeps_an_interval(flagged, value, formula):
    found = JUDGE.corrected_prevalence(flagged=flagged, total=1000)
    assert found == value
    assert f"the formula gives {formula}, which is impossible" in repr(found)
    assert np.ptp(found.interval()) > 0.05


@pytest.mark.parametrize(
    ("cells", "total", "reason"),
    [
        ((7, 3, 7, 3), 10, "no better than guessing"),
        ((1, 9, 8, 2), 10, "no better than guessing"),
        ((0, 0, 1, 9), 10, "no positive cases"),
        ((9, 1, 0, 0), 10, "no negative cases"),
        ((9, 1, 1, 9), 0, "there are no cases"),
    ],
)
def test_where_the_correction_is_undefined(cells, total, reason):
    test = cl.BinaryMatrix(**dict(zip(("tp", "fn", "fp", "tn"), cells)))
    assert reason in test.corrected_prevalence(flagged=0, total=total).reason


def test_the_correction_refuses_what_is_not_a_count():
    for flagged, message in (0.8, "whole number"), (-1, "whole number"), (101, "more than the"):
        with pytest.raises(cl.InputError, match=message):
            JUDGE.corrected_prevalence(flagged=flagged, total=100)
    by_rates = cl.BinaryMatrix.from_rates(recall=0.9, specificity=0.85)
    assert by_rates.corrected_prevalence(flagged=60, total=100) == pytest.approx(0.6)
    with pytest.raises(cl.InputError, match="expected, not observed"):
        by_rates.corrected_prevalence(flagged=60, total=100).interval()


def test_with_large_samples_the_interval_is_rogan_and_gladens():
    test = cl.BinaryMatrix(tp=9000, fn=1000, fp=750, tn=4250)
    raw, true = 0.45, 0.4
    variance = raw * 0.55 / 8000 + true**2 * 0.09 / 10_000 + 0.6**2 * 0.85 * 0.15 / 5000
    reach = 1.96 * variance**0.5 / 0.75
    found = test.corrected_prevalence(flagged=3600, total=8000).interval()
    assert found == pytest.approx((true - reach, true + reach), abs=0.001)


@pytest.mark.parametrize(("checked", "total"), [(10, 5000), (2000, 30), (25, 100)])
@pytest.mark.parametrize("true", [0.02, 0.6])
def test_the_interval_covers_whichever_sample_is_small(checked, total, true):
    rng, held = np.random.default_rng(0), []
    for tp, tn, flagged in rng.binomial(
        [checked, checked, total], [0.9, 0.85, 0.15 + 0.75 * true], (500, 3)
    ):
        test = cl.BinaryMatrix(tp=tp, fn=checked - tp, fp=checked - tn, tn=tn)
        low, high = test.corrected_prevalence(flagged=flagged, total=total).interval()
        held.append(low <= true <= high)
    assert np.mean(held) >= 0.91
