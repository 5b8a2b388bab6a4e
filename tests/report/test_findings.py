import json
import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk

import confmat_lib as cl
from confmat_lib import datasets, report
from confmat_lib.metrics.paired import PairedCounts
from confmat_lib.report.findings.thresholds import with_folds

PAYMENTS = datasets.simulated_export()
MODELS = ["current_model", "candidate_model"]
PRICES = {"miss": 500, "false_alarm": 10}


def judged(table=PAYMENTS, **options):
    return report.evaluate(
        table, **{"actual": "outcome", "positive": "fraud", "score": MODELS, **options}
    )


def small(seed=0, size=300, **strengths):
    rng = np.random.default_rng(seed)
    y = rng.random(size) < 0.3
    scores = {name: 1 / (1 + np.exp(s / 2 - rng.normal(s * y))) for name, s in strengths.items()}
    return pd.DataFrame({"y": y, **scores})


def test_every_figure_agrees_with_scikit_learn():
    found = judged(threshold=0.05, by="region", prevalence=0.01).to_dict()
    json.dumps(found, allow_nan=False)
    for name, ours in found["models"].items():
        rows = PAYMENTS.dropna(subset=name)
        y, score = rows.outcome == "fraud", rows[name]
        said = score >= 0.05
        theirs = {
            "n": len(rows),
            "left_out": len(PAYMENTS) - len(rows),
            "auc": sk.roc_auc_score(y, score),
            "average_precision": sk.average_precision_score(y, score),
            "accuracy": sk.accuracy_score(y, said),
            "precision": sk.precision_score(y, said),
            "recall": sk.recall_score(y, said),
            "f1": sk.f1_score(y, said),
            "mcc": sk.matthews_corrcoef(y, said),
        }
        assert {key: ours[key] for key in theirs} == pytest.approx(theirs)
        assert ours["baselines"]["accuracy"] == pytest.approx(1 - y.mean())
        for region, group in ours["groups"].items():
            own = rows.region == region
            assert (group["n"], group["recall"]) == (own.sum(), sk.recall_score(y[own], said[own]))
        weights = np.where(y, 0.01 / y.mean(), 0.99 / (1 - y.mean()))
        reweighted = sk.precision_score(y, said, sample_weight=weights)
        assert ours["at_prevalence"]["precision"] == pytest.approx(reweighted)
    assert [model["weak_groups"] for model in found["models"].values()] == [[], ["LATAM"]]


def test_models_are_compared_on_the_rows_that_they_all_scored():
    comparison, rows = judged(threshold=0.05).to_dict()["comparison"], PAYMENTS.dropna()
    y = rows.outcome == "fraud"
    assert (comparison["n"], comparison["leader"]) == (len(rows), "candidate_model")
    found = comparison["against"]["current_model"]
    delong = cl.compare_auc(
        *(cl.ThresholdSweep(actual=y, score=rows[name]) for name in MODELS[::-1])
    )
    assert (found["auc"]["difference"], found["auc"]["p_value"]) == (
        delong.difference,
        delong.p_value,
    )
    old, new = ((rows[name] >= 0.05) == y for name in MODELS)
    mcnemar = stats.binomtest(int((new & ~old).sum()), int((new != old).sum()))
    assert found["accuracy"]["p_value"] == pytest.approx(mcnemar.pvalue)
    gains = new[y].astype(float) - old[y]
    ends = stats.norm.interval(0.95, gains.mean(), gains.sem())
    assert found["recall"]["interval"] == pytest.approx(ends, abs=0.005)


@pytest.mark.parametrize(
    ("first", "second"),
    [(0, 0), (3, 3), (7, 3), (0, 6), (500, 430), (4_000_000, 4_006_000), (10**9, 10**9 + 10**5)],
)
def test_mcnemar_is_exact(first, second):
    columns = np.zeros(3, int), np.array([0, 1, 0]), np.array([1, 0, 0])
    paired = PairedCounts(columns, 2, np.array([first, second, 9]))
    exact = stats.binomtest(first, first + second).pvalue if first + second else 1
    assert paired.mcnemar_p_value() == pytest.approx(exact)


def test_equal_models_are_seldom_told_apart():
    options = {"actual": "y", "score": ["a", "b"]}
    for more in {}, {"miss": 3, "false_alarm": 1}:
        headlines = [
            report.evaluate(small(seed, a=1.5, b=1.5), **options, **more).conclusion[0]
            for seed in range(40)
        ]
        assert sum(h.endswith("the data cannot tell these models apart.") for h in headlines) >= 35


