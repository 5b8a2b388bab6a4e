"""The part of lesson 09's explorer that needs no pandas: its slider, on the simulated payments."""

import numpy as np
from numpy.typing import NDArray

from confmat_lib import datasets
from confmat_lib.course.lesson05.threshold import threshold_explorer
from confmat_lib.explore.engine import Data, Explorer, explorer
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.plots.histograms import round_edges


def _sweep(is_fraud: NDArray[np.bool_], score: NDArray[np.float64]) -> ThresholdSweep:
    actual = np.where(is_fraud, "fraud", "honest")
    return ThresholdSweep(actual=actual, score=score, positive="fraud")


def _payments() -> Data:
    payments = datasets.simulated_export()
    is_fraud = (payments["outcome"] == "fraud").to_numpy()
    score = payments["current_model"].to_numpy()
    return {"is_fraud": is_fraud, "score": score, "edges": round_edges(_sweep(is_fraud, score))}


@explorer(prepare=_payments)
def simulated_payments(
    is_fraud: NDArray[np.bool_], score: NDArray[np.float64], edges: NDArray[np.float64]
) -> Explorer:
    return threshold_explorer(_sweep(is_fraud, score), edges)
