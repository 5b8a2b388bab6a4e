"""Lesson 09's model memo makes claims that no cell shows, since a cell would give them away."""

import pytest

import confmat_lib as cl
from confmat_lib import datasets, report

PRICES = {"miss": 500, "false_alarm": 10, "max_alerts": 2500}


@pytest.fixture(scope="module")
def models():
    return report.evaluate(
        datasets.simulated_export(),
        actual="outcome",
        positive="fraud",
        score=["current_model", "candidate_model"],
        by="region",
        prevalence=0.01,
        **PRICES,
    ).to_dict()["models"]


def test_only_the_candidate_fails_in_latin_america(models):
    assert models["candidate_model"]["groups"]["LATAM"]["recall"] < 0.5
    assert "LATAM" in models["candidate_model"]["weak_groups"]
    assert "LATAM" not in models["current_model"]["weak_groups"]


def test_half_the_fraud_nearly_doubles_the_cheapest_threshold(models):
    candidate = models["candidate_model"]
    assert 1.8 < candidate["at_prevalence"]["threshold"] / candidate["threshold"] < 2


def test_at_the_old_threshold_alerts_hardly_fall_and_precision_nearly_halves():
    scored = datasets.simulated_export().dropna()
    sweep = cl.ThresholdSweep(actual=scored["outcome"] == "fraud", score=scored["candidate_model"])
    now = sweep.cheapest(**PRICES).matrix
    later = now.at_prevalence(0.01)
    assert 0.9 < later.flagged / now.flagged < 1
    assert 0.5 < later.precision / now.precision < 0.6
