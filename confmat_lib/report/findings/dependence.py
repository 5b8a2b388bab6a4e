"""What clusters do to one model's intervals, on some of the rows."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.metrics import by_class, formulas
from confmat_lib.metrics.catalogue import parts_of
from confmat_lib.metrics.cells import Cells, Measure
from confmat_lib.metrics.clusters import Effect, design_effect, influence_on, influence_on_auc
from confmat_lib.metrics.sweep import ThresholdSweep


def of_positive(formula: Measure) -> Measure:
    return lambda classes: formula(Cells(*(cell[..., 1] for cell in classes)))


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
    said: NDArray[Any] | None
    sweep: ThresholdSweep | None
    binary: bool

    def effect(
        self, name: str, measure: Measure | None = None, less: "Clustered | None" = None
    ) -> Effect:
        """On a metric or, with `less`, on its difference from another model's on the same rows."""
        influence = self._influence(name, measure)
        if less:
            influence = influence - less._influence(name, measure)
        return max(
            design_effect(influence, w, self._numbered, self.count) for w in self._weights(name)
        )

    @cached_property
    def _numbered(self) -> NDArray[Any]:
        # A small group should not pay for the whole file's numbers.
        few = len(self.cluster) < self.cluster.max()
        return np.unique(self.cluster, return_inverse=True)[1] if few else self.cluster

    def _influence(self, name: str, measure: Measure | None) -> NDArray[Any]:
        if self.sweep and name == "auc":
            return influence_on_auc(self.sweep)
        labels, classes = np.array([self.actual, self.said], np.intp), 2
        if not self.binary:
            present, places = np.unique(labels.ravel(), return_inverse=True)
            labels, classes = places.reshape(2, -1), len(present)
        measure = measure or measure_of(name, self.binary)
        with np.errstate(all="ignore"):
            return influence_on(measure, labels[0], labels[1], self.count, classes)

    def _weights(self, name: str) -> list[NDArray[Any]]:
        """Whom a metric listens to: a share, to the cases that it is out of."""
        if name in ("recall", "specificity"):
            return [np.asarray(self.actual == (name == "recall"), float)]
        if name in ("precision", "npv"):
            return [np.asarray(self.said == (name == "precision"), float)]
        each_case = np.ones(len(self.actual))
        each_class = 1 / np.bincount(self.actual, self.count)[self.actual]
        return {"accuracy": [each_case], "auc": [each_class]}.get(name, [each_case, each_class])
