"""What clusters do to one model's intervals, on some of the rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.metrics import by_class, formulas
from confmat_lib.metrics.catalogue import parts_of
from confmat_lib.metrics.cells import Cells, Measure
from confmat_lib.metrics.clusters import Effect, design_effect, influence_on


def of_positive(formula: Measure) -> Measure:
    """For two classes, of which the positive is second. A sum picks it, as `influence_on` needs."""
    return lambda classes: formula(Cells(*((cell * [0, 1]).sum(axis=-1) for cell in classes)))


def measure_of(name: str, binary: bool) -> Measure:
    """A metric as a function of the classes' one-vs-rest counts."""
    how, metric = parts_of("micro_recall" if name == "accuracy" else name)
    if how:
        return partial(getattr(by_class, how), getattr(formulas, metric))
    return of_positive(getattr(formulas, name)) if binary else getattr(by_class, name)


@dataclass(frozen=True)
class Clustered:
    cluster: NDArray[Any]
    count: NDArray[Any]
    actual: NDArray[Any]
    said: tuple[NDArray[Any], ...]  # by one model, or by two whose difference is wanted
    on_auc: tuple[Callable[[], NDArray[Any]], ...]  # likewise, each row's influence when asked for
    binary: bool

    def less(self, other: "Clustered") -> "Clustered":
        """For the difference from another model on the same rows."""
        return replace(self, said=self.said + other.said, on_auc=self.on_auc + other.on_auc)

    def effect(self, name: str, measure: Measure | None = None) -> Effect:
        if name == "auc":
            return self._effect_on_auc
        rows, measure = self._gathered, measure or measure_of(name, self.binary)
        return rows._effect(name, [rows._influence(measure, said) for said in rows.said])

    @cached_property
    def _effect_on_auc(self) -> Effect:
        return self._effect("auc", [influence() for influence in self.on_auc])

    @cached_property
    def _gathered(self) -> "Clustered":
        """With a cluster's like rows as one, which is far less work."""
        if not self.binary:
            return self
        columns = self._numbered, self.actual, *self.said
        shape = self._numbered.max() + 1, *[2] * (len(columns) - 1)
        count = np.bincount(np.ravel_multi_index(columns, shape), self.count)
        cluster, actual, *said = np.unravel_index(np.flatnonzero(count), shape)
        return Clustered(cluster, count[count > 0], actual, tuple(said), (), True)

    @cached_property
    def _numbered(self) -> NDArray[Any]:
        # A small group should not pay for the whole file's numbers.
        few = len(self.cluster) < self.cluster.max()
        return np.unique(self.cluster, return_inverse=True)[1] if few else self.cluster

    def _effect(self, name: str, influences: list[NDArray[Any]]) -> Effect:
        net = reduce(np.subtract, influences)
        return max(design_effect(net, w, self._numbered, self.count) for w in self._weights(name))

    def _influence(self, measure: Measure, said: NDArray[Any]) -> NDArray[Any]:
        labels, classes = np.array([self.actual, said], np.intp), 2
        if not self.binary:
            present, places = np.unique(labels.ravel(), return_inverse=True)
            labels, classes = places.reshape(2, -1), len(present)
        with np.errstate(all="ignore"):
            return influence_on(measure, labels[0], labels[1], self.count, classes)

    def _weights(self, name: str) -> list[NDArray[Any]]:
        """Whom a metric listens to: a share, to the cases that it is out of."""
        if name in ("recall", "specificity"):
            return [np.asarray(self.actual == (name == "recall"), float)]
        if name in ("precision", "npv"):
            return [np.asarray(self.said[0] == (name == "precision"), float)]
        each_case = np.ones(len(self.actual))
        each_class = 1 / np.bincount(self.actual, self.count)[self.actual]
        return {"accuracy": [each_case], "auc": [each_class]}.get(name, [each_case, each_class])
