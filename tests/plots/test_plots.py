import subprocess
import sys
from itertools import pairwise

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot

import confmat_lib as cl
from confmat_lib import plots
from confmat_lib.plots.curves import thinned
from confmat_lib.plots.histograms import Histograms, round_edges

SWEEP = cl.ThresholdSweep(actual=[1, 0, 1, 1, 0, 0], score=[0.9, 0.8, 0.7, 0.4, 0.4, 0.1])
PLOTS = {
    "heatmap": lambda **ax: plots.heatmap(SWEEP.at(0.5), **ax),
    "histograms": lambda **ax: plots.score_histograms(SWEEP, threshold=0.5, **ax),
    "roc": lambda **ax: plots.roc(SWEEP, **ax),
    "precision_recall": lambda **ax: plots.precision_recall(SWEEP, **ax),
    "cost": lambda **ax: plots.cost(SWEEP, miss=5, false_alarm=1, **ax),
    "calibration": lambda **ax: plots.calibration(SWEEP, **ax),
    "paths": lambda **ax: plots.coefficient_paths(
        strengths=[1, 2], weights=[[1], [0]], names=["a"], **ax
    ),
}


def texts(artists):
    return [artist.get_text() for artist in artists]


@pytest.mark.parametrize("name", PLOTS)
def test_draws_on_the_axes_given_and_changes_no_setting(name):
    _, ax = pyplot.subplots()
    before = dict(matplotlib.rcParams)
    assert PLOTS[name](ax=ax) is ax
    assert len(pyplot.get_fignums()) == 1
    assert dict(matplotlib.rcParams) == before
    own = PLOTS[name]()
    own.figure.canvas.draw()
    assert own.get_xlabel()
    assert "Figure" not in repr(own.figure)


def test_each_of_the_three_sets_has_its_name_and_its_job():
    ax = plots.three_sets()
    ax.figure.canvas.draw()
    names, jobs = ax.texts[::2], ax.texts[1::2]
    assert texts(names) == ["training set", "validation set", "test set"]
    for bar, name, job, verb in zip(ax.patches, names, jobs, ["learns", "choose", "score"]):
        assert verb in job.get_text()
        for text in name, job:
            own, room = text.get_window_extent(), bar.get_window_extent()
            assert room.x0 < own.x0 < own.x1 < room.x1


def test_mistakes_puts_each_image_over_its_own_words():
    images = np.arange(9 * 4).reshape(9, 2, 2)
    ax = plots.mistakes(images, actual=range(9), predicted=[*"abcdefgh$"])
    ax.figure.canvas.draw()
    assert texts(ax.texts)[::8] == ["label: 0\nmodel: a", "label: 8\nmodel: $"]
    for image, drawn, words in zip(images, ax.images, ax.texts, strict=True):
        (left, right, bottom, _top), (x, y) = drawn.get_extent(), words.get_position()
        assert np.array_equal(drawn.get_array(), image)
        assert left < x < right
        assert 0 < y - bottom < 0.2
    for bad in images[:8], images.reshape(9, 4):
        with pytest.raises(cl.InputError, match="grey images"):
            plots.mistakes(bad, actual=range(9), predicted=range(9))


def test_heatmap_numbers():
    k = cl.ConfusionMatrix([[985, 15_000], [0, 0]])
    assert texts(plots.heatmap(k).texts) == ["985", "15,000", "0", "0"]
    assert texts(plots.heatmap(k, normalize="actual").texts) == [
        "6.2%",
        "93.8%",
        *["undefined"] * 2,
    ]
    ax = plots.heatmap(cl.BinaryMatrix(tp=8, fn=2, fp=9, tn=81, positive="ill"))
    assert texts(ax.texts) == ["8\nTP", "2\nFN", "9\nFP", "81\nTN"]
    assert (ax.get_ylabel(), texts(ax.get_yticklabels())[0]) == ("actual", "ill")


@pytest.mark.parametrize("size", [2, 10, 20, 21, 100])
def test_heatmap_text_never_overlaps(size):
    counts = np.random.default_rng(size).integers(0, 20_000, (size, size))
    ax = plots.heatmap(cl.ConfusionMatrix(counts, labels=[f"category {i}" for i in range(size)]))
    ax.figure.canvas.draw()
    assert len(ax.get_xticklabels()) == size
    for group in ax.get_xticklabels(), ax.get_yticklabels(), ax.texts[:size]:
        assert all(text.get_fontsize() >= 6 for text in group)
        boxes = [text.get_window_extent().padded(-0.5) for text in group]
        assert not any(a.overlaps(b) for a, b in pairwise(boxes))


@pytest.mark.parametrize("label", ["<b>x</b>", "$5-$10", r"$\broken{$", "=1+1", "_other"])
def test_a_label_stays_text(label):
    sweep = cl.ThresholdSweep(actual=[label, "z"], score=[0.9, 0.1], positive=label)
    for ax in [
        plots.heatmap(sweep.at(0.5)),
        plots.score_histograms(sweep),
        plots.roc(sweep, label=label),
        plots.calibration(sweep, label=label),
        plots.coefficient_paths(strengths=[1, 2], weights=[[1], [0]], names=[label]),
    ]:
        ax.figure.canvas.draw()
        found = [text for text in ax.findobj(matplotlib.text.Text) if label in text.get_text()]
        assert found
        assert not any(text.get_parse_math() for text in found)


