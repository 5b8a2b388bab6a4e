"""Moves every control of every explorer, and checks what it shows against a fresh calculation."""

import base64
import html
import io
import math
import re
from functools import cache
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy.optimize import minimize
from scipy.stats import norm
from sklearn import metrics as sk
from sklearn.linear_model import ElasticNet, Ridge

import confmat_lib as cl
from confmat_lib import datasets, explore, norms
from confmat_lib.display.formats import count, decimal, percent
from tests.course import expected_leaks as leaks

PETS = np.array([[45, 3, 2], [4, 40, 6], [1, 2, 47]])
NAMES = ["cat", "dog", "rabbit"]
digit_data = cache(datasets.digits)


def cells(m):
    return [f"{count(getattr(m, name))} {name.upper()}" for name in ("tp", "fn", "fp", "tn")]


def cancer():
    actual, score = datasets.breast_cancer_scores()
    return cl.ThresholdSweep(actual=actual, score=score, positive="malignant")


# One function per explorer, from its controls' values to phrases that must be on show.


def fraud_rate(rate):
    return [f"accuracy {percent(1 - rate)}", f"catches 0 of {round(1000 * rate)}."]


def four_counts(tp, fn, fp, tn, layout):
    bare = {"workbook": [[tp, fn], [fp, tn]], "textbook": [[tp, fp], [fn, tn]]}
    shown = cells(cl.BinaryMatrix(tp=tp, fn=fn, fp=fp, tn=tn))
    return [*shown, str(bare.get(layout, [[tn, fp], [fn, tp]]))]


def metric_anatomy(metric, **counts):
    m = cl.BinaryMatrix(**counts)
    value = m.fbeta(2) if metric == "f2" else getattr(m, metric)
    return [repr(value), m.f1.text, m.mcc.text, m.npv.text]


def harmonic_mean(precision, recall):
    f1 = 2 / (1 / precision + 1 / recall)
    return [f"F1 {decimal(f1)}", f"arithmetic mean {decimal((precision + recall) / 2)}"]


def two_models(miss):
    winner = "cautious model is cheaper" if miss < 24 else "eager model is cheaper"
    return [f"40 15 {40 * miss + 15:,}", f"5 855 {5 * miss + 855:,}", winner]


def screening(prevalence, sensitivity, specificity):
    tp, fp = 1000 * prevalence * sensitivity, 1000 * (1 - prevalence) * (1 - specificity)
    return [
        f"a {percent(tp / (tp + fp))} chance",
        f"{count(tp)} test positive",
        f"{count(fp)} test positive",
    ]


def second_test(prevalence, repeats):
    ill = 10_000 * prevalence * 0.8 * (repeats + (1 - repeats) * 0.8)
    healthy = 10_000 * (1 - prevalence) * 0.1 * (repeats + (1 - repeats) * 0.1)
    return [f"two positives {count(ill)} {count(healthy)} {percent(ill / (ill + healthy))}"]


def one_vs_rest(positive):
    m = cl.ConfusionMatrix(PETS, labels=NAMES).one_vs_rest(positive)
    return [*cells(m), m.precision.text, m.recall.text]


def averages(cats, dogs, rabbits, metric):
    k = cl.ConfusionMatrix(PETS * [[cats], [dogs], [rabbits]] / 50)
    values = [k.average(metric, how) for how in ("macro", "micro", "weighted")]
    return [f"{value.name} {value.text}" for value in values]


def digits(actual, predicted):
    data = digit_data()
    return [f"digit {actual}, {sum((data.actual == actual) & (data.predicted == predicted))} w"]


def threshold(threshold):
    actual, score = datasets.breast_cancer_scores()
    m = cl.BinaryMatrix.from_labels(actual=actual == "malignant", predicted=score >= threshold)
    return [*cells(m), *(f"{x.name} {x.text}" for x in (m.recall, m.fpr, m.precision, m.accuracy))]


def trapezoids(pieces, added):
    sweep, done = cancer(), math.ceil(pieces * added)
    points = np.linspace(0, 569, pieces + 1).round().astype(int)[: done + 1]
    area = sweep.auc if done == 569 else sk.auc(sweep.fpr[points], sweep.tpr[points]) if done else 0
    return [f"their area {area:.4f}", f"AUC {sweep.auc:.4f}", f"{done} of {pieces}"]


def pairs(malignant, benign):
    both = list(product([malignant, 0.95, 0.85, 0.6, 0.5], [benign, 0.5, 0.4, 0.2, 0.1]))
    right, tied = sum(m > b for m, b in both), sum(m == b for m, b in both)
    return [f"right order {right} ", f"tied {tied} ", f"/ 25 = {(right + tied / 2) / 25:.3f}"]


