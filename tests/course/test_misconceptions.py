"""One value for each mistake, worked out by hand from its name and its message."""

from importlib import import_module
from math import nan
from pkgutil import iter_modules

import numpy as np
import pytest
from scipy import stats

import confmat_lib as cl
from confmat_lib.course import misconceptions
from confmat_lib.course.misconceptions.defining import Mistake, Story

MISTAKES = {
    name: value
    for module in iter_modules(misconceptions.__path__)
    for name, value in vars(import_module(f"{misconceptions.__name__}.{module.name}")).items()
    if isinstance(value, Mistake)
}


def wilson(hits, cases):
    return stats.binomtest(hits, cases).proportion_ci(method="wilson")


# No two cells or totals are equal: 10 positives, 40 negatives, 12 flagged and 38 cleared.
TABLE = [[7, 3], [5, 35]]
M = cl.BinaryMatrix(tp=7, fn=3, fp=5, tn=35)
STORY = Story("ill", "healthy", "flagged", "cleared")
# The rows add up to 10, 20 and 30, and the columns to 12, 15 and 33.
SQUARE = [[7, 1, 2], [4, 11, 5], [1, 3, 26]]
K = cl.ConfusionMatrix(SQUARE, labels=["a", "b", "c"])
PRECISION, RECALL = (7 / 12 + 11 / 15 + 26 / 33) / 3, (7 / 10 + 11 / 20 + 26 / 30) / 3
# Of the 12 pairs, 8 are in the right order, 1 is tied and 3 are wrong.
ACTUAL, SCORE = [1, 0, 0, 1, 1, 0, 0], [0.9, 0.8, 0.6, 0.6, 0.4, 0.3, 0.1]
SWEEP = cl.ThresholdSweep(actual=ACTUAL, score=SCORE)
HARD = cl.ThresholdSweep(actual=ACTUAL, score=[1, 1, 0, 0, 0, 0, 0])
X, Y = [0, 0.2, 0.5, 1], [0, 0.6, 0.7, 1]
VECTOR = [3, -4, 12]

