import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import minkowski
from sklearn.metrics import mean_absolute_error, mean_squared_error

from confmat_lib import InputError, norms

value = st.floats(-1e6, 1e6)


@given(st.lists(st.tuples(value, value), min_size=1, max_size=20), st.floats(1, 9))
def test_agrees_with_scipy_and_scikit_learn(pairs, p):
    a, b = np.array(pairs).T
    assert norms.l1(a - b) == pytest.approx(minkowski(a, b, 1))
    assert norms.l2(a - b) == pytest.approx(minkowski(a, b, 2))
    assert norms.lp(a - b, p) == pytest.approx(minkowski(a, b, p))
    assert norms.lp(a - b, math.inf) == abs(a - b).max()
    assert norms.mae(actual=a, predicted=b) == pytest.approx(mean_absolute_error(a, b))
    assert norms.mse(actual=a, predicted=b) == pytest.approx(mean_squared_error(a, b))


def test_nothing_overflows_wraps_or_broadcasts():
    assert norms.l2([3e200, 4e200]) == pytest.approx(5e200)
    assert norms.l1(np.array([[1, -2, 3]])) == 6
    assert norms.lp([3, 4], 5000) == 4
    assert norms.mae(actual=np.uint8([5]), predicted=np.uint8([3])) == 2
    assert norms.mse(actual=np.array([[1], [2]]), predicted=[1, 2]) == 0


def test_bad_input():
    for call, message in [
        (lambda: norms.lp([1], 0.5), "at least 1"),
        (lambda: norms.l1([1, math.nan]), "missing"),
        (lambda: norms.l2([1, math.inf]), "infinite at row 1"),
        (lambda: norms.mae(actual=[1], predicted=[1, 2]), "different lengths"),
    ]:
        with pytest.raises(InputError, match=message):
            call()