def test_headlines():
    table = small(a=0.3, b=2.5, c=2.5, backwards=-2)
    for models, words in [
        (["a", "b"], "“b” is the better model"),
        (["a", "b", "c"], "apart, but"),
        (["backwards"], "worse than guessing"),
    ]:
        assert words in report.evaluate(table, actual="y", score=models).conclusion[0]


def test_a_chosen_threshold_comes_from_all_rows_and_its_results_do_not():
    found = judged(**PRICES, max_alerts=1000)
    for model in found.models:
        rows = PAYMENTS.dropna(subset=model.name)
        sweep = cl.ThresholdSweep(actual=rows.outcome, score=rows[model.name], positive="fraud")
        best = sweep.cheapest(**PRICES, max_alerts=1000)
        assert (model.decisions.threshold, model.decisions.basis) == (
            best.threshold,
            "cross-validated",
        )
        assert model.overall.matrix != best.matrix
        assert model.overall.matrix.total == len(rows)
        assert (
            900 < model.overall.matrix.flagged < 1100
        )  # a limit of 1,000 in each fold would give 1,250
    assert judged(**PRICES, max_alerts=1000).to_dict() == found.to_dict()
    assert found.models[0].baselines["cost"] == 500 * (PAYMENTS.outcome == "fraud").sum()
    changed = judged(**PRICES, max_alerts=1000, prevalence=0.3)
    kept = [r.to_dict()["models"]["current_model"] for r in (changed, found)]
    assert all(kept[0][key] == kept[1][key] for key in ("threshold", "cost", "tp", "baselines"))
    expected = changed.models[0].overall.recommended.at_prevalence(0.3)
    assert 900 < expected.flagged <= 1000


@pytest.mark.parametrize("grouped", [False, True])
def test_cross_validation_finds_no_skill_in_noise(grouped):
    savings = []
    for seed in range(40):
        table = small(seed, size=120, noise=0).round(2)
        options = {"actual": "y", "score": "noise", "miss": 7, "false_alarm": 3}
        if grouped:
            table, options["count"] = table.value_counts().reset_index(), "count"
        m = report.evaluate(table, **options).models[0].overall.matrix
        savings.append(m.recall - m.fpr)
    assert abs(np.mean(savings)) < 0.04  # on the rows that chose the threshold it is about 0.1


@pytest.mark.parametrize("scale", [1, 10**9])
def test_folds_are_stratified_and_lose_no_case(scale):
    table = pd.DataFrame(
        {"y": [1, 1, 0, 0], "s": [0.8, 0.3, 0.6, 0.1], "n": np.array([30, 20, 100, 900]) * scale}
    )
    cases, fold = with_folds(report.evaluate(table, actual="y", score="s", count="n").cases)
    assert cases.size() == 1050 * scale
    for index in range(5):
        assert cases.size((fold == index) & (cases.actual == 1)) == pytest.approx(
            10 * scale, rel=1e-3
        )


def test_too_few_positives_is_said_and_decides_nothing():
    found = judged(PAYMENTS.head(300), **PRICES)
    assert found.models[0].decisions.basis == "same-rows"
    assert "too few positives" in " ".join(found.conclusion)
    assert found.comparison.criterion == "auc"


def test_half_is_never_applied_to_scores_that_are_not_probabilities():
    table = pd.DataFrame(
        {"y": [0, 0, 1, 1], "logit": [-2, 0.4, 0.3, 3], "chance": [0.1, 0.6, 0.4, 0.9]}
    )
    logit, chance = (
        report.evaluate(table, actual="y", score=["logit", "chance"]).to_dict()["models"].values()
    )
    assert (logit["auc"], logit["accuracy"], logit["threshold"], logit["tp"]) == (
        0.75,
        None,
        None,
        None,
    )
    assert (chance["threshold"], chance["basis"], chance["accuracy"]) == (0.5, "default", 0.5)


def test_grouped_rows_give_the_same_report():
    rows = PAYMENTS.drop(columns="payment").dropna().round(2)
    grouped = judged(rows.value_counts().reset_index(), count="count", by="region", threshold=0.05)
    plain = judged(rows, by="region", threshold=0.05)
    assert repr(grouped) == repr(plain)


