"""Exercises for lesson 07, choosing a threshold."""

from statistics import fmean

from confmat_lib.course import phrases
from confmat_lib.course.lesson07 import choices
from confmat_lib.course.misconceptions import counting, ranking, rates, sizes
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.metrics import norms
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.practice.checker import (
    Count,
    Draw,
    Function,
    Share,
    exercise,
)
from confmat_lib.practice.checker.inputs import LABEL, SCORE, Inputs, Values
from confmat_lib.practice.checker.number import rounded_on_the_way
from confmat_lib.practice.checker.quantities import (
    Quantity,
    counts_of,
    rare,
    ratio,
    result,
)
from confmat_lib.practice.checker.question import Slip

_PRICE = Values((1, 2), (0.5, 1, 1, 2, 2, 2.5, 3, 5, 10, 500))


def _by_threshold(draw: Draw) -> dict[float, BinaryMatrix]:
    """Matrices of the same 1,000 cases, 100 of them positive, at rising thresholds."""
    mistakes = [
        (draw.whole(2, 1, 4), draw.whole(420, 340, 520, 10)),
        (draw.whole(9, 6, 13), draw.whole(170, 130, 220, 10)),
        (draw.whole(24, 19, 29), draw.whole(60, 45, 80, 5)),
        (draw.whole(45, 38, 50), draw.whole(14, 9, 20)),
        (draw.whole(80, 72, 90), draw.whole(1, 0, 3)),
    ]
    thresholds = draw.distinct([0.05, 0.15, 0.3, 0.6, 0.9], [n / 100 for n in range(5, 100, 5)])
    return {
        t: BinaryMatrix(tp=100 - fn, fn=fn, fp=fp, tn=900 - fp)
        for t, (fn, fp) in zip(sorted(thresholds), mistakes)
    }


def _table(options: dict[float, BinaryMatrix]) -> Table:
    rows = [[f"{t:g}", str(m.tp), str(m.fn), str(m.fp)] for t, m in options.items()]
    return Table([_("threshold"), _("caught"), _("missed"), _("false alarms")], rows)


def _cheapest(draw: Draw, options: dict[float, BinaryMatrix], prices: dict[str, float]) -> float:
    first, second = sorted((m.cost(**prices), t) for t, m in options.items())[:2]
    draw.require(first[0] < second[0])
    return first[1]


def _dearer(
    options: dict[float, BinaryMatrix], prices: dict[str, float], slips: list[Slip]
) -> list[Slip]:
    """The rows that are neither the cheapest nor explained by another slip."""
    _lowest, *rest = sorted((m.cost(**prices), t) for t, m in options.items())
    return [ranking.dearer_row(t, cost) for cost, t in rest if all(t != s.value for s in slips)]


def _unpriced(options: dict[float, BinaryMatrix]) -> list[Slip]:
    """Thresholds that are picked with no sum at all."""
    return [
        ranking.fewest_of_one_kind(min(options), _("misses")),
        ranking.fewest_of_one_kind(max(options), _("false alarms")),
        *([] if 0.5 in options else [ranking.half_by_default()]),
    ]


def _costs(options: dict[float, BinaryMatrix], prices: dict[str, float]) -> Table:
    rows = [[f"{t:g}", formats.count(m.flagged), m.cost(**prices).text] for t, m in options.items()]
    return Table([_("threshold"), _("alerts"), _("total cost")], rows)


@exercise
def total_cost(draw: Draw) -> Count:
    m = draw.matrix(tp=42, fn=8, fp=65, tn=885)
    miss, false_alarm = draw.whole(900, 400, 1500, 100), draw.whole(40, 20, 80, 10)
    cost = m.cost(miss=miss, false_alarm=false_alarm)
    return Count(
        ask=[
            _(
                "A model warns of freezers that are about to fail. A failure with no warning costs "
                "{miss:,} in spoiled food, and a needless call-out costs {false_alarm}. What did "
                "its mistakes cost in all?"
            ).format(miss=miss, false_alarm=false_alarm),
            phrases.unlettered(m, _("failing"), _("working")),
        ],
        answer=cost,
        slips=[
            rates.costs_swapped(miss, false_alarm).then(lambda prices: m.cost(**prices)),
            rates.costs_ignored().then(lambda prices: m.cost(**prices)),
            rates.false_alarms_left_out(miss * m.fn),
        ],
        rarer=[rates.term_left_out(false_alarm * m.fp)],
        given=[
            Quantity(_("the cost of a miss"), miss),
            Quantity(_("the cost of a false alarm"), false_alarm),
            *counts_of(m),
            result(
                _("the cost if every mistake is charged both prices"),
                (miss + false_alarm) * (m.fn + m.fp),
            ),
            result(
                _("the cost if every warning is charged as a call-out, even a right one"),
                cost + false_alarm * m.tp,
            ),
            result(
                _("the cost if the failures that were caught are charged as misses too"),
                cost + miss * m.tp,
            ),
            result(
                _("the cost if the failures that were caught are charged in place of the misses"),
                miss * m.tp + false_alarm * m.fp,
            ),
        ],
        hints=[
            _("Only the two cells off the diagonal are mistakes. Which one is the spoiled food?"),
            _("Multiply each of those cells by its own price, and add."),
        ],
        working=[repr(cost)],
    )


