"""The step from a mark's data coordinates to its place on the screen."""

import base64
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from confmat_lib.explore.engine import Area, Backdrop, Dots, Frame, Line, Picture, Text
from confmat_lib.explore.engine.live import Stage
from confmat_lib.explore.view.painting import paint

WIDTH, HEIGHT = 500, 240
X, Y = np.array([[2, 3, 7], [8, 5, 1.5]]), np.array([[4, 1.2, 3], [2.5, 4.5, 1.1]])
AXES = {
    "linear": {"xlim": (-2, 9), "ylim": (1, 5)},
    "log": {"xscale": "log", "yscale": "log", "xlim": (0.1, 30), "ylim": (0.5, 8)},
    "inverted": {"xlim": (9, -2), "ylim": (5, 1)},
    "equal aspect": {"xlim": (-2, 9), "ylim": (1, 5), "aspect": "equal"},
}


@pytest.fixture(scope="module", params=AXES)
def scene(request):
    """A backdrop, and where matplotlib has the points X, Y in its second panel."""
    axes = []

    def backdrop(other, own):
        own.set(**AXES[request.param])
        axes.append(own)

    painted, _image = paint(Backdrop((WIDTH, HEIGHT), {"other": 1, "own": 2}, backdrop))
    to_figure = axes[0].transData + axes[0].figure.transFigure.inverted()
    across, up = to_figure.transform(np.column_stack([X.flat, Y.flat])).T
    return painted, np.column_stack([WIDTH * across, HEIGHT * (1 - up)]).reshape(2, 3, 2)


def drawn(painted, mark, tag):
    svg = ElementTree.fromstring(
        re.search("<svg.*</svg>", Stage(painted).html(Frame("", {"own": [mark]})))[0]
    )
    assert svg.get("viewBox") == f"0 0 {WIDTH} {HEIGHT}"
    for clip in svg.findall("svg"):  # it must cut at the panel's edge, and move nothing
        box = numbers(clip, "x", "y", "width", "height")
        assert box == [*map(float, clip.get("viewBox").split())] == near(painted.panels["own"].box)
    return svg.find(f".//{tag}")


def numbers(element, *names):
    return [float(element.get(name)) for name in names]


def near(pixels):
    return pytest.approx(pixels, abs=0.051)  # the SVG has one decimal place


def moves(path):
    """The points after each M, up to the next command."""
    runs = re.findall(r"M([-\d. ]+)", path.get("d"))
    return np.array([np.array(run.split(), float).reshape(-1, 2) for run in runs])


def test_a_panel_agrees_with_matplotlib(scene):
    painted, places = scene
    assert painted.panels["own"].pixels(Line(X, Y)) == pytest.approx(places)


def test_lines_and_areas_go_through_their_points_and_only_areas_close(scene):
    painted, places = scene
    for mark, closed in (Line(X, Y), 0), (Area(X, Y, "#123456"), 2):
        path = drawn(painted, mark, "path")
        assert moves(path) == near(places)
        assert path.get("d").count("z") == closed


@pytest.mark.parametrize("shape", ["circle", "square", "triangle", "cross"])
def test_dots_are_centred_on_their_points(scene, shape):
    painted, places = scene
    path = drawn(painted, Dots(X, Y, "#123456", 12, shape), "path")
    assert moves(path) == near(places.reshape(6, 1, 2))
    assert path.get("fill") == "#123456"
    steps = []
    for command, run in re.findall(r"([mlhva])([-\d. ]+)", path.get("d").split("M")[1]):
        n = [*map(float, run.split())]
        steps += {"h": [*n, 0], "v": [0, *n], "a": n[-2:]}.get(command, n)
    corners = np.reshape(steps, (-1, 2)).cumsum(axis=0)
    reach = [6, 0] if shape == "circle" else [6, 6]  # a circle's arcs end at its sides
    assert [*corners.max(axis=0)] == [*-corners.min(axis=0)] == reach


def test_text_is_nudged_right_and_up_from_its_point(scene):
    painted, places = scene
    text = drawn(painted, Text(X[0, 0], Y[0, 0], "a < b", "right", nudge=(3, 8)), "text")
    assert numbers(text, "x", "y") == near(places[0, 0] + [3, -8])
    assert (text.text, text.get("text-anchor")) == ("a < b", "end")


def test_a_picture_spans_its_corners_and_keeps_its_pixels(scene):
    painted, places = scene
    corners = places[0, :2]
    pixels = np.random.default_rng(0).integers(0, 256, (5, 7), dtype=np.uint8)
    image = drawn(painted, Picture(X[0, :2], Y[0, :2], pixels), "image")
    assert numbers(image, "x", "y") == near(corners[0])
    assert numbers(image, "width", "height") == near(corners[1] - corners[0])
    assert image.get("preserveAspectRatio") == "none"  # or it would fill only part of that box
    png = base64.b64decode(image.get("href").removeprefix("data:image/png;base64,"))
    Image.open(io.BytesIO(png)).verify()  # the checksums, which decoding skips
    assert np.array_equal(Image.open(io.BytesIO(png)), pixels)
