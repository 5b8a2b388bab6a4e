"""Turns a model's scores into decisions, and says how."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from confmat_lib.inputs.cases import Cases
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.report.findings.results import sweep_of
from confmat_lib.report.request import Request

FOLDS = 5
FEWEST_PER_CLASS = 2 * FOLDS
Basis = Literal["predicted", "given", "default", "cross-validated", "same-rows", "none"]


@dataclass(frozen=True)
class Decisions:
    basis: Basis
    said: NDArray[Any] | None = None  # a class for every row that the model can use
    threshold: float | None = None


def with_folds(cases: Cases) -> tuple[Cases, NDArray[np.int8]]:
    """Deal each class at random into equal folds. A row with a count is split among them."""
    rng = np.random.default_rng(0)
    by_class = [np.flatnonzero(cases.actual == label) for label in np.unique(cases.actual)]
    if cases.count is None:
        fold = np.empty(len(cases.actual), np.int8)
        for rows in by_class:
            fold[rows] = rng.permutation(np.resize(np.arange(FOLDS, dtype=np.int8), len(rows)))
        return cases, fold
    shares = np.zeros((len(cases.actual), FOLDS), np.int64)
    for rows in by_class:
        left = cases.count[rows]
        for index in range(FOLDS):
            if left.sum() < 10**9:
                dealt = rng.multivariate_hypergeometric(left, left.sum() // (FOLDS - index))
            else:  # past that function's limit, where chance alone keeps the folds even
                dealt = rng.binomial(left, 1 / (FOLDS - index))
            shares[rows, index], left = dealt, left - dealt
    rows, folds = np.nonzero(shares)
    return replace(cases.take(rows), count=shares[rows, folds]), folds.astype(np.int8)


def decide(
    cases: Cases, model: str, sweep: ThresholdSweep, request: Request, fold: NDArray[np.int8] | None
) -> Decisions:
    scores = cases.models[model]

    def flagged(threshold: float) -> NDArray[np.bool_]:
        return np.asarray(scores >= threshold)

    if request.threshold is not None:
        return Decisions("given", flagged(request.threshold), request.threshold)
    if fold is None:
        probabilities = sweep.lowest >= 0 and sweep.highest <= 1
        return Decisions("default", flagged(0.5), 0.5) if probabilities else Decisions("none")
    usable = cases.usable(model)

    def cheapest(own: ThresholdSweep) -> float:
        limit = request.max_alerts
        if limit is not None:
            limit = limit * own.size // sweep.size
        return own.cheapest(**request.prices, max_alerts=limit).threshold

    recommended = cheapest(sweep)
    if min(sweep.positives.size, sweep.negatives.size) < FEWEST_PER_CLASS:
        return Decisions("same-rows", flagged(recommended), recommended)
    by_fold = [
        cheapest(sweep_of(cases, model, np.flatnonzero(usable & (fold != i)))) for i in range(FOLDS)
    ]
    return Decisions(
        "cross-validated", scores >= np.array(by_fold, scores.dtype)[fold], recommended
    )