@exercise
def cheapest_threshold(draw: Draw) -> Count:
    options, miss = _by_threshold(draw), draw.whole(12, 4, 45)
    prices: dict[str, float] = {"miss": miss, "false_alarm": 1}
    slips = [
        slip.then(lambda mistaken: _cheapest(draw, options, mistaken))
        for slip in (rates.costs_swapped(miss, 1), rates.costs_ignored())
    ]
    return Count(
        ask=[
            _(
                "A model looks for weeds in a field. A missed weed costs {miss} times as much as "
                "spraying a crop plant by mistake. Which of these thresholds is cheapest?"
            ).format(miss=miss),
            _table(options),
        ],
        answer=_cheapest(draw, options, prices),
        slips=slips,
        rarer=[
            *(ranking.cost_for_threshold(m.cost(**prices)) for m in options.values()),
            *_unpriced(options),
            *_dearer(options, prices, slips),
        ],
        given=[
            result(
                _("the textbook threshold for these costs, which is not in the table"),
                1 / (1 + miss),
            )
        ],
        hints=[
            _("Let a false alarm cost 1. Work out a total cost for each row."),
            _("Each total is the price of a miss times the weeds missed, plus the false alarms."),
        ],
        working=[_costs(options, prices)],
    )


@exercise
def within_capacity(draw: Draw) -> Count:
    options, miss = _by_threshold(draw), draw.whole(20, 10, 45)
    capacity = draw.whole(200, 120, 220, 10)
    prices: dict[str, float] = {"miss": miss, "false_alarm": 1}
    allowed = {t: m for t, m in options.items() if m.flagged <= capacity}
    slips = [
        ranking.capacity_ignored(_cheapest(draw, options, prices)),
        rates.costs_swapped(miss, 1).then(lambda mistaken: _cheapest(draw, allowed, mistaken)),
    ]
    return Count(
        ask=[
            _(
                "An insurer's model flags claims that may be bogus. A miss costs {miss} and a "
                "false alarm costs 1, but the staff can look into only {capacity} alerts. Which of "
                "these thresholds should it use?"
            ).format(miss=miss, capacity=capacity),
            _table(options),
        ],
        answer=_cheapest(draw, allowed, prices),
        slips=slips,
        rarer=[
            *_dearer(allowed, prices, slips),
            *(ranking.cost_for_threshold(m.cost(**prices)) for m in options.values()),
            *(ranking.capacity_ignored(t) for t in options if t not in allowed),
            *_unpriced(options),
        ],
        hints=[
            _("Every flagged claim is an alert, whether it turns out to be bogus or not."),
            _(
                "Cross out the rows where caught plus false alarms is over the limit. Price the "
                "rest."
            ),
        ],
        working=[
            _costs(options, prices),
            _("Take the cheapest row that has no more than {n} alerts.").format(n=capacity),
        ],
    )


