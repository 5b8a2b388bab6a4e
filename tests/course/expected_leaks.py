"""The experiments in lesson 10's explorers, done again with SciPy and scikit-learn's splitters."""

from functools import cache

import numpy as np
from scipy import stats
from sklearn.model_selection import PredefinedSplit, TimeSeriesSplit

from confmat_lib import datasets

SEEDS = range(20)
PATIENT = np.arange(600) // 10
ILL = PATIENT % 2 == 0


def shuffled(rows):
    return np.random.default_rng(0).permutation(rows) % 5


def aucs(x, y, folds):
    """Of scoring a case by how much nearer it is to the positives' mean than to the negatives'."""
    for train, test in folds.split(x):
        far, near = (((x[test] - x[train][y[train] == k].mean(0)) ** 2).sum(1) for k in (0, 1))
        score, positive = far - near, y[test]
        yield np.mean(score[positive, None] > score[~positive])


def scans(likeness, seed):
    noise = np.random.default_rng(seed).standard_normal((660, 20))
    return np.sqrt(likeness) * noise[PATIENT] + np.sqrt(1 - likeness) * noise[60:]


def scan_folds(split):
    return shuffled(600) if split == "scan" else PATIENT % 5


@cache
def scan_aucs(likeness, split):
    folds = PredefinedSplit(scan_folds(split))
    return np.mean([[*aucs(scans(likeness, seed), ILL, folds)] for seed in SEEDS], axis=1)


@cache
def month_aucs(drift):
    """A row each for shuffled folds, folds by time and the next month."""
    results = []
    for seed in SEEDS:
        x, y, _month = datasets.simulated_months(drift, months=13, seed=seed)
        mixed = [*aucs(x[:2400], y[:2400], PredefinedSplit(shuffled(2400)))]
        *by_time, later = aucs(x, y, TimeSeriesSplit(6, test_size=200))
        results.append([np.mean(mixed), np.mean(by_time), later])
    return np.transpose(results)


@cache
def coins(size):
    """Accuracy on the test set and on new cases, by contest and by model."""
    chances = np.random.default_rng(size).random((2, 200, 500))
    return np.digitize(chances, stats.binom.cdf(range(size), size, 0.5)) / size


def winners(models, size):
    tested, new = coins(size)[:, :, :models]
    return np.array([tested.max(axis=1), [own[t.argmax()] for t, own in zip(tested, new)]])
