"""A model's several columns are one model, and grouped rows are counted."""

import json
import shlex

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

from confmat_lib import InputError, cli, explore, report
from confmat_lib.inputs import numbers
from confmat_lib.inputs.source import Upload

rng = np.random.default_rng(0)
Y = (rng.random(600) < 0.4).astype(int)
LOGIT, RIVAL = 2 * rng.normal(2 * Y - 1, size=(2, 600))
CHANCE = 1 / (1 + np.exp(-LOGIT))
SAID = (CHANCE >= 0.5).astype(int)
SURE = np.maximum(CHANCE, 1 - CHANCE)
OTHER = 1 / (1 + np.exp(-RIVAL))
WORDS = np.array(["ham", "spam"])


@pytest.fixture
def suggested(tmp_path, capsys):
    def suggest(**columns):
        pd.DataFrame(columns).round(4).to_csv(path := tmp_path / "f.csv", index=False)
        assert cli.main(["report", str(path), "--json"]) == 0
        command = json.loads(capsys.readouterr().out)["suggestion"]
        options = command.partition("f.csv ")[2]
        assert cli.main(["report", str(path), *options.split()]) == 0
        return options

    return suggest


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        ({"pred": SAID, "score": SURE}, "--predicted pred --confidence score"),
        ({"pred": SAID, "score": 100 * SURE}, "--predicted pred --confidence score"),
        ({"pred": SAID, "score": CHANCE}, "--score score"),
        ({"pred": (LOGIT + RIVAL / 10 > 0) * 1, "score": CHANCE}, "--score score"),
        ({"pred": SAID, "score": 1 - CHANCE}, "--predicted pred"),
        ({"prob_a": 1 - CHANCE, "prob_b": CHANCE}, "--score prob_b"),
        ({"p_0": 1 - CHANCE, "p_1": CHANCE, "pred": SAID}, "--score p_1"),
        ({"prob": CHANCE, "logit": LOGIT}, "--score prob"),
        ({"score_a": CHANCE, "score_b": OTHER}, "--score score_a --score score_b"),
        ({"pred": SAID, "score": OTHER}, "--predicted pred --score score"),
        ({"pred": SAID, "score": 0.5 + OTHER / 2}, "--predicted pred --score score"),
    ],
)
def test_one_model_is_never_suggested_as_its_own_rival(suggested, columns, options):
    assert suggested(label=Y, **columns) == f"--actual label {options}"


def test_pycarets_columns(suggested):
    options = suggested(target=WORDS[Y], prediction_label=WORDS[SAID], prediction_score=SURE)
    assert "--predicted prediction_label --confidence prediction_score --positive spam" in options


@pytest.mark.parametrize("positive", [0, 1])
def test_a_label_and_its_confidence_make_one_scored_model(positive):
    table = pd.DataFrame({"y": Y, "pred": SAID, "sure": SURE})
    options = {"actual": "y", "predicted": "pred", "confidence": "sure", "positive": positive}
    (found,) = report.evaluate(table, **options).to_dict()["models"].values()
    assert found["auc"] == pytest.approx(sk.roc_auc_score(Y, CHANCE))
    assert (found["accuracy"], found["basis"]) == (sk.accuracy_score(Y, SAID), "predicted")
    (cut,) = report.evaluate(table, **options, threshold=0.3).models
    assert cut.overall.matrix.flagged == sum(abs(1 - positive - CHANCE) >= 0.3)


@pytest.mark.parametrize("rows", [8, 600])
@pytest.mark.parametrize("named", [{}, {"predicted": "pred"}])
def test_a_confidence_is_refused_as_a_score(rows, named):
    table = pd.DataFrame({"label": Y, "pred": SAID, "score": SURE}).head(rows)
    with pytest.raises(InputError, match="predicted='pred' with confidence='score'"):
        report.evaluate(table, actual="label", score="score", **named)


