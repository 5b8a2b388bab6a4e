"""A model's several columns are one model, and grouped rows are counted."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

from confmat_lib import InputError, cli, explore, report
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
    details = {"name": "f", "type": "", "size": 0, "last_modified": pd.Timestamp(0, tz="UTC")}
    explorer.upload.value = [{**details, "content": memoryview(content)}]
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
