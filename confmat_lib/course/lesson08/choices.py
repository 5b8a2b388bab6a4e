"""The choices of lesson 08. `exercises.py` puts them in their places."""

from confmat_lib.course.misconceptions import screening, uncertainty
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.practice.checker import (
    Choice,
    Draw,
    right,
    wrong,
)
from confmat_lib.practice.checker.matrix import binary


def what_an_interval_says(draw: Draw) -> Choice:
    (sample,) = draw.each(["lesson"], ["random", "repeated", "enriched"])
    m = draw.matrix(tp=60, fn=1, fp=20, tn=1)
    low, high = (f"{end:.0%}" for end in m.precision.interval())
    covers = _("Intervals made in this way contain the true precision in about 95% of samples.")
    sound = right(
        covers,
        _("The 95% describes the method. This one interval either contains the truth or does not."),
    )
    beliefs = [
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
                "The interval is not about single cases. With more cases it would narrow, and the "
                "scores would not."
            ),
            uncertainty.INTERVAL_OF_CASES,
        ),
        wrong(
            _("Precision will stay in this range if the model is used on a different population."),
            _(
                "The interval allows only for the luck of the sample. Lesson 03 showed what "
                "another prevalence can do."
            ),
            screening.precision_carried_over.misconception,
        ),
    ]
    if sample == "lesson":
        return Choice(
            ask=[
                _(
                    "On a random sample, a model's precision is {precision:.0%}, with a 95% "
                    "interval of {low} to {high}. Which statement is correct?"
                ).format(precision=m.precision, low=low, high=high)
            ],
            options=[sound, *beliefs],
            hints=[
                _("In the explorer, what stayed fixed, and what changed from sample to sample?"),
                _("What was it that about 95% of the lines did?"),
            ],
        )
    narrow = _("Intervals made in this way are too narrow, as the cases are not independent.")
    too_high = _("Intervals made in this way lie too high, as illness is rarer in real use.")
    independent = wrong(
        narrow, _("Each scan is of a different patient, so no patient is counted twice.")
    )
    typical = wrong(
        too_high,
        _(
            "The patients were drawn at random from the clinic, so illness is about as common "
            "among them as in real use."
        ),
    )
    how, options = {
        "random": (
            _("The patients were drawn at random from the clinic, and each gave one scan."),
            [sound, independent, typical],
        ),
        "repeated": (
            _(
                "The patients were drawn at random from the clinic, and each gave several scans "
                "that are almost the same."
            ),
            [
                wrong(
                    covers,
                    _(
                        "That needs independent cases. Does a second scan of the same patient tell "
                        "you as much as a new patient would?"
                    ),
                    uncertainty.REPEATS_AS_INDEPENDENT,
                ),
                right(
                    narrow,
                    _(
                        "The interval counts every scan as new evidence, but the real sample size "
                        "is nearer the number of patients."
                    ),
                ),
                typical,
            ],
        ),
        "enriched": (
            _("The patients were chosen so that half were ill, and each gave one scan."),
            [
                wrong(
                    covers,
                    _(
                        "That needs cases like those that the model will meet. What happens to "
                        "precision when illness is rarer?"
                    ),
                    screening.precision_carried_over.misconception,
                ),
                independent,
                right(
                    too_high,
                    _(
                        "Precision falls with the prevalence. The interval allows only for the "
                        "luck of the sample, so it cannot warn you of that."
                    ),
                ),
            ],
        ),
    }[sample]
    return Choice(
        ask=[
            formats.sentences(
                _(
                    "A model will read scans at a clinic where {prevalence:.0%} of the patients "
                    "are ill. In a test, with each scan as one case, its precision is "
                    "{precision:.0%}, with a 95% interval of {low} to {high}."
                ).format(
                    prevalence=draw.percent(5, 3, 9), precision=m.precision, low=low, high=high
                ),
                how,
                _("You want to know its true precision at the clinic. Which statement is correct?"),
            )
        ],
        options=[*options, draw.pick(*beliefs)],
        hints=[
            _("An interval allows for the luck of the sample, and for nothing else."),
            _("Are the cases independent? Are they drawn from those that the model will meet?"),
        ],
    )


