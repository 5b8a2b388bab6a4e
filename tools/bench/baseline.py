"""The usual way to put a slider on a confusion matrix: `interact`, scikit-learn and seaborn."""

from typing import Any

import ipywidgets
import numpy as np
import seaborn as sns
from IPython.core.getipython import get_ipython
from matplotlib import pyplot
from sklearn import metrics as sk


def three_panels() -> None:
    # Skipping the tight crop saves the baseline a second drawing, so that it is not a straw man.
    shell: Any = get_ipython()
    shell.run_line_magic("config", "InlineBackend.print_figure_kwargs = {'bbox_inches': None}")
    rng = np.random.default_rng(0)
    actual = np.repeat([0, 1], [700, 300])
    score = np.concatenate([rng.beta(2, 4, 700), rng.beta(4, 2, 300)])
    fpr, tpr, _thresholds = sk.roc_curve(actual, score)

    def draw(percent: int) -> None:
        said = score >= percent / 100
        counts = sk.confusion_matrix(actual, said)
        figure, (matrix, scores, curve) = pyplot.subplots(1, 3, figsize=(10, 3.3), dpi=100)
        sns.heatmap(counts, annot=True, fmt="d", cbar=False, ax=matrix)
        matrix.set(xlabel="predicted", ylabel="actual", title="Confusion matrix")
        for label, name in enumerate(["negative", "positive"]):
            scores.hist(score[actual == label], np.linspace(0, 1, 26), alpha=0.6, label=name)
        scores.axvline(percent / 100)
        scores.set(xlabel="score", title="Scores")
        scores.legend(loc="upper right")
        curve.plot(fpr, tpr)
        curve.plot(*(counts[:, 1] / counts.sum(axis=1)), "o")
        curve.set(xlabel="FPR", ylabel="TPR", title="ROC")
        measures = sk.accuracy_score, sk.precision_score, sk.recall_score, sk.f1_score
        figure.suptitle("   ".join(f"{f.__name__} {f(actual, said):.3f}" for f in measures))
        pyplot.show()

    ipywidgets.interact(draw, percent=ipywidgets.IntSlider(50, 0, 100))
