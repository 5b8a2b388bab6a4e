"""The lessons' data: real sets that come with scikit-learn, and simulations named as such."""

from functools import cache
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display.language import _
from confmat_lib.metrics.odds import chance, log_odds


class Scores(NamedTuple):
    actual: NDArray[Any]
    score: NDArray[np.float64]


class Digits(NamedTuple):
    images: NDArray[np.float64]  # 8×8 pixels each, from 0 (paper) to 16 (ink)
    actual: NDArray[np.int64]
    predicted: NDArray[np.int64]


class Diabetes(NamedTuple):
    names: list[str]
    train_features: NDArray[np.float64]
    train_target: NDArray[np.float64]
    test_features: NDArray[np.float64]
    test_target: NDArray[np.float64]


class Months(NamedTuple):
    features: NDArray[np.float64]
    fraud: NDArray[np.bool_]
    month: NDArray[np.int64]  # from 1


def breast_cancer_scores() -> Scores:
    """569 real tumours, "malignant" or "benign", each with an out-of-fold score.

    The model is lesson 05's: logistic regression on mean texture and mean smoothness.
    Data: Wolberg, Street and Mangasarian, Breast Cancer Wisconsin (Diagnostic), UCI, CC BY 4.0.
    """
    return Scores(*(array.copy() for array in _breast_cancer_scores()))


@cache
def _breast_cancer_scores() -> Scores:
    from sklearn.datasets import load_breast_cancer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    tumours = load_breast_cancer()
    features = tumours.data[:, np.isin(tumours.feature_names, ["mean texture", "mean smoothness"])]
    actual = tumours.target_names[tumours.target]
    model = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-8))
    chances = cross_val_predict(model, features, actual, cv=_folds(), method="predict_proba")
    return Scores(actual, chances[:, 1])


def digits() -> Digits:
    """1,797 real handwritten digits, each with an out-of-fold prediction.

    The model picks the digit whose average image is nearest.
    Data: Alpaydin and Kaynak, Optical Recognition of Handwritten Digits, UCI, CC BY 4.0.
    """
    from sklearn.datasets import load_digits
    from sklearn.metrics import pairwise_distances_argmin

    data = load_digits()
    predicted = np.empty_like(data.target)
    for train, test in _folds().split(data.data, data.target):
        averages = [data.data[train][data.target[train] == d].mean(axis=0) for d in range(10)]
        predicted[test] = pairwise_distances_argmin(data.data[test], np.array(averages))
    return Digits(data.images, data.target, predicted)


def diabetes() -> Diabetes:
    """442 real patients: ten measurements, and how far the disease had progressed a year later.

    Only 40 patients are for training and 402 are held out, so that there is overfitting to cure.
    Every column, the target too, has mean 0 and standard deviation 1 on the training patients.
    Data: Efron, Hastie, Johnstone and Tibshirani, "Least Angle Regression", 2004.
    """
    from sklearn.datasets import load_diabetes
    from sklearn.model_selection import train_test_split
    from sklearn.preprocessing import StandardScaler

    data = load_diabetes()
    table = np.column_stack([data.data, data.target])
    train, test = train_test_split(table, train_size=40, random_state=0)
    scaler = StandardScaler().fit(train)
    train, test = scaler.transform(train), scaler.transform(test)
    words = {"age": _("age"), "sex": _("sex")}
    names = [words.get(name, name) for name in data.feature_names]
    return Diabetes(names, train[:, :-1], train[:, -1], test[:, :-1], test[:, -1])


def simulated_scores(separation: float, *, per_class: int = 500) -> Scores:
    """Simulated: two bell curves of width 1, the positives' `separation` above the negatives'.

    The scores are evenly spaced quantiles, so there is no sampling noise.
    """
    bell = np.array(
        [*map(NormalDist().inv_cdf, ((np.arange(per_class) + 0.5) / per_class).tolist())]
    )
    scores = np.concatenate([bell + separation / 2, bell - separation / 2])
    return Scores(np.repeat([1, 0], per_class), scores)


def simulated_payments(*, cases: int = 20_000, prevalence: float = 0.02, seed: int = 0) -> Scores:
    """Simulated: payments marked 1 for fraud, each scored with its true chance of being one.

    A payment's evidence is drawn from a bell curve that sits 2 higher for fraud, and Bayes' rule
    turns that into the score. So the scores are calibrated, and the AUC is about 0.92.
    """
    rng = np.random.default_rng(seed)
    actual = (rng.random(cases) < prevalence).astype(int)
    evidence = rng.standard_normal(cases) + 2 * actual
    return Scores(actual, chance(log_odds(prevalence) + 2 * (evidence - 1)))


def simulated_export() -> Any:
    """Simulated: a pandas DataFrame of 20,000 payments, as a bank's export of two models' scores.

    The candidate model is better in three regions, fails in the fourth, and lacks some scores.
    """
    from pandas import DataFrame

    rng, size = np.random.default_rng(9), 20_000
    region = np.array(["EU", "NA", "APAC", "LATAM"])[
        np.searchsorted([0.4, 0.7, 0.88], rng.random(size))
    ]
    fraud = rng.random(size) < 0.02
    shared, own = rng.standard_normal(size), rng.standard_normal((2, size))
    strengths: Any = 1.7, np.where(region == "LATAM", 0.5, 2.4)
    current, candidate = (
        chance(
            log_odds(0.02) + claimed * (0.8 * shared + 0.6 * noise + strength * fraud - claimed / 2)
        ).round(5)
        for claimed, strength, noise in zip((1.7, 2.4), strengths, own, strict=True)
    )
    candidate[rng.random(size) < 0.005] = np.nan
    outcome = np.where(fraud, "fraud", "honest")
    columns = {
        "region": region,
        "outcome": outcome,
        "current_model": current,
        "candidate_model": candidate,
    }
    return DataFrame({"payment": np.arange(1, size + 1), **columns})


def simulated_loans() -> Any:
    """Simulated: a pandas DataFrame of 1,000 finished loans, with one column that leaks.

    The reminder letters were sent after the loan was made, mostly to those who had stopped paying.
    """
    from pandas import DataFrame

    rng = np.random.default_rng(0)
    unpaid = rng.random(1000) < 0.2
    columns = {
        "amount": (5000 * np.exp(0.5 * rng.standard_normal(1000) + 0.2 * unpaid)).round(-2),
        "other_debts": (rng.random((6, 1000)) < 0.2 + 0.15 * unpaid).sum(axis=0),
        "reminder_letters": (rng.random((6, 1000)) < 0.03 + 0.6 * unpaid).sum(axis=0),
    }
    return DataFrame(columns | {"unpaid": unpaid})


def simulated_months(drift: float, *, months: int = 12, seed: int = 0) -> Months:
    """Simulated: 200 payments a month in order of time, a fifth of them fraud, with 30 features.

    Fraud is noise plus the month's pattern. `drift` is the share of that pattern's variance that is
    new each month: at 0 it never changes, and at 1 it owes nothing to the month before.
    """
    rng = np.random.default_rng(seed)
    patterns = 0.55 * rng.standard_normal((months, 30))
    for index in range(1, months):
        patterns[index] = (1 - drift) ** 0.5 * patterns[index - 1] + drift**0.5 * patterns[index]
    month = np.repeat(np.arange(months), 200)
    fraud = np.arange(len(month)) % 5 == 0
    features = rng.standard_normal((len(month), 30)) + fraud[:, None] * patterns[month]
    return Months(features, fraud, month + 1)


def _folds() -> Any:
    from sklearn.model_selection import StratifiedKFold

    return StratifiedKFold(n_splits=5, shuffle=True, random_state=0)
