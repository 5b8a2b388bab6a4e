"""The lessons' explorers. Each function returns a widget: end a cell with it to show it."""

from confmat_lib.explore.lesson01 import four_counts, fraud_rate
from confmat_lib.explore.lesson02 import harmonic_mean, metric_anatomy, two_models
from confmat_lib.explore.lesson03 import screening, second_test
from confmat_lib.explore.lesson04 import averages, digits, one_vs_rest
from confmat_lib.explore.lesson05 import pairs, separation, trapezoids
from confmat_lib.explore.lesson06 import diamond_and_circle, outlier, penalty, unit_ball
from confmat_lib.explore.lesson07 import cheapest_threshold, prevalence_curves, warped_scores
from confmat_lib.explore.lesson08 import flattery, repeated_samples
from confmat_lib.explore.lesson09 import own_file
from confmat_lib.explore.own_scores import threshold

__all__ = [
    "averages",
    "cheapest_threshold",
    "diamond_and_circle",
    "digits",
    "flattery",
    "four_counts",
    "fraud_rate",
    "harmonic_mean",
    "metric_anatomy",
    "one_vs_rest",
    "outlier",
    "own_file",
    "pairs",
    "penalty",
    "prevalence_curves",
    "repeated_samples",
    "screening",
    "second_test",
    "separation",
    "threshold",
    "trapezoids",
    "two_models",
    "unit_ball",
    "warped_scores",
]