def separation(gap, threshold):
    actual, score = datasets.simulated_scores(gap)
    sweep = cl.ThresholdSweep(actual=actual, score=score)
    assert sweep.auc == pytest.approx((1 + math.erf(gap / 2)) / 2, abs=0.002)
    balanced = decimal(sweep.at(threshold).balanced_accuracy)
    return [f"(solid) {sweep.auc.text}", f"(dashed) {balanced}", f"balanced accuracy {balanced}"]


def unit_ball(x, y, p):
    lp = np.linalg.norm([x, y], p)
    return [f"(dashed) {abs(x) + abs(y):.2f}", f"(solid) {math.hypot(x, y):.2f}", f" {lp:.2f}"]


def outlier(last):
    times = np.array([24, 26, 28, 30, 32, 34, last])
    mae = norms.mae(actual=times, predicted=[30] * 7)
    return [
        f"at {mae:.1f},",
        "median: 30.0",
        f"at {times.var():,.1f},",
        f"mean: {times.mean():.1f}",
    ]


def diamond_and_circle(budget, second):
    def loss(weights):
        gap = weights - [2, second]
        return gap @ [[1, 0.3], [0.3, 1]] @ gap

    sides = np.array(list(product([1, -1], repeat=2)))
    limits = {"Lasso": lambda w: budget - sides @ w, "Ridge": lambda w: budget**2 - w @ w}
    return [
        (
            f"{name} ●",
            minimize(loss, np.zeros(2), constraints={"type": "ineq", "fun": f}, tol=1e-10).x,
        )
        for name, f in limits.items()
    ]


def penalty(strength, mix):
    data = datasets.diabetes()
    model = (
        ElasticNet(alpha=strength, l1_ratio=mix, tol=1e-10, max_iter=10**5)
        if mix
        else Ridge(40 * strength)
    )
    model.fit(data.train_features, data.train_target)
    error = norms.mse(actual=data.test_target, predicted=model.predict(data.test_features))
    return [f"held-out MSE {error:.3f}", f"at zero {sum(model.coef_ == 0)} "]


def cost_of(actual, score, threshold, miss, false_alarm):
    flagged = score >= threshold
    return miss * np.sum(actual & ~flagged) + false_alarm * np.sum(flagged & (actual == 0))


def cheapest_threshold(miss, false_alarm, threshold, capacity):
    actual, score = datasets.simulated_payments()
    fpr, tpr, _ = sk.roc_curve(actual, score, drop_intermediate=False)
    tp, fp = (tpr * actual.sum()).round(), (fpr * (actual == 0).sum()).round()
    costs = (miss * (actual.sum() - tp) + false_alarm * fp)[tp + fp <= capacity]
    mine = cost_of(actual, score, threshold, miss, false_alarm)
    return [f"total cost {mine:,} {costs.min():,.0f} {costs[0]:,.0f}"]


def prevalence_curves(prevalence, threshold):
    actual, score = datasets.simulated_scores(2, per_class=10_000)
    weights = {"sample_weight": np.where(actual, prevalence, 1 - prevalence)}
    precision = sk.precision_score(actual, score >= threshold, **weights)
    area = sk.average_precision_score(actual, score, **weights)
    return ["AUC 0.921", f"average precision {area:.3f}", f"precision {percent(precision)}"]


def warped_scores(boldness, shift):
    actual, score = datasets.simulated_payments(cases=4000, prevalence=0.3)
    odds = (score / (1 - score)) ** boldness * math.exp(shift)
    bent = odds / (1 + odds)
    return [
        f"AUC {sk.roc_auc_score(actual, score):.3f}",
        f"Brier score {sk.brier_score_loss(actual, bent):.3f}",
        f"dot) costs {cost_of(actual, bent, 0.2, 4, 1):,},",
    ]


def repeated_samples(positives, recall, batch):
    hits = (np.random.default_rng(batch).random((50, positives)) < recall).sum(axis=1)
    ends = [cl.BinaryMatrix(tp=h, fn=positives - h, fp=0, tn=0).recall.interval() for h in hits]
    return [
        f"{sum(low <= recall <= high for low, high in ends)} of the 50",
        percent(np.diff(ends).mean()),
    ]


