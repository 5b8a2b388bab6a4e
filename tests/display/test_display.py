import math
from html import escape

import pytest
from matplotlib.colors import to_rgb

import confmat_lib as cl
from confmat_lib.display import colours, formats


@pytest.mark.parametrize(
    ("style", "value", "text"),
    [
        (formats.percent, 1, "100.0%"),
        (formats.percent, 1e-12, "<0.000001%"),
        (formats.percent, 1 - 1e-12, ">99.999999%"),
        (formats.percent, math.nan, "undefined"),
        (formats.decimal, -1e-9, "0.000"),
        (formats.count, 2**62, "4,611,686,018,427,387,904"),
        (formats.count, 990.0000000001, "990"),
        (formats.count, 1e-5, "0.00001"),
    ],
)
def test_numbers(style, value, text):
    assert style(value) == text


@pytest.mark.parametrize("label", ["<b>x</b>", "$5-$10", "=1+1", "_other", "{x}"])
def test_a_label_stays_text(label):
    k = cl.ConfusionMatrix([[0, 1], [0, 1]], labels=[label, "z"])
    sweep = cl.ThresholdSweep(actual=[label, "z"], score=[2, 1], positive=label)
    undefined = k.average("precision", "macro")
    for shown in k, k.per_class(), k.normalized(), k.one_vs_rest(label), sweep, undefined:
        assert label in repr(shown)
        assert escape(label) in shown._repr_html_()
        assert "<b>x" not in shown._repr_html_()


def test_labels_that_would_read_the_same_are_quoted():
    assert formats.labels([1, "1"]) == ["1", "'1'"]
    assert formats.labels(["yes ", "a\x1b[2J"]) == ["'yes '", r"'a\x1b[2J'"]


def test_shortened_labels_stay_apart():
    assert formats.shortened(["customer stayed", "ok"], 10) == ["custo…ayed", "ok"]
    assert len(set(formats.shortened(["customer stayed", "customer strayed"], 10))) == 2


def test_plain_text_lines_up_with_chinese_labels():
    lines = repr(cl.ConfusionMatrix([[1, 20], [3, 4]], labels=["猫", "dog"])).splitlines()
    assert len({formats.width(line) for line in lines}) == 1
    assert lines[-1].split() == ["total", "4", "24", "28"]


def test_text_on_every_outcome_colour_has_enough_contrast():
    def luminance(colour):
        red, green, blue = (((c + 0.055) / 1.055) ** 2.4 for c in to_rgb(colour))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    for colour in colours.OUTCOME.values():
        assert luminance(colours.tint(colour)) / luminance(colours.INK) > 7


def test_an_unknown_language_lists_the_known_ones():
    cl.set_language("en")
    with pytest.raises(cl.InputError, match="Choose from: en"):
        cl.set_language("tlh")
