"""A business, its file and the file's flaws, simulated from a seed."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.course.lesson12.stories import STORIES, Story
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.odds import chance, log_odds

ROWS, A_MONTH = 12_000, 20_000
THRESHOLDS: tuple[float, ...] = (2, 5, 10, 20, 50)
MODELS = ("model_a", "model_b")
REGIONS = ("north", "south", "east", "west")
GROUPS = ("night", "weekend", "new")

_GAP = 1.8  # between the classes, in the evidence that both models read
_EARLY, _LATE = (0.5, 2.0), (0.2, 2.2)  # each column's mean, for negatives and for positives
_FAINT = 0.1  # how much of their usual evidence a failing group's positives show

Rows = NDArray[np.bool_]


@dataclass(frozen=True)
class Plan:
    story: Story
    prevalence: float
    miss: int
    false_alarm: int
    capacity: int
    plain: str  # the model that reads no extra column
    leaks: bool
    is_balanced: bool
    group: str  # the one that the last question asks about
    group_fails: bool

    @property
    def richer(self) -> str:
        return next(model for model in MODELS if model != self.plain)

    @property
    def best(self) -> str:
        return self.plain if self.leaks else self.richer

    @property
    def extra(self) -> str:
        """The column that only the richer model reads."""
        return self.story.late if self.leaks else self.story.early


@dataclass(frozen=True)
class World:
    plan: Plan
    columns: dict[str, NDArray[Any]]
    groups: dict[str, Rows]
    richer_in_use: NDArray[np.float64]  # its scores if the late column is still 0

    @cached_property
    def actual(self) -> Rows:
        return np.asarray(self.columns["outcome"] == self.plan.story.positive)

    def in_file(self, threshold: float, model: str = "", rows: Any = ...) -> BinaryMatrix:
        flagged = self.columns[model or self.plan.best] >= threshold
        return BinaryMatrix.from_labels(actual=self.actual[rows], predicted=flagged[rows])

    def in_a_month(self, threshold: float, model: str = "") -> BinaryMatrix:
        return self.in_file(threshold, model).at_prevalence(self.plan.prevalence, total=A_MONTH)

    def cost(self, m: BinaryMatrix) -> float:
        return m.cost(miss=self.plan.miss, false_alarm=self.plan.false_alarm)

    @cached_property
    def allowed(self) -> list[float]:
        return self.cheapest_first(self.plan.prevalence)

    def cheapest_first(self, prevalence: float, rows: Any = ...) -> list[float]:
        """The thresholds that the staff can cope with."""
        months = {
            threshold: self.in_file(threshold, rows=rows).at_prevalence(prevalence, total=A_MONTH)
            for threshold in THRESHOLDS
        }
        within = [t for t, m in months.items() if m.flagged <= self.plan.capacity]
        return sorted(within, key=lambda threshold: self.cost(months[threshold]))

    @property
    def threshold(self) -> float:
        return self.allowed[0]

    def cross_validated(self) -> BinaryMatrix:
        """Each fifth of the file, at the threshold that the rest would choose."""
        fold = np.arange(ROWS) % 5
        chosen = np.array(
            [self.cheapest_first(self.plan.prevalence, fold != k)[0] for k in range(5)]
        )
        flagged = self.columns[self.plan.best] >= chosen[fold]
        return BinaryMatrix.from_labels(actual=self.actual, predicted=flagged)

    def is_clear(self) -> bool:
        """Whether luck has left each question one plain answer."""
        if len(self.allowed) < 2:
            return False
        cheapest, second = (self.cost(self.in_a_month(t)) for t in self.allowed[:2])
        alerts = np.array([self.in_a_month(t).flagged for t in THRESHOLDS]) / self.plan.capacity
        failing = self.groups[self.plan.group] & self.plan.group_fails
        recall = self.in_file(self.threshold).recall
        others = [rows for rows in self.groups.values() if (rows != failing).any()]
        others += [self.columns["region"] == region for region in REGIONS]
        return bool(
            second > 1.03 * cheapest
            and (abs(alerts - 1) > 0.05).all()
            and all(
                abs(self.in_file(self.threshold, rows=r).recall - recall) < 0.07 for r in others
            )
        )


def worlds(seed: int) -> Iterator[World]:
    """One story with one set of flaws, and as many clear draws of its numbers as are needed."""
    pick = random.Random(f"plan/{seed}").choice
    story, plain, group = pick(STORIES), pick(MODELS), pick(GROUPS)
    absent = pick(["leak", "balance", "group", "none"])
    threshold = pick(THRESHOLDS[1:-1])  # left to chance, the middle one would win most cases
    for attempt in count():
        plan = Plan(
            story,
            prevalence=pick([0.03, 0.04, 0.05]),
            miss=pick([200, 300, 400, 500]),
            false_alarm=pick([10, 20, 30]),
            capacity=pick([1500, 2000, 2500, 3000, 4000]),
            plain=plain,
            leaks=absent != "leak",
            is_balanced=absent != "balance",
            group=group,
            group_fails=absent != "group",
        )
        world = _simulated(plan, np.random.default_rng([seed, attempt]))
        if world.is_clear() and world.threshold == threshold:
            yield world


def _simulated(plan: Plan, rng: np.random.Generator) -> World:
    actual = rng.permutation(ROWS) < round(ROWS * (0.5 if plan.is_balanced else plan.prevalence))
    time, since, groups = _times(rng)
    shows = actual * np.where(groups[plan.group] & plan.group_fails, _FAINT, 1)
    early = rng.poisson(np.interp(shows, [0, 1], _EARLY))
    late = rng.poisson(np.interp(actual, [0, 1], _LATE))
    plain = log_odds(plan.prevalence) + _GAP * (rng.normal(_GAP * shows) - _GAP / 2)
    extra, (usual, raised) = (late, _LATE) if plan.leaks else (early, _EARLY)
    with_none = plain - (raised - usual)  # Bayes' rule for a count that is Poisson
    scores = {plan.plain: plain, plan.richer: with_none + extra * math.log(raised / usual)}
    columns = {
        "time": time,
        "customer_since": since,
        "region": rng.choice(REGIONS, ROWS),
        **dict(sorted({plan.story.early: early, plan.story.late: late}.items())),
        "outcome": np.where(actual, plan.story.positive, plan.story.negative),
        **{model: _points(scores[model]) for model in MODELS},
    }
    return World(plan, columns, groups, _points(with_none))


def _points(evidence: NDArray[np.float64]) -> NDArray[np.float64]:
    """Out of 100. A report would check chances against the file, and give a balanced one away."""
    return np.asarray(100 * chance(evidence)).round(3)


def _times(rng: np.random.Generator) -> tuple[NDArray[Any], NDArray[Any], dict[str, Rows]]:
    """When each case came and when its customer joined, and the groups that only these show."""
    day = np.datetime64("2025-01-01") + rng.integers(365, size=ROWS).astype("timedelta64[D]")
    is_night, is_new = rng.random((2, ROWS)) < 0.18
    minute = np.where(is_night, rng.integers(0, 360, ROWS), rng.integers(360, 1440, ROWS))
    days_known = np.where(is_new, rng.integers(1, 30, ROWS), rng.integers(31, 2000, ROWS))
    groups = {"night": is_night, "weekend": ~np.is_busday(day), "new": is_new}
    time = day + minute.astype("timedelta64[m]")
    since = day - days_known.astype("timedelta64[D]")
    return time.astype("datetime64[ns]"), since.astype("datetime64[ns]"), groups
