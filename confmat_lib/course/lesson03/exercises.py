"""Exercises for lesson 03, the medical example."""

from confmat_lib.course import phrases
from confmat_lib.course.misconceptions import counting, rates, screening
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.practice.checker import (
    Choice,
    Count,
    Draw,
    Function,
    Matrix,
    Share,
    exercise,
    right,
    wrong,
)
from confmat_lib.practice.checker.inputs import SHARE, Inputs
from confmat_lib.practice.checker.matrix import binary, rows_of
from confmat_lib.practice.checker.number import rounded_on_the_way
from confmat_lib.practice.checker.quantities import (
    Quantity,
    Story,
    counts_of,
    of_matrix,
    rare,
    result,
)
from confmat_lib.practice.checker.question import Slip


def _patients() -> Story:
    return Story(
        _("people who are ill"),
        _("people who are healthy"),
        _("people who tested positive"),
        _("people who tested negative"),
    )


def _bayes_rounded(m: BinaryMatrix) -> list[float]:
    return rounded_on_the_way(lambda tp, both: tp / both, m.tp / m.total, m.flagged / m.total)


def _rates(test: BinaryMatrix, prevalence: float) -> list[Quantity]:
    return [
        Quantity(_("the prevalence"), prevalence),
        Quantity(_("the sensitivity"), test.recall),
        Quantity(_("the specificity"), test.specificity),
    ]


def _crowd(m: BinaryMatrix) -> str:
    return _("Of {total} cases, expect {tp} true positives and {fp} false ones.").format(
        total=formats.count(m.total), tp=formats.count(m.tp), fp=formats.count(m.fp)
    )


@exercise
def screening_precision(draw: Draw) -> Share:
    m, story = draw.matrix(tp=8, fn=2, fp=9, tn=81), _patients()
    return Share(
        ask=[
            _(
                "A screening test gives TP {tp}, FN {fn}, FP {fp} and TN {tn}, where positive "
                "means ill. What is its precision?"
            ).format(**m.cells._asdict())
        ],
        answer=m.precision,
        slips=[
            rates.recall_for_precision(m, story),
            rates.accuracy_instead(m),
            rates.out_of_everyone(m, "precision", story),
            counting.complement(m.precision),
            counting.wrong_positive_class(rows_of(m)).then(lambda rows: binary(rows).precision),
        ],
        rarer=[
            rates.odds_for_share(m.tp, m.fp),
            counting.count_for_share(m.tp),
            counting.count_for_share(m.flagged),
        ],
        given=of_matrix(m, story),
        hints=[
            _("Precision is the question that a patient asks on getting a positive result."),
            _("Two of the four cells hold people who tested positive. Which two?"),
            _("Add TP and FP. What share of that total is really ill?"),
        ],
        working=[repr(m.precision)],
    )


@exercise
def crowd_from_rates(draw: Draw) -> Matrix:
    cows, prevalence = draw.whole(2000, 2000, 8000, 2000), draw.percent(5, 5, 20, 5)
    test = BinaryMatrix.from_rates(
        recall=draw.percent(90, 70, 95, 5), specificity=draw.percent(96, 90, 98, 2)
    )
    m = test.at_prevalence(prevalence, total=cows)
    (tp, fn), (fp, tn) = rows = rows_of(m)
    story = Story(
        _("infected cows"),
        _("healthy cows"),
        _("cows that test positive"),
        _("cows that test negative"),
    )
    return Matrix(
        ask=[
            _(
                "A vet tests {cows:,} cows for an infection that {prevalence:.0%} of them have. "
                "The test's sensitivity is {sensitivity:.0%} and its specificity is "
                "{specificity:.0%}. Fill in the counts that you would expect."
            ).format(
                cows=cows,
                prevalence=prevalence,
                sensitivity=test.recall,
                specificity=test.specificity,
            )
        ],
        answer=rows,
        slips=[
            counting.errors_swapped(rows),
            screening.bottom_row_reversed(rows),
            screening.fpr_of_everyone(test, cows).then(
                lambda n: [[tp, fn], [round(n), fp + tn - round(n)]]
            ),
        ],
        rarer=[
            screening.rates_swapped(test).then(
                lambda shares: [
                    [round(share * sum(row)) for share in own] for own, row in zip(shares, rows)
                ]
            ),
            screening.prevalence_ignored(test).then(
                lambda _chance: rows_of(test.at_prevalence(0.5, total=cows))
            ),
        ],
        given=[*counts_of(m, story), *_rates(test, prevalence)],
        hints=[
            _("Split the herd by the truth first: how many are infected, and how many are not?"),
            _(
                "Sensitivity is the share of the top row in TP. Specificity is the share of the "
                "bottom row in TN."
            ),
        ],
        working=[
            _("{ill:,} cows are infected and {well:,} are not.").format(ill=tp + fn, well=fp + tn),
            phrases.counted(m),
        ],
    )


