"""Awkward arrays, and the right result for each kind."""

import math

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import confmat_lib as cl
from confmat_lib.inputs.source import Upload

binary, multi = cl.BinaryMatrix.from_labels, cl.ConfusionMatrix.from_labels

ANY_VALUES = {
    "list": list,
    "tuple": tuple,
    "array": np.array,
    "object array": lambda v: np.array(v, dtype=object),
    "column vector": lambda v: np.array(v)[:, None],
    "rows of one": lambda v: [(x,) for x in v],
    "masked array": np.ma.array,
    "Series": pd.Series,
    "nullable Series": lambda v: pd.Series(v).convert_dtypes(),
    "categorical Series": lambda v: pd.Series(v, dtype="category"),
    "Categorical": pd.Categorical,
    "Index": pd.Index,
    "one-column DataFrame": lambda v: pd.DataFrame({"x": v}),
    "polars Series": pl.Series,
    "polars column vector": lambda v: pl.Series([[x] for x in v]),
    "polars DataFrame": lambda v: pl.DataFrame({"x": v}),
}
CLASSES = [(1, 0), (True, False), (1.0, 0.0), (1, -1), (2, 1), (10**12, 7), ("spam", "ham")]


@pytest.mark.parametrize("container", ANY_VALUES)
@pytest.mark.parametrize(("yes", "no"), CLASSES)
def test_every_container_gives_the_same_answer(container, yes, no):
    make = ANY_VALUES[container]
    actual = make([yes] * 3 + [no] * 7)
    predicted = make([yes, no, no, yes, yes, yes, no, no, no, no])
    assert binary(actual=actual, predicted=predicted, positive=yes).cells == (1, 2, 3, 4)
    matrix = multi(actual=actual, predicted=predicted)
    assert (matrix.labels, matrix.counts.tolist()) == ([no, yes], [[4, 3], [2, 1]])
    score = make([0.9, 0.2, 0.2, 0.7, 0.6, 0.5, 0.2, 0.1, 0.1, 0.1])
    sweep = cl.ThresholdSweep(actual=actual, score=score, positive=yes, count=make([2] * 10))
    assert (sweep.at(0.5).cells, sweep.auc) == ((2, 4, 6, 8), pytest.approx(14 / 21))


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int32", "uint64", "float16", "float32"])
@given(data=st.data())
def test_numeric_labels_of_any_width(dtype, data):
    low = 0 if dtype.startswith("u") else -128
    labels = st.lists(st.sampled_from([low, low + 1, 5, 127]), min_size=6, max_size=6)
    actual, predicted = data.draw(labels), data.draw(labels)
    ours = multi(actual=np.array(actual, dtype), predicted=np.array(predicted, dtype))
    assert ours == multi(actual=actual, predicted=predicted)


@pytest.mark.parametrize("make", [list, lambda v: pd.Series(v, dtype=object)])
def test_one_and_one_point_zero_and_true_are_one_class(make):
    m = binary(actual=make([1, 1.0, True, 0, False]), predicted=make([True, 1, 1.0, 0.0, 1]))
    assert m.cells == (3, 0, 1, 1)


@pytest.mark.parametrize(
    ("first", "second"),
    [(1, "1"), ("Yes", "yes "), ("1", "1.0"), (True, "TRUE"), ("a b", "a\u00a0b"), ("x", b"x")],
)
def test_look_alikes_are_refused_unless_listed_apart(first, second):
    columns = {"actual": [first, second], "predicted": [first, first]}
    with pytest.raises(cl.InputError, match="look like one class") as refusal:
        multi(**columns)
    assert repr(first) in str(refusal.value)
    assert repr(second) in str(refusal.value)
    assert multi(**columns, labels=[first, second]).counts.tolist() == [[1, 0], [1, 0]]
    assert binary(**columns, labels=[first, second], positive=second).cells == (0, 1, 0, 1)


