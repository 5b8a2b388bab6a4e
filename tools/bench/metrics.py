"""The metrics that have targets. Each side gets the same arrays, and validates them itself."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pycm
import rapidstats
import scors
from sklearn import metrics as sk
from sklearn.tree import DecisionTreeClassifier

import confmat_lib as cl
from confmat_lib import explore
from tools.bench.timing import Work, race, races

MILLION = 1_000_000


def two_classes(size: int, prevalence: float = 0.3) -> tuple[Any, Any, Any]:
    """Simulated labels, predictions and scores."""
    rng = np.random.default_rng(size)
    actual = (rng.random(size) < prevalence).astype(np.int64)
    score = 1 / (1 + np.exp(0.75 - rng.normal(1.5 * actual)))
    return actual, (score >= 0.5).astype(np.int64), score


def many_classes(size: int, classes: int = 10) -> tuple[Any, Any]:
    rng = np.random.default_rng(size)
    actual = rng.integers(classes, size=size)
    return actual, np.where(rng.random(size) < 0.8, actual, rng.integers(classes, size=size))


def binary_race(work: str, y: Any, p: Any, **targets: float) -> None:
    peers = {
        "scikit-learn": (lambda: sk.confusion_matrix(y, p), targets.get("sklearn")),
        "rapidstats": (lambda: rapidstats.metrics.confusion_matrix(y, p), targets.get("rapid")),
    }
    race(work, lambda: cl.BinaryMatrix.from_labels(actual=y, predicted=p), peers)


def auc_race(work: str, y: Any, s: Any, **targets: float) -> None:
    peers: dict[str, tuple[Work, float | None]] = {
        "scikit-learn": (lambda: sk.roc_auc_score(y, s), targets.get("sklearn")),
        "scors": (
            lambda: scors.roc_auc(np.asarray(y, dtype=np.uint8), np.asarray(s)),
            targets.get("scors"),
        ),
        "rapidstats": (lambda: rapidstats.metrics.roc_auc(y, s), None),
    }
    race(work, lambda: cl.ThresholdSweep(actual=y, score=s).auc, peers, rounds=5)


def main() -> None:
    races("Metrics")
    y, p, s = two_classes(MILLION)
    binary_race("2×2 from 1 million labels", y, p, sklearn=20, rapid=2)
    _ten_classes()
    auc_race("AUC of 1 million scores", y, s, sklearn=3, scors=2)
    _small()
    for size in 1000, MILLION:
        _against_scikit_learn(size)
    y, p, _s = two_classes(100_000)
    bootstrap = rapidstats.Bootstrap(iterations=1000, seed=0)
    race(
        "Interval of F1 on 100,000 cases",
        lambda: cl.BinaryMatrix.from_labels(actual=y, predicted=p).f1.interval(),
        {"rapidstats, 1,000 resamples": (lambda: bootstrap.confusion_matrix(y, p), 100)},
        rounds=3,
    )
    steps = [_stepper(size) for size in (10 * MILLION, 1000)]
    race("Threshold explorer step, 10 million scores", steps[0], {"on 1,000": (steps[1], 1 / 1.5)})


def _against_scikit_learn(size: int) -> None:
    (y, _p, s), (rated, again) = two_classes(size), many_classes(size, 5)
    sweep = partial(cl.ThresholdSweep, actual=y, score=s)
    matrix = partial(cl.ConfusionMatrix.from_labels, actual=rated, predicted=again)
    rows = again[:, np.newaxis]
    model = DecisionTreeClassifier().fit(rows, rated)
    works: dict[str, tuple[Work, Work]] = {
        "Brier score": (lambda: sweep().brier, lambda: sk.brier_score_loss(y, s)),
        "Log loss": (lambda: sweep().log_loss, lambda: sk.log_loss(y, s)),
        "Threshold for a precision": (
            lambda: sweep().at_precision(0.7),
            lambda: sk.precision_recall_curve(y, s),
        ),
        "Weighted kappa": (
            lambda: matrix().weighted_kappa("quadratic"),
            lambda: sk.cohen_kappa_score(rated, again, weights="quadratic"),
        ),
        "A scorer of macro F1": (
            lambda: cl.scorer("macro_f1")(model, rows, rated),
            lambda: sk.get_scorer("f1_macro")(model, rows, rated),
        ),
    }
    for work, (ours, theirs) in works.items():
        race(f"{work}, {size:,} cases", ours, {"scikit-learn": (theirs, 2)}, rounds=5)


def _ten_classes() -> None:
    y, p = many_classes(MILLION)
    race(
        "10 classes, 1 million integers",
        lambda: cl.ConfusionMatrix.from_labels(actual=y, predicted=p),
        {
            "scikit-learn": (lambda: sk.confusion_matrix(y, p), 20),
            "pycm": (lambda: pycm.ConfusionMatrix(y, p), 20),
        },
        rounds=5,
    )
    names = np.array([f"class {letter}" for letter in "abcdefghij"], dtype=object)
    a, b = pd.Series(names[y]), pd.Series(names[p])
    race(
        "The same, as pandas strings",
        lambda: cl.ConfusionMatrix.from_labels(actual=a, predicted=b),
        {
            "scikit-learn": (lambda: sk.confusion_matrix(a, b), 50),
            "`pandas.crosstab`": (lambda: pd.crosstab(a, b), 2),
        },
        rounds=2,
    )


def _small() -> None:
    y, p, s = two_classes(100)
    by_class = partial(sk.precision_recall_fscore_support, average=None)
    functions = [sk.confusion_matrix, sk.accuracy_score, by_class]
    functions += [sk.balanced_accuracy_score, sk.matthews_corrcoef, sk.cohen_kappa_score]
    names = ["accuracy", "precision", "recall", "specificity", "fpr", "fnr", "npv", "prevalence"]
    names += ["f1", "balanced_accuracy", "mcc", "kappa"]

    def ours() -> object:
        matrix = cl.BinaryMatrix.from_labels(actual=y, predicted=p)
        return [getattr(matrix, name) for name in names]

    race(
        "2×2 with all metrics, 100 cases",
        ours,
        {"scikit-learn": (lambda: [f(y, p) for f in functions], 10)},
    )
    race(
        "AUC of 100 scores",
        lambda: cl.ThresholdSweep(actual=y, score=s).auc,
        {"scikit-learn": (lambda: sk.roc_auc_score(y, s), 10)},
    )


def _stepper(size: int) -> Work:
    y, _p, s = two_classes(size)
    slider = explore.threshold(cl.ThresholdSweep(actual=y, score=s)).inputs["threshold"]

    def step() -> None:
        slider.index = 30 + (slider.index + 1) % 40

    return step
