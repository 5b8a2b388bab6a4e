"""The size of a vector, and the two error measures that are built on it."""

import math

import numpy as np
from numpy.typing import NDArray

from confmat_lib.inputs.arrays import Column, matching, vector
from confmat_lib.inputs.checks import number


def l1(x: Column) -> float:
    """The sum of the absolute values.

    >>> l1([3, -4])
    7.0
    """
    return float(np.abs(vector(x, "x")).sum())


def l2(x: Column) -> float:
    """The square root of the sum of the squares.

    >>> l2([3, -4])
    5.0
    """
    return lp(x, 2)


def lp(x: Column, p: float) -> float:
    """`(Σ |x|ᵖ)^(1/p)`, for p of at least 1. At p = infinity, the largest absolute value.

    >>> lp([3, -4], math.inf)
    4.0
    """
    p = number(p, "p", at_least=1)
    if p == 1:
        return l1(x)
    sizes = np.abs(vector(x, "x"))
    largest = float(sizes.max())
    if p == math.inf or largest == 0:
        return largest
    # Dividing by the largest first keeps the powers from overflowing.
    return float(largest * ((sizes / largest) ** p).sum() ** (1 / p))


def mae(*, actual: Column, predicted: Column) -> float:
    """Mean absolute error: the L1 norm of the errors, over n."""
    return float(np.abs(_errors(actual, predicted)).mean())


def mse(*, actual: Column, predicted: Column) -> float:
    """Mean squared error: the squared L2 norm of the errors, over n."""
    return float(np.square(_errors(actual, predicted)).mean())


def _errors(actual: Column, predicted: Column) -> NDArray[np.float64]:
    actual, predicted = matching(actual=actual, predicted=predicted)
    return vector(predicted, "predicted") - vector(actual, "actual")
