import math
import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

import confmat_lib as cl

PETS = cl.ConfusionMatrix([[45, 3, 2], [4, 40, 6], [1, 2, 47]], labels=["cat", "dog", "rabbit"])
rows = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4), st.integers(1, 9)), max_size=40)


@given(rows)
def test_agrees_with_scikit_learn(extra):
    y, p, w = np.array([*extra, *[(i, (i + 1) % 5, 1) for i in range(5)]]).T
    k = cl.ConfusionMatrix.from_labels(actual=y, predicted=p, count=w)
    y, p = y.repeat(w), p.repeat(w)
    assert k == cl.ConfusionMatrix.from_labels(actual=y, predicted=p)
    assert np.array_equal(k.counts, sk.confusion_matrix(y, p))
    assert k.accuracy == pytest.approx(sk.accuracy_score(y, p))
    assert k.kappa == pytest.approx(sk.cohen_kappa_score(y, p))
    assert k.mcc == pytest.approx(sk.matthews_corrcoef(y, p))
    ours = k.per_class()[["precision", "recall", "f1", "support"]]
    assert np.allclose(ours.T, sk.precision_recall_fscore_support(y, p, average=None))
    for how in "macro", "micro", "weighted":
        ours = [k.average(name, how) for name in ("precision", "recall", "f1")]
        assert ours == pytest.approx(sk.precision_recall_fscore_support(y, p, average=how)[:3])
    for by, theirs in {"actual": "true", "predicted": "pred", "all": "all"}.items():
        assert np.allclose(k.normalized(by=by), sk.confusion_matrix(y, p, normalize=theirs))
    for label, ((tn, fp), (fn, tp)) in enumerate(sk.multilabel_confusion_matrix(y, p)):
        assert k.one_vs_rest(label).cells == (tp, fn, fp, tn)


def test_an_average_over_an_undefined_class_names_it_unless_its_weight_is_zero():
    k = cl.ConfusionMatrix([[3, 1, 1], [1, 2, 0], [0, 0, 0]], labels=["a", "b", "ghost"])
    assert math.isnan(k.average("recall", "macro"))
    assert "'ghost'" in k.average("recall", "macro").reason
    assert k.average("recall", "weighted") == pytest.approx(5 / 8)
    never_said = cl.ConfusionMatrix([[3, 0], [1, 0]], labels=["a", "b"])
    assert "'b'" in never_said.average("precision", "weighted").reason


def test_an_empty_row_normalises_to_undefined():
    shares = cl.ConfusionMatrix([[3, 1], [0, 0]], labels=["a", "b"]).normalized(by="actual")
    assert np.isnan(shares.loc["b"]).all()
    assert repr(shares).splitlines()[2].split() == ["b", "undefined", "undefined"]
    assert "no case is really 'b'" in repr(shares)


def test_an_empty_matrix_is_undefined_throughout():
    k = cl.ConfusionMatrix([[0, 0], [0, 0]])
    with warnings.catch_warnings(action="error"):
        averages = [k.average("f1", how) for how in ("macro", "micro", "weighted")]
        assert all(metric.reason for metric in [k.accuracy, k.kappa, k.mcc, *averages])


def test_matrices_add_by_label():
    other = cl.ConfusionMatrix([[1, 2], [3, 4]], labels=["fox", "cat"])
    total = PETS + other
    assert total.labels == ["cat", "dog", "rabbit", "fox"]
    assert total.counts[[0, 3]].tolist() == [[49, 3, 2, 3], [2, 0, 0, 1]]
    assert np.array_equal(sum([PETS, PETS, PETS]).counts, 3 * PETS.counts)
    with pytest.raises(cl.InputError, match="look like one class"):
        PETS + cl.ConfusionMatrix([[1]], labels=["Cat"])


