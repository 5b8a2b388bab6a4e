"""The choices of lesson 05. `exercises.py` puts them in their places."""

from confmat_lib.course.misconceptions import ranking, rates
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.practice.checker import (
    Choice,
    Draw,
    right,
    wrong,
)


def move_the_threshold(draw: Draw) -> Choice:
    before, after = draw.distinct([0.5, 0.8], [tenth / 10 for tenth in range(1, 10)])
    along, against = (_("fall"), _("rise")) if after > before else (_("rise"), _("fall"))
    both = _("Recall and the false positive rate each {move} or stay the same.")
    return Choice(
        ask=[
            _(
                "A bank moves the threshold of its fraud model from {before} to {after}, and "
                "scores the same payments again. Which of these is certain?"
            ).format(before=before, after=after)
        ],
        options=[
            right(
                both.format(move=along),
                _(
                    "The rows of the matrix keep their totals, and cases cross between the columns "
                    "in one direction only."
                ),
            ),
            wrong(
                both.format(move=against),
                _("Does the new threshold flag more payments than the old one, or fewer?"),
                ranking.low_scores_flagged.misconception,
            ),
            wrong(
                _("Precision will {move}, because it trades off against recall.").format(
                    move=against
                ),
                _(
                    "That is usual, but not certain. The payments that change sides could happen "
                    "to be all frauds, or all honest."
                ),
            ),
            wrong(
                _("The model makes fewer mistakes in all than it did before."),
                _(
                    "One kind of mistake is traded for the other, and the total could go either "
                    "way."
                ),
            ),
        ],
        hints=[
            _(
                "Think of the payments whose scores lie between the two thresholds. What happens "
                "to them?"
            ),
            _(
                "The number of real frauds and of honest payments does not change. Which rates are "
                "out of those?"
            ),
        ],
    )


def what_auc_says(draw: Draw) -> Choice:
    (quoted,) = draw.each(["lesson"], ["auc", "accuracy", "precision"])
    auc, accuracy, precision = draw.distinct([0.91, 0.8, 0.7], [n / 100 for n in range(72, 95)])
    share = format({"accuracy": accuracy, "precision": precision}.get(quoted, auc), ".0%")
    ask = (
        _("A model that predicts which flights will be late has an AUC of {auc:.2f}. What follows?")
        if quoted == "lesson"
        else _(
            "A model that predicts which flights will be late has an AUC of {auc:.2f}. At the "
            "threshold in use, its accuracy is {accuracy:.2f} and its precision is "
            "{precision:.2f}. What follows?"
        )
    )
    pairs = _(
        "A late flight outscores a punctual one in {share} of such pairs, ties counting half."
    ).format(share=share)
    of_all = _(
        "The model gives the right answer, late or punctual, for {share} of all the flights."
    ).format(share=share)
    of_flagged = _(
        "Of the flights that the model flags as late, {share} really turn out to be late."
    ).format(share=share)
    order = _("AUC is about the order of the scores, and about nothing else.")
    if quoted == "lesson":
        options = [
            right(pairs, order),
            wrong(
                of_all,
                _(
                    "That is an accuracy, and there is none until someone picks a threshold. AUC "
                    "needs no threshold."
                ),
                ranking.AUC_AS_ACCURACY,
            ),
            wrong(
                of_flagged,
                _(
                    "That is a precision, which changes with the threshold and with how common "
                    "late flights are."
                ),
                ranking.AUC_AS_ACCURACY,
            ),
        ]
        hints = [
            _("Rule out anything that would change if the threshold moved."),
            _("Rule out anything that would change if every score were halved."),
        ]
    else:
        meanings = {
            "auc": (
                pairs,
                _("That sentence describes the AUC, which is about the order of the scores."),
            ),
            "accuracy": (
                of_all,
                _("That sentence describes the accuracy, which is out of all the flights."),
            ),
            "precision": (
                of_flagged,
                _("That sentence describes the precision, which is out of the flagged flights."),
            ),
        }
        taken_for = {"accuracy": rates.accuracy_instead.misconception}
        but = _("But {share} is the value of another metric.").format(share=share)
        options = [
            right(text, means)
            if name == quoted
            else wrong(
                text,
                formats.sentences(means, but),
                ranking.AUC_AS_ACCURACY if quoted == "auc" else taken_for.get(name),
            )
            for name, (text, means) in meanings.items()
        ]
        hints = [
            _("Which of the three metrics has the value that the options quote?"),
            _("Is that metric out of all the flights, the flagged flights, or pairs of flights?"),
        ]
    return Choice(
        ask=[ask.format(auc=auc, accuracy=accuracy, precision=precision)],
        options=[
            *options,
            wrong(
                _(
                    "Its scores are close to the real chances that each of the flights will be "
                    "late."
                ),
                _(
                    "Divide every score by ten. They are now far too low as chances. What happens "
                    "to the AUC?"
                ),
                ranking.AUC_AS_CALIBRATION,
            ),
        ],
        hints=hints,
    )


