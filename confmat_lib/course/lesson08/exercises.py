"""Exercises for lesson 08, how sure you can be."""

from confmat_lib.course import phrases
from confmat_lib.course.lesson08 import choices
from confmat_lib.course.misconceptions import counting, rates, uncertainty
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.practice.checker import (
    Count,
    Draw,
    Function,
    Share,
    exercise,
)
from confmat_lib.practice.checker.inputs import COUNT, LABEL, Inputs, Values
from confmat_lib.practice.checker.quantities import (
    Quantity,
    of_matrix,
    rare,
    result,
)
from confmat_lib.practice.checker.question import Slip

_GROUP = Values("ab", ("web", "shop", "phone", "post"))


@exercise
def lowest_likely_recall(draw: Draw) -> Share:
    m = draw.matrix(tp=17, fn=3, fp=30, tn=950)
    low, high = m.recall.interval()
    return Share(
        ask=[
            _(
                "A model looks for cracks in bridges. What is the lower end of the 95% Wilson "
                "interval for its recall? Type the calculation, or use the library in Jupyter."
            ),
            phrases.unlettered(m, _("cracked"), _("safe")),
        ],
        answer=low,
        slips=[
            uncertainty.estimate_for_bound(m.recall),
            uncertainty.wald(int(m.tp), int(m.tp + m.fn)).then(min),
            uncertainty.all_cases_as_sample(m).then(min),
            uncertainty.precisions_interval(m).then(min),
        ],
        rarer=[uncertainty.upper_end(high)],
        given=[
            result(
                _("the recall less one standard error, with no 1.96"),
                m.recall - (m.recall * m.fnr / (m.tp + m.fn)) ** 0.5,
            ),
            result(
                _("the simple ± interval's lower end, with all the cases as the sample size"),
                m.recall - 1.96 * (m.recall * m.fnr / m.total) ** 0.5,
            ),
            result(_("95% of the recall"), 0.95 * m.recall),
            result(_("the recall less 5 points"), m.recall - 0.05),
            *rare(*of_matrix(m)),
        ],
        hints=[
            _("Put the four counts into `cl.BinaryMatrix(tp=..., fn=..., fp=..., tn=...)`."),
            _("`.recall.interval()` gives two numbers. The first is the lower end."),
        ],
        working=[
            repr(m.recall),
            _(
                "Its interval runs from {low} to {high}. It is wide because it rests on only {n} "
                "cracks."
            ).format(low=formats.percent(low), high=formats.percent(high), n=m.tp + m.fn),
        ],
    )


@exercise
def write_wilson(draw: Draw) -> Function:
    def my_wilson(hits: int, n: int) -> tuple[float, float]:
        z = 1.96
        centre = (hits + z**2 / 2) / (n + z**2)
        reach = z * (hits * (n - hits) / n + z**2 / 4) ** 0.5 / (n + z**2)
        return centre - reach, centre + reach

    def case(n: int) -> tuple[int, int]:
        return draw.random.randrange(2, n - 1), n

    return Function(
        ask=[
            _(
                "Write `my_wilson(hits, n)`, which returns the low and the high end of the 95% "
                "Wilson interval, from the formula in the lesson. Use 1.96 for z."
            )
        ],
        answer=my_wilson,
        cases=[case(20), case(9), case(400)],
        edge_cases={_("every case is a hit"): (5, 5), _("no case is a hit"): (0, 12)},
        inputs=Inputs(
            COUNT, COUNT, then=lambda hits, rest: (hits, hits + rest), where=lambda _hits, n: n
        ),
        slips=lambda hits, n: [
            uncertainty.wald(hits, n),
            rates.results_swapped(*my_wilson(hits, n)),
        ],
        hints=[
            _("Work out the centre and the reach separately. Both are divided by `n + z**2`."),
            _("Return the centre minus the reach, and the centre plus the reach."),
        ],
    )


what_an_interval_says = exercise(choices.what_an_interval_says)


@exercise
def cases_needed(draw: Draw) -> Count:
    cases, narrower = draw.whole(150, 100, 400, 50), draw.pick(3, 2, 4, 5)
    return Count(
        ask=[
            _(
                "A test set with {cases} faulty parts gives an interval for recall that your "
                "manager finds too wide. By the square-root rule, how many faulty parts are needed "
                "in all to divide its width by {narrower}?"
            ).format(cases=cases, narrower=narrower)
        ],
        answer=cases * narrower**2,
        slips=[uncertainty.width_in_step(cases, narrower)],
        rarer=[uncertainty.extra_for_total(cases * (narrower**2 - 1))],
        given=[
            Quantity(_("the faulty parts that you have"), cases),
            Quantity(_("the factor by which the width must shrink"), narrower),
            result(_("how many times as many parts are needed"), narrower**2),
            result(_("the parts that you have, times twice the factor"), cases * 2 * narrower),
            result(
                _("the parts that you have, times the square root of the factor"),
                cases * narrower**0.5,
            ),
            result(_("the parts that you have, divided by the factor"), cases / narrower),
            result(
                _("the parts that you have, divided by the square of the factor"),
                cases / narrower**2,
            ),
        ],
        hints=[
            _("The width goes with 1 / √n."),
            _(
                "By what must you multiply n, so that its square root is multiplied by {narrower}?"
            ).format(narrower=narrower),
        ],
        working=[f"{cases} × {narrower}² = {cases * narrower**2:,}"],
    )


