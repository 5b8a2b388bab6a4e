import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

import confmat_lib as cl


def share(hits, misses):
    return cl.BinaryMatrix(tp=hits, fn=misses, fp=0, tn=0).recall


def test_published_figures():
    assert np.round(share(81, 182).interval(), 4).tolist() == [0.2553, 0.3662]
    assert np.round(share(81, 182).interval(method="exact"), 4).tolist() == [0.2527, 0.3676]


@given(st.integers(0, 500), st.integers(1, 500), st.sampled_from([0.5, 0.9, 0.95, 0.999]))
def test_shares_agree_with_scipy(hits, misses, level):
    for a, b in (hits, misses), (misses, hits):
        for method in "wilson", "exact":
            theirs = stats.binomtest(a, a + b).proportion_ci(level, method)
            assert share(a, b).interval(level, method=method) == pytest.approx(theirs, abs=1e-9)


@given(*[st.sampled_from([0, 1, 2, 3, 50, 2**60])] * 4)
def test_every_interval_has_width_holds_its_estimate_and_stays_in_range(tp, fn, fp, tn):
    m, k = cl.BinaryMatrix(tp=tp, fn=fn, fp=fp, tn=tn), cl.ConfusionMatrix([[tp, fn], [fp, tn]])
    ranges = {
        0: [
            m.precision,
            m.accuracy,
            m.f1,
            m.balanced_accuracy,
            k.accuracy,
            k.average("f1", "macro"),
        ],
        -1: [m.mcc, m.kappa, k.mcc, k.kappa],
    }
    for floor, metrics in ranges.items():
        for metric in metrics:
            low, high = metric.interval()
            if math.isnan(metric):
                assert math.isnan(low) and math.isnan(high)
            else:
                assert floor <= low <= metric <= high <= 1 and low < high


def test_f1_matches_its_exact_posterior_and_is_repeatable():
    # TP / (TP + FN + FP) is Beta-distributed under the Dirichlet, and F1 rises with it.
    f1 = cl.BinaryMatrix(tp=8, fn=2, fp=9, tn=81).f1
    ends = np.array(stats.beta.interval(0.95, 8.5, 12))
    assert f1.interval() == pytest.approx(2 * ends / (1 + ends), abs=0.015)
    assert f1.interval() == f1.interval()


def test_two_classes_get_the_same_prior_by_either_route():
    binary, general = cl.BinaryMatrix(tp=4, fn=0, fp=1, tn=6), cl.ConfusionMatrix([[4, 0], [1, 6]])
    assert general.mcc.interval() == pytest.approx(binary.mcc.interval(), abs=0.03)


def test_the_prior_does_not_swamp_many_classes():
    low, high = cl.ConfusionMatrix(20 * np.eye(50)).average("f1", "macro").interval()
    assert 0.98 < low < high == 1


@pytest.mark.parametrize("score", [[1, 2, 3, 4], [4, 3, 2, 1], [1, 1, 1, 1], [1, 3, 2, 4]])
def test_auc_intervals_have_width_even_at_the_ends(score):
    auc = cl.ThresholdSweep(actual=[0, 0, 1, 1], score=score).auc
    low, high = auc.interval()
    assert 0 <= low <= auc <= high <= 1
    assert high - low > 0.3


def test_the_auc_interval_is_delong_on_the_logit_scale():
    auc = cl.ThresholdSweep(actual=[0, 0, 1, 0, 1, 1, 0, 1], score=range(8), count=[6] * 8).auc
    ends = stats.norm.interval(0.95, special.logit(auc), auc.standard_error / (auc * (1 - auc)))
    assert auc.interval() == pytest.approx(special.expit(ends))


def test_coverage_at_small_samples():
    rng = np.random.default_rng(1)
    f1s, aucs = [], []
    for _ in range(400):
        tp, fn, fp, tn = rng.multinomial(100, [0.19, 0.01, 0.01, 0.79])
        f1s.append(cl.BinaryMatrix(tp=tp, fn=fn, fp=fp, tn=tn).f1.interval())
        y = np.arange(100) < 10
        aucs.append(cl.ThresholdSweep(actual=y, score=rng.normal(2 * y)).auc.interval())
    for intervals, truth in (f1s, 0.95), (aucs, stats.norm.cdf(2 / math.sqrt(2))):
        assert np.mean([low <= truth <= high for low, high in intervals]) > 0.88


def test_aucs_and_their_difference_cover_with_ten_positives_and_a_good_model():
    rng, y = np.random.default_rng(3), np.arange(200) < 10
    gaps = np.array([[3.7], [2.9]])
    better, worse = stats.norm.cdf(gaps.ravel() / math.sqrt(5))
    held = []
    for _ in range(300):
        scores = (1 + y) * (0.8 * rng.normal(size=200) + 0.6 * rng.normal(size=(2, 200))) + y * gaps
        a, b = (cl.ThresholdSweep(actual=y, score=score) for score in scores)
        own, paired = a.auc.interval(), cl.compare_auc(a, b).interval()
        held.append([own.low <= better <= own.high, paired.low <= better - worse <= paired.high])
    assert np.mean(held, axis=0).min() > 0.92


def test_bad_arguments():
    m = cl.BinaryMatrix(tp=8, fn=2, fp=9, tn=81)
    for call, message in [
        (lambda: m.recall.interval(level=95), "below 1"),
        (lambda: m.recall.interval(method="wald"), "'wilson', 'exact'"),
        (lambda: m.f1.interval(method="exact"), "'dirichlet'"),
        (lambda: m.cost(miss=1, false_alarm=1).interval(), "no interval for cost"),
    ]:
        with pytest.raises(cl.InputError, match=message):
            call()


def test_a_macro_average_of_many_small_classes_covers():
    chances = np.full((20, 20), 0.2 / 19)
    np.fill_diagonal(chances, 0.8)
    rng = np.random.default_rng(2)
    tables = (np.array([rng.multinomial(5, row) for row in chances]) for _ in range(60))
    intervals = [cl.ConfusionMatrix(table).average("f1", "macro").interval() for table in tables]
    assert np.mean([low <= 0.8 <= high for low, high in intervals]) > 0.88


def test_one_class_still_has_an_interval():
    assert cl.ConfusionMatrix([[3]]).average("f1", "macro").interval().low < 0.7