def flattery(size, sample):
    actual, score = datasets.simulated_payments(cases=size, seed=sample)
    chosen = (
        cl.ThresholdSweep(actual=actual, score=score).cheapest(miss=500, false_alarm=10).threshold
    )
    later = cost_of(*datasets.simulated_payments(cases=10**6), chosen, 500, 10) / 10**6
    return [f"sample {cost_of(actual, score, chosen, 500, 10) / size:.2f}", f"new {later:.2f}"]


def alike_scans(likeness, split):
    seen, auc = 120 if split == "scan" else 0, leaks.scan_aucs(likeness, split).mean()
    return [f"120 scans that this fold holds out, {seen} are", f"mean AUC is {auc:.2f},"]


def drifting_fraud(drift):
    shuffled, by_time, real = leaks.month_aucs(drift).mean(axis=1)
    return [f"AUC of {shuffled:.2f},", f"time promise {by_time:.2f}.", f"gets {real:.2f}."]


def best_of_many(models, size, contest):
    winners = zip(("test set", "new cases"), leaks.winners(models, size))
    return [f"{name} {percent(own[contest - 1])} {percent(own.mean())}" for name, own in winners]


def automatic_judge(true_rate, sensitivity, specificity):
    raw = round(true_rate * sensitivity + (1 - true_rate) * (1 - specificity), 9)
    verdict = "That is right" if raw == true_rate else "too low" if raw < true_rate else "too high"
    failed = count(round(1000 * true_rate * (1 - sensitivity), 1))
    return [f"reports {percent(raw)}", verdict, f"good, but rejected: {failed}"]


def two_groups(threshold_a, threshold_b, prevalence_b):
    spread, missed, false = 1 / norm.ppf(0.84), [], []
    for threshold, prevalence in (threshold_a, 0.2), (threshold_b, prevalence_b):
        recall, fpr = norm.sf(threshold, [2, 0], spread)
        missed.append(percent(1 - recall))
        false.append(percent(1 / (1 + recall * prevalence / (fpr * (1 - prevalence)))))
    return [
        f"{kind} {a} of the time in A, and {b} in B"
        for kind, (a, b) in [("missed", missed), ("false", false)]
    ]


@pytest.fixture(scope="module", params=[name for name in explore.__all__ if name != "own_file"])
def named(request):
    return request.param, getattr(explore, request.param)()


def on_show(explorer):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", explorer.picture.value)).split())


def ends_and_middle(control):
    values = control.values
    if type(control).__name__ == "Choice":
        return values
    return values[0], values[len(values) // 2], values[-1]


def test_every_mix_of_ends_and_middles_shows_the_right_numbers(named):
    name, explorer = named
    assert name in globals(), (
        f"Add `def {name}({', '.join(explorer.controls)})` to tests/course/test_explorers.py. It "
        "works out afresh some phrases that the explorer must show, and returns them in a list."
    )
    for values in product(*map(ends_and_middle, explorer.controls.values())):
        settings = dict(zip(explorer.controls, values))
        for control, value in settings.items():
            explorer.inputs[control].value = value
        shown = on_show(explorer)
        for phrase in globals()[name](**settings):
            if isinstance(phrase, str):
                assert phrase in shown, settings
            else:
                words, numbers = phrase
                found = shown.partition(words)[2].split()[: len(numbers)]
                assert [*map(float, found)] == pytest.approx(numbers, abs=0.008), settings
        assert not re.search(r"\b(nan|inf)\b", re.sub('base64,[^"]+', "", explorer.picture.value))


def test_every_stop_of_every_control_draws_and_every_control_matters(named):
    explorer = named[1]
    start = {name: control.start for name, control in explorer.controls.items()}
    for name, control in explorer.controls.items():
        pictures = {
            explorer.stage.html(explorer.draw(**{**start, name: v})) for v in control.values
        }
        assert len(pictures) > 1
        ElementTree.fromstring(f"<div>{pictures.pop().replace('<br>', '<br/>')}</div>")


def test_the_static_picture_and_text_follow_the_controls(named):
    explorer, bundles = named[1], []
    name, control = next(iter(explorer.controls.items()))
    for value in control.values[0], control.values[-1]:
        explorer.inputs[name].value = value
        bundle, metadata = explorer._repr_mimebundle_()
        bundles.append(bundle)
        image = Image.open(io.BytesIO(base64.b64decode(bundle["image/png"])))
        assert image.height / image.width * metadata["image/png"]["width"] < 520
        assert len(bundle["image/png"]) < 90_000
        assert explorer.frame.says in bundle["text/plain"]
    assert all(bundles[0][kind] != bundles[1][kind] for kind in ("image/png", "text/plain"))