@exercise
def write_the_cheapest(draw: Draw) -> Function:
    def my_cheapest(
        actual: list[int], score: list[float], miss: float, false_alarm: float
    ) -> float:
        best, lowest = float("inf"), miss * sum(actual)  # flag nothing
        for threshold in sorted(set(score), reverse=True):
            fn = sum(a == 1 and s < threshold for a, s in zip(actual, score))
            fp = sum(a == 0 and s >= threshold for a, s in zip(actual, score))
            cost = miss * fn + false_alarm * fp
            if cost < lowest:
                best, lowest = threshold, cost
        return best

    def slips(actual: list[int], score: list[float], miss: float, false_alarm: float) -> list[Slip]:
        mispriced = rates.costs_swapped(miss, false_alarm), rates.costs_ignored()
        lowest = (
            ThresholdSweep(actual=actual, score=score)
            .costs(miss=miss, false_alarm=false_alarm)
            .min()
        )
        return [
            *(slip.then(lambda prices: my_cheapest(actual, score, **prices)) for slip in mispriced),
            ranking.cost_for_threshold(lowest),
        ]

    def is_clear(actual: list[int], score: list[float], miss: float, false_alarm: float) -> bool:
        """Costs worked out from rates tie exactly only if the rates are exact floats."""
        best = {my_cheapest(actual, score, miss + more, false_alarm) for more in (0, 1e-6)}
        exact = actual.count(0) == actual.count(1) in (1, 2, 4)
        return len(set(actual)) == 2 and (len(best) == 1 or exact)

    return Function(
        ask=[
            _(
                "Write `my_cheapest(actual, score, miss, false_alarm)`, which returns the "
                "threshold "
                'with the lowest total cost. Try each distinct score, and `float("inf")` for '
                "flagging nothing. Of thresholds that cost the same, return the highest."
            ),
            _(
                "A score can be any number. Both classes will be present, and both costs are above "
                "zero."
            ),
        ],
        answer=my_cheapest,
        cases=[
            (*phrases.scored_cases(draw, size), miss, 2)
            for size, miss in [(4, 9), (9, 7), (12, 11), (12, 1)]
        ],
        edge_cases={
            _("flagging nothing is cheapest"): ([0, 0, 1], [0.9, 0.8, 0.1], 1, 5),
            _("two thresholds cost the same"): ([1, 1, 0], [0.2, 0.9, 0.5], 3, 3),
            _("tied scores move together"): ([1, 0, 0, 1], [0.9, 0.4, 0.4, 0.4], 3, 2),
        },
        inputs=Inputs([LABEL], [SCORE], _PRICE, _PRICE, where=is_clear),
        slips=slips,
        hints=[
            _("At each threshold, count the positives below it and the negatives at or above it."),
            _(
                "Go from the highest threshold down, and replace the best so far only when the "
                "cost is strictly lower."
            ),
        ],
    )


@exercise
def average_precision(draw: Draw) -> Share:
    ranked = draw.each([1, 0, 0, 1, 0, 1, 0], [0, 1])
    draw.require(2 <= sum(ranked) <= 4)
    sweep = ThresholdSweep(actual=ranked, score=range(7, 0, -1))
    places = [place for place, label in enumerate(ranked, 1) if label]
    draw.require(abs(len(places) / places[-1] - sweep.auc) > 0.02)
    terms = " + ".join(f"{found}/{place}" for found, place in enumerate(places, 1))
    return Share(
        ask=[
            _(
                "A search engine ranks seven pages, best score first. Here 1 marks the relevant "
                "ones, and no other page is relevant. What is the average precision?"
            ),
            phrases.lists(ranked=ranked),
        ],
        answer=sweep.average_precision,
        also_right=rounded_on_the_way(
            lambda *each: fmean(each), *(found / place for found, place in enumerate(places, 1))
        ),
        slips=[
            ranking.pr_trapezoids(sweep),
            ranking.precision_at_every_threshold(sweep),
            ranking.auc_for_average_precision(sweep),
        ],
        rarer=[
            sizes.sum_for_mean(sweep.average_precision, len(places)),
            counting.wrong_total(sweep.average_precision * len(places), 7),
        ],
        given=[
            *ratio(_("the precision at the last relevant page alone"), len(places), places[-1]),
            result(
                _("the mean of 1 / rank, which counts only one relevant page at each stop"),
                fmean(1 / place for place in places),
            ),
            *rare(
                result(
                    _("the mean recall at the relevant pages"),
                    (len(places) + 1) / (2 * len(places)),
                )
            ),
        ],
        hints=[
            _("Walk down the list, and stop at each relevant page."),
            _("At each stop, what share of the pages so far are relevant? Average those shares."),
        ],
        working=[f"({terms}) / {len(places)} = {sweep.average_precision.text}"],
    )


