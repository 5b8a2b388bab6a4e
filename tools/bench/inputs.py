"""The same metrics on other kinds of input, a million cases each.

With many classes the peer is `pandas.crosstab`, since scikit-learn takes seconds on strings.
"""

from typing import Any

import numpy as np
import pandas as pd
import polars as pl

import confmat_lib as cl
from tools.bench.metrics import MILLION, auc_race, binary_race, many_classes, two_classes
from tools.bench.timing import race, races


def main() -> None:
    races("Other inputs, 1 million cases")
    y, p, s = two_classes(MILLION)
    binary_race("2×2, booleans", y > 0, p > 0)
    binary_race("2×2, lists", y.tolist(), p.tolist())
    binary_race("2×2, floats", y * 1.0, p * 1.0)
    rare, _p, rare_scores = two_classes(MILLION, 0.01)
    auc_race("AUC, 1% positives", rare, rare_scores)
    auc_race("AUC, float32", y, s.astype(np.float32))
    auc_race("AUC, 100 distinct scores", y, s.round(2))
    auc_race("AUC, lists", y.tolist(), s.tolist())
    words = np.array([f"class {letter}" for letter in "abcdefghij"])
    forms: dict[str, Any] = {
        "sparse integers": lambda codes: codes * 1_000_003,
        "categoricals": lambda codes: pd.Series(pd.Categorical.from_codes(codes, words)),
        "lists of strings": lambda codes: words[codes].tolist(),
        "NumPy strings": lambda codes: words[codes],
        "polars strings": lambda codes: pl.Series(words[codes]),
    }
    for name, form in forms.items():
        _multiclass_race(f"10 classes, {name}", *map(form, many_classes(MILLION)))
    _multiclass_race("1,000 classes, integers", *many_classes(MILLION, 1000))


def _multiclass_race(work: str, y: Any, p: Any) -> None:
    peers = {
        "`pandas.crosstab`": (lambda: pd.crosstab(pd.Series(y), pd.Series(p)), None),
    }
    race(work, lambda: cl.ConfusionMatrix.from_labels(actual=y, predicted=p), peers, rounds=3)
