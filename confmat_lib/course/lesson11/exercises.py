"""Exercises for lesson 11, when the labels or the world are wrong."""

import math

from confmat_lib.course import phrases
from confmat_lib.course.misconceptions import counting, labels, rates, screening, sizes
from confmat_lib.course.misconceptions.defining import Story
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.practice.checker import (
    Amount,
    Choice,
    Draw,
    Function,
    Share,
    exercise,
    right,
    wrong,
)
from confmat_lib.practice.checker.inputs import SHARE, Inputs
from confmat_lib.practice.checker.quantities import Quantity, of_matrix, ratio, result
from confmat_lib.practice.checker.question import Slip


def judged(judge: BinaryMatrix, raw: float) -> list[Quantity]:
    return [
        Quantity(_("the raw rate"), raw),
        Quantity(_("the sensitivity"), judge.recall),
        Quantity(_("the specificity"), judge.specificity),
        result(_("the bottom of the correction's fraction"), judge.recall - judge.fpr),
    ]


@exercise
def which_labels_to_check(draw: Draw) -> Choice:
    goals = {
        "accuracy": _("You want a fair estimate of the model's true accuracy."),
        "find": _("You want to find as many wrong labels as you can."),
        "share": _("You want to know what share of all the labels are wrong."),
    }
    goal = draw.pick("accuracy", "find", "find", "share")
    confident = _("The model's most confident mistakes.")
    at_random = _("Photos picked at random, with the model's answers hidden.")
    if goal == "find":
        options = [
            right(
                confident, _("If a good model is sure and the label disagrees, doubt the label.")
            ),
            wrong(
                at_random,
                _("That *measures* the noise. But most of those labels will be right."),
                labels.WRONG_LABELS_SOUGHT_BLINDLY,
            ),
        ]
    else:
        options = [
            right(at_random, _("Only a random sample can stand for all of the photos.")),
            wrong(
                confident,
                _(
                    "Many of those labels will be wrong, but they are not typical. And you would "
                    "never see a photo on which the label and the model are both wrong."
                ),
                labels.UNTYPICAL_CASES_RECHECKED,
            ),
        ]
    return Choice(
        ask=[
            _(
                "A good model sorts photos of plants, and its test set has {photos:,} labelled "
                "photos. An expert has time to label {time} of them again. {goal} Which photos do "
                "you give her?"
            ).format(
                photos=draw.whole(20_000, 10_000, 50_000, 10_000),
                time=draw.whole(300, 200, 500, 100),
                goal=goals[goal],
            )
        ],
        options=[
            *options,
            wrong(
                _("The photos on which the model is least sure."),
                _(
                    "Those are the hard photos. They are not typical, and an unsure model is only "
                    "weak evidence against a label."
                ),
                labels.WRONG_LABELS_SOUGHT_BLINDLY
                if goal == "find"
                else labels.UNTYPICAL_CASES_RECHECKED,
            ),
            wrong(
                _("None. Where the two disagree, replace the label with the model's answer."),
                _("Then the model would score 100%, however good or bad it is."),
                labels.MODEL_AS_TRUTH,
            ),
        ],
        hints=[
            _("Is the goal to *find* something, or to *measure* something?"),
            _("To find, look where it is most likely. To measure, look at typical cases."),
        ],
    )