def test_a_crosstab_is_read_by_its_labels():
    table = pd.DataFrame([[1, 5], [7, 2]], index=["a", "b"], columns=["b", "a"])
    assert cl.ConfusionMatrix(table) == cl.ConfusionMatrix([[5, 1], [2, 7]], labels=["a", "b"])
    with pytest.raises(cl.InputError, match="same classes"):
        cl.ConfusionMatrix(table.rename(columns=str.upper))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([[1, 2, 3], [4, 5, 6]], "square"),
        ([[1, 2], [3]], "square"),
        ([1, 2], "square"),
        ([[]], "square"),
        ([[1, -2], [3, 4]], r"counts\[0, 1\] is -2"),
        ([[1, 2], [0.5, 4]], r"counts\[1, 0\] is 0\.5"),
        ([[1, 2], [math.nan, 4]], "nan"),
        ([[1, 2], [math.inf, 4]], "inf"),
        ([[1, 2], [None, 4]], "missing"),
        ([[1, 2], ["3", 4]], "'3'"),
    ],
)
def test_a_bad_table_is_refused(table, message):
    with pytest.raises(cl.InputError, match=message):
        cl.ConfusionMatrix(table)


def test_bad_arguments_list_the_choices():
    for call, message in [
        (lambda: PETS.one_vs_rest("Dog"), "'cat', 'dog', 'rabbit'"),
        (lambda: PETS.average("f1", "mean"), "'macro', 'micro', 'weighted'"),
        (lambda: PETS.average("auc", "macro"), "'precision'"),
        (lambda: PETS.normalized(by="true"), "'actual', 'predicted'"),
        (lambda: cl.ConfusionMatrix([[1]], labels=["a", "b"]), "one label per row"),
    ]:
        with pytest.raises(cl.InputError, match=message):
            call()


def test_huge_counts_do_not_overflow():
    assert round(cl.ConfusionMatrix([[7, 5], [3, 2**62]]).mcc, 3) == 0.639


def test_the_counts_cannot_be_changed_behind_its_back():
    table = np.eye(2, dtype=np.int64)
    k = cl.ConfusionMatrix(table)
    table[0, 1] = 9
    assert k.accuracy == 1
    with pytest.raises(ValueError, match="read-only"):
        k.counts[0, 1] = 9


def test_a_display_of_many_classes_stays_small_and_says_so():
    k = cl.ConfusionMatrix(np.eye(600, dtype=int))
    for shown in k, k.per_class(), k.normalized():
        assert len(shown._repr_html_()) < 40_000
        assert "first 20 of 600" in repr(shown)


@pytest.mark.parametrize("classes", [(0, 1), (False, True), (1, 2), ("no", "yes")])
@pytest.mark.parametrize("margins", [False, True])
def test_any_crosstab_gives_the_matrix_of_its_labels(classes, margins):
    no, yes = classes
    actual = pd.Series([no, no, no, no, yes, yes], name="actual")
    for said in [no, no, no, yes, yes, no], [no] * 6:
        predicted = pd.Series(said, name="predicted")
        right = cl.ConfusionMatrix.from_labels(actual=actual, predicted=predicted, labels=[yes, no])
        for axes in (actual, predicted), (predicted, actual):
            assert (
                cl.ConfusionMatrix(pd.crosstab(*axes, margins=margins), labels=[yes, no]) == right
            )


def test_a_frame_with_no_headings_takes_its_names_from_labels():
    assert cl.ConfusionMatrix(pd.DataFrame(PETS.counts), labels=PETS.labels) == PETS


def test_named_classes_do_not_add_to_numbered_ones():
    with pytest.raises(cl.InputError, match="Turn the numbers into the names"):
        PETS + cl.ConfusionMatrix(PETS.counts)


def test_the_per_class_table_is_a_working_dataframe():
    table = PETS.per_class()
    assert repr(pickle.loads(pickle.dumps(table))) == repr(table)
    table.loc["macro", "recall"] = 0.5
    assert "50.0%" in repr(table)


@pytest.mark.parametrize(("actual", "predicted"), [("abc", "aba"), ("abcc", "abab")])
def test_a_class_whose_counts_happen_to_be_the_sums_is_kept(actual, predicted):
    for first, second in (actual, predicted), (predicted, actual):
        table = pd.crosstab(pd.Series([*first]), pd.Series([*second]))
        assert cl.ConfusionMatrix(table).total == len(actual)
