"""Weighted kappa, for classes that have an order, such as ratings from 1 to 5."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.metrics import intervals
from confmat_lib.metrics.cells import Amount, divide
from confmat_lib.metrics.values import Account, Metric

POWERS = {"linear": 1, "quadratic": 2}
_MOST_CLASSES_DRAWN = 30  # an interval draws thousands of whole tables


def disagreements(tables: Amount, power: int) -> tuple[Amount, Amount]:
    """The mean distance between two ratings, to a power: as seen, and if they were unrelated."""
    places = np.arange(tables.shape[-1], dtype=float)
    distance = abs(places[:, np.newaxis] - places) ** power
    shares = divide(tables, tables.sum(axis=(-2, -1), keepdims=True))
    by_chance = shares.sum(axis=-1, keepdims=True) * shares.sum(axis=-2, keepdims=True)
    return (distance * shares).sum(axis=(-2, -1)), (distance * by_chance).sum(axis=(-2, -1))


def weighted_kappa(counts: NDArray[np.int64], labels: list[Hashable], weights: str) -> Metric:
    seen, by_chance = disagreements(counts, POWERS[weights])
    numbers = f"1 − {formats.score(seen)} / {formats.score(by_chance)}"
    methods = {"dirichlet": partial(_interval, counts, POWERS[weights])}
    account = Account(
        _("linear weighted kappa") if weights == "linear" else _("quadratic weighted kappa"),
        [_("1 − disagreement / disagreement by chance"), *[numbers] * bool(by_chance > 0)],
        _("no more than one class appears"),
        _("in the order {labels}").format(labels=formats.listing(labels)),
        lowest=-1,
        methods=methods if len(labels) <= _MOST_CLASSES_DRAWN else {},
    )
    return Metric(1 - divide(seen, by_chance), account)


def are_steps(labels: list[Any]) -> bool:
    """Whether they are numbers at equal steps, so that their places can stand for them."""
    if not all(isinstance(label, int | float) for label in labels):
        return False
    steps = np.diff(np.array(labels, dtype=float))
    return bool(np.allclose(steps, steps[:1], atol=0))


def _interval(
    counts: NDArray[np.int64], power: int, level: float, effect: float
) -> tuple[float, float]:
    """As `intervals.dirichlet`. The low end adds one wrong case, and the high end one right case.

    One far-off mistake weighs so much that, added for both ends, it drags the high end too low.
    """
    gamma, right = np.random.default_rng(0).standard_gamma, np.eye(len(counts))

    def ends(added: NDArray[np.float64]) -> tuple[float, float]:
        tables = gamma(counts / effect + added / added.sum(), (intervals.DRAWS, *counts.shape))
        return intervals.middle(1 - divide(*disagreements(tables, power)), level)

    return ends(1 - right)[0], ends(right)[1]