@exercise
def recall_of_a_perfect_model(draw: Draw) -> Share:
    total, prevalence, noise = 10_000, draw.percent(4, 2, 9), draw.percent(2, 2, 6)
    faulty = round(total * prevalence)
    tp, fn = round(faulty * (1 - noise)), round((total - faulty) * noise)
    m = BinaryMatrix(tp=tp, fn=fn, fp=faulty - tp, tn=total - faulty - fn)
    return Share(
        ask=[
            _(
                "Of {total:,} machine parts, {faulty} are really faulty. A tired inspector labels "
                "them, and gives the wrong label to {noise:.0%} of the faulty parts and "
                "{noise:.0%} of the good ones. A perfect model flags exactly the faulty parts. "
                "What is its recall, measured against the inspector's labels?"
            ).format(total=total, faulty=faulty, noise=noise)
        ],
        answer=m.recall,
        slips=[labels.noise_subtracted(noise)],
        rarer=[labels.labels_trusted(), counting.complement(m.recall)],
        given=[
            Quantity(_("the share of labels that are wrong"), noise),
            Quantity(_("the parts that are really faulty"), faulty),
            Quantity(_("the parts that are really good"), total - faulty),
            *ratio(_("the recall if no faulty part were labelled good"), faulty, faulty + fn),
            *of_matrix(
                m, Story(_("parts labelled faulty"), _("parts labelled good"), *Story.plain()[2:])
            ),
        ],
        hints=[
            _("Two kinds of part are labelled faulty. How many are there of each kind?"),
            _("The model flags only one of those two kinds. The other kind counts as its misses."),
        ],
        working=[
            _(
                "The inspector labels {tp} faulty parts and {fn} good ones as faulty. The model "
                "rightly leaves those {fn} alone, and each counts as a miss."
            ).format(tp=tp, fn=fn),
            repr(m.recall),
        ],
    )


@exercise
def kappa_of_two_raters(draw: Draw) -> Share:
    tp, fn, fp = draw.whole(10, 5, 14), draw.whole(10, 4, 12), draw.whole(5, 3, 9)
    m = BinaryMatrix(tp=tp, fn=fn, fp=fp, tn=100 - tp - fn - fp)
    first, second = m.prevalence, m.flagged / m.total
    chance = first * second + (1 - first) * (1 - second)
    table = Table(
        ["", _("second says yes"), _("second says no")],
        [[_("first says yes"), str(tp), str(fn)], [_("first says no"), str(fp), str(m.tn)]],
    )
    return Share(
        ask=[
            _("Two doctors read the same 100 X-rays, and say if a bone is broken. What is kappa?"),
            table,
        ],
        answer=m.kappa,
        slips=[
            labels.raw_agreement(m),
            labels.chance_as_half(m),
            labels.kappa_not_scaled(m.accuracy, chance),
        ],
        rarer=[labels.chance_of_one_class(m)],
        given=[
            Quantity(_("the raw agreement"), m.accuracy),
            Quantity(_("the chance agreement"), chance),
            Quantity(_("the first doctor's share of “yes”"), first),
            Quantity(_("the second doctor's share of “yes”"), second),
            *(
                result(
                    _("kappa with one doctor's shares used for both"),
                    1 - (1 - m.accuracy) / (2 * yes * (1 - yes)),
                )
                for yes in (first, second)
            ),
        ],
        hints=[
            _("How often does each doctor say yes? Use the row totals and the column totals."),
            _("For chance, multiply the two “yes” shares, multiply the two “no” shares, and add."),
            _("Kappa is (agreement − chance) / (1 − chance)."),
        ],
        working=[
            _(
                "They agree on {agreement:.2f} of the X-rays. By chance they would agree on "
                "{first:.2f} × {second:.2f} + {not_first:.2f} × {not_second:.2f} = {chance:.4g}."
            ).format(
                agreement=m.accuracy,
                first=first,
                second=second,
                not_first=1 - first,
                not_second=1 - second,
                chance=chance,
            ),
            f"({m.accuracy:.2f} − {chance:.4g}) / (1 − {chance:.4g}) = {m.kappa.text}",
        ],
    )


@exercise
def true_pass_rate(draw: Draw) -> Share:
    judge = BinaryMatrix.from_rates(
        recall=draw.percent(95, 75, 95, 5), specificity=draw.percent(70, 60, 95, 5)
    )
    passed = draw.whole(55, 35, 85, 5)
    true, raw = judge.corrected_prevalence(flagged=passed, total=100), passed / 100
    draw.require(0.1 < true < 0.95)
    return Share(
        ask=[
            _(
                "A language model grades translations. It passes {sensitivity:.0%} of the good "
                "ones, and rejects {specificity:.0%} of the bad ones. It passes {raw:.0%} of a new "
                "system's translations. What share of them are really good?"
            ).format(sensitivity=judge.recall, specificity=judge.specificity, raw=raw)
        ],
        answer=true,
        slips=[
            labels.raw_rate_trusted(raw),
            labels.judges_rates_swapped(raw, judge),
            labels.only_misses_corrected(raw, judge),
            labels.correction_not_scaled(raw, judge),
        ],
        rarer=[labels.judged_twice(raw, judge)],
        given=judged(judge, raw),
        hints=[
            _("What would this judge report if every translation were bad? And if all were good?"),
            _("The raw rate lies between those two. What share of the way along is it?"),
        ],
        working=[repr(true)],
    )


