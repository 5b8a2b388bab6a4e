"""Where an explorer chooses between sentences: each choice, and the setting at which it turns."""

import pytest

from confmat_lib import explore

# name: [(changes from the start, a phrase that must be shown)]
VERDICTS = {
    "automatic_judge": [
        ({"true_rate": 0.55}, "too high"),
        ({"true_rate": 0.6}, "60.0%. That is right"),
        ({"true_rate": 0.65}, "too low"),
    ],
    "two_groups": [
        ({}, "Recall and FPR are equal, but precision is not."),
        ({"threshold_b": 2}, "all differ"),
        ({"threshold_b": 2.1}, "Precision is about equal"),
        ({"prevalence_b": 0.2}, "all three can be equal"),
    ],
    "metric_anatomy": [
        ({"metric": "precision"}, "Nothing in FN or TN can change precision."),
        ({"metric": "f2"}, "Nothing in TN can"),
        ({"metric": "balanced_accuracy"}, "Balanced accuracy reads all four cells."),
    ],
    "harmonic_mean": [
        ({"precision": 0.3, "recall": 0.31}, "weaker of the two: precision."),
        ({"precision": 0.3, "recall": 0.3}, "the two means agree"),
        ({"precision": 0.3, "recall": 0.29}, "weaker of the two: recall."),
    ],
    "two_models": [
        ({"miss": 23}, "cautious model is cheaper by 35."),
        ({"miss": 24}, "cost the same"),
        ({"miss": 25}, "eager model is cheaper by 35."),
    ],
    "second_test": [
        ({"repeats": 0}, "chance of illness is 39.3%.\n"),  # odds of 64 to 99
        ({"repeats": 1}, "is 7.5%. Assuming independent errors would have claimed 39.3%."),
    ],
    "digits": [
        ({"actual": 0, "predicted": 1}, "0 were read as 1.\n"),
        ({"actual": 3, "predicted": 3}, "The first 30 are shown."),
    ],
    "trapezoids": [
        ({"added": 0}, "No piece has been added"),
        ({"pieces": 100, "added": 0.9}, "so far"),
        ({"pieces": 100, "added": 1}, "an estimate"),
        ({"pieces": 569, "added": 1}, "the AUC exactly"),
    ],
    "separation": [
        ({"gap": -0.25}, "below 0.5"),
        ({"gap": 0}, "no better than guessing"),
        ({"gap": 0.25}, "above 0.5"),
    ],
    "unit_ball": [
        ({"x": 0, "y": 0}, "The zero vector"),
        ({"x": 0, "y": -1}, "the length of (0, -1) is 1.00."),
    ],
    "diamond_and_circle": [
        ({"budget": 2.5, "second": 0.5}, "big enough"),
        ({"budget": 2.4, "second": 0.5}, "on a side"),
        ({"budget": 1, "second": 0.5}, "at a corner"),
    ],
    "penalty": [
        ({"strength": 0.05, "mix": 0}, "Ridge at strength 0.05 uses 10 of the 10"),
        ({"strength": 0.05, "mix": 0.9}, "Elastic Net at"),
        ({"mix": 1, "strength": 10}, "Lasso at strength 10 uses 0 of the 10"),
    ],
    "cheapest_threshold": [
        ({"threshold": 0.5, "capacity": 100}, "more than the cheapest"),
        ({"threshold": 0.4, "capacity": 100}, "more alerts than the team can review"),
    ],
}


@pytest.mark.parametrize("name", VERDICTS)
def test_the_sentence_fits_the_setting(name):
    explorer = getattr(explore, name)()
    start = {key: control.start for key, control in explorer.controls.items()}
    for change, phrase in VERDICTS[name]:
        assert phrase in f"{explorer.draw(**start | change)}\n", change
