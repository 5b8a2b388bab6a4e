import pickle

import numpy as np
import pytest
from sklearn import metrics as sk
from sklearn import model_selection
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression

import confmat_lib as cl

X, Y = make_classification(600, weights=[0.85], flip_y=0.05, random_state=0)
WORDS = np.array(["ok", "bad"])[Y]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        *[(name, name) for name in ("accuracy", "recall", "precision", "f1", "average_precision")],
        *[("mcc", "matthews_corrcoef"), ("auc", "roc_auc"), ("macro_f1", "f1_macro")],
    ],
)
def test_a_scorer_agrees_with_scikit_learns_whatever_the_labels(ours, theirs):
    right = sk.get_scorer(theirs)(model := LogisticRegression().fit(X, Y), X, Y)
    assert pickle.loads(pickle.dumps(cl.scorer(ours)))(model, X, Y) == pytest.approx(right)
    in_words = cl.scorer(ours, positive="bad")(LogisticRegression().fit(X, WORDS), X, WORDS)
    assert in_words == pytest.approx(right)


def test_undefined_ranks_worst_and_a_lower_rate_ranks_better():
    lazy = DummyClassifier().fit(X, Y)
    assert [cl.scorer(name)(lazy, X, Y) for name in ("mcc", "precision", "fnr")] == [-1, 0, -1]
    assert cl.scorer("fpr")(lazy, X[Y == 1], Y[Y == 1]) == -1
    with pytest.raises(cl.InputError, match="Choose from"):
        cl.scorer("cost")


@pytest.mark.skipif(
    not hasattr(model_selection, "TunedThresholdClassifierCV"), reason="new in scikit-learn 1.5"
)
def test_a_threshold_is_tuned_as_by_scikit_learns_own_mcc():
    ours, theirs = (
        model_selection.TunedThresholdClassifierCV(LogisticRegression(), scoring=scoring).fit(X, Y)
        for scoring in (cl.scorer("mcc"), "matthews_corrcoef")
    )
    assert (ours.best_threshold_, ours.best_score_) == pytest.approx(
        (theirs.best_threshold_, theirs.best_score_)
    )
