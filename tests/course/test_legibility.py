"""A reader can follow lesson 05's explorers: sums work as shown, and nothing hides a label."""

import re
from itertools import product

import numpy as np

from confmat_lib import explore
from confmat_lib.explore.engine import Line, Text


def frames(widget):
    for values in product(*(control.values for control in widget.controls.values())):
        yield widget.draw(**dict(zip(widget.controls, values)))


def test_a_trapezoids_area_is_the_product_of_the_numbers_shown():
    sums = [re.search(r"(\S+) × (\S+) = (\S+)$", f.formula) for f in frames(explore.trapezoids())]
    assert sum(map(bool, sums)) == 100
    for width, height, area in (found.groups() for found in sums if found):
        assert f"{float(width) * float(height):.4f}" == area


def test_the_curve_strikes_through_no_pairs_worth():
    for frame in frames(explore.pairs()):
        (curve,) = (mark for mark in frame.marks["grid"] if isinstance(mark, Line))
        along = np.linspace(0, len(curve.x) - 1, 500)
        x, y = (np.interp(along, range(len(curve.x)), values) for values in (curve.x, curve.y))
        for mark in frame.marks["grid"]:
            if isinstance(mark, Text) and mark.text in ("0", "½", "1"):
                assert np.hypot(x - mark.x, y - mark.y).min() > 0.3