# name: (its arguments, the value that it gives, and any phrases that its message must hold)
EXAMPLES = {
    # counting
    "errors_swapped": ([TABLE], [[7, 5], [3, 35]]),
    "transposed": ([SQUARE], [[7, 4, 1], [1, 11, 3], [2, 5, 26]]),
    "wrong_positive_class": ([TABLE], [[35, 5], [3, 7]]),
    "layout_assumed": ([TABLE], [[35, 5], [3, 7]]),
    "totals_for_cells": ([TABLE], [[7, 10], [12, 50 - 7 - 10 - 12]]),
    "flagged_for_fp": ([TABLE], [[7, 3], [12, 50 - 7 - 3 - 12]]),
    "complement": ([0.7], 0.3),
    "count_for_share": ([7], 7),
    "wrong_total": ([7, 50], 0.14, "divided by 50"),
    "finds_for_accuracy": ([0.7], 0.7),
    "flagged_for_false": ([12], 12),
    # rates
    "recall_for_precision": (
        [M, STORY],
        7 / 10,
        "70.0% is the recall",
        "7 by the 10 ill",
        "Precision asks about the *flagged*",
    ),
    "precision_for_recall": (
        [M, STORY],
        7 / 12,
        "58.3% is the precision",
        "7 by the 12 flagged",
        "Recall asks about the *ill*",
    ),
    "specificity_for_npv": ([M], 35 / 40),
    "accuracy_instead": ([M], 42 / 50, "84.0%"),
    "specificity_for_fpr": ([0.875], 0.875),
    "fpr_out_of_flagged": ([M, STORY], 5 / 12, "by the 12 flagged", "FPR asks about the *healthy*"),
    "out_of_everyone": ([M, "npv", STORY], 35 / 50, "all 50 cases", "NPV asks about the *cleared*"),
    "odds_for_share": ([7, 5], 1.4),
    "arithmetic_mean_for_f1": ([0.9, 0.4], 0.65),
    "f1_without_two": ([0.7], 0.35),
    "f1_with_tp_once": ([M], 7 / 15),
    "zero_for_undefined": ([[nan, 0.7]], [0, 0.7]),
    "balanced_with_precision": ([M], (7 / 10 + 7 / 12) / 2),
    "one_class_only": ([M.specificity], 35 / 40, "the specificity alone"),
    "upside_down": ([8], 0.125),
    "costs_swapped": ([500, 10], {"miss": 10, "false_alarm": 500}),
    "costs_ignored": ([], {"miss": 1, "false_alarm": 1}),
    "no_difference_taken": ([M], 5 / 3),
    "false_alarms_left_out": ([7], 7),
    "fnr_for_fpr": ([M, STORY], 3 / 10, "share of the ill", "FPR asks about the *healthy*"),
    "precision_for_npv": ([M], 7 / 12),
    "results_swapped": ([7, 3], [3, 7]),
    "term_left_out": ([7], 7),
    "arguments_swapped": ([[7, 3]], [7, 3]),
    "extra_false_alarms_alone": ([5], 5),
    "flags_per_positive": ([1.2], 1.2),
    "both_undefined": ([[0.7, nan]], [nan, nan]),
    # screening: M has a sensitivity of 70% and a false positive rate of 12.5%
    "sensitivity_for_chance": ([M], 0.7, "70.0%"),
    "prevalence_ignored": ([M], 0.7 / (0.7 + 0.125)),
    "result_ignored": ([0.04], 0.04),
    "top_of_bayes_only": ([M, 0.04], 0.028),
    "negatives_of_everyone": ([M], 35 / 50),
    "fpr_of_everyone": ([M, 1000], 125),
    "precision_carried_over": ([M], 7 / 12, "58.3%"),
    "second_test_from_scratch": ([M, 0.04], 28 / (28 + 120)),
    "chances_combined": ([0.3], 0.3 + 0.7 * 0.3),
    "both_positive_if_ill": ([M], 0.49),
    "specificity_for_chance": ([M], 0.875, "87.5%"),
    "chance_squared": ([0.3], 0.09),
    "chance_doubled": ([0.3], 0.6),
    "bottom_row_reversed": ([TABLE], [[7, 3], [35, 5]]),
    "rates_swapped": ([M], [[0.875, 0.125], [0.3, 0.7]]),
    # multiclass
    "macro_precision_for_recall": ([K], PRECISION),
    "tn_from_diagonal": ([K, "b"], [[11, 9], [4, 7 + 26]]),
    "micro_for_macro": ([K, "recall"], 44 / 60),
    "macro_instead": ([K, "precision"], PRECISION),
    "weighted_instead": ([K, "precision"], (10 * 7 / 12 + 20 * 11 / 15 + 30 * 26 / 33) / 60),
    "f1_of_means": ([K], 2 / (1 / PRECISION + 1 / RECALL)),
    "names_on_wrong_rows": ([K, "b"], 11 / 20),
    "one_row_shared": ([SQUARE], [[12, 15, 33]] * 3),
    # ranking: going down SCORE, the precision is 1/1, 1/2, 2/4, 3/5, 3/6 and 3/7
    "strictly_above": ([SWEEP, 0.6], [[1, 2], [1, 3]]),
    "low_scores_flagged": ([SWEEP, 0.8], [[2, 1], [3, 1]]),
    "no_origin": ([SWEEP], [[0, 1 / 4, 2 / 4, 2 / 4, 3 / 4, 1], [1 / 3, 1 / 3, 2 / 3, 1, 1, 1]]),
    "one_minus_auc": ([0.8], 0.2),
    "ties_ignored": ([SWEEP], 8 / 12),
    "ties_as_wins": ([SWEEP], 9 / 12),
    "left_rectangles": ([X, Y], 0.3 * 0.6 + 0.5 * 0.7),
    "right_rectangles": ([X, Y], 0.2 * 0.6 + 0.3 * 0.7 + 0.5),
    "pr_trapezoids": ([SWEEP], (1 + (1 / 2 + 2 / 4) / 2 + (2 / 4 + 3 / 5) / 2) / 3),
    "precision_at_every_threshold": ([SWEEP], (1 + 1 / 2 + 2 / 4 + 3 / 5 + 3 / 6 + 3 / 7) / 6),
    "auc_for_average_precision": ([SWEEP], 8.5 / 12),
    "capacity_ignored": ([0.15], 0.15),
    "half_by_default": ([], 0.5),
    "wrapped_around": ([0.8], 0.8 + (0 - 1) * (0 + 1) / 2),
    "cost_for_threshold": ([278], 278),
    "ties_split": ([[1, 1, 0, 1, 0], [0.2, 0.6, 0.6, 0.9, 0.8]], (1 + 2 / 3 + 3 / 5) / 3),
    "hard_labels_for_scores": ([HARD], (1 / 3 + 3 / 4) / 2),
    "product_for_mean": ([0.7, 0.9], 0.63),
    "positions_for_widths": ([X, Y], 0.2 * 0.3 + 0.5 * 0.65 + 0.85),
    # False as an index is 0, so each rate is whether the first case is flagged.
    "list_as_array": ([[1, 0, 1, 0], [0.6, 0.9, 0.2, 0.1]], [[0, 0, 1, 1, 1]] * 2),
    "dearer_row": ([0.3, 1348], 0.3, "costs 1,348"),
    "triangles_only": ([X, Y], (0.2 * 0.6 + 0.3 * 0.1 + 0.5 * 0.3) / 2),
    "heights_not_halved": ([0.8], 1.6),
    "fewest_of_one_kind": ([0.05, "misses"], 0.05, "fewest misses"),
    # labels
    "labels_trusted": ([], 1),
    "noise_subtracted": ([0.03], 0.97),
    "raw_agreement": ([M], 42 / 50),
    "chance_as_half": ([M], (0.84 - 0.5) / 0.5),
    "kappa_not_scaled": ([0.84, 0.656], 0.184),
    "chance_of_one_class": ([M], (0.84 - 0.2 * 0.24) / (1 - 0.2 * 0.24)),
    "raw_rate_trusted": ([0.4], 0.4),
    "judges_rates_swapped": ([0.4, M], 0.1 / 0.575),
    "only_misses_corrected": ([0.4, M], 4 / 7),
    "judged_twice": ([0.4, M], 0.28 + 0.6 / 8),
    "correction_not_scaled": ([0.4, M], 0.275),
    "not_clipped": ([0.1, M], -0.025 / 0.575),
    "prevalence_of_the_checked": ([M], 0.2),
    "same_precision": ([M], 7 / 12),
    "precision_in_step": ([M, 0.05], 7 / 48),
    "outcome_ignored": ([[0.5, 0.125]], np.log(4)),
    "base_ten": ([np.log(100)], 2),
    "brier_for_log_loss": ([0.2], 0.2),
    # sizes
    "negative_squares": ([VECTOR], 9 - 16 + 144),
    "ridge_for_lasso": ([VECTOR], 169),
    "missing_root": ([169], 169),
    "extra_root": ([169], 13),
    "l1_for_l2": ([VECTOR], 19),
    "l2_for_l1": ([VECTOR], 13),
    "signs_kept": ([VECTOR], 11),
    "sum_for_mean": ([2.5, 6], 15),
    "squared_last": ([VECTOR], 361 / 9),
    "mean_for_median": ([[2, 19, 3]], 8),
    "unsorted_middle": ([[4, 1, 19, 2, 7]], 19),
    "strength_misapplied": ([15], 15),
    # held_out
    "training_rows_scored": ([0.99], 0.99),
    "rows_for_groups": ([0.84], 0.84),
    "seen_for_new": ([12, 7], 5),
    "best_test_score": ([0.86], 0.86),
    "winning_score": ([0.88], 0.88),
    # uncertainty
    "wald": ([80, 100], [0.8 - 1.96 * 0.04, 0.8 + 1.96 * 0.04]),
    "all_cases_as_sample": ([M], wilson(35, 50)),
    "estimate_for_bound": ([0.7], 0.7),
    "width_in_step": ([150, 4], 600),
    "net_for_disagreements": ([19, 31], 12),
    "agreements_counted": ([500], 500),
    "overall_for_group": ([7, 10], 0.7),
    "precisions_interval": ([M], wilson(7, 12)),
    "upper_end": ([0.9], 0.9),
    "lost_rows_ignored": ([7, 10], 0.7),
    "extra_for_total": ([1200], 1200),
    "other_group": ([7, 10], 0.7),
    "missing_as_zero": ([], 0),
}


@pytest.mark.parametrize("name", MISTAKES | EXAMPLES)
def test_a_mistake_gives_the_value_that_it_describes(name):
    assert name in MISTAKES, f"There is no mistake {name} now, so take it out of EXAMPLES."
    assert name in EXAMPLES, (
        f'Add `"{name}": ([its arguments], its value)` to EXAMPLES in '
        "tests/course/test_misconceptions.py. Work the value out by hand from its message."
    )
    arguments, value, *phrases = EXAMPLES[name]
    slip = MISTAKES[name](*arguments)
    if isinstance(value, dict):
        assert slip.value == value
    else:
        assert np.array(slip.value) == pytest.approx(np.array(value), nan_ok=True), slip.message
    for phrase in phrases:
        assert phrase in slip.message
