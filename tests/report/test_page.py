"""What the page calls things, and the order in which it shows them."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

from confmat_lib import ThresholdSweep, datasets, report
from confmat_lib.inputs.naming import after_column
from confmat_lib.inputs.times import in_time_order
from confmat_lib.report.forms import data, figures


def text_of(html):
    return " ".join(re.sub("<[^>]*>", " ", html).split())


def test_the_decision_comes_before_any_section():
    table = datasets.simulated_export().assign(is_fraud=lambda t: (t.outcome == "fraud") * 1)
    found = report.evaluate(table, actual="is_fraud", score="current_model", miss=50, false_alarm=1)
    page, own = found.to_html(), found.to_dict()["models"]["current_model"]
    first = text_of(page[page.index("<main>") : page.index("<h2>")])
    threshold = float(re.search(r"Flag a score of ([\d.]+) or more", first)[1])
    truth = table.is_fraud[table.current_model >= threshold]
    assert f"itself catches {truth.sum()} and wrongly flags {(1 - truth).sum():,}." in first
    assert f"Caught {own['tp']} of the 396 cases of “fraud”" in first
    assert f"Wrongly flagged {own['fp']:,} of the 19,604 others" in first
    assert "50 for each miss, plus 1 for each false alarm" in first
    assert "“1”" not in page + repr(found)
    assert (found.to_dict()["positive"], own["matrix"]["labels"]) == ("1", ["1", "0"])


@pytest.mark.parametrize(
    ("classes", "heading", "names"),
    [
        (["0", "1"], "fraud", ["not fraud", "fraud"]),
        (["1", "0"], "isFraud", ["Fraud", "not Fraud"]),
        (["No", "Yes"], "churn_flag", ["not churn", "churn"]),
        (["0", "1"], "是否违约", ["not 违约", "违约"]),
        *((["0", "1"], name, []) for name in ("y", "y_true", "Ground Truth", "label", "真实标签")),
        (["ham", "spam"], "fraud", []),
    ],
)
def test_yes_and_no_are_named_after_a_column_that_says_something(classes, heading, names):
    assert after_column(classes, heading) == names


@pytest.mark.parametrize(
    "names",
    [
        "Jan|Feb|Sept|Dec",
        "December 2025|January 2026|April 2026",
        "Nov-25|Dec-25|Jan-26",
        "2025-9|2025-10|2026-1",
        "9/30/2025|10/1/2025|1/2/2026",
        "30.09.2025|01.10.2025|02.01.2026",
        "2025-09-30 00:00:00|2025-10-01 00:00:00",
        "Q4 2025|Q1 2026",
        "2025年9月|2025年10月|2026年1月",
        "二月|三月|十月|十一月",
        "week 9|week 10",
        "2025-W52|2026-W01",
    ],
)
def test_dates_and_months_come_in_time_order(names):
    names = names.split("|")
    assert in_time_order(names[::-1], "g") == names


@pytest.mark.parametrize("names", ["May|Kim", "1/2/2026|2/1/2026", "store 1|store 2", "1|2"])
def test_other_groups_and_dates_with_two_readings_do_not(names):
    assert in_time_order(names.split("|"), "g") is None


def test_the_page_and_the_json_keep_that_order():
    months = ["Nov", "Dec", "Feb", "Feb"] * 10
    table = pd.DataFrame({"y": [0, 1, 1, 0, 1] * 8, "said": 1, "when": months})
    found = report.evaluate(table, actual="y", predicted="said", by="when")
    assert [*found.to_dict()["models"]["said"]["groups"]] == ["Feb", "Nov", "Dec"]
    assert re.findall("Feb|Nov|Dec", text_of(found.to_html())) == ["Feb", "Nov", "Dec"]


@pytest.mark.parametrize(("size", "places"), [(12, 1), (50_000, 1), (50_000, 9)])
def test_the_curves_that_are_drawn_hold_the_areas_that_are_stated(size, places):
    rng = np.random.default_rng(0)
    y = np.arange(size) % 4 == 0
    table = pd.DataFrame({"y": y, "s": rng.normal(y * 1.0).round(places)})
    roc, pr = figures.curves(report.evaluate(table, actual="y", score="s").models)
    sweep = ThresholdSweep(actual=y, score=table.s)
    for chart, area in (roc, sweep.auc), (pr, sweep.average_precision):
        assert sk.auc(*np.transpose(chart.curves[0].points)) == pytest.approx(area, abs=0.003)


def test_many_classes_are_held_sparsely_with_the_same_results():
    rng = np.random.default_rng(0)
    y = np.arange(3000) % 300
    said = np.where(rng.random(3000) < 0.7, y, rng.integers(300, size=3000))
    table = pd.DataFrame({"y": y, "a": said, "b": y[::-1], "g": np.arange(3000) % 7})
    found = report.evaluate(table, actual="y", predicted=["a", "b"], by="g")
    own = found.to_dict()["models"]["a"]
    assert json.loads("".join(data.as_json(found))) == found.to_dict()
    assert own["matrix"]["counts"] == sk.confusion_matrix(y, said).tolist()
    assert own["macro_f1"] == pytest.approx(sk.f1_score(y, said, average="macro"))
    assert (
        own["intervals"]["kappa"][0] < sk.cohen_kappa_score(y, said) < own["intervals"]["kappa"][1]
    )
    assert own["groups"]["3"]["accuracy"] == (y == said)[3::7].mean()
    assert "The commonest confusions" in found.to_html()