def test_multiclass():
    data = datasets.digits()
    worse = np.where(np.arange(len(data.actual)) % 9, data.predicted, 0)
    table = pd.DataFrame({"digit": data.actual, "worse": worse, "near": data.predicted})
    found = report.evaluate(table, actual="digit", predicted=["worse", "near"])
    near = found.to_dict()["models"]["near"]
    assert near["matrix"]["counts"] == sk.confusion_matrix(data.actual, data.predicted).tolist()
    assert near["macro_f1"] == pytest.approx(
        sk.f1_score(data.actual, data.predicted, average="macro")
    )
    assert (near["auc"], near["precision"]) == (None, None)
    assert found.conclusion[0] == "“near” is the more accurate model."
    assert "take “5” for “9”, in 20 of" in " ".join(found.conclusion)
    assert "The commonest confusions" in found.to_html()
    eights = report.evaluate(table, actual="digit", predicted="near", positive=8, labels=range(10))
    assert eights.to_dict()["models"]["near"]["recall"] == 144 / 174


@pytest.mark.parametrize(
    "table",
    [
        {"y": [0, 0], "a": [0.1, 0.2], "b": [0.3, 0.1]},
        {"y": [1, 1], "a": [0.1, 0.9], "b": [5, 7]},
        {"y": [0, 1], "a": [0.1, math.nan], "b": [math.nan, 0.9]},
        {"y": [0, 1, 0, 1], "a": [0.5] * 4, "b": [0.5] * 4},
        {"y": [0, 1] * 20, "a": [math.inf, -math.inf] * 20, "b": [0, 1] * 20},
    ],
)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"threshold": 9},
        {**PRICES, "max_alerts": 0},
        {"max_alerts": 1},
        {"recall": 1},
        {"precision": 0.9},
    ],
)
def test_degenerate_data_still_gives_every_form(table, options):
    table = pd.DataFrame(table).assign(g=lambda t: t.index % 3)
    found = report.evaluate(table, actual="y", score=["a", "b"], by="g", prevalence=0.1, **options)
    json.dumps(found.to_dict(), allow_nan=False)
    words = repr(found) + found.to_html().split("<img")[0]
    assert not {"nan", "None", "inf"} & set(words.replace(">", " ").replace("<", " ").split())


def test_labels_that_break_the_alert_limit_cannot_lead():
    table = PAYMENTS.assign(rule=np.where(PAYMENTS.current_model > 0.02, "fraud", "honest"))
    found = judged(table, score="current_model", predicted="rule", **PRICES, max_alerts=100)
    assert found.comparison.leader.name == "current_model"
    assert "more than are allowed" in found.cautions[0]


def test_a_model_that_never_finds_the_rare_class_does_not_lead_on_accuracy():
    table = pd.DataFrame(
        {"y": [1, 1, 0, 0], "lazy": 0, "good": [1, 0, 1, 0], "n": [18, 2, 60, 920]}
    )
    found = report.evaluate(table, actual="y", predicted=["lazy", "good"], count="n")
    assert found.conclusion[0] == "“good” is the better model when both classes count equally."


@pytest.mark.parametrize(
    ("columns", "options", "words"),
    [
        (
            {"y": ["EU", "US", "NA"], "m": ["EU", "US", "US"]},
            {"predicted": "m"},
            "These count as real labels: “NA”",
        ),
        (
            {"y": ["fraud"] * 2, "m": [0.2, 0.9]},
            {"score": "m", "positive": "fruad"},
            "No case is really “fruad”",
        ),
        ({"y": [0, 1], "m": ["20%", "90%"]}, {"score": "m", "threshold": 57}, "outside the scores"),
        (
            {"y": [0, 1, 1], "m": [0.2, 0.9, None], "g": ["a", "a", "b"]},
            {"score": "m", "by": "g"},
            "every case in “b”",
        ),
        (
            {"y": [1, 0, 1, 0], "m": [0.9, 0.9, 0.1, 0.1], "n": [60, 40, 40, 860]},
            {"score": "m", "count": "n", **PRICES, "max_alerts": 99},
            "unsteady",
        ),
    ],
)
def test_what_is_doubtful_is_said_at_the_top(columns, options, words):
    assert words in " ".join(report.evaluate(pd.DataFrame(columns), actual="y", **options).cautions)