@exercise
def name_the_drift(draw: Draw) -> Choice:
    recall, fpr = draw.percent(80, 70, 90, 5), draw.percent(4, 2, 5)
    prevalence, cause = draw.percent(10, 8, 20, 2), draw.pick("rarer", "positives", "negatives")

    def month(recall: float, fpr: float, prevalence: float) -> BinaryMatrix:
        test = BinaryMatrix.from_rates(recall=recall, specificity=1 - fpr)
        return test.at_prevalence(prevalence, total=10_000)

    months = {
        _("January"): month(recall, fpr, prevalence),
        _("June"): month(
            recall / (2 if cause == "positives" else 1),
            fpr * (2 if cause == "negatives" else 1),
            prevalence / (2 if cause == "rarer" else 1),
        ),
    }
    rows = [[name, *(f"{n:,.0f}" for n in m.cells)] for name, m in months.items()]
    causes = {
        "rarer": (
            _("Spam has become rarer. The filter treats each kind of email as it did before."),
            _("Recall and FPR are as they were. Only the sizes of the two classes have changed."),
            _("Add TP and FN for each month. Is there less spam than there was?"),
        ),
        "positives": (
            _("Spam now gets lower scores, so the filter misses a larger share of it."),
            _("There is as much spam as before and FPR is the same, but recall has halved."),
            _("That would lower the recall. Work it out for each month."),
        ),
        "negatives": (
            _("Good mail now gets higher scores, so the filter blocks a larger share of it."),
            _("Recall and the amount of spam are the same, but FPR has doubled."),
            _("That would raise the FPR. Work it out for each month."),
        ),
    }
    return Choice(
        ask=[
            _(
                "A spam filter's precision has fallen, though nobody has changed the filter or its "
                "threshold. Here are its counts on 10,000 emails from each of two months. What "
                "has happened?"
            ),
            Table(["", "TP", "FN", "FP", "TN"], rows),
        ],
        options=[
            right(text, why) if name == cause else wrong(text, why_not, labels.DRIFTS_CONFUSED)
            for name, (text, why, why_not) in causes.items()
        ],
        hints=[
            _("Precision falls in all three stories, so it cannot tell them apart."),
            _("Work out the prevalence, the recall and the FPR for each month. Which has moved?"),
        ],
    )


@exercise
def precision_in_two_groups(draw: Draw) -> Share:
    model = BinaryMatrix.from_rates(
        recall=draw.percent(75, 60, 90, 5), specificity=draw.percent(90, 80, 95, 5)
    )
    first = model.at_prevalence(draw.percent(40, 25, 40, 5), total=1000)
    prevalence = draw.percent(10, 4, 12, 2)
    second = model.at_prevalence(prevalence, total=1000)
    return Share(
        ask=[
            _(
                "A model flags students who may leave their course. In both evening and day "
                "classes, its recall is {recall:.0%} and its FPR is {fpr:.0%}. In evening classes "
                "{first:.0%} of students leave, and its precision is {precision:.0%}. In day "
                "classes {second:.0%} leave. What is its precision there?"
            ).format(
                recall=model.recall,
                fpr=model.fpr,
                first=first.prevalence,
                precision=first.precision,
                second=prevalence,
            )
        ],
        answer=second.precision,
        slips=[
            labels.same_precision(first),
            labels.precision_in_step(first, prevalence),
            rates.recall_for_precision(second, Story.plain()),
            screening.top_of_bayes_only(model, prevalence),
        ],
        given=[
            Quantity(_("the prevalence in day classes"), prevalence),
            Quantity(_("the prevalence in evening classes"), first.prevalence),
            Quantity(_("the recall"), model.recall),
            Quantity(_("the FPR"), model.fpr),
            result(_("the share of day students who are flagged"), second.flagged / second.total),
            *ratio(_("the true positives for each false positive"), second.tp, second.fp),
            *ratio(
                _("the precision if the FPR applied to every student"),
                second.tp,
                second.tp + model.fpr * second.total,
            ),
        ],
        hints=[
            _("Imagine 1,000 day students. How many leave, and how many stay?"),
            _("How many of each kind are flagged? You need nothing from the evening classes."),
        ],
        working=[phrases.counted(second), repr(second.precision)],
    )