@exercise
def chance_of_illness(draw: Draw) -> Share:
    prevalence = draw.percent(2, 1, 4)
    test = BinaryMatrix.from_rates(
        recall=draw.percent(90, 75, 95, 5), specificity=draw.percent(95, 88, 97)
    )
    m = test.at_prevalence(prevalence, total=10_000)
    return Share(
        ask=[
            _(
                "An eye disease affects {prevalence:.0%} of people of your age. An optician's test "
                "has a sensitivity of {sensitivity:.0%} and a specificity of {specificity:.0%}. "
                "You test positive. What is the chance that you have the disease?"
            ).format(prevalence=prevalence, sensitivity=test.recall, specificity=test.specificity)
        ],
        answer=m.precision,
        also_right=_bayes_rounded(m),
        slips=[
            screening.sensitivity_for_chance(test),
            screening.prevalence_ignored(test),
            screening.result_ignored(prevalence),
            screening.top_of_bayes_only(test, prevalence),
            rates.odds_for_share(m.tp, m.fp),
        ],
        rarer=[
            screening.fpr_of_everyone(test, 10_000).then(lambda fp: m.tp / (m.tp + fp)),
            screening.specificity_for_chance(test),
            rates.specificity_for_fpr(m.tn).then(lambda fp: m.tp / (m.tp + fp)),
        ],
        given=[
            *_rates(test, prevalence),
            result(_("the share of everyone who tests positive"), m.flagged / m.total),
            result(_("the chance of being healthy after a positive result"), 1 - m.precision),
            *rare(
                result(_("the chance of being healthy after a negative result"), m.npv),
                result(_("the test's accuracy"), m.accuracy),
            ),
        ],
        hints=[
            _("Imagine 10,000 people of your age, and split them into ill and healthy."),
            _("How many of the ill test positive? How many of the healthy do?"),
            _("You are one of those two groups put together. What share of them is ill?"),
        ],
        working=[_crowd(m), repr(m.precision)],
    )


@exercise
def precision_in_the_wild(draw: Draw) -> Share:
    size, caught, blocked = 500, draw.whole(425, 350, 450, 25), draw.whole(20, 10, 40, 5)
    one_in = draw.pick(200, 100, 250, 500)
    test = binary([[caught, size - caught], [blocked, size - blocked]])
    m = test.at_prevalence(1 / one_in, total=100_000)
    story = Story(
        _("forged tickets"), _("genuine tickets"), _("tickets flagged"), _("tickets passed")
    )
    return Share(
        ask=[
            _(
                "A model for spotting forged tickets was tried on {size} forged ones and {size} "
                "genuine ones. It flagged {caught} of the forged and {blocked} of the genuine. At "
                "the stadium, 1 ticket in {one_in} is forged. What precision should you expect "
                "there?"
            ).format(size=size, caught=caught, blocked=blocked, one_in=one_in)
        ],
        answer=m.precision,
        also_right=_bayes_rounded(m),
        slips=[
            screening.precision_carried_over(test),
            rates.recall_for_precision(test, Story.plain()),
            screening.top_of_bayes_only(test, 1 / one_in),
        ],
        rarer=[rates.odds_for_share(m.tp, m.fp)],
        given=[
            Quantity(_("the prevalence at the stadium"), 1 / one_in),
            Quantity(_("the precision in the trial"), test.precision),
            *of_matrix(test, story),
            result(_("the share of the stadium's tickets that are flagged"), m.flagged / m.total),
        ],
        hints=[
            _("Get the recall and the false positive rate from the trial. Those carry over."),
            _("Apply them to a crowd of 100,000 tickets with the stadium's share of forgeries."),
        ],
        working=[repr(test.recall), repr(test.fpr), _crowd(m), repr(m.precision)],
    )