def a_very_low_auc(draw: Draw) -> Choice:
    (level,) = draw.each(["lesson"], ["low", "half", "high"])
    lowest, highest = {"half": (49, 51), "high": (92, 98)}.get(level, (4, 19))
    auc, recall = draw.percent(12, lowest, highest), draw.percent(5, 3, 15)
    ask = (
        _(
            "On thousands of held-out cases, your new model has an AUC of {auc:.2f}. What do you "
            "do first?"
        )
        if level == "lesson"
        else _(
            "On thousands of held-out cases, your new model has an AUC of {auc:.2f}. Other kinds "
            "of model get about the same from these features. At its present threshold it finds "
            "{recall:.0%} of the positives, and you need most of them. What do you do first?"
        )
    )
    coding = _("Check which class is coded as positive, and which class the scores are for.")
    features = _("Look for better features, because these carry almost no information.")
    threshold = _("Try other thresholds, because the present one must be badly placed.")
    not_noise = _("What AUC would features with no information give? This is a long way from that.")
    if level == "half":
        options = [
            wrong(coding, _("Swapping the classes gives 1 − AUC. Would that be any better here?")),
            right(
                features,
                _(
                    "Guessing gives 0.5, and no model that was tried does clearly better. So the "
                    "features are the first thing to doubt."
                ),
            ),
            wrong(
                threshold,
                _(
                    "A lower threshold would find more positives. But with this AUC, expect it to "
                    "flag about the same share of the negatives."
                ),
                ranking.AUC_AS_ACCURACY,
            ),
        ]
    elif level == "high":
        options = [
            wrong(
                coding,
                _(
                    "Scores for the wrong class give an AUC below 0.5. These scores are the right "
                    "way round."
                ),
            ),
            wrong(features, not_noise, ranking.THRESHOLD_AS_MODEL),
            right(
                threshold,
                _(
                    "The AUC shows that the ranking is good. The threshold is so high that most "
                    "positives fall below it, so lower it."
                ),
            ),
        ]
    else:
        options = [
            right(
                coding,
                _(
                    "The model separates the classes well, but backwards: reversed, it has an AUC "
                    "of {reversed:.2f}. Find out why before you reverse anything."
                ).format(reversed=1 - auc),
            ),
            wrong(features, not_noise, ranking.LOW_AUC_AS_NOISE),
            wrong(
                threshold,
                _("AUC already covers every threshold, so moving the threshold cannot change it."),
                ranking.AUC_AS_ACCURACY,
            ),
        ]
    return Choice(
        ask=[ask.format(auc=auc, recall=recall)],
        options=options,
        hints=[
            _("Guessing gives 0.5. How hard would it be to do this much worse by accident?"),
            _("In most pairs, the negative has the higher score. What could cause that?"),
        ]
        if level == "lesson"
        else [
            _("Guessing gives 0.5. Is this AUC far below that, near it, or far above it?"),
            _(
                "In most pairs, does the positive or the negative have the higher score? Could a "
                "new threshold change that?"
            ),
        ],
    )
