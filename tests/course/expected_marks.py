"""Ways to say where a mark should be, in data coordinates, for test_marks.py."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from confmat_lib.display.colours import OUTCOME, SHAPE
from confmat_lib.explore.engine import Area, Dots, Line, Picture, Text


class Expected(NamedTuple):
    kind: type
    where: str
    placed: Callable  # takes the mark's x and y
    look: dict  # any other fields of the mark that carry meaning, such as `dashed`

    def fits(self, mark):
        return (
            isinstance(mark, self.kind)
            and all(_looks(mark, name, value) for name, value in self.look.items())
            and self.placed(*_points(mark.x, mark.y))
        )

    def __repr__(self):
        return f"{self.kind.__name__} {self.where} {self.look}"


def _points(x, y):
    return [np.ravel(values).astype(float) for values in np.broadcast_arrays(x, y)]


def _reads(words, value):
    found = re.fullmatch(r"(-?\d+\.?(\d*))(%?)", words.replace(",", "").replace("−", "-"))
    if not found:
        return words == "undefined" and np.isnan(value)
    return abs(float(found[1]) - value * (100 if found[3] else 1)) < 0.501 / 10 ** len(found[2])


def _looks(mark, name, value):
    if name == "reads":
        return _reads(mark.text, value)
    if name not in ("colour", "fill"):
        return np.array_equal(getattr(mark, name), value)
    # A tint of a colour counts as that colour.
    own, full = (255 - np.array([*bytes.fromhex(c[1:])]) for c in (getattr(mark, name), value))
    return np.allclose(own / own.max(), full / full.max(), atol=0.05)


def close(a, b, within=1e-6):
    return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=0, atol=within)


def at(kind, x, y, within=1e-6, **look):
    points = _points(x, y)
    where = "at x = {}, y = {}".format(*points)
    return Expected(kind, where, lambda *own: close(own, points, within), look)


def dots(x, y, **look):
    return at(Dots, x, y, **look)


def line(x, y, **look):
    return at(Line, x, y, **look)


def area(x, y, **look):
    return at(Area, x, y, **look)


def text(x, y, words, **look):
    return at(Text, x, y, text=words, **look)


def number(x, y, value):
    """Text that is this value, to as many places as it shows."""
    return at(Text, x, y, reads=value)


def picture(x, y, pixels):
    return at(Picture, x, y, pixels=pixels)


def anywhere(kind, **look):
    """For a mark that carries no data, such as a key."""
    return Expected(kind, "anywhere", lambda x, y: True, look)


def upright(at_x, **look):
    return Expected(Line, f"up x = {at_x}", lambda x, y: close(x, [at_x] * 2) and np.ptp(y), look)


def level(at_y, **look):
    return Expected(
        Line, f"along y = {at_y}", lambda x, y: close(y, [at_y] * 2) and np.ptp(x), look
    )


def graph(function, first, last, **look):
    """A line through points of y = function(x), wherever they are taken."""

    def placed(x, y):
        return len(x) > 5 and close(x[[0, -1]], [first, last]) and close(y, [*map(function, x)])

    return Expected(Line, f"on a graph from x = {first} to {last}", placed, look)


def thinned(all_x, all_y, **look):
    """A line through enough of these points, in order, to look like all of them."""
    every = np.column_stack([all_x, all_y])

    def placed(x, y):
        own = np.column_stack([x, y])
        gaps, order = KDTree(every).query(own)
        return (
            gaps.max() < 1e-6
            and (np.diff(order) >= 0).all()
            and close(own[[0, -1]], every[[0, -1]])
            and KDTree(own).query(every)[0].max() < 0.03
        )

    return Expected(Line, f"through x = {all_x}, y = {all_y}", placed, look)


def rings(kind, size, sizes, within=1e-6, **look):
    """A closed outline for each of `sizes`, on which size(x, y) has that value."""

    def placed(x, y):
        if len(x) % len(sizes):
            return False
        x, y = x.reshape(len(sizes), -1), y.reshape(len(sizes), -1)
        closed = close([x[:, 0], y[:, 0]], [x[:, -1], y[:, -1]]) and x.shape[1] > 4
        return closed and close(size(x, y).T - sizes, 0 * x.T, within)

    return Expected(kind, f"around the sizes {sizes}", placed, look)


def boxes(left, right, start, end, **look):
    corners = np.broadcast_arrays(left, right, right, left, start, start, end, end)
    return area(np.transpose(corners[:4]), np.transpose(corners[4:]), **look)


def outline(left, right, start, end):
    return line([left, right, right, left, left], [start, start, end, end, start])


def bars(values, fills=None):
    """A bar from zero in each row, with its value written at its right."""
    for row, value in enumerate(values):
        length = np.nan_to_num(value)
        yield boxes(0, length, row - 0.36, row + 0.36, **{"fill": fills[row]} if fills else {})
        yield number(max(length, 0), row, value)


def icons(outcome, x, y):
    return dots(x, y, colour=OUTCOME[outcome], shape=SHAPE[outcome])


def crowd(per_row, **counts):
    """An icon for each case, in reading order."""
    outcomes = np.repeat([*counts], [*counts.values()])
    for outcome in counts:
        places = np.flatnonzero(outcomes == outcome)
        yield icons(outcome, places % per_row + 0.5, places // per_row + 0.5)


def histograms(positives, negatives, edges, threshold):
    """Each class's shares, back to back. A bar is divided as the threshold divides its cases."""
    for scores, side, passed, flagged in (positives, 1, "fn", "tp"), (negatives, -1, "tn", "fp"):
        inside = scores.clip(edges[0], edges[-1])
        cases, below = (np.histogram(s, edges)[0] for s in (inside, inside[scores < threshold]))
        cut = edges[:-1] + np.diff(edges) * below / np.maximum(cases, 1)
        for outcome, left, right, has in (
            (passed, edges[:-1], cut, below > 0),
            (flagged, cut, edges[1:], below < cases),
        ):
            height = side * cases[has] / len(scores)
            yield boxes(left[has], right[has], 0, height, fill=OUTCOME[outcome])


def differences(marks, expected):
    """What is missing, and what is drawn but not expected. Only captions may go unmentioned."""
    spare, missing = dict(enumerate(marks)), []
    for wanted in expected:
        found = next((index for index, mark in spare.items() if wanted.fits(mark)), None)
        if spare.pop(found, None) is None:
            missing.append(f"expected {wanted}")
    return missing + [f"drawn {m}" for m in spare.values() if not isinstance(m, Text)]