@exercise
def second_positive(draw: Draw) -> Share:
    prevalence = draw.percent(2, 1, 4)
    test = BinaryMatrix.from_rates(
        recall=draw.percent(90, 80, 95, 5), specificity=draw.percent(85, 80, 92)
    )
    once = test.at_prevalence(prevalence, total=10_000)
    twice = test.at_prevalence(once.precision, total=once.flagged)

    def again(before: float) -> float:
        return test.at_prevalence(before).precision

    return Share(
        ask=[
            _(
                "An allergy affects {prevalence:.0%} of children. A skin test has a sensitivity of "
                "{sensitivity:.0%} and a specificity of {specificity:.0%}. A child tests positive "
                "twice. If the two tests' errors are independent, what is the chance that the "
                "child has the allergy?"
            ).format(prevalence=prevalence, sensitivity=test.recall, specificity=test.specificity)
        ],
        answer=twice.precision,
        also_right=rounded_on_the_way(again, once.precision),
        slips=[
            screening.second_test_from_scratch(test, prevalence),
            screening.chances_combined(once.precision),
            screening.sensitivity_for_chance(test),
        ],
        rarer=[
            screening.both_positive_if_ill(test),
            screening.chance_squared(once.precision),
            screening.chance_doubled(once.precision),
            screening.prevalence_ignored(test).then(again),
        ],
        given=[
            *_rates(test, prevalence),
            Quantity(_("the chance after one positive"), once.precision),
            result(
                _("the share of everyone who has the allergy and tests positive twice"),
                twice.tp / once.total,
            ),
            result(
                _("the chance that a healthy child does not test positive twice"), 1 - test.fpr**2
            ),
            *rare(
                result(
                    _("the chance of at least one positive for a child with the allergy"),
                    1 - test.fnr**2,
                )
            ),
        ],
        hints=[
            _(
                "Imagine 10,000 children. How many with the allergy, and how many without, test "
                "positive once?"
            ),
            _(
                "Test only those children again, with the same two rates, and look at who is "
                "positive now."
            ),
        ],
        working=[
            _crowd(once),
            _("Test those positives again."),
            _crowd(twice),
            repr(twice.precision),
        ],
    )


@exercise
def choose_a_follow_up(draw: Draw) -> Choice:
    (errors,) = draw.each(["lesson"], ["lasting", "chance"])
    first, lasting, chance = draw.pick(
        (
            _("A urine test for a drug"),
            _("poppy seeds in the person's diet"),
            _("dust that falls into a sample by chance"),
        ),
        (
            _("A skin test for tuberculosis"),
            _("a vaccination in the person's childhood"),
            _("chance slips in writing down the result"),
        ),
        (
            _("A scan for lung tumours"),
            _("old scars in the person's lungs"),
            _("electrical noise that is different in every picture"),
        ),
    )
    # If even a few errors lasted, another kind of test could beat two repeats. Hence "all".
    ask = (
        _(
            "{test} gives some false positives, mostly because of {cause}. Someone tests positive. "
            "Which next step does most to settle whether the result is true?"
        )
        if errors == "lesson"
        else _(
            "{test} seldom misses a real case. It gives some false positives, and all of them come "
            "from {cause}. Someone tests positive. Which next step does most to settle whether the "
            "result is true?"
        )
    )
    another = _(
        "A test that is not fooled by the same things, though its rates are a little worse."
    )
    again = _("The same test twice more, since three false positives in a row are so unlikely.")
    if errors == "chance":
        options = [
            wrong(
                another,
                _(
                    "That would help, but it is only one more result, from a weaker test. Would "
                    "the cause of these errors be there again on a new try?"
                ),
                screening.REPEAT_DISMISSED,
            ),
            right(
                again,
                _(
                    "These errors come from chance, so each try is independent. Two new results "
                    "are more evidence than one from a weaker test."
                ),
            ),
        ]
    else:
        options = [
            right(
                another,
                _(
                    "What fooled the first test is unlikely to fool this one, so its result is new "
                    "evidence."
                ),
            ),
            wrong(
                again,
                _(
                    "They would be unlikely if they came from chance. Will their cause have gone "
                    "away by the next try?"
                ),
                screening.INDEPENDENCE_ASSUMED,
            ),
        ]
    return Choice(
        ask=[ask.format(test=first, cause=chance if errors == "chance" else lasting)],
        options=[
            *options,
            wrong(
                _("A more sensitive version of the same test, so that nothing can slip past it."),
                _(
                    "Sensitivity guards against misses. The doubt here is whether this is a false "
                    "alarm."
                ),
                screening.SENSITIVITY_FIRST,
            ),
        ],
        hints=[
            _("Suppose that this result is a false positive. Why did it happen?"),
            _("For each option, ask whether the same cause would produce a positive again."),
        ],
    )


