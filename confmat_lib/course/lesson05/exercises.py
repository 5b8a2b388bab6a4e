"""Exercises for lesson 05, thresholds, ROC and AUC."""

from dataclasses import replace
from statistics import fmean

from confmat_lib.course import phrases
from confmat_lib.course.lesson05 import choices
from confmat_lib.course.misconceptions import counting, ranking, rates
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.practice.checker import (
    Draw,
    Function,
    Matrix,
    Share,
    exercise,
)
from confmat_lib.practice.checker.inputs import LABEL, SCORE, Inputs, Values
from confmat_lib.practice.checker.matrix import rows_of
from confmat_lib.practice.checker.number import rounded_on_the_way
from confmat_lib.practice.checker.quantities import (
    Story,
    counts_of,
    of_matrix,
    ratio,
    result,
)
from confmat_lib.practice.checker.question import Slip

_TENTHS = [tenth / 10 for tenth in range(1, 10)]
_RATE = Values((0, 0.5, 1), [n / 40 for n in range(41)])


@exercise
def matrix_at_a_threshold(draw: Draw) -> Matrix:
    actual = draw.each([0, 1, 0, 1, 0, 1, 0, 0, 0], [0, 0, 1])
    score = draw.distinct([0.2, 0.9, 0.7, 0.4, 0.1, 0.3, 0.5, 0.8, 0.6], _TENTHS)
    threshold = draw.pick(0.4, 0.3, 0.6, 0.7)
    draw.require(2 <= sum(actual) <= 6)
    sweep = ThresholdSweep(actual=actual, score=score)
    m = sweep.at(threshold)
    story = Story(_("fake reviews"), _("real reviews"), _("reviews flagged"), _("reviews passed"))
    return Matrix(
        ask=[
            _(
                "A model scores shop reviews, and 1 means that a review is fake. Count its matrix "
                "at a threshold of {threshold}."
            ).format(threshold=threshold),
            phrases.lists(is_fake=actual, review_score=score),
        ],
        answer=rows_of(m),
        slips=[
            ranking.strictly_above(sweep, threshold),
            ranking.low_scores_flagged(sweep, threshold),
            counting.errors_swapped(rows_of(m)),
        ],
        rarer=[
            replace(
                ranking.half_by_default().then(lambda half: rows_of(sweep.at(half))),
                message=_("That is the matrix at 0.5. The question gives another threshold."),
            )
        ],
        given=counts_of(m, story),
        hints=[
            _("First turn each score into a prediction: 1 if it is at or above the threshold."),
            _("Then count the pairs of actual and predicted labels, as in lesson 01."),
        ],
        working=[
            phrases.lists(is_fake=actual, is_flagged=[int(s >= threshold) for s in score]),
            phrases.counted(m),
        ],
    )


move_the_threshold = exercise(choices.move_the_threshold)


@exercise
def write_a_roc_curve(draw: Draw) -> Function:
    def my_roc(actual: list[int], score: list[float]) -> tuple[list[float], list[float]]:
        positives = [s for a, s in zip(actual, score) if a == 1]
        negatives = [s for a, s in zip(actual, score) if a == 0]
        fpr, tpr = [0.0], [0.0]  # flag nothing
        for threshold in sorted(set(score), reverse=True):
            fpr.append(sum(s >= threshold for s in negatives) / len(negatives))
            tpr.append(sum(s >= threshold for s in positives) / len(positives))
        return fpr, tpr

    def slips(actual: list[int], score: list[float]) -> list[Slip]:
        sweep = ThresholdSweep(actual=actual, score=score)
        return [
            rates.results_swapped(sweep.fpr, sweep.tpr),
            ranking.no_origin(sweep),
            ranking.list_as_array(actual, score),
        ]

    return Function(
        ask=[
            _(
                "Write `my_roc(actual, score)`, which returns two lists: the FPR and the TPR. "
                "Start with the point that flags nothing, then give one point for each distinct "
                "score, from the highest down. Both classes will be present, and the cases may be "
                "in any order."
            ),
            _("A score can be any number."),
            phrases.lists_to_arrays(),
        ],
        answer=my_roc,
        cases=[phrases.scored_cases(draw, 4), phrases.scored_cases(draw, 8)],
        edge_cases={
            _("tied scores move together"): ([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.2]),
            _("the scores are not between 0 and 1"): ([0, 1, 1], [-3, 52, 7]),
        },
        inputs=Inputs([LABEL], [SCORE], where=lambda actual, _score: len(set(actual)) == 2),
        slips=slips,
        hints=[
            _("`sorted(set(score), reverse=True)` lists the thresholds."),
            _(
                "At each one, find the share of the negatives and of the positives that score at "
                "least that much."
            ),
        ],
    )