@pytest.mark.parametrize(
    ("labels", "positive", "message"),
    [
        ([-1, 1], None, "-1, 1.*positive="),
        ([1, 2], None, "1, 2.*positive="),
        (["ham", "spam"], None, "'ham', 'spam'.*positive="),
        (["ham", "spam"], "Spam", "not one of.*'ham', 'spam'"),
        (["spam", "spam"], "Spam", "look like one class"),
        (["spam", "spam"], 1, "not one of.*'spam'"),
        ([0, 1], pd.NA, "not one of"),
        ([0, 1], "1", "not one of.*0, 1"),
        ([0, 1], [1], "not one of.*0, 1"),
        (["a", "b", "c"], "a", "there are 3: 'a', 'b', 'c'"),
    ],
)
def test_the_positive_class_is_never_guessed(labels, positive, message):
    with pytest.raises(cl.InputError, match=message):
        binary(actual=labels, predicted=labels, positive=positive)
    with pytest.raises(cl.InputError, match=message):
        cl.ThresholdSweep(actual=labels, score=range(len(labels)), positive=positive)


@pytest.mark.parametrize("labels", [[7, 10**9, -5], ["b", "z", "a"], [1, 0, 300], [True, False, 2]])
def test_a_label_that_first_appears_far_down_is_counted(labels):
    values = labels[:1] * 90_000 + labels
    for column in values, np.array(values):
        matrix = multi(actual=column, predicted=column)
        assert dict(zip(matrix.labels, matrix.counts.diagonal())) == dict(
            zip(labels, [90_001, 1, 1])
        )


def test_a_batch_may_hold_only_one_class():
    assert binary(actual=["ok"], predicted=["ok"], positive="fraud").cells == (0, 0, 0, 1)
    assert binary(actual=["ok"], predicted=["ok"], positive="ok").cells == (1, 0, 0, 0)
    assert binary(actual=[0, 1, 1], predicted=[0, 0, 1], positive=0).cells == (1, 0, 1, 1)


@pytest.mark.parametrize(
    "column",
    [
        [1, None, 0, None],
        [1, math.nan, 0, float("nan")],
        [1, pd.NA, 0, pd.NaT],
        np.array([1, np.nan, 0, np.nan]),
        np.ma.array([1, 1, 0, 0], mask=[0, 1, 0, 1]),
        pd.Series([1, None, 0, None]),
        pd.Series([1, None, 0, None], dtype="Int64"),
        pd.Series([True, None, False, None], dtype="boolean"),
        pd.Series([1, None, 0, None], dtype="category"),
        pl.Series([1, None, 0, None]),
        pl.Series([True, None, False, None]),
    ],
)
def test_missing_values_are_counted_and_located(column):
    fine = [1, 0, 1, 0]
    for name, call in {
        "actual": lambda: binary(actual=column, predicted=fine),
        "predicted": lambda: multi(actual=fine, predicted=column),
        "score": lambda: cl.ThresholdSweep(actual=fine, score=column),
        "count": lambda: multi(actual=fine, predicted=fine, count=column),
    }.items():
        with pytest.raises(cl.InputError, match=f"{name} has 2 missing values, at rows 1, 3"):
            call()


@pytest.mark.parametrize(
    "column",
    [
        ["a", None],
        ["a", math.nan],
        ["a", " "],
        np.array(["a", np.nan]),
        pd.Series(["a", None], dtype="string"),
        pl.Series(["a", None]),
        pl.Series(["a", None], dtype=pl.Enum(["a"])),
    ],
)
def test_missing_words(column):
    with pytest.raises(cl.InputError, match="1 missing value, at row 1"):
        multi(actual=column, predicted=["a", "a"])