def a_perfect_sample(draw: Draw) -> Choice:
    (leaks,) = draw.each(["lesson"], ["few", "many"])
    found = draw.whole(800, 600, 950, 50) if leaks == "many" else draw.whole(12, 6, 18)
    others = draw.whole(300, 200, 900, 100)
    low = formats.percent(binary([[found, 0], [0, others]]).recall.interval().low)
    lower = _("It missed none here, but its true recall could be a good deal lower.")
    never = _("It does not miss leaks, since not one of the resamples had a miss.")
    near = (
        _("Its recall is very near 100%, since the test set has hundreds of cases.")
        if leaks == "lesson"
        else _("Its recall is very near 100%, since the sample is big enough to show it.")
    )
    if leaks == "many":
        first = wrong(
            lower,
            _("That would be so with only a few leaks. Work out Wilson's interval for this many."),
        )
        last = right(
            near,
            _(
                "The bootstrap's interval is still too narrow. But with so many leaks, Wilson's "
                "reaches down only to {low}."
            ).format(low=low),
        )
    else:
        first = right(
            lower,
            _(
                "Resampling cannot draw a miss that is not in the sample. Wilson's interval "
                "reaches down to {low}."
            ).format(low=low),
        )
        last = wrong(
            near,
            _("Recall is out of the leaks alone. How many of those are there?"),
            uncertainty.all_cases_as_sample.misconception,
        )
    return Choice(
        ask=[
            _(
                "A model finds all {found} gas leaks in a test set that also has {others} good "
                "pipes. A bootstrap gives its recall an interval of 100% to 100%. What do you "
                "report?"
            ).format(found=found, others=others)
        ],
        options=[
            first,
            wrong(
                never,
                _(
                    "Each resample is drawn from the same leaks. Could any of them have held a "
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
            last,
        ],
        hints=[
            _("Would a model that finds nine leaks in ten ever get a run like this?"),
            _("The FN cell is empty. What does the bootstrap do with an empty cell?"),
        ],
    )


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
                _(
                    "The interval contains differences in both directions, so more cases are "
                    "needed."
                ),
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
            _("Does it contain values at which the old model is the better one?"),
        ],
    )


def an_honest_estimate(draw: Draw) -> Choice:
    (expect,) = draw.each(["lesson"], ["lower", "same", "higher"])
    tried, cases = draw.whole(200, 100, 500, 50), draw.whole(300, 200, 600, 50)
    f1 = draw.percent(74, 60, 85)
    lower = _("Probably a lower F1. Scoring it on other cases would give a fair estimate.")
    same = _("About the same F1. Luck could have pushed this figure either up or down.")
    higher = _("Probably a higher F1. Scoring it on other cases would show how much higher.")
    ask = _(
        "You try {tried} thresholds on {cases} held-out cases, and the best has an F1 of {f1:.2f}. "
        "What should you expect from that threshold on new cases?"
    )
    lucky = right(
        lower,
        _(
            "The winner won partly by suiting the accidents of these cases, and that part will not "
            "repeat."
        ),
    )
    if expect == "lesson":
        options = [
            lucky,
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
        ]
    elif expect == "lower":
        options = [
            lucky,
            wrong(
                same,
                _(
                    "That is true for cases that played no part in the choice. These cases chose "
                    "the threshold."
                ),
                uncertainty.TUNED_ON_THE_TEST,
            ),
            wrong(
                higher,
                _("You picked the highest. Is its luck likely to have been good, bad or average?"),
                uncertainty.TUNED_ON_THE_TEST,
            ),
        ]
    elif expect == "same":
        ask = _(
            "You try {tried} thresholds on {cases} held-out cases, and keep the best. On {cases} "
            "other held-out cases it has an F1 of {f1:.2f}. What should you expect from that "
            "threshold on new cases?"
        )
        options = [
            wrong(
                lower,
                _(
                    "That is true for the F1 on the cases that chose the threshold. Is this figure "
                    "from those cases?"
                ),
            ),
            right(
                same,
                _(
                    "You chose on some cases and scored on others. The figure is noisy, but the "
                    "choice does not make it lean either way."
                ),
            ),
            wrong(
                higher,
                _(
                    "This figure was not picked for being low. Why would new cases be kinder than "
                    "these?"
                ),
            ),
        ]
    else:
        ask = _(
            "You try {tried} thresholds on {cases} held-out cases, and keep the best. You score it "
            "on twenty random batches of other held-out cases, and the worst batch has an F1 of "
            "{f1:.2f}. What should you expect from that threshold on new cases?"
        )
        options = [
            wrong(
                lower,
                _(
                    "That is true for a figure that was picked for being the best. How was this "
                    "one picked?"
                ),
            ),
            wrong(
                same,
                _(
                    "That is true for a batch that is picked without looking. This one was picked "
                    "for its score."
                ),
                uncertainty.WORST_SLICE_TRUSTED,
            ),
            right(
                higher,
                _(
                    "The batches differ only by luck, so the worst of twenty was very likely "
                    "unlucky. That will not repeat."
                ),
            ),
        ]
    return Choice(
        ask=[ask.format(tried=tried, cases=cases, f1=f1)],
        options=options,
        hints=[
            _("Each threshold's F1 on these cases is its true F1 plus some luck."),
            _("You picked the highest. Is its luck likely to have been good, bad or average?"),
        ]
        if expect == "lesson"
        else [
            _("An F1 that is measured on a sample is the true F1 plus some luck."),
            _(
                "Was this figure picked from many for being high, or for being low? If so, what "
                "kind of luck did it probably have?"
            ),
        ],
    )
