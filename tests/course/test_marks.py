"""Where every explorer puts its marks, worked out without the library's mathematics."""

import math
import random
from functools import cache

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn import metrics as sk
from sklearn.linear_model import ElasticNet, Ridge

from confmat_lib import datasets, explore
from confmat_lib.display.colours import GREY, INK, OUTCOME, PURPLE, RULE
from confmat_lib.explore.engine import Area, Dots, Line, Text
from tests.course import expected_leaks as leaks
from tests.course import expected_marks as e

payments, digit_data = cache(datasets.simulated_payments), cache(datasets.digits)
bell_curves = cache(datasets.simulated_scores)


def share(part, whole):
    return part / whole if whole else math.nan


def roc(actual, score):
    return sk.roc_curve(actual, score, drop_intermediate=False)[:2]


def roc_point(actual, score, threshold):
    return [np.mean(score[actual == side] >= threshold) for side in (0, 1)]


def tumours():
    actual, score = datasets.breast_cancer_scores()
    return actual == "malignant", score


def cost(actual, score, threshold, miss, false_alarm):
    flagged = score >= threshold
    return miss * np.sum(~flagged & (actual == 1)) + false_alarm * np.sum(flagged & (actual == 0))


def cheapest(actual, score, miss, false_alarm, capacity=math.inf):
    """The highest of the thresholds that cost least."""
    fpr, tpr, thresholds = sk.roc_curve(actual, score, drop_intermediate=False)
    tp, fp = (tpr * actual.sum()).round(), (fpr * (actual == 0).sum()).round()
    return thresholds[np.where(tp + fp <= capacity, false_alarm * fp - miss * tp, np.inf).argmin()]


# One function per explorer, from its controls' values to the marks in each of its panels.


def fraud_rate(rate):
    frauds = round(1000 * rate)
    key = [e.anywhere(Dots, colour=OUTCOME[outcome]) for outcome in ("fn", "tn")]
    return {"crowd": [*e.crowd(50, fn=frauds, tn=1000 - frauds), *key]}


