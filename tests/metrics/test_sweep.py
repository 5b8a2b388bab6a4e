import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

import confmat_lib as cl
from confmat_lib.metrics.calibration import calibration_bins

row = st.tuples(st.integers(0, 1), st.integers(0, 12), st.integers(0, 4))
cases = st.lists(row, max_size=30).map(lambda rows: np.array([*rows, (0, 3, 1), (1, 5, 1)]).T)


@given(cases)
def test_agrees_with_scikit_learn_with_ties_and_counts(columns):
    y, score, count = columns
    grouped = cl.ThresholdSweep(actual=y, score=score, count=count)
    y, score = y.repeat(count), score.repeat(count)
    fpr, tpr, thresholds = sk.roc_curve(y, score, drop_intermediate=False)
    for sweep in grouped, cl.ThresholdSweep(actual=y, score=score):
        assert np.array_equal(sweep.thresholds, thresholds)
        assert np.allclose([sweep.fpr, sweep.tpr], [fpr, tpr])
        assert math.isnan(sweep.precision[0])
        assert np.allclose(sweep.precision[:0:-1], sk.precision_recall_curve(y, score)[0][:-1])
        assert sweep.auc == pytest.approx(sk.roc_auc_score(y, score))
        assert sweep.average_precision == pytest.approx(sk.average_precision_score(y, score))
        for threshold in -1, 3, 4.5, 13:
            assert sweep.at(threshold) == cl.BinaryMatrix.from_labels(
                actual=y, predicted=score >= threshold
            )


@given(cases, st.integers(0, 9), st.integers(0, 9), st.none() | st.integers(0, 40), st.floats(0, 1))
def test_chosen_thresholds_match_a_search_of_them_all(columns, miss, false_alarm, limit, recall):
    y, score, count = columns
    sweep = cl.ThresholdSweep(actual=y, score=score, count=count)
    descending = [math.inf, *sorted(set(score[count > 0]), reverse=True)]
    allowed = [t for t in descending if limit is None or count[score >= t].sum() <= limit]
    best = min(allowed, key=lambda t: sweep.at(t).cost(miss=miss, false_alarm=false_alarm))
    point = sweep.cheapest(miss=miss, false_alarm=false_alarm, max_alerts=limit)
    assert (point.threshold, point.matrix) == (best, sweep.at(best))
    assert sweep.at_recall(recall).threshold == next(
        t for t in descending if sweep.at(t).recall >= recall
    )


@pytest.mark.parametrize(
    ("actual", "score", "auc"),
    [
        ([0, 0, 1, 1], [0.9, 0.6, 0.7, 0.1], 0.25),
        ([0, 0, 1, 1], [50, 51, 52, 53], 1),
        ([0, 0, 1, 1], [-math.inf, math.inf, 0, math.inf], 0.625),
        ([1] + [0] * 99, [0.3] * 100, 0.5),
    ],
)
def test_scores_are_ranked_as_they_are(actual, score, auc):
    sweep = cl.ThresholdSweep(actual=actual, score=score)
    assert sweep.auc == auc
    assert (sweep.tpr[0], sweep.fpr[0], sweep.tpr[-1], sweep.fpr[-1]) == (0, 0, 1, 1)
    assert sweep.at(sweep.thresholds[0]).flagged == 0
    assert sweep.cheapest(miss=1, false_alarm=1, max_alerts=0).matrix.flagged == 0


def test_the_positive_label_need_not_sort_last():
    assert cl.ThresholdSweep(actual=["fraud", "ok"], score=[0.9, 0.1], positive="fraud").auc == 1


def test_a_constant_score_has_the_prevalence_as_average_precision():
    assert cl.ThresholdSweep(actual=[1] + [0] * 99, score=[0.3] * 100).average_precision == 0.01


@pytest.mark.parametrize(("label", "reason"), [(0, "no positive"), (1, "no negative")])
def test_one_class_has_no_auc(label, reason):
    sweep = cl.ThresholdSweep(actual=[label] * 2, score=[0.2, 0.8])
    assert math.isnan(sweep.auc)
    assert reason in repr(sweep.auc)
    assert reason in repr(sweep)
    assert sweep.at(0.5).flagged == 1
    assert all(map(math.isnan, sweep.auc.interval()))


def test_hard_labels_are_computed_and_noted():
    hard = cl.ThresholdSweep(actual=[0, 0, 1, 1], score=[False, True, True, True])
    assert hard.auc == 0.75
    assert all("hard labels" in shown for shown in (repr(hard), repr(hard.auc), hard._repr_html_()))
    assert "hard" not in repr(cl.ThresholdSweep(actual=[0, 0, 1], score=[0, 0.5, 1]))


def test_a_float32_score_meets_the_threshold_that_it_prints_as():
    sweep = cl.ThresholdSweep(actual=[0, 1], score=np.array([0.1, 0.7], "float32"))
    assert (sweep.at(0.7).tp, sweep.at(1e300).tp) == (1, 0)


def test_later_changes_to_the_scores_do_not_reach_the_sweep():
    score = np.array([0.1, 0.7])
    sweep = cl.ThresholdSweep(actual=[0, 1], score=score)
    score[:] = 0
    assert sweep.auc == 1