def test_a_confidence_is_seen_in_a_file_sorted_by_its_outcome():
    table = pd.concat([pd.DataFrame({"label": Y, "pred": SAID, "score": SURE})] * 8)
    content = table.sort_values(["label", "pred"]).to_csv(index=False).encode()
    with pytest.raises(InputError, match="confidence"):
        report.evaluate(Upload("f", content), actual="label", score="score")


def test_a_confidence_needs_two_classes_and_values_from_0_to_1():
    for columns, words in [
        ({"y": [0, 1, 2], "c": [0.9] * 3}, "With 3 classes"),
        ({"y": [0, 1, 1], "c": [0.9, 3, 0.6]}, "On row 1"),
    ]:
        table = pd.DataFrame(columns).assign(p=lambda t: t.y)
        with pytest.raises(InputError, match=words):
            report.evaluate(table, actual="y", predicted="p", confidence="c")


def test_the_upload_explorer_takes_a_label_and_its_confidence_together():
    explorer = explore.own_file()
    content = pd.DataFrame({"label": Y, "pred": SAID, "score": SURE}).to_csv(index=False).encode()
    explorer.upload.take({"name": "f", "size": len(content), "start": 0}, content)
    for column in "pred", "score":
        explorer.pickers["model"].value = column
        assert f"flags {SAID.sum()} of 600" in explorer.explorer.picture.value


@pytest.mark.parametrize("name", ["count", "n", "patients", "0"])
def test_grouped_rows_get_a_count_suggested_and_are_told_if_it_is_forgotten(suggested, name):
    columns = {"actual": [1, 1, 0, 0], "pred": [1, 0, 1, 0], name: [8, 2, 9, 81]}
    assert suggested(**columns).endswith(f"--predicted pred --count {name}")
    options = {"table": pd.DataFrame(columns), "actual": "actual", "predicted": "pred"}
    assert (
        f"column “{name}” looks like the number of cases" in report.evaluate(**options).cautions[0]
    )
    assert not report.evaluate(**options, count=name).cautions


@pytest.mark.parametrize(
    "extra", [{"id": [1, 2, 3, 4]}, {"age": [31, 45, 22, 60], "id": [*"abcd"]}]
)
def test_other_whole_numbers_are_no_count(extra):
    table = pd.DataFrame({"actual": [1, 1, 0, 0], "pred": [1, 0, 1, 0], **extra})
    assert not report.evaluate(table, actual="actual", predicted="pred").cautions


def listed(table, tmp_path, capsys, *options):
    table.to_csv(path := tmp_path / "f.csv", index=False)
    assert cli.main(["report", str(path), *options]) == 0
    return capsys.readouterr().out


@pytest.fixture
def offered(tmp_path, capsys):
    def offer(table):
        command = json.loads(listed(table, tmp_path, capsys, "--json"))["suggestion"]
        return command.partition("f.csv ")[2]

    return offer


@pytest.mark.parametrize("places", [[0], [31_234], [-1], range(30_000, 50_000)], ids=str)
@pytest.mark.parametrize("note", ["", "two\nlines, with a comma"])
def test_a_class_is_seen_wherever_its_rows_are(offered, places, note):
    is_fraud = np.zeros(50_000, bool)
    is_fraud[[*places]] = True
    chance = (0.6 * is_fraud + 0.3 * np.random.default_rng(0).random(50_000)).round(4)
    table = pd.DataFrame({"sex": np.resize([*"FM"], 50_000), "note": note})
    table["outcome"], table["pred"] = [np.where(is_fraud, "fraud", "ok")] * 2
    assert offered(table.assign(score=chance)) == "--actual outcome --score score --positive fraud"


def test_na_beside_two_classes_is_offered_as_missing(suggested):
    truth = np.where(np.arange(600) % 50, WORDS[Y], "NA")
    assert suggested(truth=truth, score=CHANCE).endswith("--positive spam --missing NA")


