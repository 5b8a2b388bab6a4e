"""Every other feature at two sizes: does its time or its memory grow faster than its job?"""

import io
import tracemalloc
from collections.abc import Callable
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib import pyplot

import confmat_lib as cl
from confmat_lib import explore, norms, plots, report
from confmat_lib.inputs.source import Upload
from tools.bench.metrics import MILLION, many_classes, two_classes
from tools.bench.timing import Work, interleaved, row, table, written

Setup = Callable[[int], Work]


def main() -> None:
    matplotlib.use("agg")
    table("Growth", "Work", "Sizes", "Time", "Growth", "Peak memory", "Growth")
    for name, (size, setup) in _FEATURES.items():
        works = {"small": setup(size), "large": setup(10 * size)}
        small, large = interleaved(works, rounds=3).values()
        low, high = map(_peak, works.values())
        times, memory = f"{written(small)} → {written(large)}", f"{low:,.1f} → {high:,.1f} MB"
        row(
            name,
            f"{size:,} → {10 * size:,}",
            times,
            f"{large / small:.1f}×",
            memory,
            f"{high / low:.1f}×",
        )


def _peak(work: Work) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _on_scores(use: Callable[[Callable[..., cl.ThresholdSweep]], object]) -> Setup:
    """The sweep is built inside the work, so that nothing is cached from one run to the next."""

    def setup(size: int) -> Work:
        y, _p, s = two_classes(size, 0.05)
        other = np.sin(s * 3)
        return lambda: use(
            lambda second=False: cl.ThresholdSweep(actual=y, score=other if second else s)
        )

    return setup


def _on_classes(use: Callable[[cl.ConfusionMatrix], object]) -> Setup:
    def setup(classes: int) -> Work:
        y, p = many_classes(100 * classes, classes)
        return lambda: use(cl.ConfusionMatrix.from_labels(actual=y, predicted=p))

    return setup


def _drawn(ax: Any) -> None:
    ax.figure.canvas.draw()
    pyplot.close(ax.figure)


def _labels(size: int) -> Work:
    y, p = many_classes(size)
    return lambda: cl.ConfusionMatrix.from_labels(actual=y, predicted=p)


def _errors(size: int) -> Work:
    y, _p, s = two_classes(size)
    return lambda: (norms.mse(actual=y, predicted=s), norms.lp(s, 3))


def _groups(groups: int) -> Work:
    y, _p, s = two_classes(200 * groups)
    rows = pd.DataFrame({"y": y, "s": s, "g": np.arange(len(y)) % groups})
    return lambda: report.evaluate(rows, actual="y", score="s", by="g").to_dict()


def _multiclass_page(classes: int) -> Work:
    y, p = many_classes(100 * classes, classes)
    rows = pd.DataFrame({"y": y, "a": p, "b": np.where(np.arange(len(y)) % 7, p, y)})
    return lambda: report.evaluate(rows, actual="y", predicted=["a", "b"]).to_html()


def _file(write: Callable[[pd.DataFrame, io.BytesIO], object]) -> Setup:
    def setup(size: int) -> Work:
        y, _p, s = two_classes(size)
        write(pd.DataFrame({"y": y, "s": s}), content := io.BytesIO())
        return lambda: report.evaluate(Upload("file", content.getvalue()), actual="y", score="s")

    return setup


_FEATURES: dict[str, tuple[int, Setup]] = {
    "matrix from labels": (MILLION, _labels),
    "AUC": (MILLION, _on_scores(lambda sweep: sweep().auc)),
    "AUC's interval": (MILLION, _on_scores(lambda sweep: sweep().auc.interval())),
    "`compare_auc`": (MILLION, _on_scores(lambda sweep: cl.compare_auc(sweep(), sweep(True)))),
    "average precision": (MILLION, _on_scores(lambda sweep: sweep().average_precision)),
    "`cheapest`": (MILLION, _on_scores(lambda sweep: sweep().cheapest(miss=50, false_alarm=1))),
    "`at_recall`": (MILLION, _on_scores(lambda sweep: sweep().at_recall(0.9))),
    "ROC plot": (MILLION, _on_scores(lambda sweep: _drawn(plots.roc(sweep())))),
    "precision-recall plot": (
        MILLION,
        _on_scores(lambda sweep: _drawn(plots.precision_recall(sweep()))),
    ),
    "cost plot": (
        MILLION,
        _on_scores(lambda sweep: _drawn(plots.cost(sweep(), miss=9, false_alarm=1))),
    ),
    "calibration plot": (MILLION, _on_scores(lambda sweep: _drawn(plots.calibration(sweep())))),
    "opening the threshold explorer": (
        MILLION,
        _on_scores(lambda sweep: explore.threshold(sweep()).close()),
    ),
    "norms": (MILLION, _errors),
    "heatmap, by classes": (10, _on_classes(lambda k: _drawn(plots.heatmap(k)))),
    "displays, by classes": (
        500,
        _on_classes(lambda k: [repr(t) for t in (k, k.per_class(), k.normalized())]),
    ),
    "macro F1's interval, by classes": (
        500,
        _on_classes(lambda k: k.average("f1", "macro").interval()),
    ),
    "report, by groups": (500, _groups),
    "multiclass page, by classes": (100, _multiclass_page),
    "CSV with decimal commas": (
        100_000,
        _file(lambda t, file: t.to_csv(file, sep=";", decimal=",")),
    ),
    "xlsx": (10_000, _file(lambda t, file: t.to_excel(file))),
}
