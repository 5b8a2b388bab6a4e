import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import confmat_lib as cl

row = st.tuples(st.integers(0, 1), st.integers(0, 8), st.integers(0, 8), st.integers(0, 3))
anchors = [(0, 1, 2, 1), (0, 6, 3, 1), (1, 5, 1, 1), (1, 7, 7, 1)]
cases = st.lists(row, max_size=25).map(lambda rows: np.array(rows + anchors).T)


def pairwise(y, score):
    """DeLong's kernel for every (positive, negative) pair."""
    return (np.sign(np.subtract.outer(score[y == 1], score[y == 0])) + 1) / 2


def standard_error(kernel):
    m, n = kernel.shape
    return math.sqrt(kernel.mean(axis=1).var(ddof=1) / m + kernel.mean(axis=0).var(ddof=1) / n)


@given(cases)
def test_agrees_with_the_pairwise_definition(columns):
    *rows, count = columns
    y, a, b = (column.repeat(count) for column in rows)
    gaps = pairwise(y, a) - pairwise(y, b)
    error = standard_error(gaps)
    for (actual, *scores), weights in (rows, count), ((y, a, b), None):
        first, second = (cl.ThresholdSweep(actual=actual, score=s, count=weights) for s in scores)
        assert first.auc.standard_error == pytest.approx(standard_error(pairwise(y, a)))
        result = cl.compare_auc(first, second)
        assert result.difference == pytest.approx(gaps.mean())
        assert result.standard_error == pytest.approx(error)
        if error > 1e-9:
            assert result.p_value == pytest.approx(2 * stats.norm.sf(abs(gaps.mean()) / error))
            ends = np.clip(stats.norm.interval(0.9, gaps.mean(), error), -1, 1)
            low, high = result.interval(0.9)
            assert low <= ends[0] + 1e-9 and high >= ends[1] - 1e-9
            many = (cl.ThresholdSweep(actual=y, score=s, count=[9000] * len(y)) for s in (a, b))
            large = cl.compare_auc(*many)
            if all(0 < sweep.auc < 1 for sweep in (first, second)):
                ends = stats.norm.interval(0.9, gaps.mean(), large.standard_error)
                assert large.interval(0.9) == pytest.approx(ends)


def test_two_score_values_on_many_cases():
    count = [45_000, 15_000, 15_000, 45_000]
    y, score = [1, 1, 0, 0], [0.8, 0.2, 0.8, 0.2]
    for sweep in (
        cl.ThresholdSweep(actual=y, score=score, count=count),
        cl.ThresholdSweep(actual=np.repeat(y, count), score=np.repeat(score, count)),
    ):
        assert (sweep.auc, round(sweep.auc.standard_error, 5)) == (0.75, 0.00125)


def test_many_cases_agree_with_scipy():
    rng = np.random.default_rng(0)
    y = rng.random(60_000) < 0.4
    for score in rng.normal(y), rng.normal(y).round(3):
        won = stats.mannwhitneyu(score[y], score[~y]).statistic
        assert cl.ThresholdSweep(actual=y, score=score).auc == won / (y.sum() * (~y).sum())


def test_sweeps_of_different_cases_are_refused():
    y, score = pd.Series([0, 1, 0, 1]), [1, 2, 3, 4]
    first = cl.ThresholdSweep(actual=y, score=score)
    for other in [
        {"actual": [1, 0, 0, 1], "score": score},
        {"actual": [0, 1], "score": [1, 2]},
        {"actual": y, "score": score, "positive": 0},
        {"actual": y, "score": score, "count": [1, 1, 2, 1]},
        {"actual": y.set_axis([4, 5, 6, 7]), "score": score},
    ]:
        with pytest.raises(cl.InputError, match="different cases"):
            cl.compare_auc(first, cl.ThresholdSweep(**other))


def test_with_no_variance_the_interval_still_has_width():
    y = [0, 0, 0, 1, 1, 1]
    perfect, flat = (cl.ThresholdSweep(actual=y, score=s) for s in (range(6), [5] * 6))
    same, apart = cl.compare_auc(perfect, perfect), cl.compare_auc(perfect, flat)
    assert (same.difference, same.p_value) == (0, 1)
    assert same.interval().low < -0.1 < 0.1 < same.interval().high
    assert math.isnan(apart.p_value)
    assert "no estimate of the variance" in repr(apart)
    assert -1 < apart.interval().low < 0.5 < apart.interval().high <= 1
