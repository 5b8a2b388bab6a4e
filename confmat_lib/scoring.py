"""The library's metrics as scorers, for scikit-learn's searches and threshold tuning."""

import math
from collections.abc import Hashable
from itertools import chain
from typing import Any

from confmat_lib.inputs import checks
from confmat_lib.inputs.arrays import Column, flat
from confmat_lib.inputs.coding import encode
from confmat_lib.metrics import catalogue
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.metrics.sweep import ThresholdSweep

_NOT_OFFERED = ("prevalence", "cost", *catalogue.keys(catalogue.CHANCES))
_LOWER_IS_BETTER = ("fpr", "fnr")


def scorer(name: str, *, positive: Hashable | None = None) -> Any:
    """A metric for `scoring=`, with its worst value wherever it is undefined.

    A search can take NaN for the best. As with scikit-learn's losses, "fpr" and "fnr" are negated.
    """
    from sklearn.metrics import make_scorer

    checks.one_of(name, [key for key in catalogue.METRICS if key not in _NOT_OFFERED], "name")
    by_scores = name in catalogue.keys(catalogue.SCORES)
    return make_scorer(
        _score,
        response_method=("decision_function", "predict_proba") if by_scores else "predict",
        greater_is_better=name not in _LOWER_IS_BETTER,
        name=name,
        pos_label=positive,
    )


def _score(actual: Column, output: Column, *, name: str, pos_label: Hashable | None) -> float:
    how, metric = catalogue.parts_of(name)
    found: Any
    if name in catalogue.keys(catalogue.SCORES):
        found = ThresholdSweep(actual=actual, score=output, positive=pos_label)
    elif name in catalogue.keys(catalogue.MANY):
        # Listed, since a small fold's two sides may share no class.
        sides = (encode(flat(side, name), name, listed=True).seen for side in (actual, output))
        seen = list(dict.fromkeys(chain(*sides)))
        found = ConfusionMatrix.from_labels(actual=actual, predicted=output, labels=seen)
    else:
        found = BinaryMatrix.from_labels(actual=actual, predicted=output, positive=pos_label)
    value = float(found.average(metric, how) if how else getattr(found, name))
    worst = 1 if name in _LOWER_IS_BETTER else catalogue.METRICS[metric].lowest
    return worst if math.isnan(value) else value