def test_chinese_labels_need_no_system_font():
    script = """
import logging, matplotlib, confmat_lib as cl
from matplotlib import font_manager
matplotlib.use("agg")
fonts = font_manager.fontManager
fonts.ttflist = [f for f in fonts.ttflist if f.fname.startswith(matplotlib.get_data_path())]
sweep = cl.ThresholdSweep(actual=["垃圾邮件", "正常"], score=[0.9, 0.1], positive="垃圾邮件")
cl.plots.heatmap(cl.ConfusionMatrix([[1, 2], [3, 4]], labels=["猫", "狗"])).figure.canvas.draw()
cl.plots.roc(sweep, label="模型").figure.canvas.draw()
cl.explore.threshold(sweep)._repr_mimebundle_()
ax = cl.plots.new_axes("control")
ax.set_title("鸟")
ax.figure.canvas.draw()
"""
    run = subprocess.run([sys.executable, "-"], input=script.encode(), capture_output=True)
    complaints = [line for line in run.stderr.decode().splitlines() if "font" in line]
    assert run.returncode == 0
    # Only the control, which does without our font, lacks its glyph.
    assert complaints
    assert all(str(ord("鸟")) in line for line in complaints)


def test_curves_hold_the_sweeps_points():
    ax = plots.roc(SWEEP, label="a")
    assert np.array_equal(ax.lines[-1].get_data(), [SWEEP.fpr, SWEEP.tpr])
    plots.roc(SWEEP, label="b", ax=ax)
    assert texts(ax.get_legend().get_texts()) == ["guessing", "a (AUC 0.722)", "b (AUC 0.722)"]
    assert ax.lines[-1].get_color() != ax.lines[-2].get_color()

    x, y = plots.precision_recall(SWEEP).lines[-1].get_path().vertices.T
    assert np.diff(x) @ y[1:] == pytest.approx(SWEEP.average_precision)

    curve, dot = plots.cost(SWEEP, miss=5, false_alarm=1).lines[-2:]
    assert dot.get_xydata().tolist() == [[0.4, 2]]
    corners = curve.get_path().vertices
    for (x0, y0), (x1, y1) in pairwise(corners):
        if x0 != x1:
            assert y0 == y1 == SWEEP.at((x0 + x1) / 2).cost(miss=5, false_alarm=1)


def test_histogram_bars_hold_every_case_even_infinite_ones():
    sweep = cl.ThresholdSweep(actual=[1, 1, 0, 0], score=[np.inf, 3, 2, -np.inf])
    heights = np.array([bar.get_height() for bar in plots.score_histograms(sweep).patches])
    assert (heights[heights > 0].sum(), heights[heights < 0].sum()) == (1, -1)


def test_thinning_keeps_the_shape():
    x = np.linspace(0, 1, 200_000)
    fewer = thinned(x, x**2)
    assert len(fewer[0]) < 10_000
    assert np.allclose(np.interp(x, *fewer), x**2, atol=1e-3)


def test_bad_input():
    for call, message in [
        (lambda: plots.roc(SWEEP.at(0.5)), "Pass a sweep"),
        (lambda: plots.heatmap([[1, 2], [3, 4]]), "ConfusionMatrix"),
        (lambda: plots.heatmap(SWEEP.at(0.5), normalize=True), "'actual'"),
        (lambda: plots.roc(cl.ThresholdSweep(actual=[1], score=[1])), "no negative cases"),
        (
            lambda: plots.coefficient_paths(strengths=[1, 2], weights=[[1, 0]], names=["a"]),
            "weights.T",
        ),
    ]:
        with pytest.raises(cl.InputError, match=message):
            call()


@pytest.mark.parametrize("threshold", [1, 3, 3.04, 5, 6])
def test_each_colours_area_is_its_share_of_the_class(threshold):
    sweep = cl.ThresholdSweep(actual=[1, 1, 1, 1, 0, 0], score=[5, 3, 3.1, 1, 3, 5])
    matrix, bars = sweep.at(threshold), Histograms.of(sweep, round_edges(sweep)).split(threshold)
    shares = {"tp": matrix.recall, "fn": matrix.fnr, "fp": matrix.fpr, "tn": matrix.specificity}
    for outcome, (left, right, height) in bars.items():
        assert (right - left) @ abs(height) / 0.2 == pytest.approx(shares[outcome], abs=1e-5)


def test_a_wild_score_does_not_squeeze_the_histogram():
    score = np.append(np.linspace(0, 5, 199), -999)
    ax = plots.score_histograms(cl.ThresholdSweep(actual=np.arange(200) % 2, score=score))
    assert ax.get_xlim() == (0, 5)
    assert "end bars" in ax.get_xlabel()


def test_the_cost_legend_gives_a_threshold_that_works():
    sweep = cl.ThresholdSweep(actual=[0, 1], score=[0.99981, 0.99993])
    assert "cheapest: 0 at 0.9999" in repr(plots.cost(sweep, miss=1, false_alarm=1).figure)


def test_each_prevalence_gets_its_own_baseline():
    rare = cl.ThresholdSweep(actual=[1, 0, 0, 0], score=[4, 3, 2, 1])
    ax = plots.precision_recall(rare, ax=plots.precision_recall(SWEEP))
    wanted = {"precision of guessing: 50.0%", "precision of guessing: 25.0%"}
    assert wanted < set(texts(ax.get_legend().get_texts()))


def test_each_fold_is_held_out_by_the_one_model_that_scores_it():
    at = {text.get_position(): text.get_text() for text in plots.folds().texts}
    for fold in range(5):
        column = [words for (x, _y), words in sorted(at.items()) if x == fold + 0.5]
        jobs = ["held out" if model == fold else "training" for model in range(5)]
        assert column == [f"fold {fold + 1}", *jobs, f"by model {fold + 1}"]
