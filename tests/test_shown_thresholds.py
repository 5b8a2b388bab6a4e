"""A threshold that is shown, typed in again, flags the very cases that the figures are for."""

import html
import math
import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import confmat_lib as cl
from confmat_lib import datasets, explore, plots, report
from confmat_lib.inputs.numbers import meanings

NUMBER = r"(-?\d+(?:\.\d+)?(?:e[-+]\d+)?)"
PRICES = {"miss": 5, "false_alarm": 1}


@st.composite
def crowded(draw, kinds=("float64", "float32")):
    """Scores of any size and sign, some so close that only their last digits differ."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    centre = draw(st.sampled_from([0, 0.0214, 0.5, 1, -3, 750, 1e-20, 1e18]))
    spread = (abs(centre) or 1) * 10.0 ** -draw(st.integers(0, 15))
    actual = np.arange(40) % 2
    score = centre + spread * (rng.normal(size=40) + 2 * actual)
    return actual, score.astype(draw(st.sampled_from(kinds)))


def flags(actual, score, text):
    (typed,) = meanings(text)  # as the command line reads it
    return cl.BinaryMatrix.from_labels(actual=actual, predicted=score >= float(typed))


@given(crowded(), st.integers(1, 40), st.floats(0.01, 1))
def test_in_a_chosen_point_and_no_shorter_one_would_do(cases, limit, recall):
    actual, score = cases
    sweep = cl.ThresholdSweep(actual=actual, score=score)
    for point in sweep.cheapest(**PRICES, max_alerts=limit), sweep.at_recall(recall):
        if not point.matrix.flagged:
            assert repr(point).startswith("Flag nothing")
            continue
        text = re.search(f"≥ {NUMBER}", repr(point))[1]
        assert text == point.threshold_text
        assert f"≥ {text}<" in point._repr_html_()
        assert flags(actual, score, text) == point.matrix
        assert flags(actual, score.astype(float), text) == point.matrix
        _sign, digits, exponent = (shown := Decimal(text).normalize()).as_tuple()
        if len(digits) > 2:
            shorter = shown.quantize(Decimal(1).scaleb(exponent + 1), "ROUND_FLOOR")
            assert flags(actual, score, str(shorter)) != point.matrix


@settings(max_examples=10)
@given(crowded())
def test_in_the_cost_curve(cases):
    actual, score = cases
    ax = plots.cost(cl.ThresholdSweep(actual=actual, score=score), **PRICES)
    legend = ax.get_legend().get_texts()[-1].get_text()
    cost, text = re.fullmatch(rf"cheapest: (\d+) at {NUMBER}", legend).groups()
    assert flags(actual, score, text).cost(**PRICES) == int(cost)


@settings(max_examples=10)
@given(crowded(["float64"]), st.booleans())
def test_in_a_report_whether_chosen_or_given(cases, chosen):
    actual, score = cases
    options = PRICES if chosen else {"threshold": score[1]}
    table = pd.DataFrame({"y": actual, "s": score})
    found = report.evaluate(table, actual="y", score="s", **options)
    meant = score >= found.to_dict()["models"]["s"]["threshold"]
    words = " ".join(repr(found).split())
    shown = re.findall(rf"(?:threshold|threshold is|threshold of|rows is|at least) {NUMBER}", words)
    assert len(shown) >= 2
    assert all(np.array_equal(score >= float(text), meant) for text in shown)


def test_on_the_page_within_a_limit(tmp_path):
    actual, score = datasets.simulated_payments()
    prices = {"miss": 500, "false_alarm": 10, "max_alerts": 100}
    table = pd.DataFrame({"y": actual, "s": score})
    report.evaluate(table, actual="y", score="s", **prices).save(tmp_path / "page.html")
    words = html.unescape(re.sub("<[^>]+>", " ", (tmp_path / "page.html").read_text("utf-8")))
    (text,) = set(re.findall(rf"threshold(?: is)?\s+{NUMBER}", words))
    best = cl.ThresholdSweep(actual=actual, score=score).cheapest(**prices)
    assert flags(actual, score, text) == best.matrix


@pytest.mark.parametrize("capacity", [100, 200, 300, 500, 1000, 2000, 3000, math.inf])
def test_in_the_cost_explorer(capacity):
    actual, score = datasets.simulated_payments()
    explorer = explore.cheapest_threshold()
    for miss in explorer.controls["miss"].values:
        frame = explorer.draw(miss=miss, false_alarm=10, capacity=capacity, threshold=0.015)
        for column in 1, 2:
            text, *figures = (row[column] for row in frame.tables[0].rows)
            m = flags(actual, score, text)
            cost = m.cost(miss=miss, false_alarm=10)
            assert figures == [f"{n:,.0f}" for n in (m.flagged, m.fn, m.fp, cost)]


def test_on_the_slider_for_ones_own_scores():
    score = 1 - np.geomspace(1e-16, 1, 2000)
    sweep = cl.ThresholdSweep(actual=np.arange(2000) % 2, score=score)
    slider = explore.threshold(sweep).controls["threshold"]
    assert [float(slider.show(stop)) for stop in slider.values[:-1]] == [*slider.values[:-1]]
