"""A matrix of many classes, held as its filled cells. 5,000 classes would take 200 MB a model."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confmat_lib.metrics.multiclass import ConfusionMatrix

MOST_HELD_WHOLE = 200


class SparseMatrix(ConfusionMatrix):
    def __init__(
        self, actual: Any, predicted: Any, count: NDArray[np.int64] | None, labels: Sequence[str]
    ) -> None:
        from scipy.sparse import csr_array

        count = np.ones(len(actual), np.int64) if count is None else count
        self._counts = csr_array((count, (actual, predicted)), (len(labels), len(labels)))
        self._labels, self._is_order_chosen = [*labels], True

    @property
    def counts(self) -> NDArray[np.int64]:
        whole: NDArray[np.int64] = self._counts.toarray()  # type: ignore[attr-defined]
        return whole
