"""Pictures, in matplotlib. Each function takes `ax=` and returns the axes it drew on.

matplotlib is loaded only when something is drawn, so the plain core can import these modules.
"""

from confmat_lib.plots.cross_validation import folds
from confmat_lib.plots.curves import calibration, cost, precision_recall, roc
from confmat_lib.plots.gallery import mistakes
from confmat_lib.plots.histograms import score_histograms
from confmat_lib.plots.matrix import heatmap
from confmat_lib.plots.paths import coefficient_paths
from confmat_lib.plots.sets import three_sets
from confmat_lib.plots.style import font_family, new_axes

__all__ = [
    "calibration",
    "coefficient_paths",
    "cost",
    "folds",
    "font_family",
    "heatmap",
    "mistakes",
    "new_axes",
    "precision_recall",
    "roc",
    "score_histograms",
    "three_sets",
]
