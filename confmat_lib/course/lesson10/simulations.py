"""The experiments behind lesson 10's explorers, each repeated on many simulated data sets."""

from collections.abc import Iterable
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib import datasets
from confmat_lib.metrics.sweep import ThresholdSweep

Array = NDArray[Any]
Fold = tuple[Array, Array]  # which rows are for training, and which for testing

REPEATS = 20
PATIENT = np.repeat(np.arange(60), 10)
ILL = PATIENT % 2 == 0


def scans(likeness: float, seed: int) -> Array:
    """Noise. `likeness` is the correlation between two scans of one patient, in each feature."""
    rng = np.random.default_rng(seed)
    shared, own = rng.standard_normal((60, 20))[PATIENT], rng.standard_normal((600, 20))
    features: Array = likeness**0.5 * shared + (1 - likeness) ** 0.5 * own
    return features


def shuffled(rows: int) -> Array:
    """Each row's fold, from 0 to 4."""
    return np.random.default_rng(0).permutation(rows) % 5


def scan_folds() -> dict[str, Array]:
    return {"scan": shuffled(len(PATIENT)), "patient": PATIENT % 5}


def in_turn(fold: Array) -> list[Fold]:
    return [(fold != held_out, fold == held_out) for held_out in range(5)]


def mean_auc(features: Array, actual: Array, folds: Iterable[Fold]) -> float:
    """The model picks the nearer class average, and is quick enough to train very often."""
    aucs = []
    for train, test in folds:
        positives, negatives = train & actual, train & ~actual
        weights = (positives / positives.sum() - negatives / negatives.sum()) @ features
        aucs.append(ThresholdSweep(actual=actual[test], score=features[test] @ weights).auc)
    return float(np.mean(aucs))


def scan_aucs(likeness: float, seed: int) -> list[float]:
    """With the scans shuffled, and with whole patients held out."""
    features = scans(likeness, seed)
    return [mean_auc(features, ILL, in_turn(fold)) for fold in scan_folds().values()]


def month_aucs(drift: float, seed: int) -> list[float]:
    """Two estimates from twelve months, shuffled and by time, and then the result in the next."""
    features, fraud, month = datasets.simulated_months(drift, months=13, seed=seed)
    year = month <= 12
    by_time = [(month < tested, month == tested) for tested in range(8, 14)]
    return [
        mean_auc(features[year], fraud[year], in_turn(shuffled(int(year.sum())))),
        mean_auc(features, fraud, by_time[:-1]),
        mean_auc(features, fraud, by_time[-1:]),
    ]


def monthly_fraud(drift: float) -> Array:
    """The average fraud of each of thirteen months, with a row for each feature."""
    features, fraud, _month = datasets.simulated_months(drift, months=13)
    averages: Array = features[fraud].reshape(13, -1, features.shape[1]).mean(axis=1).T
    return averages


def coin_accuracies(cases: int, shape: tuple[int, ...]) -> Array:
    """Of models that toss a coin. NumPy's own `binomial` draws differently in each version."""
    at_most = np.cumsum([comb(cases, right) / 2**cases for right in range(cases)])
    accuracies: Array = at_most.searchsorted(np.random.default_rng(cases).random(shape)) / cases
    return accuracies