@exercise
def write_average_precision(draw: Draw) -> Function:
    def my_average_precision(actual: list[int], score: list[float]) -> float:
        total, found_before = 0.0, 0
        for threshold in sorted(set(score), reverse=True):
            flagged = [a for a, s in zip(actual, score) if s >= threshold]
            found = sum(flagged)
            total += (found - found_before) / sum(actual) * found / len(flagged)
            found_before = found
        return total

    def slips(actual: list[int], score: list[float]) -> list[Slip]:
        sweep = ThresholdSweep(actual=actual, score=score)
        return [
            ranking.pr_trapezoids(sweep),
            ranking.precision_at_every_threshold(sweep),
            ranking.auc_for_average_precision(sweep),
            ranking.ties_split(actual, score),
        ]

    return Function(
        ask=[
            _(
                "Write `my_average_precision(actual, score)`. There will be at least one positive, "
                "the cases may be in any order, and scores may be tied."
            ),
            _("A score can be any number."),
        ],
        answer=my_average_precision,
        cases=[phrases.scored_cases(draw, 4), phrases.scored_cases(draw, 9)],
        edge_cases={
            _("every score is the same, so there is only one threshold"): ([1, 0, 0, 0], [0.5] * 4),
            _("two positives are found at once"): ([0, 1, 1, 0], [0.9, 0.6, 0.6, 0.1]),
        },
        inputs=Inputs([LABEL], [SCORE], where=lambda actual, _score: any(actual)),
        slips=slips,
        hints=[
            _("Go through the distinct scores from the highest down, as for a ROC curve."),
            _("At each, add the precision times the *gain* in recall since the threshold before."),
        ],
    )


judge_an_average_precision = exercise(choices.judge_an_average_precision)


@exercise
def brier_score(draw: Draw) -> Share:
    chance = draw.each([0.9, 0.2, 0.6, 0.3], [tenth / 10 for tenth in range(1, 10)])
    rained = draw.each([1, 0, 0, 1], [0, 1])
    errors = [round(c - r, 1) for c, r in zip(chance, rained, strict=True)]
    brier = norms.mse(actual=rained, predicted=chance)
    return Share(
        ask=[
            _(
                "A forecaster gave these chances of rain on four days, and 1 means that it rained. "
                "What is the Brier score?"
            ),
            phrases.lists(chance=chance, rained=rained),
        ],
        answer=brier,
        slips=[
            sizes.l1_for_l2(errors).then(lambda total: total / 4),
            sizes.sum_for_mean(brier, 4),
            sizes.extra_root(brier),
        ],
        rarer=[sizes.squared_last(errors)],
        given=[
            *phrases.of_errors(errors),
            result(
                _("the score with each chance set against the opposite outcome"),
                fmean((1 - abs(error)) ** 2 for error in errors),
            ),
            result(_("one minus the score, as if higher were better"), 1 - brier),
            *rare(
                result(
                    _("the share of the days that are wrong at a threshold of 0.5"),
                    fmean(abs(error) > 0.5 for error in errors),
                )
            ),
        ],
        hints=[
            _(
                "It is a measure that you met in lesson 06, applied to chances and to outcomes of "
                "0 or 1."
            ),
            _("Square the gap between each chance and its outcome, then take the mean."),
        ],
        working=[f"({' + '.join(f'{abs(error):g}²' for error in errors)}) / 4 = {brier:g}"],
    )


@exercise
def threshold_from_costs(draw: Draw) -> Share:
    miss, false_alarm = draw.whole(120, 60, 200, 10), draw.whole(30, 15, 45, 5)

    def threshold(prices: dict[str, float]) -> float:
        return prices["false_alarm"] / (prices["false_alarm"] + prices["miss"])

    best = threshold({"miss": miss, "false_alarm": false_alarm})
    return Share(
        ask=[
            _(
                "A bank's model gives a calibrated chance that each cheque is forged. Paying a "
                "forged cheque costs {miss}, refusing a good one costs {false_alarm}, and a right "
                "decision costs nothing. Above what chance should a cheque be refused?"
            ).format(miss=miss, false_alarm=false_alarm)
        ],
        answer=best,
        slips=[
            rates.costs_swapped(miss, false_alarm).then(threshold),
            rates.odds_for_share(false_alarm, miss),
            ranking.half_by_default(),
        ],
        given=[
            Quantity(_("the cost of a miss"), miss),
            Quantity(_("the cost of a false alarm"), false_alarm),
            *ratio(_("the cost of a miss over that of a false alarm"), miss, false_alarm),
            result(_("one minus the ratio of the two costs"), 1 - false_alarm / miss),
        ],
        hints=[
            _(
                "At a chance p, doing nothing risks p × the cost of a miss. Acting risks (1 − p) × "
                "the cost of a false alarm."
            ),
            _("The threshold is the p at which those two are equal."),
        ],
        working=[f"{false_alarm} / ({false_alarm} + {miss}) = {formats.score(best)}"],
    )


scores_from_a_balanced_sample = exercise(choices.scores_from_a_balanced_sample)