@exercise
def needless_biopsies(draw: Draw) -> Count:
    people, prevalence = draw.whole(50_000, 20_000, 90_000, 10_000), draw.percent(2, 1, 5)
    test = BinaryMatrix.from_rates(
        recall=draw.percent(85, 70, 95, 5), specificity=draw.percent(93, 88, 97)
    )
    m = test.at_prevalence(prevalence, total=people)
    return Count(
        ask=[
            _(
                "A city plans to screen {people:,} people for a disease that {prevalence:.0%} of "
                "them have. The test's sensitivity is {sensitivity:.0%} and its specificity is "
                "{specificity:.0%}. Everyone who tests positive gets a biopsy. How many biopsies "
                "will be done on healthy people?"
            ).format(
                people=people,
                prevalence=prevalence,
                sensitivity=test.recall,
                specificity=test.specificity,
            )
        ],
        answer=round(m.fp),
        slips=[
            screening.fpr_of_everyone(test, people),
            rates.specificity_for_fpr(m.tn),
            counting.errors_swapped(rows_of(m)).then(lambda rows: binary(rows).fp),
        ],
        rarer=[counting.flagged_for_false(m.flagged)],
        given=[*counts_of(m, _patients()), *_rates(test, prevalence)],
        hints=[
            _("These are the false positives. One of the rates that you were given is not needed."),
            _("Count the healthy people, and take the share of them that the test fails to clear."),
        ],
        working=[
            _(
                "{healthy} people are healthy, and {fpr} of them test positive: {fp} needless "
                "biopsies, against {tp} that find the disease."
            ).format(
                healthy=formats.count(m.fp + m.tn),
                fpr=test.fpr.text,
                fp=formats.count(m.fp),
                tp=formats.count(m.tp),
            )
        ],
    )


@exercise
def write_npv(draw: Draw) -> Function:
    def my_npv(prevalence: float, sensitivity: float, specificity: float) -> float:
        cleared = specificity * (1 - prevalence)
        missed = (1 - sensitivity) * prevalence
        if cleared + missed == 0:
            return float("nan")
        return cleared / (cleared + missed)

    def slips(prevalence: float, sensitivity: float, specificity: float) -> list[Slip]:
        test = BinaryMatrix.from_rates(recall=sensitivity, specificity=specificity)
        m = test.at_prevalence(prevalence, total=1000)
        return [
            rates.specificity_for_npv(m),
            screening.negatives_of_everyone(m),
            rates.precision_for_npv(m),
            rates.zero_for_undefined(m.npv),
        ]

    def case() -> tuple[float, ...]:
        return tuple(
            draw.random.randrange(low, high, 5) / 100
            for low, high in [(5, 45), (60, 100), (60, 100)]
        )

    return Function(
        ask=[
            _(
                "Write `my_npv(prevalence, sensitivity, specificity)`: the chance of being healthy "
                'after a *negative* result. Give `float("nan")` if nobody would test negative.'
            ),
            _("Each argument is a share, and may be exactly zero or one."),
        ],
        answer=my_npv,
        cases=[case(), case(), case()],
        edge_cases={
            _("the test misses nobody"): (0.3, 1.0, 0.5),
            _("the test flags everyone"): (0.3, 1.0, 0.0),
        },
        inputs=Inputs(SHARE, SHARE, SHARE),
        slips=slips,
        hints=[
            _("Follow `chance_ill`, but keep the people who test negative."),
            _(
                "Two groups do: the healthy who are cleared, and the ill who are missed. Write "
                "each as a share of everyone."
            ),
        ],
    )