a_perfect_sample = exercise(choices.a_perfect_sample)


@exercise
def count_the_evidence(draw: Draw) -> Count:
    (both, first), (second, neither) = draw.table([[412, 31], [19, 38]])
    rows = [
        [_("old model right"), str(both), str(second)],
        [_("old model wrong"), str(first), str(neither)],
    ]
    return Count(
        ask=[
            _(
                "Two models read the same handwritten postcodes. How many of the postcodes carry "
                "any evidence about which model is the more accurate?"
            ),
            Table(["", _("new model right"), _("new model wrong")], rows),
        ],
        answer=first + second,
        slips=[
            uncertainty.net_for_disagreements(first, second),
            uncertainty.agreements_counted(both + first + second + neither),
        ],
        rarer=[
            rates.term_left_out(first),
            rates.term_left_out(second),
            uncertainty.agreements_counted(first + second + neither),
        ],
        hints=[
            _("If both models get a postcode right, does that favour either of them?"),
            _("Add up the cells in which one model is right and the other is wrong."),
        ],
        working=[
            _(
                "Only the disagreements count: {first} + {second} = {sum}. If the models were "
                "equally good, each of those would be a coin toss."
            ).format(first=first, second=second, sum=first + second)
        ],
    )


read_a_comparison = exercise(choices.read_a_comparison)


an_honest_estimate = exercise(choices.an_honest_estimate)


@exercise
def the_hidden_group(draw: Draw) -> Share:
    day, day_found = draw.whole(450, 400, 500, 10), draw.whole(423, 360, 480)
    night, night_found = draw.whole(50, 30, 60, 5), draw.whole(22, 10, 30)
    draw.require(0.88 < day_found / day < 0.98 and night_found < 0.7 * night)
    overall = (day_found + night_found) / (day + night)
    return Share(
        ask=[
            _(
                "A car's camera spotted {found} of {all} pedestrians in a trial. Of those who were "
                "there in daylight, it spotted {day_found} of {day}. The rest were there at night. "
                "What is its recall at night?"
            ).format(found=day_found + night_found, all=day + night, day_found=day_found, day=day)
        ],
        answer=night_found / night,
        slips=[
            uncertainty.overall_for_group(day_found + night_found, day + night),
            counting.complement(night_found / night),
        ],
        rarer=[
            uncertainty.other_group(day_found, day),
            counting.wrong_total(night_found, day + night),
            counting.count_for_share(night_found),
        ],
        given=[
            Quantity(_("the pedestrians at night"), night),
            Quantity(_("the pedestrians spotted at night"), night_found),
            result(
                _("the gap between the daylight rate and the overall rate"),
                day_found / day - overall,
            ),
            result(
                _("the night rate if night and day had as many pedestrians each"),
                2 * overall - day_found / day,
            ),
        ],
        hints=[
            _("How many pedestrians were there at night? How many of those were spotted?"),
            _("Subtract the daylight counts from the overall counts. Do not subtract the rates."),
        ],
        working=[
            _(
                "At night it spotted {found} of {night}, which is {recall}. The overall {overall} "
                "hid that."
            ).format(
                found=night_found,
                night=night,
                recall=formats.percent(night_found / night),
                overall=formats.percent((day_found + night_found) / (day + night)),
            )
        ],
    )


@exercise
def write_recall_by_group(draw: Draw) -> Function:
    def my_recalls(actual: list[int], predicted: list[int], group: list[str]) -> dict[str, float]:
        recalls = {}
        for name in sorted(set(group)):
            found = [p for a, p, g in zip(actual, predicted, group) if g == name and a == 1]
            recalls[name] = sum(found) / len(found) if found else float("nan")
        return recalls

    def slips(actual: list[int], predicted: list[int], group: list[str]) -> list[Slip]:
        recalls = my_recalls(actual, predicted, group)
        found = sum(a * p for a, p in zip(actual, predicted, strict=True))
        return [
            uncertainty.overall_for_group(found, sum(actual)).then(
                lambda rate: dict.fromkeys(recalls, rate)
            ),
            rates.arguments_swapped(my_recalls(predicted, actual, group)),
            rates.zero_for_undefined([*recalls.values()]).then(
                lambda zeroed: dict(zip(recalls, zeroed, strict=True))
            ),
        ]

    def case(names: list[str], size: int) -> tuple[list[int], list[int], list[str]]:
        actual = [1] * len(names) + draw.random.choices([0, 1], k=size - len(names))
        group = names + draw.random.choices(names, k=size - len(names))
        return actual, draw.random.choices([0, 1], k=size), group

    return Function(
        ask=[
            _(
                "Write `my_recalls(actual, predicted, group)`, which returns a dictionary from "
                "each "
                'group to its recall. A group with no positives gets `float("nan")`.'
            )
        ],
        answer=my_recalls,
        cases=[case(["a", "b"], 5), case(["a", "b", "c"], 14)],
        edge_cases={_("one group has no positives"): ([1, 0, 0], [1, 1, 0], ["a", "b", "b"])},
        inputs=Inputs([LABEL], [LABEL], [_GROUP]),
        slips=slips,
        hints=[
            _("Loop over `set(group)`. For each name, keep only that group's actual positives."),
            _(
                "Its recall is the share of those that were predicted as 1. Check that there are "
                "any first."
            ),
        ],
    )