@exercise
def which_kappa(draw: Draw) -> Choice:
    sorted_into, is_ordered = draw.pick(
        (_("support emails by topic, coded 1 for bills, 2 for delivery and 3 for returns"), False),
        (_("photos by animal, coded 1 for cat, 2 for dog, 3 for bird and 4 for fish"), False),
        (_("burns as mild, moderate, severe or critical"), True),
        (_("essays as poor, fair, good or excellent"), True),
    )
    plain = _("Plain kappa, which counts every disagreement the same.")
    weighted = _("Weighted kappa, which counts a disagreement by its size.")
    if is_ordered:
        options = [
            right(
                weighted, _("These classes have an order, so a near miss should count for less.")
            ),
            wrong(
                plain,
                _("Is a disagreement between neighbours as bad as one between the two ends?"),
                labels.ORDER_MISJUDGED,
            ),
        ]
    else:
        options = [
            right(plain, _("The numbers are only names. No two classes are nearer than others.")),
            wrong(
                weighted,
                _("It would change if you gave the classes other codes. Do these have an order?"),
                labels.ORDER_MISJUDGED,
            ),
        ]
    return Choice(
        ask=[
            _(
                "Two people sort the same {cases} {sorted_into}. Most fall in one class. Which "
                "number best says how well the two agree?"
            ).format(cases=draw.whole(200, 100, 500, 50), sorted_into=sorted_into)
        ],
        options=[
            *options,
            wrong(
                _("The raw agreement, which is the share of cases on the diagonal."),
                _("When most cases fall in one class, this is high even for people who guess."),
                labels.raw_agreement.misconception,
            ),
        ],
        hints=[
            _("Ask whether some disagreements are bigger than others."),
            _("Would the classes mean the same if you listed them in another order?"),
        ],
    )


@exercise
def log_loss_of_three(draw: Draw) -> Amount:
    actual = draw.pick([1, 0, 1], [0, 1, 0], [0, 0, 1], [1, 1, 0])
    score = draw.distinct([0.8, 0.1, 0.3], [0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95])
    sweep = ThresholdSweep(actual=actual, score=score)
    given = [chance if rained else 1 - chance for rained, chance in zip(actual, score, strict=True)]
    losses = " + ".join(f"{-math.log(chance):.3f}" for chance in given)
    return Amount(
        ask=[
            _(
                "A forecast gives the chance of rain on three days. In `actual`, 1 means that it "
                "rained. What is the log loss? You will need Python or a calculator."
            ),
            phrases.lists(actual=actual, score=score),
        ],
        answer=sweep.log_loss,
        slips=[
            labels.outcome_ignored(score),
            labels.base_ten(sweep.log_loss),
            sizes.sum_for_mean(sweep.log_loss, len(score)),
        ],
        rarer=[labels.brier_for_log_loss(sweep.brier)],
        given=[
            result(_("the mean chance given to what happened"), sum(given) / len(given)),
            result(_("the log loss with logarithms to base 2"), sweep.log_loss / math.log(2)),
            *(
                Quantity(_("the loss on day {day}").format(day=day), -math.log(chance))
                for day, chance in enumerate(given, 1)
            ),
        ],
        hints=[
            _("For each day, write down the chance that the forecast gave to what happened."),
            _("Take the natural logarithm of each, change its sign, and take the mean."),
        ],
        working=[
            _("The chances given to what happened are {chances}.").format(
                chances=formats.joined(f"{chance:g}" for chance in given)
            ),
            f"({losses}) / 3 = {sweep.log_loss.text}",
        ],
    )


