"""Exercises for lesson 08, how sure you can be."""

from confmat_lib.course import phrases
from confmat_lib.course.misconceptions import counting, rates, screening, uncertainty
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.practice.checker import (
    Choice,
    Count,
    Draw,
    Function,
    Share,
    exercise,
    right,
    wrong,
)
from confmat_lib.practice.checker.inputs import COUNT, LABEL, Inputs, Values
from confmat_lib.practice.checker.matrix import binary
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
                "interval for its recall? You may use the library."
            ),
            phrases.unlettered(m, _("cracked"), _("sound")),
        ],
        answer=low,
        slips=[
            uncertainty.estimate_for_bound(m.recall),
            uncertainty.wald(int(m.tp), int(m.tp + m.fn)).then(min),
            uncertainty.all_cases_as_sample(m).then(min),
            uncertainty.precisions_interval(m).then(min),
        ],
        rarer=[uncertainty.upper_end(high)],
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


@exercise
def what_an_interval_says(draw: Draw) -> Choice:
    m = draw.matrix(tp=60, fn=1, fp=20, tn=1)
    low, high = (f"{end:.0%}" for end in m.precision.interval())
    return Choice(
        ask=[
            _(
                "On a random sample, a model's precision is {precision:.0%}, with a 95% interval "
                "of {low} to {high}. Which statement is sound?"
            ).format(precision=m.precision, low=low, high=high)
        ],
        options=[
            right(
                _("Intervals made in this way hold the true precision in about 95% of samples."),
                _(
                    "The 95% describes the method. This one interval either holds the truth or "
                    "does not."
                ),
            ),
            wrong(
                _("In about 95% of new samples of any size, precision will land in this range."),
                _(
                    "The interval is about the true precision. Think how far a new sample of three "
                    "cases could stray."
                ),
                uncertainty.INTERVAL_OF_CASES,
            ),
            wrong(
                _("About 95% of the flagged cases have a score that lies within this range."),
                _(
                    "The interval is not about single cases. With more cases it would narrow, and "
                    "the scores would not."
                ),
                uncertainty.INTERVAL_OF_CASES,
            ),
            wrong(
                _(
                    "Precision will stay in this range if the model is used on a different "
                    "population."
                ),
                _(
                    "The interval allows only for the luck of the sample. Lesson 03 showed what "
                    "another prevalence can do."
                ),
                screening.precision_carried_over.misconception,
            ),
        ],
        hints=[
            _("In the explorer, what stayed fixed, and what changed from sample to sample?"),
            _("What was it that about 95% of the lines did?"),
        ],
    )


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
        hints=[
            _("The width goes with 1 / √n."),
            _(
                "By what must you multiply n, so that its square root is multiplied by {narrower}?"
            ).format(narrower=narrower),
        ],
        working=[f"{cases} × {narrower}² = {cases * narrower**2:,}"],
    )


@exercise
def a_perfect_sample(draw: Draw) -> Choice:
    found, others = draw.whole(12, 6, 18), draw.whole(300, 200, 900, 100)
    low = binary([[found, 0], [0, others]]).recall.interval().low
    return Choice(
        ask=[
            _(
                "A model finds all {found} gas leaks in a test set that also has {others} sound "
                "pipes. A bootstrap gives its recall an interval of 100% to 100%. What do you "
                "report?"
            ).format(found=found, others=others)
        ],
        options=[
            right(
                _("It missed none here, but its true recall could be a good deal lower."),
                _(
                    "Resampling cannot draw a miss that is not in the sample. Wilson's interval "
                    "reaches down to {low}."
                ).format(low=formats.percent(low)),
            ),
            wrong(
                _("It does not miss leaks, since not one of the resamples had a miss."),
                _(
                    "Each resample is drawn from the same few leaks. Could any of them have held a "
                    "miss?"
                ),
                uncertainty.PERFECT_AS_CERTAIN,
            ),
            wrong(
                _("Nothing yet: the bootstrap needs running again with far more resamples."),
                _(
                    "More resamples are more copies of the same cases. What would a million of "
                    "them show?"
                ),
                uncertainty.PERFECT_AS_CERTAIN,
            ),
            wrong(
                _("Its recall is very near 100%, since the test set has hundreds of cases."),
                _("Which of those cases is recall out of?"),
                uncertainty.all_cases_as_sample.misconception,
            ),
        ],
        hints=[
            _("Would a model that finds nine leaks in ten ever get a run like this?"),
            _("The FN cell is empty. What does the bootstrap do with an empty cell?"),
        ],
    )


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


