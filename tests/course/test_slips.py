"""The wrong answers that each exercise expects on its lesson's own numbers.

Each is worked out from the question's text and from what its message says that the learner did.
A new exercise does not have to be listed.
"""

import numpy as np
import pytest
from scipy import stats

from confmat_lib import practice
from confmat_lib.course.misconceptions import (
    counting,
    held_out,
    multiclass,
    ranking,
    rates,
    screening,
    sizes,
    uncertainty,
)


def wilson(hits, cases):
    return stats.binomtest(hits, cases).proportion_ci(method="wilson")


def costs(miss):
    """Of each row in lesson 07's table of five thresholds."""
    return [miss * fn + fp for fn, fp in [(2, 420), (9, 170), (24, 60), (45, 14), (80, 1)]]


UNPRICED = [
    (ranking.fewest_of_one_kind, 0.05),
    (ranking.fewest_of_one_kind, 0.9),
    (ranking.half_by_default, 0.5),
]
SLIPS = {
    "lazy-accuracy": [
        (counting.complement, 150 / 2500),
        (counting.count_for_share, 2350),
        (counting.finds_for_accuracy, 0),
    ],
    "count-the-matrix": [
        (counting.errors_swapped, [[2, 3], [1, 4]]),
        (counting.wrong_positive_class, [[4, 3], [1, 2]]),
    ],
    "complete-the-matrix": [
        (counting.errors_swapped, [[24, 21], [6, 149]]),
        (counting.totals_for_cells, [[24, 30], [45, 200 - 24 - 30 - 45]]),
        (counting.flagged_for_fp, [[24, 6], [45, 200 - 30 - 45]]),
        (counting.wrong_positive_class, [[149, 21], [6, 24]]),
    ],
    "read-scikit-learn": [
        (counting.layout_assumed, [[402, 33], [18, 47]]),
        (counting.errors_swapped, [[47, 33], [18, 402]]),
    ],
    "read-a-textbook": [(counting.transposed, 27)],
    "search-recall": [
        (rates.precision_for_recall, 12 / 16),
        (rates.out_of_everyone, 12 / 5000),
        (counting.complement, 20 / 32),
        (rates.odds_for_share, 12 / 20),
    ],
    "false-positive-rate": [
        (rates.specificity_for_fpr, 119 / 140),
        (rates.fpr_out_of_flagged, 21 / 66),
        (rates.out_of_everyone, 21 / 200),
        (rates.fnr_for_fpr, 15 / 60),
        (rates.odds_for_share, 21 / 119),
    ],
    "f1-from-rates": [
        (rates.arithmetic_mean_for_f1, 0.5),
        (rates.f1_without_two, 0.8 * 0.2 / (0.8 + 0.2)),
        (rates.upside_down, (0.8 + 0.2) / (2 * 0.8 * 0.2)),
    ],
    "balanced-accuracy": [
        (rates.accuracy_instead, 354 / 400),
        (rates.balanced_with_precision, (12 / 40 + 12 / 30) / 2),
        (rates.one_class_only, 12 / 40),
        (counting.transposed, (12 / 30 + 342 / 370) / 2),
        (rates.one_class_only, 342 / 360),
        (sizes.sum_for_mean, 12 / 40 + 342 / 360),
    ],
    "share-flagged": [
        (rates.false_alarms_left_out, 0.04 * 0.9),
        (rates.upside_down, 0.12 / 0.9 * 0.04),
        (rates.flags_per_positive, 0.9 / 0.12),
    ],
    "break-even": [
        (rates.upside_down, (26 - 8) / (166 - 40)),
        (rates.no_difference_taken, 166 / 8),
        (rates.extra_false_alarms_alone, 166 - 40),
        (rates.no_difference_taken, 40 / 26),
    ],
    "screening-precision": [
        (rates.recall_for_precision, 8 / 10),
        (rates.accuracy_instead, 89 / 100),
        (rates.out_of_everyone, 8 / 100),
        (counting.complement, 9 / 17),
        (counting.wrong_positive_class, 81 / 83),
        (rates.odds_for_share, 8 / 9),
        (counting.count_for_share, 8),
        (counting.count_for_share, 17),
    ],
    "crowd-from-rates": [
        (counting.errors_swapped, [[90, 76], [10, 1824]]),
        (screening.bottom_row_reversed, [[90, 10], [1824, 76]]),
        (screening.fpr_of_everyone, [[90, 10], [80, 1900 - 80]]),
        (screening.rates_swapped, [[96, 4], [190, 1710]]),
        (screening.prevalence_ignored, [[900, 100], [40, 960]]),
    ],
    "chance-of-illness": [
        (screening.sensitivity_for_chance, 0.9),
        (screening.prevalence_ignored, 0.9 / (0.9 + 0.05)),
        (screening.result_ignored, 0.02),
        (screening.top_of_bayes_only, 0.02 * 0.9),
        (rates.odds_for_share, 18 / 49),
        (screening.fpr_of_everyone, 18 / (18 + 50)),
        (screening.specificity_for_chance, 0.95),
        (rates.specificity_for_fpr, 18 / (18 + 931)),
    ],
    "precision-in-the-wild": [
        (screening.precision_carried_over, 425 / 445),
        (rates.recall_for_precision, 425 / 500),
        (screening.top_of_bayes_only, 425 / 500 / 200),
        (rates.odds_for_share, 0.85 / (199 * 0.04)),
    ],
    "needless-biopsies": [
        (screening.fpr_of_everyone, 50_000 * 0.07),
        (rates.specificity_for_fpr, 49_000 * 0.93),
        (counting.errors_swapped, 1000 * 0.15),
        (counting.flagged_for_false, 1000 * 0.85 + 49_000 * 0.07),
    ],
    "second-positive": [
        (screening.second_test_from_scratch, 18 / (18 + 147)),
        (screening.chances_combined, 1 - (147 / 165) ** 2),
        (screening.sensitivity_for_chance, 0.9),
        (screening.both_positive_if_ill, 0.81),
        (screening.chance_squared, (18 / 165) ** 2),
        (screening.chance_doubled, 2 * 18 / 165),
        (screening.prevalence_ignored, 0.9**2 / (0.9**2 + 0.15**2)),
    ],
    "count-three-classes": [(counting.transposed, [[2, 2, 0], [0, 0, 1], [1, 0, 2]])],
    "fold-to-two": [
        (counting.errors_swapped, [[28, 13], [16, 143]]),
        (multiclass.tn_from_diagonal, [[28, 16], [13, 52 + 31 + 40]]),
    ],
    "precision-of-one-class": [
        (rates.recall_for_precision, 50 / 60),
        (rates.out_of_everyone, 50 / 300),
        (counting.complement, 38 / 88),
    ],
    "macro-recall": [
        (multiclass.micro_for_macro, 496 / 540),
        (multiclass.macro_precision_for_recall, (470 / 499 + 20 / 29 + 6 / 12) / 3),
        (sizes.sum_for_mean, 470 / 480 + 20 / 40 + 6 / 20),
        (counting.transposed, (470 / 499 + 20 / 29 + 6 / 12) / 3),
    ],
    "micro-precision": [
        (multiclass.macro_instead, (210 / 215 + 24 / 76 + 16 / 59) / 3),
        (multiclass.weighted_instead, (300 * 210 / 215 + 30 * 24 / 76 + 20 * 16 / 59) / 350),
        (counting.complement, 100 / 350),
        (rates.odds_for_share, 250 / 100),
    ],
    "matrix-at-a-threshold": [
        (ranking.strictly_above, [[1, 2], [4, 2]]),
        (ranking.low_scores_flagged, [[1, 2], [2, 4]]),
        (counting.errors_swapped, [[2, 4], [1, 2]]),
        (ranking.half_by_default, [[1, 2], [4, 2]]),
    ],
    "area-from-points": [
        (ranking.left_rectangles, 0.3 * 0.5 + 0.6 * 0.9),
        (ranking.right_rectangles, 0.1 * 0.5 + 0.3 * 0.9 + 0.6),
        (ranking.one_minus_auc, 0.1 * 0.75 + 0.3 * 0.3 + 0.6 * 0.05),
        (ranking.positions_for_widths, 0.1 * 0.25 + 0.4 * 0.7 + 0.95),
        (ranking.triangles_only, (0.1 * 0.5 + 0.3 * 0.4 + 0.6 * 0.1) / 2),
        (ranking.heights_not_halved, 0.1 * 0.5 + 0.3 * 1.4 + 0.6 * 1.9),
    ],
    "auc-from-pairs": [
        (ranking.ties_ignored, 8 / 12),
        (ranking.ties_as_wins, 10 / 12),
        (ranking.one_minus_auc, 3 / 12),
        (counting.count_for_share, 9),
        (counting.wrong_total, 9 / 7),
    ],
    "auc-of-hard-labels": [
        (rates.accuracy_instead, 170 / 200),
        (ranking.product_for_mean, 22 / 40 * 148 / 160),
        (ranking.one_minus_auc, (18 / 40 + 12 / 160) / 2),
        (rates.balanced_with_precision, (22 / 40 + 22 / 34) / 2),
    ],
    "warehouse-distance": [
        (sizes.signs_kept, 6 - 4 + 3),
        (sizes.l2_for_l1, (36 + 16 + 9) ** 0.5),
        (sizes.signs_kept, -6 + 4 - 3),
    ],
    "length-of-a-vector": [
        (sizes.missing_root, 4 + 36 + 9),
        (sizes.l1_for_l2, 2 + 6 + 3),
        (sizes.signs_kept, 2 - 6 + 3),
        (sizes.negative_squares, abs(4 - 36 + 9) ** 0.5),
        (sizes.signs_kept, abs(2 - 6 + 3)),
    ],
    "forecast-mse": [
        (sizes.l1_for_l2, (2 + 1 + 5) / 4),
        (sizes.sum_for_mean, 4 + 1 + 25),
        (sizes.extra_root, (30 / 4) ** 0.5),
        (sizes.squared_last, (8 / 4) ** 2),
        (sizes.negative_squares, (4 - 1 - 25) / 4),
    ],
    "best-single-guess": [(sizes.mean_for_median, 2300 / 5), (sizes.unsorted_middle, 1400)],
    "lasso-total": [
        (sizes.signs_kept, 6 + 0.5 * (4 - 2 - 3)),
        (sizes.l2_for_l1, 6 + 0.5 * (16 + 4 + 9) ** 0.5),
        (rates.term_left_out, 0.5 * 9),
        (sizes.strength_misapplied, 6 + 9),
        (sizes.strength_misapplied, 0.5 * (6 + 9)),
        (sizes.ridge_for_lasso, 6 + 0.5 * (16 + 4 + 9)),
        (sizes.signs_kept, 6 + 0.5 * abs(4 - 2 - 3)),
    ],
    "total-cost": [
        (rates.costs_swapped, 8 * 40 + 65 * 900),
        (rates.costs_ignored, 8 + 65),
        (rates.false_alarms_left_out, 8 * 900),
        (rates.term_left_out, 65 * 40),
    ],
    "cheapest-threshold": [
        (rates.costs_swapped, 0.9),
        (rates.costs_ignored, 0.6),
        *((ranking.cost_for_threshold, cost) for cost in costs(12)),
        *UNPRICED,
        (ranking.dearer_row, 0.3),
        (ranking.dearer_row, 0.05),
    ],
    "within-capacity": [
        (ranking.capacity_ignored, 0.15),
        (rates.costs_swapped, 0.9),
        (ranking.dearer_row, 0.6),
        *((ranking.cost_for_threshold, cost) for cost in costs(20)),
        (ranking.capacity_ignored, 0.05),
        (ranking.capacity_ignored, 0.15),
        *UNPRICED,
    ],
    "average-precision": [
        (ranking.pr_trapezoids, (1 + (1 / 3 + 2 / 4) / 2 + (2 / 5 + 3 / 6) / 2) / 3),
        (
            ranking.precision_at_every_threshold,
            (1 + 1 / 2 + 1 / 3 + 2 / 4 + 2 / 5 + 3 / 6 + 3 / 7) / 7,
        ),
        (ranking.auc_for_average_precision, (4 + 2 + 1) / 12),
        (sizes.sum_for_mean, 1 + 2 / 4 + 3 / 6),
        (counting.wrong_total, 2 / 7),
    ],
    "brier-score": [
        (sizes.l1_for_l2, (0.1 + 0.2 + 0.6 + 0.7) / 4),
        (sizes.sum_for_mean, 0.01 + 0.04 + 0.36 + 0.49),
        (sizes.extra_root, (0.9 / 4) ** 0.5),
        (sizes.squared_last, (1.6 / 4) ** 2),
    ],
    "threshold-from-costs": [
        (rates.costs_swapped, 120 / 150),
        (rates.odds_for_share, 30 / 120),
        (ranking.half_by_default, 0.5),
    ],
    "lowest-likely-recall": [
        (uncertainty.estimate_for_bound, 17 / 20),
        (uncertainty.wald, 0.85 - 1.96 * (0.85 * 0.15 / 20) ** 0.5),
        (uncertainty.all_cases_as_sample, wilson(850, 1000).low),
        (uncertainty.precisions_interval, wilson(17, 47).low),
        (uncertainty.upper_end, wilson(17, 20).high),
    ],
    "cases-needed": [
        (uncertainty.width_in_step, 150 * 3),
        (uncertainty.extra_for_total, 150 * 9 - 150),
    ],
    "count-the-evidence": [
        (uncertainty.net_for_disagreements, 31 - 19),
        (uncertainty.agreements_counted, 500),
        (rates.term_left_out, 31),
        (rates.term_left_out, 19),
        (uncertainty.agreements_counted, 19 + 31 + 38),
    ],
    "the-hidden-group": [
        (uncertainty.overall_for_group, 445 / 500),
        (counting.complement, 28 / 50),
        (uncertainty.other_group, 423 / 450),
        (counting.wrong_total, 22 / 500),
        (counting.count_for_share, 22),
    ],
    "clinic-the-happy-recall": [
        (counting.wrong_positive_class, 348 / 360),
        (counting.transposed, 21 / 33),
        (counting.complement, 19 / 40),
    ],
    "clinic-the-crosstab": [(counting.transposed, 9)],
    "clinic-the-row-names": [
        (multiclass.names_on_wrong_rows, 124 / 150),
        (rates.precision_for_recall, 14 / 25),
        (multiclass.names_on_wrong_rows, 380 / 410),
    ],
    "clinic-the-modest-auc": [
        (ranking.hard_labels_for_scores, (1 / 3 + 1) / 2),
        (ranking.one_minus_auc, 1 / 12),
    ],
    "clinic-the-third-region": [
        (uncertainty.overall_for_group, 326 / 400),
        (uncertainty.lost_rows_ignored, 290 / 320),
        (uncertainty.missing_as_zero, 0),
        (counting.complement, 44 / 80),
        (counting.wrong_total, 36 / 400),
    ],
    "count-the-honest-scans": [(held_out.rows_for_groups, 12), (held_out.seen_for_new, 1 + 2 + 2)],
    "score-to-report": [
        (held_out.best_test_score, 0.86),
        (held_out.winning_score, 0.88),
        (held_out.training_rows_scored, 0.95),
    ],
    "precision-without-copies": [
        (screening.precision_carried_over, 150 / 185),
        (rates.recall_for_precision, 15 / 20),
    ],
}


@pytest.mark.parametrize("name", SLIPS)
def test_each_slip_is_the_wrong_answer_that_its_message_describes(name):
    question = practice.EXERCISES[name].question(0)
    slips = [*question.slips, *getattr(question, "rarer", ())]
    assert [s.misconception for s in slips] == [mistake.misconception for mistake, _ in SLIPS[name]]
    for slip, (_, value) in zip(slips, SLIPS[name]):
        assert np.array(slip.value) == pytest.approx(np.array(value)), slip.message