@exercise
def repair_or_retrain(draw: Draw) -> Choice:
    auc, fall = draw.percent(88, 84, 93), draw.pick(0, 0.2)
    repair = _("Fit Platt scaling on some recent cases, and test it on other recent cases.")
    retrain = _("Find out what has changed in the cases, and train a new model on recent ones.")
    if fall:
        options = [
            right(retrain, _("The AUC has fallen, so the *order* of the scores is now worse.")),
            wrong(
                repair,
                _("That keeps the scores in the same order, so it cannot bring back the AUC."),
                labels.RANKING_OR_CALIBRATION,
            ),
        ]
    else:
        options = [
            right(repair, _("The order is as good as ever. Only the scale needs to be repaired.")),
            wrong(
                retrain,
                _("That is far more work than is needed. Has the order of the scores got worse?"),
                labels.RANKING_OR_CALIBRATION,
            ),
        ]
    return Choice(
        ask=[
            _(
                "A year ago a model was well calibrated, and its AUC was {before:.2f}. On many "
                "recent cases its AUC is {now:.2f}, and of those that it scores near 0.4, only "
                "{share:.0%} are positive. What is the least work that can give it both its old "
                "AUC and good calibration?"
            ).format(before=auc, now=auc - fall, share=draw.percent(15, 10, 25, 5))
        ],
        options=[
            *options,
            wrong(
                _("Fit Platt scaling on the cases that the model was trained on."),
                _("Those cases show the world as it was, and the model has already seen them."),
                labels.REPAIRED_ON_TRAINING_CASES,
            ),
        ],
        hints=[
            _("AUC depends only on the order of the scores. Has it changed?"),
            _("Calibration changes what each score says, and leaves the order alone."),
        ],
    )


def _better_than_guessing(raw: float, *rates: float) -> tuple[float, ...]:
    return raw, *(rates if sum(rates) > 1 else (round(1 - rate, 2) for rate in rates))


@exercise
def write_the_correction(draw: Draw) -> Function:
    def my_true_rate(raw: float, sensitivity: float, specificity: float) -> float:
        true = (raw + specificity - 1) / (sensitivity + specificity - 1)
        return min(max(true, 0), 1)

    def slips(raw: float, sensitivity: float, specificity: float) -> list[Slip]:
        judge = BinaryMatrix.from_rates(recall=sensitivity, specificity=specificity)
        return [
            labels.judges_rates_swapped(raw, judge),
            labels.correction_not_scaled(raw, judge),
            labels.not_clipped(raw, judge),
        ]

    def case() -> tuple[float, ...]:
        return tuple(
            draw.random.randrange(low, high, 5) / 100
            for low, high in [(40, 70), (90, 100), (70, 90)]
        )

    return Function(
        ask=[
            _(
                "Write `my_true_rate(raw, sensitivity, specificity)`, which corrects a judge's raw "
                "pass rate. If the formula gives less than 0, return 0. If it gives more than 1, "
                "return 1. The judge is better than guessing."
            )
        ],
        answer=my_true_rate,
        cases=[case(), case(), case()],
        edge_cases={
            _("the raw rate is below the judge's FPR"): (0.1, 0.9, 0.85),
            _("the raw rate is above the judge's sensitivity"): (0.95, 0.9, 0.85),
        },
        inputs=Inputs(
            SHARE,
            SHARE,
            SHARE,
            then=_better_than_guessing,
            where=lambda _raw, *rates: sum(rates) > 1.001,
        ),
        slips=slips,
        hints=[
            _("The top of the fraction is the raw rate minus the FPR."),
            _("`max(x, 0)` is never below 0, and `min(x, 1)` is never above 1."),
        ],
    )
