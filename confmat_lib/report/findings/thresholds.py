"""Turns a model's scores into decisions, and says how."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from confmat_lib.inputs.cases import Cases
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.report.findings.aims import threshold_for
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
    """Deal each class at random into equal folds.

    A cluster stays in one fold. Without clusters, a row with a count is split among them.
    """
    rng = np.random.default_rng(0)
    if cases.cluster is not None:
        has_positive = np.bincount(cases.cluster, cases.actual == 1) > 0
        return cases, _dealt(has_positive, rng)[cases.cluster]
    if cases.count is None:
        return cases, _dealt(cases.actual, rng)
    by_class = [np.flatnonzero(cases.actual == label) for label in np.unique(cases.actual)]
    shares = np.zeros((len(cases.actual), FOLDS), np.int64)
    for rows in by_class:
        left = cases.count[rows]
        for index in range(FOLDS):
            if left.sum() < 10**9:
                dealt = rng.multivariate_hypergeometric(left, int(left.sum()) // (FOLDS - index))
            else:  # past that function's limit, where chance alone keeps the folds even
                dealt = rng.binomial(left, 1 / (FOLDS - index))
            shares[rows, index], left = dealt, left - dealt
    rows, folds = np.nonzero(shares)
    return replace(cases.take(rows), count=shares[rows, folds]), folds.astype(np.int8)


def _dealt(kinds: NDArray[Any], rng: np.random.Generator) -> NDArray[np.int8]:
    fold = np.empty(len(kinds), np.int8)
    for kind in np.unique(kinds):
        own = np.flatnonzero(kinds == kind)
        fold[own] = rng.permutation(np.resize(np.arange(FOLDS, dtype=np.int8), len(own)))
    return fold


def decide(cases: Cases, model: str, sweep: ThresholdSweep | None, request: Request) -> Decisions:
    """For a model that has no threshold to be chosen."""
    scores = cases.models[model]
    if sweep is None:
        return Decisions("predicted", scores)
    if (given := request.threshold_of(model)) is not None:
        return Decisions("given", scores >= given, given)
    if model in cases.stated:
        return Decisions("predicted", cases.stated[model])
    return Decisions("default", scores >= 0.5, 0.5) if sweep.is_from_0_to_1 else Decisions("none")


def choose(
    cases: Cases,
    model: str,
    sweep: ThresholdSweep,
    request: Request,
    fold: NDArray[np.int8],
    prevalences: Sequence[float | None],
) -> list[Decisions]:
    """For the request's aim at each prevalence, where None is the file's own."""

    def chosen(own: ThresholdSweep) -> list[float]:
        return [threshold_for(request, own, sweep.size, share) for share in prevalences]

    scores, usable = cases.models[model], cases.usable(model)

    def training() -> Iterator[NDArray[np.bool_]]:
        return (usable & (fold != i) for i in range(FOLDS))

    sizes = [cases.units(usable & (cases.actual == label)) for label in (1, 0)]
    if min(sizes) < FEWEST_PER_CLASS or not all(np.ptp(cases.actual[rows]) for rows in training()):
        return [Decisions("same-rows", scores >= best, best) for best in chosen(sweep)]
    by_fold = np.array([chosen(sweep_of(cases, model, rows)) for rows in training()], scores.dtype)
    return [
        Decisions("cross-validated", scores >= own[fold], best)
        for own, best in zip(by_fold.T, chosen(sweep), strict=True)
    ]