def softmax(classes, n):
    """The true and the likeliest class of each case, and its probabilities."""
    rng = np.random.default_rng(0)
    truth, logits = rng.integers(len(classes), size=n), rng.normal(size=(n, len(classes)))
    logits[np.arange(n), truth] += np.log(len(classes)) / 2 + 1
    chances = (np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)).round(5)
    return classes[truth], classes[chances.argmax(axis=1)], pd.DataFrame(chances, columns=classes)


@pytest.mark.parametrize(("k", "n"), [(3, 150), (89, 100), (300, 150)])
@pytest.mark.parametrize(
    ("truth", "said", "prefix", "in_words"),
    [
        pytest.param("y_test", "y_pred", "proba_", False, id="scikit-learn"),
        pytest.param("cover", "predict", "p", False, id="H2O, with numbers"),
        pytest.param("species", "predict", "", True, id="H2O"),
        pytest.param("Species", "prediction_label", "prediction_score_", True, id="PyCaret"),
        pytest.param("digit", None, "", False, id="Keras"),
        pytest.param("kind", ".pred_class", ".pred_", True, id="tidymodels"),
        pytest.param("obs", "pred", "", True, id="caret"),
        pytest.param("truth", "response", "prob.", True, id="mlr3"),
        pytest.param("breed", "top1", "P ", True, id="no telling name"),
    ],
)
def test_a_column_for_each_class_is_one_model(offered, k, n, truth, said, prefix, in_words):
    letters = str.maketrans("0123456789", "bcdfgjkmnv")
    names = [f"Sp {str(i).translate(letters)}" if in_words else str(i) for i in range(k)]
    actual, likeliest, chances = softmax(np.array(names), n)
    others = {"id": range(n), "fold": np.arange(n) % 3, "split": np.resize(["a", "b"], n)}
    others |= {"weight": np.linspace(0, 1, n)} | ({said: likeliest} if said else {})
    table = pd.DataFrame(others | {truth: actual}).join(chances.add_prefix(prefix))
    named = ["--probabilities", prefix] if prefix else ["--probabilities="]
    assert shlex.split(offered(table)) == ["--actual", truth, *named]
    found = report.evaluate(table, actual=truth, probabilities=prefix).models[0].overall
    assert found.metrics["accuracy"] == (actual == likeliest).mean()


def test_labels_that_are_not_the_likeliest_class_are_another_model(offered):
    actual, likeliest, chances = softmax(np.array(["Cat", "Dog", "Red fox"]), 90)
    table = chances.rename(columns=str.lower).add_prefix("p_")
    table = table.assign(label=actual, old_model=np.roll(likeliest, 1))
    assert offered(table) == "--actual label --probabilities p_ --predicted old_model"


@pytest.mark.parametrize("k", [89, 5000])
def test_a_truth_may_have_very_many_classes(offered, k):
    rng = np.random.default_rng(0)
    truth = rng.integers(k, size=20_000)
    said = np.where(rng.random(20_000) < 0.4, truth, rng.integers(k, size=20_000))
    table = pd.DataFrame({"id": range(20_000), "is_night": truth % 2, "bird": truth, "pred": said})
    assert offered(table) == "--actual bird --predicted pred"


@pytest.mark.parametrize("kind", ["normal", "uniform", "flags", "one-hot"])
def test_a_wide_file_is_folded_and_its_features_are_not_models(tmp_path, capsys, kind):
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=120)
    features = {
        "normal": rng.normal(size=(120, 1500)).round(2),
        "uniform": rng.random((120, 1500)).round(2),
        "flags": rng.integers(2, size=(120, 1500)),
        "one-hot": np.eye(1500, dtype=int)[truth],
    }[kind]
    table = pd.DataFrame(features).add_prefix("x")
    table.insert(700, "grade", truth)
    text = listed(table.assign(pred=np.roll(truth, 1)), tmp_path, capsys)
    assert "--actual grade --predicted pred -o" in text
    assert "  grade  " in text
    assert len(text.splitlines()) < 25