@exercise
def area_from_points(draw: Draw) -> Share:
    x = [0, draw.percent(10, 10, 20, 10), draw.percent(40, 30, 60, 10), 1]
    y = [0, draw.percent(50, 40, 60, 10), draw.percent(90, 70, 90, 10), 1]
    pieces = [(x[i] - x[i - 1], (y[i] + y[i - 1]) / 2) for i in range(1, 4)]
    area = sum(width * height for width, height in pieces)
    return Share(
        ask=[
            _(
                "A radiologist rates scans as high, medium or low risk, which gives a ROC curve "
                "with only these points. What is the AUC?"
            ),
            Table([], [[_("FPR"), *(f"{v:g}" for v in x)], [_("TPR"), *(f"{v:g}" for v in y)]]),
        ],
        answer=area,
        slips=[
            ranking.left_rectangles(x, y),
            ranking.right_rectangles(x, y),
            ranking.one_minus_auc(area),
        ],
        rarer=[
            ranking.positions_for_widths(x, y),
            ranking.triangles_only(x, y),
            ranking.heights_not_halved(area),
        ],
        given=[
            result(_("the area without the last piece"), area - pieces[2][0] * pieces[2][1]),
            result(
                _("the mean of the three heights, as if the pieces were equally wide"),
                fmean(height for _width, height in pieces),
            ),
            result(
                _("the sum of each point's FPR times its TPR"),
                sum(a * b for a, b in zip(x, y, strict=True)),
            ),
            result(_("the area between the curve and the diagonal"), area - 0.5),
            *phrases.one_left_out([width * height for width, height in pieces]),
        ],
        hints=[
            _("There are three pieces, one between each pair of neighbouring points."),
            _("A piece's width is its change in FPR. Its height is the mean of its two TPRs."),
        ],
        working=[
            " + ".join(f"{width:g} × {height:g}" for width, height in pieces) + f" = {area:g}"
        ],
    )


