"""Models that give probabilities, to one class or to each."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn import metrics as sk

from confmat_lib import InputError, report
from tools.bench import verdicts

NAMES = ["ant", "bee", "cat", "dog", "eel", "fox"]
_rng = np.random.default_rng(0)
CHANCES = softmax(_rng.normal(size=(600, 6)) * 2, axis=1)
TRUTH = np.array(NAMES)[_rng.multinomial(1, CHANCES).argmax(axis=1)]
TABLE = pd.DataFrame(CHANCES, columns=NAMES).add_prefix("p_").assign(y=TRUTH)


def data(table=TABLE, prefix="p_", **options):
    found = report.evaluate(table, actual="y", probabilities=prefix, **options)
    return found.to_dict()["models"][prefix or "(probabilities)"]


def test_the_metrics_are_scikit_learns():
    found = data()
    assert found["accuracy"] == (np.array(NAMES)[CHANCES.argmax(axis=1)] == TRUTH).mean()
    assert found["macro_auc"] == pytest.approx(sk.roc_auc_score(TRUTH, CHANCES, multi_class="ovr"))
    assert found["log_loss"] == pytest.approx(sk.log_loss(TRUTH, CHANCES))
    for k in 2, 3, 5:
        theirs = sk.top_k_accuracy_score(TRUTH, CHANCES, k=k)
        assert found[f"top_{k}_accuracy"] == pytest.approx(theirs)
    assert not found["calibration"]["off"]


@pytest.mark.parametrize(
    ("change", "prefix"),
    [
        (lambda t: t.iloc[:, ::-1], "p_"),
        (lambda t: t.rename(columns=lambda name: name.upper().replace("_", "_ ")), "p_"),
        (lambda t: t.rename(columns={f"p_{n}": f"P({n})" for n in NAMES}), "P("),
        (lambda t: t.assign(p_max=CHANCES.max(axis=1), p_label=TRUTH), "p_"),
        (lambda t: t.rename(columns={f"p_{n}": n for n in NAMES}).assign(id=range(600)), ""),
        (lambda t: (t.iloc[:, :6] * 100).assign(y=TRUTH), "p_"),
    ],
)
def test_the_columns_may_be_written_in_other_ways(change, prefix, tmp_path):
    change(TABLE).to_csv(tmp_path / "data.csv", index=False)
    for name in "macro_auc", "log_loss", "accuracy", "top_2_accuracy":
        assert data(tmp_path / "data.csv", prefix)[name] == pytest.approx(data()[name])


def test_a_class_with_no_case_still_takes_its_share():
    rows = TRUTH != "cat"
    found = data(TABLE[rows])
    assert found["log_loss"] == pytest.approx(sk.log_loss(TRUTH[rows], CHANCES[rows], labels=NAMES))
    theirs = sk.top_k_accuracy_score(TRUTH[rows], CHANCES[rows], k=2, labels=NAMES)
    assert found["top_2_accuracy"] == pytest.approx(theirs)


def test_gaps_and_counts_are_as_for_any_model():
    gappy = TABLE.assign(p_dog=TABLE.p_dog.where(TABLE.index >= 10), n=TABLE.index % 3)
    found = data(gappy, count="n")
    plain = data(gappy.dropna().pipe(lambda t: t.loc[t.index.repeat(t.n)]).drop(columns="n"))
    assert found["left_out"] == 9
    for name in "n", "macro_auc", "log_loss", "top_3_accuracy":
        assert found[name] == pytest.approx(plain[name])


def test_a_tie_earns_no_more_than_its_share():
    flat = TABLE.assign(**dict.fromkeys(TABLE.columns[:6], 1 / 6))
    assert (data(flat)["top_3_accuracy"], data(flat)["macro_auc"]) == (0.5, 0.5)


def test_one_class_against_the_rest_and_two_classes_are_scores():
    found = data(positive="dog", labels=NAMES, recall=0.9)
    assert found["auc"] == pytest.approx(sk.roc_auc_score(TRUTH == "dog", TABLE.p_dog))
    two = pd.DataFrame({"y": TRUTH == "dog", "p_1": TABLE.p_dog, "p_0": 1 - TABLE.p_dog})
    assert data(two)["auc"] == found["auc"]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (TABLE.drop(columns="p_cat"), "'cat' has no column 'p_cat'"),
        (np.log(TABLE.iloc[:, :6]).assign(y=TRUTH), "Apply a softmax"),
        (TABLE.assign(y=""), "'y' is empty"),
        (TABLE.assign(p_CAT=0.0), "for the same class"),
        (TABLE.rename(columns=lambda name: name.replace("p_", "q_")), "a column of numbers"),
    ],
)
def test_columns_that_are_not_a_models_chances_are_refused(table, words):
    with pytest.raises(InputError, match=words):
        data(table)


def test_scores_from_0_to_1_get_proper_scores_and_two_classes_kappa():
    y, score = TRUTH == "dog", TABLE.p_dog
    table = pd.DataFrame({"y": y, "a": score, "logit": np.log(score), "hard": y * 1})
    found = report.evaluate(table, actual="y", score=["a", "logit", "hard"])
    a, logit, hard = found.to_dict()["models"].values()
    assert a["brier"] == pytest.approx(sk.brier_score_loss(y, score))
    assert a["log_loss"] == pytest.approx(sk.log_loss(y, score))
    assert a["kappa"] == pytest.approx(sk.cohen_kappa_score(y, score >= 0.5))
    assert a["baselines"]["log_loss"] == pytest.approx(sk.log_loss(y, [y.mean()] * len(y)))
    assert logit["brier"] is hard["brier"] is logit["calibration"] is None
    assert [text[:7] for text in found.cautions if "leakage" in text] == ["“hard” "]


def test_a_wrong_certainty_has_no_finite_log_loss():
    table = pd.DataFrame({"y": [0, 1, 1], "a": [0.2, 0.9, 0.0]})
    found = report.evaluate(table, actual="y", score="a")
    assert math.isinf(found.models[0].overall.metrics["log_loss"])
    assert json.dumps(found.to_dict(), allow_nan=False)
    assert "exactly 0 or 1 was wrong" in repr(found)


def test_probabilities_are_called_off_when_they_are_and_seldom_otherwise():
    def says(found):
        return "are off" in " ".join(found.conclusion)

    assert verdicts.rate(verdicts.forecast, says, 40) <= 0.05
    assert "they average" in repr(verdicts.forecast(np.random.default_rng(0), 3000, 1, -5, 3))
    bold = pd.DataFrame(softmax(4 * np.log(CHANCES), axis=1), columns=TABLE.columns[:6])
    assert says(report.evaluate(bold.assign(y=TRUTH), actual="y", probabilities="p_"))


def test_a_column_may_be_called_by_its_number():
    table = pd.DataFrame([[0.8, 0.2], [0.3, 0.7], [0.6, 0.4]]).assign(y=[0, 1, 0])
    assert report.evaluate(table, actual="y", score=1).models[0].overall.sweep.auc == 1
    with pytest.raises(InputError, match="by= takes the name of one column, not list"):
        report.evaluate(table, actual="y", score=1, by=[0, "y"])
