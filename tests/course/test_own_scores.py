import re

import numpy as np
import pytest

import confmat_lib as cl
from confmat_lib import explore

rng = np.random.default_rng(0)
ACTUAL = rng.random(4000) < 0.1
NOISY = rng.normal(2 * ACTUAL)
SMOOTH = {
    "probabilities": 1 / (1 + np.exp(-NOISY)),
    "logits": NOISY,
    "float32": NOISY.astype("float32"),
    "credit scores": (600 + 50 * NOISY).round(),
    "crowded near 0": 1 / (1 + np.exp(12 - 3 * NOISY)),
    "crowded near 1": 1 / (1 + np.exp(-10 - 3 * NOISY)),
    "tiny": 1e-9 * NOISY,
    "far from 0": 1e9 + NOISY,
    "one wild value": np.append(NOISY[1:], 1e9),
    "infinite": np.concatenate([[np.inf, -np.inf], NOISY[2:]]),
}
LUMPY = {"hard labels": NOISY > 1, "constant": np.full(4000, 7), "only infinite": NOISY * np.inf}


@pytest.mark.parametrize("kind", SMOOTH | LUMPY)
def test_the_slider_runs_from_flagging_everything_to_flagging_nothing(kind):
    score = (SMOOTH | LUMPY)[kind]
    sweep = cl.ThresholdSweep(actual=ACTUAL, score=score)
    explorer = explore.threshold(sweep)
    stops = explorer.controls["threshold"].values
    flagged = []
    for index, stop in enumerate(stops):
        explorer.inputs["threshold"].index = index
        flagged.append(int((score >= stop).sum()))
        assert f"flags {flagged[-1]:,} of 4,000" in explorer.picture.value
        assert not re.search(r"\b(nan|inf)\b", explorer.picture.value)
    assert (flagged[0], flagged[-1]) == (4000, 0)
    assert len(stops) < 300
    if kind in SMOOTH:
        assert -np.diff(flagged).min() < 0.15 * 4000
    assert "image/png" in explorer._repr_mimebundle_()[0]


def test_a_label_stays_text():
    explorer = explore.threshold(
        cl.ThresholdSweep(actual=["<b>x</b>", "$a$"], score=[1, 0.2], positive="$a$")
    )
    assert "&lt;b&gt;x&lt;/b&gt;" in explorer.picture.value
    assert "<b>x" not in explorer.picture.value


def test_what_is_not_a_sweep_of_two_classes_is_refused():
    with pytest.raises(cl.InputError, match="Pass a sweep"):
        explore.threshold([0.1, 0.9])
    with pytest.raises(cl.InputError, match="no negative cases"):
        explore.threshold(cl.ThresholdSweep(actual=[1, 1], score=[0.1, 0.9]))