@exercise
def read_a_comparison(draw: Draw) -> Choice:
    gap, reach = draw.whole(21, 10, 40), draw.whole(35, 5, 60)
    draw.require(abs(gap - reach) > 3)
    better = _("These cases show that the new model ranks better than the old one.")
    unclear = _("These cases cannot tell us which of the two models ranks better.")
    zero = _("Look at where 0, which means no difference, lies in relation to the interval.")
    return Choice(
        ask=[
            _(
                "On the same cases, a new model's AUC is {gap:.3f} higher than the old one's. The "
                "paired 95% interval for that difference is {low:.3f} to {high:.3f}. What do you "
                "conclude?"
            ).format(gap=gap / 1000, low=(gap - reach) / 1000, high=(gap + reach) / 1000)
        ],
        options=[
            right(
                unclear,
                _("The interval holds differences in both directions, so more cases are needed."),
            )
            if reach > gap
            else right(
                better,
                _(
                    "The whole interval is above 0. Whether the gain is worth having is another "
                    "question."
                ),
            ),
            wrong(better, zero, uncertainty.NOISE_AS_WIN) if reach > gap else wrong(unclear, zero),
            wrong(
                _("The two models have been shown to rank such cases equally well."),
                _("Look at the upper end of the interval. Has a gain of that size been ruled out?"),
                uncertainty.UNCLEAR_AS_EQUAL,
            ),
        ],
        hints=[
            _("Every value in the interval is a difference that fits the data."),
            _("Does it hold values at which the old model is the better one?"),
        ],
    )


@exercise
def an_honest_estimate(draw: Draw) -> Choice:
    tried, cases = draw.whole(200, 100, 500, 50), draw.whole(300, 200, 600, 50)
    f1 = draw.percent(74, 60, 85)
    return Choice(
        ask=[
            _(
                "You try {tried} thresholds on {cases} held-out cases, and the best has an F1 of "
                "{f1:.2f}. What should you expect from that threshold on new cases?"
            ).format(tried=tried, cases=cases, f1=f1)
        ],
        options=[
            right(
                _("Probably a lower F1. Scoring it on other cases would show how much lower."),
                _(
                    "The winner won partly by suiting the accidents of these cases, and that part "
                    "will not repeat."
                ),
            ),
            wrong(
                _("The same F1 on average, since the model was not trained on those cases."),
                _(
                    "The model's weights never saw them. But something else was chosen by looking "
                    "at them."
                ),
                uncertainty.TUNED_ON_THE_TEST,
            ),
            wrong(
                _("The same F1 on average, since trying so many thresholds makes it reliable."),
                _("Each threshold that you try is one more chance for luck to look like skill."),
                uncertainty.TUNED_ON_THE_TEST,
            ),
        ],
        hints=[
            _("Each threshold's F1 on these cases is its true F1 plus some luck."),
            _("You picked the highest. Is its luck likely to have been good, bad or average?"),
        ],
    )


@exercise
def the_hidden_group(draw: Draw) -> Share:
    day, day_found = draw.whole(450, 400, 500, 10), draw.whole(423, 360, 480)
    night, night_found = draw.whole(50, 30, 60, 5), draw.whole(22, 10, 30)
    draw.require(0.88 < day_found / day < 0.98 and night_found < 0.7 * night)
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