@pytest.mark.parametrize(
    ("actual", "predicted", "message"),
    [
        ([0, 1], [0.2, 0.9], "threshold"),
        (np.zeros(200_000, int), np.linspace(0, 1, 200_000), "threshold"),
        ([0, 1], [[1, 0], [0, 1]], "argmax"),
        ([0, 1], pd.DataFrame([[0.8, 0.2], [0.1, 0.9]]), r"\[:, 1\]"),
        ([0, 1], pl.Series(np.eye(2)), "argmax"),
        (["cat", "dog"], ["0", "1"], "Turn the numbers into the names"),
        ([0, 1], [0], "different lengths, 2 and 1"),
        ([], [], "actual is empty"),
        (pd.Series([0, 1]), pd.Series([0, 1], index=[1, 0]), "different indexes"),
        ("01", "01", "list, array or Series"),
        ({0, 1}, [0, 1], "not set"),
        (iter([0, 1]), [0, 1], "list, array or Series"),
        ([0, [1, 2]], [0, 1], "one plain label"),
        (["cat", "dog"], [0, 1], "Turn the numbers into the names"),
        (np.arange(10**6), np.arange(10**6), "more than 5,000 different labels in actual"),
        ([f"id{i}" for i in range(5001)], ["x"] * 5001, "more than 5,000"),
    ],
)
def test_refusals_say_how_to_fix_it(actual, predicted, message):
    with pytest.raises(cl.InputError, match=message):
        multi(actual=actual, predicted=predicted)


def test_category_order_and_unused_levels_are_kept():
    levels, values = ["low", "medium", "high"], ["high", "low"]
    for column in (
        pd.Categorical(values, levels, ordered=True),
        pl.Series(values, dtype=pl.Enum(levels)),
    ):
        for other in values, pd.Categorical(values):
            assert multi(actual=column, predicted=other).labels == levels
            assert multi(actual=other, predicted=column).counts.diagonal().tolist() == [1, 0, 1]
        assert binary(actual=column, predicted=values, positive="high").cells == (1, 0, 0, 1)


def test_labels_set_the_order_and_never_drop_rows():
    columns = {"actual": ["a", "b", "c"], "predicted": ["a", "a", "c"]}
    assert multi(**columns, labels=["c", "z", "b", "a"]).counts[:, 3].tolist() == [0, 0, 1, 1]
    with pytest.raises(cl.InputError, match="leaves out 'b'"):
        multi(**columns, labels=["a", "c"])
    with pytest.raises(cl.InputError, match="twice"):
        multi(**columns, labels=["a", "b", "c", "a"])
    assert multi(actual=[0.5, 1.5], predicted=[0.5, 0.5], labels=[0.5, 1.5]).accuracy == 0.5


def test_counts_are_exact_and_rows_are_never_expanded():
    m = binary(actual=[1, 0, 0], predicted=[1, 0, 0], count=[0, 2**61, 1])
    assert m.cells == (0, 0, 0, 2**61 + 1)
    for count in [1, -1], [1, 0.5], [1, math.inf], [1, 2**63], [1, 2**70]:
        with pytest.raises(cl.InputError, match=r"count\[1\] is"):
            binary(actual=[1, 0], predicted=[1, 0], count=count)
    with pytest.raises(cl.InputError, match="adds up to more"):
        binary(actual=[1, 0], predicted=[1, 0], count=[2**62, 2**62])


def test_text_among_the_scores_is_located():
    with pytest.raises(cl.InputError, match=r"row 1 .* '0\.5'"):
        cl.ThresholdSweep(actual=[0, 1], score=[0.1, "0.5"])


@pytest.mark.parametrize("heading", ["Total", "TOTAL:", " Grand Total ", "合计："])
def test_a_heading_of_totals_is_known_in_a_table_as_in_a_file(heading):
    table = pd.DataFrame([[2, 1], [0, 3], [2, 4]], ["a", "b", heading], ["a", "b"])
    assert cl.ConfusionMatrix(table).counts.tolist() == [[2, 1], [0, 3]]
    file = Upload("f.csv", f"y,p\n1,1\n0,1\n{heading},2\n".encode())
    assert "row of totals" in cl.report.evaluate(file, actual="y", predicted="p").cautions[0]
