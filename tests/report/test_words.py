"""A sentence claims no more than was found, and says what each figure is out of."""

import numpy as np
import pandas as pd
import pytest

from confmat_lib import report

PRICES = {"miss": 200, "false_alarm": 20}


def scored(**in_the_west):
    """Each model is good in the east, and as strong in the west as is asked."""
    rng = np.random.default_rng(0)
    y, west = rng.random(2000) < 0.3, np.arange(2000) < 400
    scores = {name: rng.normal(np.where(west, s, 2) * y) for name, s in in_the_west.items()}
    return pd.DataFrame({"y": y, "region": np.where(west, "west", "east"), **scores})


def test_a_draw_names_its_measure_since_the_models_may_differ_in_others():
    rows = pd.DataFrame({"y": [1] * 50 + [0] * 50, "a": [1] * 10 + [0] * 90})
    rows["b"] = [1] * 90 + [0] * 10
    found = report.evaluate(rows, actual="y", predicted=["a", "b"])
    assert found.conclusion[0].startswith("By accuracy, the data cannot tell these models apart.")


def test_a_group_that_every_model_fails_is_not_held_against_the_leader_alone():
    found = report.evaluate(scored(a=0.3, b=0), actual="y", score=["a", "b"], by="region")
    assert found.conclusion[0].endswith("But every model falls short for “west”.")


@pytest.mark.parametrize(
    ("models", "words"),
    [("ab", "“b” has AUC"), ("abc", "the best of the others is “b”, with AUC")],
)
def test_a_weak_group_comes_with_the_best_other_models_figure(models, words):
    rows = scored(a=0.5, b=2, c=0)
    rows["b"] += np.random.default_rng(1).normal(scale=2, size=len(rows))
    found = report.evaluate(rows, actual="y", score=[*models], by="region")
    auc = found.to_dict()["models"]["b"]["groups"]["west"]["auc"]
    assert found.conclusion[0].endswith("But “a” falls short for “west”.")
    assert f"For “west”, {words} {auc:.3f} (" in " ".join(found.conclusion)


def test_at_another_prevalence_each_figure_says_what_it_is_out_of():
    rows = scored(a=2, b=1)
    found = report.evaluate(
        rows, actual="y", score=["a", "b"], prevalence=0.03, max_alerts=100, by="region", **PRICES
    )
    text, page, leader = " ".join(found.conclusion), found.to_html(), found.comparison.leader
    m = leader.overall.matrix
    alerts = round(300 * m.recall + 9700 * m.fpr)
    assert "compared by cost per 10,000 cases on the 2,000 cases" in text
    assert "within 100 alerts in 2,000 cases, or 500 in 10,000" in text
    assert f"it would flag about {alerts} in every 10,000" in text
    assert f"The {alerts} alerts" in page
    # Two matrices, the metrics, and two tables of groups.
    assert page.count(f"own prevalence, {rows.y.mean():.1%}, and not at 3.0%.") == 5


@pytest.mark.parametrize(
    ("predicted", "words"),
    [("bbbacc", "Its commonest mistake is"), ("abbacc", "One of its commonest mistakes is")],
)
def test_a_mistake_that_ties_is_not_called_the_commonest(predicted, words):
    rows = pd.DataFrame({"y": [*"aabbcc"], "said": [*predicted]})
    assert words in " ".join(report.evaluate(rows, actual="y", predicted="said").conclusion)


def test_probabilities_that_are_off_overall_are_not_said_to_be_off_for_some_cases():
    rows = pd.DataFrame(np.tile(0.3 + 0.1 * np.eye(3), (100, 1)), columns=["p_a", "p_b", "p_c"])
    found = report.evaluate(rows.assign(y=[*"abc"] * 100), actual="y", probabilities="p_")
    sentence = "it is on average 40.0% sure of its answer, but is right for 100.0% of the cases."
    assert f"are off: {sentence}" in " ".join(found.conclusion)