def test_bad_arguments():
    sweep = cl.ThresholdSweep(actual=[0, 1], score=[0.1, 0.7])
    for call, message in [
        (lambda: sweep.at(math.nan), "threshold is nan"),
        (lambda: sweep.at("0.5"), "must be a number"),
        (lambda: sweep.at_recall(90), "at most 1"),
        (lambda: sweep.cheapest(miss=1, false_alarm=math.inf), "false_alarm"),
        (lambda: sweep.cheapest(miss=1, false_alarm=1, max_alerts=0.1), "max_alerts"),
        (lambda: cl.ThresholdSweep(actual=[0, 1], score=[2**60, 2**60 + 1]), "ranks"),
        (lambda: cl.ThresholdSweep(actual=[0, 1], score=[1, 2], count=[0, 0]), "no cases"),
        (lambda: cl.ThresholdSweep(actual=[0.1, 0.7], score=[0, 1]), "scores or probabilities"),
    ]:
        with pytest.raises(cl.InputError, match=message):
            call()


def test_calibration_bins_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    score = rng.random(1000)
    y = rng.random(1000) < score**2
    ours = calibration_bins(cl.ThresholdSweep(actual=y, score=score))
    assert np.allclose(ours[::-1], calibration_curve(y, score, n_bins=10, strategy="quantile"))
    with pytest.raises(cl.InputError, match="needs probabilities"):
        calibration_bins(cl.ThresholdSweep(actual=y, score=100 * score))


def test_a_recall_with_float_dust_does_not_overshoot():
    sweep = cl.ThresholdSweep(actual=[1] * 10 + [0], score=range(11, 0, -1))
    assert sweep.at_recall(3 * 0.1).matrix.tp == 3
    assert cl.ThresholdSweep(actual=[1] * 3 + [0] * 7, score=[1] * 10).at_precision(3 * 0.1)


@given(cases, st.integers(0, 20))
def test_at_precision_finds_the_most_that_scikit_learns_curve_allows(columns, twentieths):
    y, score, count = columns
    sweep, target = cl.ThresholdSweep(actual=y, score=score, count=count), twentieths / 20
    curve = zip(*sk.precision_recall_curve(y.repeat(count), score.repeat(count)))
    reaching = [(recall, cut) for precision, recall, cut in curve if precision >= target - 1e-12]
    if reaching:
        assert sweep.at_precision(target).threshold == max(reaching)[1]
    else:
        with pytest.raises(cl.InputError, match="The highest is"):
            sweep.at_precision(target)


@pytest.mark.parametrize(("positives", "recall"), [(12, 0.6), (59, 0.95), (400, 0.9)])
def test_a_recall_with_confidence_falls_short_no_more_often_than_it_says(positives, recall):
    rng, short = np.random.default_rng(0), []
    for score in rng.random((600, positives)):  # so a threshold's true recall is 1 − threshold
        sweep = cl.ThresholdSweep(actual=np.ones(positives, bool), score=score)
        point = sweep.at_recall(recall, confidence=0.95)
        short.append([1 - own.threshold < recall for own in (point, sweep.at_recall(recall))])
    careful, plain = np.mean(short, axis=0)
    assert careful < 0.07 < 0.35 < plain
    # No higher threshold would do.
    chance_of = stats.binom(positives, recall).sf
    assert chance_of(point.matrix.tp - 1) <= 0.05 < chance_of(point.matrix.tp - 2)


def test_targets_that_cannot_be_met_say_why():
    sweep = cl.ThresholdSweep(actual=[1] * 58 + [0], score=range(59))
    for call, message in [
        (lambda: sweep.at_recall(0.95, confidence=0.95), "at least 59 positive cases, and there"),
        (lambda: sweep.at_recall(1, confidence=0.9), "No number of cases"),
        (lambda: sweep.at_recall(0.5, confidence=95), "95% is 0.95"),
        (lambda: sweep.at_recall(0.5, confidence=0.05), "at least 0.5"),
        (lambda: sweep.at_precision(90), "95% is 0.95"),
        (lambda: sweep.at_precision(0.99), "The highest is 98.3%"),
        (lambda: cl.ThresholdSweep(actual=[0, 0], score=[1, 2]).at_precision(0), "no positive"),
        (lambda: sweep.brier, "run from 0 to 58"),
        (lambda: sweep.log_loss, "needs probabilities"),
    ]:
        with pytest.raises(cl.InputError, match=message):
            call()


@given(cases)
def test_brier_and_log_loss_agree_with_scikit_learn(columns):
    y, score, count = columns[0], (columns[1] + 1) / 14, columns[2]
    sweep = cl.ThresholdSweep(actual=y, score=score, count=count)
    assert sweep.brier == pytest.approx(sk.brier_score_loss(y, score, sample_weight=count))
    assert sweep.log_loss == pytest.approx(sk.log_loss(y, score, sample_weight=count))


def test_certainty_costs_nothing_if_right_and_without_limit_if_wrong():
    right = cl.ThresholdSweep(actual=[1, 0, 1], score=[1, 0, 0.5])
    assert right.log_loss == pytest.approx(math.log(2) / 3)
    wrong = cl.ThresholdSweep(actual=[0, 0], score=[1, 0.5])
    assert (wrong.log_loss, wrong.brier) == (math.inf, 0.625)
    assert "exactly 0 or 1 was wrong" in repr(wrong.log_loss)