@exercise
def write_the_area(draw: Draw) -> Function:
    def my_area(fpr: list[float], tpr: list[float]) -> float:
        area = 0.0
        for i in range(1, len(fpr)):
            area += (fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2
        return area

    def slips(fpr: list[float], tpr: list[float]) -> list[Slip]:
        return [
            ranking.left_rectangles(fpr, tpr),
            ranking.right_rectangles(fpr, tpr),
            ranking.one_minus_auc(my_area(fpr, tpr)),
            ranking.wrapped_around(my_area(fpr, tpr)),
        ]

    def case(inner: int) -> tuple[list[float], ...]:
        return tuple([0, *sorted(draw.random.sample(_TENTHS, inner)), 1] for _axis in range(2))

    return Function(
        ask=[
            _(
                "Write `my_area(fpr, tpr)`: the area under a ROC curve whose points run from (0, "
                "0) to (1, 1)."
            )
        ],
        answer=my_area,
        cases=[case(1), case(3), case(5)],
        edge_cases={
            _("the curve goes straight up"): ([0, 0, 1], [0, 1, 1]),
            _("there is only one piece"): ([0, 1], [0, 1]),
        },
        inputs=Inputs([_RATE], [_RATE], then=lambda *axes: tuple([0, *sorted(a), 1] for a in axes)),
        slips=slips,
        hints=[
            _("There is one piece fewer than there are points, so loop from position 1."),
            _("Add each piece's width times the mean of the heights at its two ends."),
        ],
    )


@exercise
def auc_from_pairs(draw: Draw) -> Share:
    left = draw.each([9, 6, 4], range(3, 10))
    stayed = draw.each([7, 4, 4, 2], range(1, 8))
    sweep = ThresholdSweep(actual=[1] * 3 + [0] * 4, score=left + stayed)
    wins, ties = (
        sum(test(a, b) for a in left for b in stayed) for test in (int.__gt__, int.__eq__)
    )
    return Share(
        ask=[
            _(
                "A gym scores its members for the risk that they will leave. These are the scores "
                "of three who left and four who stayed. What is the AUC?"
            ),
            phrases.lists(left=left, stayed=stayed),
        ],
        answer=sweep.auc,
        slips=[
            ranking.ties_ignored(sweep),
            ranking.ties_as_wins(sweep),
            ranking.one_minus_auc(sweep.auc),
        ],
        rarer=[counting.count_for_share(wins + ties / 2), counting.wrong_total(wins + ties / 2, 7)],
        given=[
            *ratio(_("the wins out of the pairs that are not tied"), wins, 12 - ties),
            *ratio(_("the share of the members who left"), 3, 7),
            result(_("the count of pairs in the right order"), wins),
            *phrases.of_pairs(sweep.auc, 12),
        ],
        hints=[
            _("Pair every member who left with every member who stayed. How many pairs is that?"),
            _(
                "Give 1 when the one who left has the higher score, and a half for a tie. Divide "
                "by the number of pairs."
            ),
        ],
        working=[
            _("Pairs in the right order: {wins}. Tied pairs: {ties}.").format(wins=wins, ties=ties),
            repr(sweep.auc),
        ],
    )


@exercise
def write_auc_by_pairs(draw: Draw) -> Function:
    def my_auc(actual: list[int], score: list[float]) -> float:
        positives = [s for a, s in zip(actual, score) if a == 1]
        negatives = [s for a, s in zip(actual, score) if a == 0]
        if not positives or not negatives:
            return float("nan")
        wins = sum(p > n for p in positives for n in negatives)
        ties = sum(p == n for p in positives for n in negatives)
        return (wins + ties / 2) / (len(positives) * len(negatives))

    def slips(actual: list[int], score: list[float]) -> list[Slip]:
        sweep = ThresholdSweep(actual=actual, score=score)
        return [
            ranking.one_minus_auc(sweep.auc),
            ranking.ties_ignored(sweep),
            ranking.ties_as_wins(sweep),
            rates.zero_for_undefined(sweep.auc),
        ]

    return Function(
        ask=[
            _(
                "Write `my_auc(actual, score)` by counting pairs, with no curve. Give "
                '`float("nan")` if there are no pairs to count.'
            ),
            _("A score can be any number."),
            phrases.lists_to_arrays(),
        ],
        answer=my_auc,
        cases=[phrases.scored_cases(draw, 5), phrases.scored_cases(draw, 9)],
        edge_cases={
            _("some scores are tied"): ([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.2]),
            _("the ranking is backwards"): ([0, 0, 1], [0.9, 0.8, 0.1]),
            _("there is only one class"): ([1, 1], [0.3, 0.7]),
        },
        inputs=Inputs([LABEL], [SCORE]),
        slips=slips,
        hints=[
            _("Make one list of the positives' scores and one of the negatives'."),
            _("Use one loop inside another to compare every pair, and keep a running total."),
        ],
    )


what_auc_says = exercise(choices.what_auc_says)


@exercise
def auc_of_hard_labels(draw: Draw) -> Share:
    m = draw.matrix(tp=22, fn=18, fp=12, tn=148)
    hard = ThresholdSweep(actual=[1, 1, 0, 0], score=[1, 0, 1, 0], count=list(m.cells))
    return Share(
        ask=[
            _(
                "A model's predictions have this matrix, with 1 for a failing disk. Someone passes "
                "those 0s and 1s to `roc_auc_score` in place of the scores. What does it return?"
            ),
            phrases.unlettered(m, "1", "0"),
        ],
        answer=hard.auc,
        also_right=rounded_on_the_way(lambda *both: fmean(both), m.recall, m.specificity),
        slips=[
            rates.accuracy_instead(m),
            ranking.product_for_mean(m.recall, m.specificity),
            ranking.one_minus_auc(hard.auc),
        ],
        rarer=[rates.balanced_with_precision(m)],
        given=[*of_matrix(m), result(_("the AUC of guessing"), 0.5)],
        hints=[
            _("The curve has a single point between its corners, at this matrix's FPR and recall."),
            _("The two trapezoids under it add up to a metric from lesson 02."),
        ],
        working=[
            _(
                "It returns the balanced accuracy, {value}, which says nothing of how the scores "
                "rank the disks."
            ).format(value=formats.score(hard.auc)),
            repr(m.balanced_accuracy),
        ],
    )


a_very_low_auc = exercise(choices.a_very_low_auc)