def four_counts(layout, **counts):
    order = {"workbook": "tp fn fp tn", "textbook": "tp fp fn tn"}.get(layout, "tn fp fn tp")
    story = {
        "tp": "spam caught",
        "fn": "spam let in",
        "fp": "good mail lost",
        "tn": "good mail kept",
    }
    marks = []
    for place, outcome in enumerate(order.split()):
        x, y, cases = 6.5 + 14 * (place % 2), 1.5 + 10.6 * (place // 2), np.arange(counts[outcome])
        marks += [
            e.boxes(x, x + 14, y, y + 10.6, fill=OUTCOME[outcome]),
            e.text(x + 0.5, y + 1, f"{outcome.upper()}: {story[outcome]}"),
            e.icons(outcome, x + 1 + cases % 13, y + 2.6 + cases // 13),
        ]
    down, across = ("predicted", "actual") if layout == "textbook" else ("actual", "predicted")
    for i, label in enumerate(["spam", "not spam"][:: 1 if order.startswith("tp") else -1]):
        marks += [
            e.text(13.5 + 14 * i, 0.75, f"{across} {label}"),
            e.text(5.9, 6 + 10.6 * i, down, within=0.5),
            e.text(5.9, 7.4 + 10.6 * i, label, within=0.5),
        ]
    return {"grid": marks}


def metric_anatomy(metric, tp, fn, fp, tn):
    recall, specificity = share(tp, tp + fn), share(tn, tn + fp)
    margins = (tp + fn) * (tp + fp) * (tn + fn) * (tn + fp)
    values = {
        "accuracy": share(tp + tn, tp + fn + fp + tn),
        "precision": share(tp, tp + fp),
        "recall": recall,
        "specificity": specificity,
        "fpr": 1 - specificity,
        "f1": share(2 * tp, 2 * tp + fn + fp),
        "npv": share(tn, tn + fn),
        "balanced_accuracy": (recall + specificity) / 2,
        "f2": share(5 * tp, 5 * tp + 4 * fn + fp),
        "mcc": share(tp * tn - fp * fn, math.sqrt(margins)),
    }
    return {"bars": e.bars([*values.values()], [PURPLE if k == metric else RULE for k in values])}


def harmonic_mean(precision, recall):
    mean = (precision + recall) / 2
    return {
        "means": [
            e.graph(lambda r: (precision + r) / 2, 0.01, 1, dashed=True),
            e.graph(lambda r: 2 / (1 / precision + 1 / r), 0.01, 1, colour=PURPLE),
            e.line(recall, [0, mean]),
            e.dots(recall, mean, colour=GREY),
            e.dots(recall, stats.hmean([precision, recall]), colour=PURPLE),
        ]
    }


def two_models(miss):
    cautious, eager = 40 * miss + 15, 5 * miss + 855
    points = [e.dots(miss, cautious, colour=PURPLE), e.dots(miss, eager, colour=INK)]
    lines = [e.line([0, miss], ends) for ends in ([15, cautious], [855, eager], [0, 100 * miss])]
    return {"costs": [e.upright(miss), *lines, *points]}


def screening(prevalence, sensitivity, specificity):
    def chance(p):
        return p * sensitivity / (p * sensitivity + (1 - p) * (1 - specificity))

    def node(left, right, y, people, words, fill=RULE):
        yield e.boxes(left, right, y - 0.85, y + 0.85, fill=fill)
        yield e.number((left + right) / 2, y, people)
        yield e.text((left + right) / 2, y, words)

    ill, healthy = 1000 * prevalence, 1000 * (1 - prevalence)
    tp, fp = ill * sensitivity, healthy * (1 - specificity)
    tree = [e.anywhere(Line, width=1)] * 2  # the branches
    tree += [*node(0, 2, 5, 1000, "people"), *node(2.8, 5, 2.4, ill, "ill")]
    tree += node(2.8, 5, 7.6, healthy, "healthy")
    leaves = {"tp": (1.25, tp), "fn": (3.6, ill - tp), "fp": (6.4, fp), "tn": (8.75, healthy - fp)}
    for outcome, (y, people) in leaves.items():
        result = "test positive" if "p" in outcome else "test negative"
        tree += node(5.8, 9.8, y, people, result, OUTCOME[outcome])
        tree.append(e.icons(outcome, 6.25, y - 0.35))
        if "p" in outcome:
            tree.append(e.outline(5.8, 9.8, y - 0.85, y + 0.85))
    ill, healthy, tp, fp = map(round, (ill, healthy, tp, fp))
    return {
        "crowd": e.crowd(32, tp=tp, fp=fp, fn=ill - tp, tn=healthy - fp),
        "tree": tree,
        "curve": [e.graph(chance, 0.001, 0.5), e.dots(prevalence, chance(prevalence))],
    }


def second_test(prevalence, repeats):
    again = (repeats + (1 - repeats) * 0.8) / (repeats + (1 - repeats) * 0.1)
    odds = prevalence / (1 - prevalence) * np.array([1, 8, 8 * again])
    return {"chances": e.bars(odds / (1 + odds))}


def averages(cats, dogs, rabbits, metric):
    counts = np.array([[45, 3, 2], [4, 40, 6], [1, 2, 47]]) * [[cats], [dogs], [rabbits]]
    score, (actual, said) = getattr(sk, f"{metric}_score"), np.indices((3, 3)).reshape(2, 9)
    values = [
        score(actual, said, sample_weight=counts.ravel(), average=how)
        for how in (None, "macro", "weighted", "micro")
    ]
    return {"bars": e.bars(np.hstack(values), [RULE] * 3 + [PURPLE] * 3)}


def digits(actual, predicted):
    data, sheet = digit_data(), np.full((50, 60), 255)
    images = data.images[(data.actual == actual) & (data.predicted == predicted)]
    for place, image in enumerate(images[:30]):
        top, left = 10 * (place // 6) + 1, 10 * (place % 6) + 1
        sheet[top : top + 8, left : left + 8] = 255 * (1 - image / 16)
    empty = e.anywhere(Text, text="This cell is empty.")
    return {
        "cells": [e.outline(predicted - 0.47, predicted + 0.47, actual - 0.47, actual + 0.47)],
        "gallery": [e.picture([0, 6], [0, 5], sheet) if len(images) else empty],
    }


def threshold(threshold):
    actual, score = tumours()
    bars = e.histograms(score[actual], score[~actual], np.linspace(0, 1, 21), threshold)
    return {
        "scores": [*bars, e.upright(threshold)],
        "curve": [e.dots(*roc_point(actual, score, threshold))] * 2,  # the dot and its rim
    }


def trapezoids(pieces, added):
    x, y = np.array(roc(*tumours()))[:, np.linspace(0, 569, pieces + 1).round().astype(int)]
    done = -(-pieces * round(10 * added) // 10)
    marks = [e.line(x, y), e.area([*x[: done + 1], x[done]], [*y[: done + 1], 0])]
    if done:
        marks.append(e.area(x[done - 1 : done + 1].repeat(2), [0, y[done - 1], y[done], 0]))
    if pieces <= 50:
        seams = e.line(x[:done].repeat(2), np.ravel([(0, top) for top in y[:done]]))
        marks += [e.dots(x, y), seams]
    return {"curve": marks}


def pairs(malignant, benign):
    rows = np.sort([malignant, 0.95, 0.85, 0.6, 0.5])[::-1, None]
    columns = np.sort([benign, 0.5, 0.4, 0.2, 0.1])[::-1]
    marks = [e.line(*5 * np.array(roc([1] * 5 + [0] * 5, [*rows.flat, *columns])))]
    for worth, squares in {"1": rows > columns, "½": rows == columns, "0": rows < columns}.items():
        y, x = np.nonzero(squares)
        marks.append(e.boxes(x, x + 1, y, y + 1, fill=RULE if worth == "0" else PURPLE))
        marks += [e.text(i + 0.5, j + 0.5, worth, within=0.4) for i, j in zip(x, y)]
    for i, (row, column) in enumerate(zip(rows.flat, columns)):
        bold = i == np.sum(rows > malignant), i == np.sum(columns > benign)
        marks.append(e.text(-0.15, i + 0.5, f"{row:.2f}", bold=bold[0]))
        marks.append(e.text(i + 0.5, -0.3, f"{column:.2f}", bold=bold[1]))
    return {"grid": marks}


def separation(gap, threshold):
    actual, score = bell_curves(gap)
    bars = e.histograms(score[actual == 1], score[actual == 0], np.linspace(-5, 5, 41), threshold)
    return {
        "scores": [*bars, e.upright(threshold)],
        "curve": [
            e.thinned(*roc(actual, score), dashed=False),
            e.line(*roc(actual, score >= threshold), dashed=True),
            e.dots(*roc_point(actual, score, threshold)),
        ],
    }


def unit_ball(x, y, p):
    ball = [e.rings(Area, lambda *point: np.linalg.norm(point, p, axis=0), [1])]
    if x or y:
        end = np.divide([x, y], np.linalg.norm([x, y], p))
        ball += [e.line([0, end[0]], [0, end[1]]), e.dots(*end)]
    streets, crow = e.line([0, x, x], [0, 0, y], dashed=True), e.line([0, x], [0, y], dashed=False)
    return {"walk": [streets, crow, e.dots(x, y)], "ball": ball}


def outlier(last):
    times = np.array([24, 26, 28, 30, 32, 34, last])
    mean, corners = (174 + last) / 7, sorted([20, 60, *times])
    return {
        "times": [
            *(e.dots(range(1, 7), times[:6]), e.dots(7, last)),
            *(e.level(30, dashed=True), e.text(7.5, 30, "median")),
            *(e.level(mean, dashed=False), e.text(0.5, mean, "mean")),
        ],
        "mae": [
            e.line(corners, [abs(times - guess).mean() for guess in corners]),
            *(e.dots(30, (last - 12) / 7), e.text(30, (last - 12) / 7, "median")),
        ],
        "mse": [
            e.graph(lambda guess: times.var() + (guess - mean) ** 2, 20, 60),
            *(e.dots(mean, times.var()), e.text(mean, times.var(), "mean")),
        ],
    }


def diamond_and_circle(budget, second):
    def loss(x, y):
        return (x - 2) ** 2 + 0.6 * (x - 2) * (y - second) + (y - second) ** 2

    def panel(p, room):
        limit = {"type": "ineq", "fun": room}
        best = optimize.minimize(lambda w: loss(*w), [0, 0], constraints=limit, tol=1e-10)
        return [
            e.rings(Line, loss, [0.25, 1, 2.25, 4]),
            e.rings(Line, loss, [best.fun], within=0.001),
            e.rings(Area, lambda *point: np.linalg.norm(point, p, axis=0), [budget]),
            e.dots(2, second, shape="cross"),
            e.dots(*best.x, within=0.005, shape="circle"),
        ]

    sides = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    return {
        "lasso": panel(1, lambda w: budget - sides @ w),
        "ridge": panel(2, lambda w: budget**2 - w @ w),
    }


def penalty(strength, mix):
    def fitted(alpha):
        net = ElasticNet(alpha=alpha, l1_ratio=mix, tol=1e-10, max_iter=10**5)
        return (net if mix else Ridge(40 * alpha)).fit(data.train_features, data.train_target).coef_

    data = datasets.diabetes()
    strengths = [*np.outer([0.001, 0.01, 0.1, 1], [1, 1.5, 2, 3, 5, 7]).flat, 10]
    paths, weights = np.transpose([*map(fitted, strengths)]), fitted(strength)
    so_far, errors = np.array(strengths) < 1.01 * strength, []
    for x, y, words in [
        (data.train_features, data.train_target, "training"),
        (data.test_features, data.test_target, "held out"),
    ]:
        mse = np.mean((x @ paths - y[:, None]) ** 2, axis=0)[so_far]
        errors.append(e.line(np.array(strengths)[so_far], mse, dashed=words == "training"))
        errors += [e.dots(strength, mse[-1]), e.text(0.001, mse[0], words)]
    errors.append(e.text(0.001, np.mean(data.test_target**2), "guessing the mean"))
    return {
        "lines": [e.line(strengths, paths), e.upright(strength), e.dots(strength, weights)],
        "bars": e.bars(weights),
        "errors": errors,
    }


def cheapest_threshold(miss, false_alarm, threshold, capacity):
    def height(cut):
        return cost(actual, score, cut, miss, false_alarm) / (miss * actual.sum())

    actual, score = payments()
    best = cheapest(actual, score, miss, false_alarm, capacity)
    marks = [e.graph(height, 0.0003, 1), e.upright(threshold)]
    marks.append(e.dots(np.clip(best, 0.0003, 1), height(best), shape="circle"))
    if height(threshold) <= 1.3:
        marks.append(e.dots(threshold, height(threshold), shape="square"))
    if capacity < math.inf:  # shaded up to the first payment that the team has no room for
        marks.append(e.boxes(0.0003, np.sort(score)[::-1][capacity], 0, 1.3))
    return {"costs": marks}


def prevalence_curves(prevalence, threshold):
    def precision(fpr, recall):
        return prevalence * recall / (prevalence * recall + (1 - prevalence) * fpr)

    actual, score = bell_curves(2, per_class=10_000)
    (fpr, tpr), point = roc(actual, score), roc_point(actual, score, threshold)
    return {
        "roc": [e.thinned(fpr, tpr), e.dots(*point)],
        "pr": [
            e.thinned(tpr[1:], precision(fpr[1:], tpr[1:])),
            e.line([0, 1], prevalence, dashed=True),
            e.dots(point[1], precision(*point)),
        ],
    }


def warped_scores(boldness, shift):
    actual, score = payments(cases=4000, prevalence=0.3)
    odds = (score / (1 - score)) ** boldness * math.exp(shift)
    bent, tenths = odds / (1 + odds), score.argsort().reshape(10, -1)
    x, y = bent[tenths].mean(axis=1), actual[tenths].mean(axis=1)
    return {
        "calibration": [e.line(x, y), e.dots(x, y)],
        "roc": [e.thinned(*roc(actual, score)), e.dots(*roc_point(actual, bent, 0.2))],
    }


def repeated_samples(positives, recall, batch):
    hits = (np.random.default_rng(batch).random((50, positives)) < recall).sum(axis=1)
    wilson = {h: stats.binomtest(h, positives).proportion_ci(method="wilson") for h in set(hits)}
    ends, places = np.array([wilson[h] for h in hits]), np.arange(1, 51)
    missed = (recall < ends[:, 0]) | (ends[:, 1] < recall)
    marks = [e.level(recall, dashed=True)]
    for rows, shape in (missed, "cross"), (~missed, "circle"):
        marks.append(e.line(places[rows, None], ends[rows]))
        marks.append(e.dots(places[rows], hits[rows] / positives, shape=shape))
    return {"samples": marks}


@cache
def trials(size):
    """For each of the hundred samples: its threshold, its own cost and the cost on new payments."""
    actual, score = datasets.simulated_payments(cases=10**6)
    samples = [datasets.simulated_payments(cases=size, seed=seed) for seed in range(1, 101)]
    cuts = [cheapest(*sample, 500, 10) for sample in samples]
    missed, passed = (np.sort(score[actual == side]).searchsorted(cuts) for side in (1, 0))
    later = (500 * missed + 10 * (np.sum(actual == 0) - passed)) / 10**6
    return np.array([cuts, [cost(*s, cut, 500, 10) / size for s, cut in zip(samples, cuts)], later])


def flattery(size, sample):
    own = datasets.simulated_payments(cases=size, seed=sample)
    cut, claimed, real = trials(size)[:, sample - 1]
    return {
        "curves": [
            e.graph(lambda threshold: cost(*own, threshold, 500, 10) / size, 0.0003, 1),
            e.upright(min(cut, 1)),
            e.dots(min(cut, 1), claimed, shape="circle"),
            e.dots(min(cut, 1), min(real, 10), shape="square"),
        ],
        "cloud": [
            e.dots(*trials(size)[1:].clip(max=10), shape="circle"),
            e.dots(min(claimed, 10), min(real, 10), shape="cross"),
        ],
    }


def auc_column(place, aucs):
    return [
        e.dots(place + np.linspace(-0.2, 0.2, 20), aucs),
        e.line([place - 0.25, place + 0.25], aucs.mean()),
        e.number(place + 0.25, aucs.mean(), aucs.mean()),
    ]


def alike_scans(likeness, split):
    points, held_out = leaks.scans(likeness, 96)[:100, :2], leaks.scan_folds(split)[:100] == 0
    assert abs(points).max() < 3.2  # inside the panel, and below its legend
    scans = [
        e.dots(*points[rows & (leaks.ILL[:100] == ill)].T, shape=shape, colour=colour)
        for rows, shape in ((held_out, "cross"), (~held_out, "circle"))
        for ill, colour in ((True, PURPLE), (False, INK))
    ]
    return {"scans": scans, "results": auc_column(0, leaks.scan_aucs(likeness, split))}


def drifting_fraud(drift):
    features, fraud, month = datasets.simulated_months(drift, months=13)
    means = np.transpose([features[fraud & (month == own)].mean(axis=0) for own in range(1, 14)])
    greys = np.floor(128 - 90 * means).clip(0, 255)
    return {
        "pattern": [e.picture([0.5, 13.5], [0.5, 30.5], greys)],
        "results": [m for own in enumerate(leaks.month_aucs(drift)) for m in auc_column(*own)],
    }


def best_of_many(models, size, contest):
    tried, winner = leaks.coins(size)[:, contest - 1, :models], leaks.winners(models, size)
    return {"models": [e.dots(*tried), e.dots(*winner[:, contest - 1], shape="cross")]}


def automatic_judge(true_rate, sensitivity, specificity):
    both = true_rate * sensitivity
    raw = both + (1 - true_rate) * (1 - specificity)
    bars = [e.anywhere(Dots, colour=OUTCOME[outcome]) for outcome in ("tp", "fn", "fp")]
    for row, outcome, end in (0, "fn", true_rate), (1, "fp", raw):
        bars += [
            e.boxes(0, both, row - 0.36, row + 0.36, fill=OUTCOME["tp"]),
            e.boxes(both, end, row - 0.36, row + 0.36, fill=OUTCOME[outcome]),
            e.number(end, row, end),
        ]
    line = e.line([0, 1], [1 - specificity, sensitivity])
    return {"bars": bars, "line": [line, e.dots(true_rate, raw)]}


def two_groups(threshold_a, threshold_b, prevalence_b):
    marks, rates = {}, []
    for panel, threshold, prevalence in ("a", threshold_a, 0.2), ("b", threshold_b, prevalence_b):
        marks[panel], cases = [e.upright(threshold)], {}
        for flagged, passed, mean, size, y in [
            ("tp", "fn", 2, prevalence, 0.2),
            ("fp", "tn", 0, prevalence - 1, -0.44),
        ]:
            curve = stats.norm(mean, 1 / stats.norm.ppf(0.84))
            for outcome, edge, tail in (flagged, 5, curve.sf), (passed, -3, curve.cdf):
                x, cases[outcome] = np.linspace(threshold, edge, 40), abs(size) * tail(threshold)
                heights = [0, *size * curve.pdf(x), 0]
                marks[panel] += [
                    e.area([threshold, *x, edge], heights, fill=OUTCOME[outcome]),
                    e.text(threshold, y, f"{1000 * cases[outcome]:.0f} {outcome.upper()}"),
                ]
        tp, fp = cases["tp"], cases["fp"]
        rates.append([tp / prevalence, fp / (1 - prevalence), tp / (tp + fp)])
    return marks | {"bars": [*e.bars(np.transpose(rates).ravel())]}


# Changes from the start that reach a case which the random settings may not.
SPECIAL = {
    "metric_anatomy": [{"tp": 0, "fp": 0}, {"tp": 2, "fn": 40, "fp": 70, "tn": 9}],
    "digits": [{"actual": 3, "predicted": 3}, {"actual": 0, "predicted": 1}],
    "trapezoids": [{"added": 0}, {"pieces": 50, "added": 0.3}, {"pieces": 569, "added": 0.7}],
    "pairs": [{"malignant": 0.4, "benign": 0.85}],
    "unit_ball": [{"x": 0, "y": 0}, {"x": -2, "y": 5, "p": math.inf}],
    "diamond_and_circle": [{"budget": 2.5, "second": -1}, {"budget": 4}],
    "penalty": [{"mix": 0}],
    "cheapest_threshold": [{"miss": 10, "false_alarm": 100}, {"capacity": 300}],
}


def settings_for(name, controls):
    start, rng = {key: control.start for key, control in controls.items()}, random.Random(name)
    yield from (start | change for change in [{}, *SPECIAL.get(name, [])])
    for _ in range(4):
        yield {key: rng.choice(control.values) for key, control in controls.items()}


@pytest.mark.parametrize("name", [name for name in explore.__all__ if name != "own_file"])
def test_every_mark_is_where_it_should_be(name):
    explorer = getattr(explore, name)()
    for settings in settings_for(name, explorer.controls):
        marks = explorer.draw(**settings).marks
        assert name in globals() or not marks, (
            f"Add `def {name}({', '.join(settings)})` to tests/course/test_marks.py. It returns "
            f"the marks that you expect in each of the panels {[*marks]}: see expected_marks.py."
        )
        expected = globals()[name](**settings) if name in globals() else {}
        assert marks.keys() == expected.keys()
        for panel in marks:
            wrong = e.differences(marks[panel], expected[panel])
            assert not wrong, "\n".join([f"In {panel!r} at {settings}:", *wrong])
