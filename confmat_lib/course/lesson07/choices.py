"""The choices of lesson 07. `exercises.py` puts them in their places."""

from confmat_lib.course.misconceptions import counting, ranking, rates
from confmat_lib.display.language import _
from confmat_lib.practice.checker import (
    Choice,
    Draw,
    right,
    wrong,
)
from confmat_lib.practice.checker.choice import Option


def judge_an_average_precision(draw: Draw) -> Choice:
    (level,) = draw.each(["lesson"], ["better", "same", "worse"])
    if level == "worse":  # at a prevalence of a half, even the worst ranking scores about 0.31
        one_in, value = 2, draw.percent(35, 33, 39)
    elif level == "same":
        one_in = draw.pick(2, 3, 4, 5, 6)
        value = round(1 / one_in, 2)
    else:
        one_in, value = draw.pick(500, 50, 200, 1000), draw.percent(20, 15, 40)
    better = _("Far better than guessing, though far from perfect.")
    worse = _("Worse than guessing, which would score about one half.")
    same = _("About the same as guessing would score on these signals.")
    at_random = _("Guessing scores about the prevalence. What is the prevalence here?")
    unchecked = counting.BASELINE_UNCHECKED
    not_half = wrong(
        worse,
        _(
            "One half is the baseline for AUC. If you flag signals at random, what share of them "
            "are planets?"
        ),
        ranking.HALF_AS_PR_BASELINE,
    )
    if level == "worse":
        options = [
            wrong(better, at_random, unchecked),
            right(
                worse,
                _(
                    "Guessing scores about the prevalence, and here half of the signals are "
                    "planets. This is well below that."
                ),
            ),
            wrong(same, at_random, unchecked),
        ]
    elif level == "same":
        options = [
            wrong(better, at_random, unchecked),
            not_half
            if one_in > 2
            else wrong(
                worse, _("Guessing does score about one half here. Is this score any lower?")
            ),
            right(
                same,
                _("Guessing scores about the prevalence, which is {baseline:.2f} too.").format(
                    baseline=1 / one_in
                ),
            ),
        ]
    else:
        options = [
            right(
                better,
                _(
                    "Guessing scores about the prevalence, {baseline:g}. This is {times:g} times "
                    "that."
                ).format(baseline=1 / one_in, times=value * one_in),
            ),
            not_half,
            wrong(
                _("Poor, since it gives the wrong answer for most of the signals."),
                _(
                    "Precision is out of the flagged signals only. The great mass of others does "
                    "not come into it."
                ),
                rates.out_of_everyone.misconception,
            )
            if level == "lesson"
            else wrong(same, at_random, unchecked),
        ]
    return Choice(
        ask=[
            _(
                "A model hunts for new planets in telescope signals, where 1 signal in {one_in:,} "
                "is a planet. Its average precision is {value:.2f}. How good is that?"
            ).format(one_in=one_in, value=value)
        ],
        options=options,
        hints=[
            _("Put the trivial baseline beside it."),
            _("Random flags have the same precision at every recall. What is that precision?"),
        ],
    )


def scores_from_a_balanced_sample(draw: Draw) -> Choice:
    (way,) = draw.each(["lesson"], ["search", "formula", "neither"])
    prevalence = draw.percent(2, 1, 5)
    half = wrong(
        _("Use one half, since the two classes were the same size in the training sample."),
        _("That takes no account of the costs, or of how rare fraud really is."),
        ranking.half_by_default.misconception,
    )
    if way != "lesson":
        return _search_or_formula(way, prevalence, half)
    return Choice(
        ask=[
            _(
                "A model was trained on a sample that is half fraud, though only {prevalence:.0%} "
                "of real payments are. On real payments its AUC is {auc:.2f}. You know what each "
                "mistake costs. How should you set its threshold?"
            ).format(prevalence=prevalence, auc=0.94)
        ],
        options=[
            right(
                _("Find the cheapest threshold on held-out payments with the real share of fraud."),
                _(
                    "That needs only a good ranking. The other good way is to recalibrate the "
                    "scores on such payments, and then use the formula."
                ),
            ),
            wrong(
                _(
                    "Use the textbook formula, since so high an AUC shows that the scores are "
                    "right."
                ),
                _(
                    "AUC sees only the order. A model that learned that half of all payments are "
                    "fraud gives chances that are far too high."
                ),
                ranking.AUC_AS_CALIBRATION,
            ),
            half,
            wrong(
                _(
                    "Find the most accurate threshold on held-out payments with the real share of "
                    "fraud."
                ),
                _(
                    "Those are the right payments to use, but accuracy prices a miss and a false "
                    "alarm the same."
                ),
                counting.ACCURACY_TRUSTED,
            ),
        ],
        hints=[
            _("Will a score from this model be the real chance that a payment is fraud?"),
            _(
                "Which method uses the costs, and still works if the scores are only in the right "
                "order?"
            ),
        ],
    )


def _search_or_formula(way: str, prevalence: float, half: Option) -> Choice:
    """Never calibrated scores with the real prevalence too, for then both ways would be sound."""
    shift = 1 if way == "formula" else prevalence / (1 - prevalence)  # of the odds
    low, high = (shift * score / (shift * score + 1 - score) for score in (0.4, 0.9))
    search = _("Find the cheapest threshold on your held-out payments, just as they are.")
    formula = _("Put the two costs into the textbook formula, and use the scores just as they are.")
    neither = _("Wait for held-out payments that are like the real ones, and then search.")
    skewed = wrong(
        search,
        _(
            "Fraud is far commoner in those payments than in real ones. The search would see too "
            "few false alarms, and set the threshold too low."
        ),
        ranking.SEARCH_AT_ANOTHER_PREVALENCE,
    )
    uncalibrated = wrong(
        formula,
        _(
            "The formula needs calibrated scores. Do these scores match the shares that really are "
            "fraud?"
        ),
        ranking.FORMULA_WITHOUT_CALIBRATION,
    )
    no_need = _("There is no need to wait. One of the two methods already has what it needs.")
    options = {
        "search": [
            right(
                search,
                _(
                    "The scores are not calibrated, but the search does not need that. It needs "
                    "held-out payments with the real share of fraud, and you have them."
                ),
            ),
            uncalibrated,
            wrong(neither, no_need),
        ],
        "formula": [
            skewed,
            right(
                formula,
                _(
                    "The scores are calibrated on real payments, so the formula needs only the "
                    "costs."
                ),
            ),
            wrong(neither, no_need),
        ],
        "neither": [
            skewed,
            uncalibrated,
            right(
                neither,
                _(
                    "The formula needs calibrated scores, and the search needs the real share of "
                    "fraud. As things stand, you have neither."
                ),
            ),
        ],
    }
    return Choice(
        ask=[
            _(
                "A model was trained on a sample that is half fraud, though only {prevalence:.0%} "
                "of real payments are. Its maker may have adjusted the scores since. Of real "
                "payments scored 0.4, {low:.0%} are fraud. Of those scored 0.9, {high:.0%} are. "
                "The other scores follow the same pattern."
            ).format(prevalence=prevalence, low=low, high=high),
            _(
                "You have 50,000 held-out payments, and {share:.0%} of them are fraud. You know "
                "what each mistake costs, and a miss costs far more. How should you set the "
                "threshold?"
            ).format(share=prevalence if way == "search" else 0.5),
        ],
        options=[*options[way], half],
        hints=[
            _("Will a score from this model be the real chance that a payment is fraud?"),
            _(
                "The formula needs calibrated scores. The search needs held-out cases with the "
                "real prevalence."
            ),
        ],
    )
