"""Thresholds that are chosen for a recall, a precision or a number of alerts."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk

from confmat_lib import report
from tools.bench import verdicts

CASES = verdicts.simulated(np.random.default_rng(1), [0.9, 0.7], people=1500)


def judged(table=CASES, score="a", **options):
    return report.evaluate(table, actual="y", score=score, **options)


def data(table=CASES, **options):
    return judged(table, **options).to_dict()["models"]["a"]


def test_each_aim_gives_the_threshold_that_scikit_learns_curve_does():
    precision, recall, thresholds = sk.precision_recall_curve(CASES.y, CASES.a)
    precision, recall = precision[:-1], recall[:-1]
    assert data(recall=0.9)["threshold"] == thresholds[recall >= 0.9].max()
    most = recall[precision >= 0.8].max()
    assert data(precision=0.8)["threshold"] == thresholds[recall >= most].max()
    assert data(max_alerts=200)["threshold"] == CASES.a.nlargest(200).min()
    assert data(max_alerts=200)["basis"] == data(recall=0.9)["basis"] == "cross-validated"


def test_a_limit_on_alerts_is_not_broken_by_a_tie():
    tied = CASES.assign(a=CASES.a.round(1))
    threshold = data(tied, max_alerts=200)["threshold"]
    assert (tied.a >= threshold).sum() <= 200 < (tied.a >= threshold - 0.11).sum()


def test_a_precision_is_met_at_the_prevalence_that_is_given():
    flagged = CASES.a >= data(precision=0.3, prevalence=0.02)["at_prevalence"]["threshold"]
    recall, fpr = flagged[CASES.y == 1].mean(), flagged[CASES.y == 0].mean()
    assert 0.3 <= 0.02 * recall / (0.02 * recall + 0.98 * fpr) < 0.32


def with_positives(n):
    return pd.DataFrame({"y": [1] * n + [0] * 3 * n, "a": np.linspace(1, 0, 4 * n) ** 2})


def test_95_percent_of_60_positives_is_met_a_third_of_the_time():
    table = with_positives(60)
    target = data(table, recall=0.95)["target"]
    assert target["chance"] == pytest.approx(stats.binom.cdf(56, 60, 0.95))
    assert target["lower_bound"] == pytest.approx(stats.beta.ppf(0.05, 57, 4))
    assert target["sure_threshold"] == table.a[59]
    assert "is only 35%" in " ".join(judged(table, recall=0.95).conclusion)


def test_too_few_positives_get_the_number_that_it_would_take():
    found = judged(with_positives(40), recall=0.95)
    assert found.to_dict()["models"]["a"]["target"]["sure_threshold"] is None
    assert "about 234 cases like these, 59 of them positive" in " ".join(found.conclusion)
    assert "No number of cases" in " ".join(judged(with_positives(40), recall=1).conclusion)


def test_a_precision_out_of_reach_is_the_headline():
    table = pd.DataFrame({"y": [0, 1] * 30, "a": np.linspace(1, 0, 60)})
    headline = judged(table, precision=0.9).conclusion[0]
    assert headline.startswith("No threshold gives “a” a precision of 90%. The highest is 50.0%.")


def test_the_model_is_chosen_at_the_target_and_not_by_auc():
    # "sharp" is sure of four positives in five, and blind to the rest.
    rng = np.random.default_rng(0)
    y = np.arange(4000) < 1500
    sharp = rng.normal(size=4000) + 6 * (np.arange(4000) < 1200)
    table = pd.DataFrame({"y": y, "sharp": sharp, "even": rng.normal(size=4000) + 1.5 * y})
    both = {"score": ["sharp", "even"]}
    assert judged(table, **both).comparison.leader.name == "sharp"
    assert judged(table, **both, recall=0.95).conclusion[0].startswith("“even” is the more precise")
    assert judged(table, **both, precision=0.9).conclusion[0].startswith("“sharp” finds more")


def test_labels_that_miss_the_target_cannot_lead():
    found = judged(score="b", predicted="A", recall=0.95)
    assert found.conclusion[0] == "“b” is the one to use for this target."
    assert "short of the target" in found.cautions[0]


def test_counts_give_the_same_threshold_and_assurance_as_rows():
    rows = CASES[["y"]].assign(a=CASES.a.round(2))
    grouped = rows.value_counts().reset_index(name="n")
    for aim in {"recall": 0.9}, {"precision": 0.7}, {"max_alerts": 300}:
        one, other = data(rows, **aim), data(grouped, count="n", **aim)
        assert (one["threshold"], one["target"]) == (other["threshold"], other["target"])


def test_equal_models_seldom_have_a_winner_at_a_target():
    def run(rng):
        return verdicts.judged(rng, [0.85, 0.85], recall=0.9, data={"people": 1000})

    assert verdicts.rate(run, lambda found: bool(found.comparison.beaten), 30) <= 0.1
