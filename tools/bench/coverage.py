"""How often each 95% interval holds the true value, on small simulated samples; then verdicts."""

import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

import confmat_lib as cl
from confmat_lib import report
from confmat_lib.metrics.catalogue import MANY, TWO, keys
from confmat_lib.report.findings.results import Result
from tools.bench import verdicts
from tools.bench.timing import row, table

_RUNS = 400
_rng = np.random.default_rng(0)
Trials = dict[str, tuple[Any, float]]  # by interval: its ends, and the true value


def main() -> None:
    table(f"Coverage, in {_RUNS} runs of each setting", "Interval", "Lowest", "Median", "Lowest at")
    found: dict[str, list[tuple[float, str]]] = {}
    for setting, trial in _settings():
        runs = [trial() for _run in range(_RUNS)]
        for name in runs[0]:
            defined = (
                run[name] for run in runs if run[name][0] and not math.isnan(run[name][0][0])
            )
            held = np.mean([low <= truth <= high for (low, high), truth in defined])
            found.setdefault(name, []).append((float(held), setting))
    for name, results in found.items():
        (lowest, where), median = min(results), np.median([held for held, _where in results])
        row(name, f"{lowest:.0%}", f"{median:.0%}", where)
    verdicts.main(_RUNS)


def _settings() -> Iterator[tuple[str, Callable[[], Trials]]]:
    for (n, rare), recall in itertools.product(
        [(20, 0.5), (100, 0.05), (2000, 0.005)], [0.2, 0.95]
    ):
        yield f"{n:,} cases, {rare:.1%} positive, recall {recall}", _binary(n, rare, recall)
    for classes, each, right in (3, 5, 0.8), (10, 4, 0.7), (10, 5, 0.95), (5, 40, 0.9):
        yield f"{classes} classes of {each}, {right:.0%} right", _multiclass(classes, each, right)
    for positives, auc, spread in itertools.product([3, 10, 50], [0.7, 0.9, 0.98], [1, 2]):
        yield f"{positives} positives, AUC {auc}, spread {spread}", _ranking(positives, auc, spread)
    for positives, auc in itertools.product([5, 15, 50], [0.8, 0.95]):
        yield f"{positives} positives, AUC {auc}", _reported(positives, auc)
    crowds: list[tuple[int, Any, float, float]] = [
        (60, 20, 0.9, 0.85),
        (60, 20, 0.6, 0.99),
        (20, 10, 0.5, 0.85),
        (80, 80 // np.arange(1, 81), 0.7, 0.85),
    ]
    for people, repeats, alike, auc in crowds:
        rows = "1 to 80" if np.ndim(repeats) else repeats
        yield f"{people} people × {rows} rows, AUC {auc}", _clustered(people, repeats, alike, auc)
    yield from _imperfect_labels()


def _imperfect_labels() -> Iterator[tuple[str, Callable[[], Trials]]]:
    for checked, total, true, rates in itertools.product(
        [(10, 10), (100, 20), (200, 200)],
        [50, 2000],
        [0.01, 0.3, 0.87],
        [(0.7, 0.65), (0.9, 0.85), (0.98, 0.99)],
    ):
        setting = f"checked on {checked}, rates {rates}, {true:.0%} of {total:,}"
        yield setting, _judged(checked, total, true, *rates)
    for classes, n, spread, wild in itertools.product([3, 5], [15, 50, 300], [0.35, 1], [0, 0.05]):
        setting = f"{n} cases, {classes} ratings, spread {spread}, {wild:.0%} at random"
        yield setting, _rated(classes, n, spread, wild)


def _judged(
    checked: tuple[int, int], total: int, true: float, recall: float, specificity: float
) -> Callable[[], Trials]:
    def trial() -> Trials:
        tp, tn = _rng.binomial(checked[0], recall), _rng.binomial(checked[1], specificity)
        judge = cl.BinaryMatrix(tp=tp, fn=checked[0] - tp, fp=checked[1] - tn, tn=tn)
        flagged = _rng.binomial(total, true * recall + (1 - true) * (1 - specificity))
        found = judge.corrected_prevalence(flagged=flagged, total=total)
        return {"corrected prevalence": (found.interval(), true)}

    return trial


def _rated(classes: int, n: int, spread: float, wild: float) -> Callable[[], Trials]:
    """Two raters who are mostly near each other, but for a `wild` share of the cases."""
    near = np.exp(-abs(np.subtract.outer(np.arange(classes), np.arange(classes))) / spread)
    chances = (1 - wild) * near / near.sum() + wild / classes**2
    true = cl.ConfusionMatrix((1e12 * chances).round())

    def trial() -> Trials:
        seen = cl.ConfusionMatrix(_rng.multinomial(n, chances.ravel()).reshape(chances.shape))
        return {
            f"{how} kappa": (seen.weighted_kappa(how).interval(), true.weighted_kappa(how))
            for how in ("linear", "quadratic")
        }

    return trial


def _binary(n: int, prevalence: float, recall: float) -> Callable[[], Trials]:
    true = cl.BinaryMatrix.from_rates(recall=recall, specificity=0.97)
    true = true.at_prevalence(prevalence, total=1)

    def trial() -> Trials:
        tp, fn, fp, tn = _rng.multinomial(n, true.cells).tolist()
        seen = cl.BinaryMatrix(tp=tp, fn=fn, fp=fp, tn=tn)
        names = keys(TWO)
        return {name: (getattr(seen, name).interval(), getattr(true, name)) for name in names}

    return trial


def _multiclass(classes: int, each: int, right: float) -> Callable[[], Trials]:
    chances = np.where(np.eye(classes), right, (1 - right) / (classes - 1)) / classes
    true = Result(0, None, cl.ConfusionMatrix((1e12 * chances).round()), None, {}).metrics

    def trial() -> Trials:
        counts = _rng.multinomial(classes * each, chances.ravel()).reshape(chances.shape)
        seen = Result(0, None, cl.ConfusionMatrix(counts), None, {})
        return {f"{name}, many classes": (seen.interval(name), true[name]) for name in keys(MANY)}

    return trial


def _two_models(positives: int, auc: float, spread: float = 1) -> tuple[Any, Any, Any]:
    """Bell curves, with 200 negatives. The second model shares noise, and is 0.05 worse in AUC."""
    actual = np.arange(positives + 200) < positives
    shared, *own = _rng.standard_normal((3, len(actual)))
    first, second = (
        np.where(actual, spread, 1) * (0.8 * shared + 0.6 * noise)
        + actual * ndtri(area) * math.hypot(1, spread)
        for noise, area in zip(own, (auc, auc - 0.05), strict=True)
    )
    return actual, first, second


def _ranking(positives: int, auc: float, spread: float) -> Callable[[], Trials]:
    def trial() -> Trials:
        actual, *scores = _two_models(positives, auc, spread)
        a, b = (cl.ThresholdSweep(actual=actual, score=score) for score in scores)
        paired = cl.compare_auc(a, b).interval()
        return {"auc": (a.auc.interval(), auc), "difference in auc": (paired, 0.05)}

    return trial


def _reported(positives: int, auc: float) -> Callable[[], Trials]:
    def recall(area: float, threshold: Any) -> float:
        return float(ndtr(ndtri(area) * math.sqrt(2) - threshold))

    def trial() -> Trials:
        cases = pd.DataFrame(dict(zip("yab", _two_models(positives, auc), strict=True)))
        fixed = report.evaluate(cases, actual="y", score=["a", "b"], threshold=1).comparison
        ((other, differences),) = fixed.against.items()
        gap = (recall(auc, 1) - recall(auc - 0.05, 1)) * (1 if other == "b" else -1)
        trials: Trials = {
            "difference in recall": (differences["recall"].interval, gap),
            "difference in accuracy": (differences["accuracy"].interval, gap * cases["y"].mean()),
            "difference in balanced_accuracy": (differences["balanced_accuracy"].interval, gap / 2),
        }
        (chosen,) = report.evaluate(cases, actual="y", score="a", miss=10, false_alarm=1).models
        if chosen.decisions.basis == "cross-validated":
            threshold: Any = chosen.decisions.threshold
            for name, truth in ("recall", recall(auc, threshold)), ("specificity", ndtr(threshold)):
                trials[f"{name}, cross-validated"] = chosen.overall.interval(name), truth
        return trials

    return trial


def _clustered(people: int, each: Any, alike: float, auc: float) -> Callable[[], Trials]:
    rate, other = verdicts.true_rate(auc), verdicts.true_rate(auc - 0.05)
    true = cl.BinaryMatrix.from_rates(recall=rate, specificity=rate)
    true = true.at_prevalence((0.3 * (people - 4) + 2) / people)
    data = {"people": people, "each": each, "alike": alike}

    def trial() -> Trials:
        found = verdicts.judged(_rng, [auc, auc - 0.05], data=data, cluster="who")
        result, ((second, gaps),) = found.models[0].overall, found.comparison.against.items()
        sign = 1 if second == "b" else -1
        trials: Trials = {name: (result.interval(name), getattr(true, name)) for name in keys(TWO)}
        trials["auc"] = result.interval("auc"), auc
        trials["difference in auc"] = gaps["auc"].interval, 0.05 * sign
        for name in "recall", "accuracy":
            trials[f"difference in {name}"] = gaps[name].interval, (rate - other) * sign
        return {f"{name}, in clusters": ends for name, ends in trials.items()}

    return trial