def test_of_very_many_scores_a_few_are_weighed_and_named(tmp_path, capsys, monkeypatch):
    parsed, parse = [], numbers.parse
    monkeypatch.setattr(numbers, "parse", lambda *a, **k: parsed.append(1) or parse(*a, **k))
    scores = pd.DataFrame(np.random.default_rng(0).random((50, 1500)).round(3))
    text = listed(scores.add_prefix("score_").assign(y=Y[:50]), tmp_path, capsys)
    assert (text.count("--score "), "names the first 12" in text) == (12, True)
    assert len(parsed) < 100


def test_a_score_above_a_half_is_no_confidence_if_it_ranks_the_truth():
    table = pd.DataFrame({"label": Y, "pred": SAID, "score": 0.5 + OTHER / 2}).head(20)
    (found,) = report.evaluate(table, actual="label", score="score").to_dict()["models"].values()
    assert found["auc"] == pytest.approx(sk.roc_auc_score(Y[:20], OTHER[:20]))


def test_classes_may_be_in_brackets_and_their_chances_in_percent(offered):
    actual, _likeliest, chances = softmax(np.array(["cat", "dog", "fox"]), 60)
    table = (100 * chances).add_prefix("P(").add_suffix(")").assign(label=actual)
    assert offered(table) == '--actual label --probabilities "P("'


def test_a_confidence_that_is_so_named_is_refused_however_it_leans():
    for seed in range(30):
        rng = np.random.default_rng(seed)
        actual = rng.random(40) < 0.8
        chance = 1 / (1 + np.exp(-rng.normal(3 * actual - 1, 1.5)))
        table = pd.DataFrame({"label": actual, "pred": chance >= 0.5})
        table["confidence"] = np.maximum(chance, 1 - chance)
        with pytest.raises(InputError, match="is the confidence"):
            report.evaluate(table, actual="label", score="confidence")


def test_the_listing_offers_the_probabilities_that_the_report_takes(offered):
    actual, _likeliest, chances = softmax(np.array(["cat", "dog", "fox"]), 60)
    table = chances.add_prefix("p_").assign(label=actual)
    assert "--probabilities" not in offered((0.93 * chances).add_prefix("p_").assign(label=actual))
    table.loc[7, "p_cat"] += 0.3
    assert offered(table) == "--actual label --probabilities p_"
    with pytest.raises(InputError, match="On row 7"):
        report.evaluate(table, actual="label", probabilities="p_")


@pytest.mark.parametrize("threshold", [0.5, 0.2])
def test_a_models_two_probabilities_are_one_score_and_no_confidence(offered, threshold):
    for seed in range(8):
        rng = np.random.default_rng(seed)
        chance = rng.beta(1, 8, 1500)
        table = pd.DataFrame({"label": rng.random(1500) < chance, "pred": chance >= threshold})
        table = table.astype(int).assign(proba_0=1 - chance, proba_1=chance)
        assert offered(table) == "--actual label --score proba_1"


@pytest.mark.parametrize("column", [CHANCE, 1 - CHANCE])
def test_one_classs_probability_is_refused_as_a_confidence(column):
    table = pd.DataFrame({"y": Y, "pred": SAID, "p": column})
    with pytest.raises(InputError, match="one class's probability"):
        report.evaluate(table, actual="y", predicted="pred", confidence="p")


def test_a_confidence_under_a_half_is_taken_if_a_low_threshold_explains_it():
    chance = 0.4 * CHANCE
    table = pd.DataFrame({"y": Y, "pred": chance >= 0.1}).astype(int)
    table["sure"] = np.where(table.pred, chance, 1 - chance)
    (model,) = report.evaluate(table, actual="y", predicted="pred", confidence="sure").models
    assert model.overall.sweep.auc == pytest.approx(sk.roc_auc_score(Y, chance))
