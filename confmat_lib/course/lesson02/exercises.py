"""Exercises for lesson 02, the derived metrics."""

from statistics import fmean

from confmat_lib.course import phrases
from confmat_lib.course.misconceptions import counting, rates, sizes
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.tables import Table
from confmat_lib.metrics.cells import divide
from confmat_lib.metrics.formulas import f1_of_rates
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
from confmat_lib.practice.checker.inputs import COUNT, Inputs
from confmat_lib.practice.checker.matrix import binary, rows_of
from confmat_lib.practice.checker.number import rounded_on_the_way
from confmat_lib.practice.checker.quantities import (
    Quantity,
    Story,
    of_matrix,
    ratio,
    result,
)
from confmat_lib.practice.checker.question import Slip


def _cases(draw: Draw) -> list[tuple[int, ...]]:
    return [tuple(draw.random.sample(range(1, 60), 4)) for _case in range(3)]


def _matrices() -> Inputs:
    return Inputs(COUNT, COUNT, COUNT, COUNT, where=lambda *counts: any(counts))


@exercise
def search_recall(draw: Draw) -> Share:
    m = draw.matrix(tp=12, fn=20, fp=4, tn=4964)
    story = Story(
        _("relevant documents"),
        _("irrelevant documents"),
        _("documents returned"),
        _("documents left out"),
    )
    return Share(
        ask=[
            _(
                "An archive holds {total:,} documents, and {relevant} of them are relevant to a "
                "lawyer's case. A search returns {flagged} documents, of which {tp} are relevant. "
                "What is the recall of the search?"
            ).format(total=m.total, relevant=m.tp + m.fn, flagged=m.flagged, tp=m.tp)
        ],
        answer=m.recall,
        slips=[
            rates.precision_for_recall(m, story),
            rates.out_of_everyone(m, "recall", story),
            counting.complement(m.recall),
            rates.odds_for_share(m.tp, m.fn),
        ],
        given=[
            *of_matrix(m, story),
            *ratio(
                _("the documents returned, relevant or not, over the relevant ones"),
                m.flagged,
                m.tp + m.fn,
            ),
        ],
        hints=[
            _("Recall asks how much of what was there to be found was found."),
            _("Divide the relevant documents that were returned by all the relevant documents."),
        ],
        working=[repr(m.recall)],
    )


@exercise
def false_positive_rate(draw: Draw) -> Share:
    m = draw.matrix(tp=45, fn=15, fp=21, tn=119)
    story = Story(_("copied essays"), _("original essays"), _("essays flagged"), _("essays passed"))
    return Share(
        ask=[
            _(
                "A university tests a tool that looks for copied essays. What is its false "
                "positive rate?"
            ),
            phrases.unlettered(m, _("copied"), _("original")),
        ],
        answer=m.fpr,
        slips=[
            rates.specificity_for_fpr(m.specificity),
            rates.fpr_out_of_flagged(m, story),
            rates.out_of_everyone(m, "fpr", story),
            rates.fnr_for_fpr(m, story),
            rates.odds_for_share(m.fp, m.tn),
        ],
        given=of_matrix(m, story),
        hints=[
            _("It is the chance that an honest student is accused."),
            _("Use only the row of original essays. What share of that row was flagged?"),
        ],
        working=[repr(m.fpr)],
    )


@exercise
def f1_from_rates(draw: Draw) -> Share:
    precision, recall = draw.percent(80, 65, 95, 5), draw.percent(20, 10, 45, 5)
    f1 = f1_of_rates(precision, recall)
    return Share(
        ask=[
            _(
                "A model that spots rude comments has a precision of {precision:.0%} and a recall "
                "of {recall:.0%}. What is its F1?"
            ).format(precision=precision, recall=recall)
        ],
        answer=f1,
        slips=[rates.arithmetic_mean_for_f1(precision, recall), rates.f1_without_two(f1)],
        rarer=[rates.upside_down(f1)],
        given=[
            Quantity(_("the precision"), precision),
            Quantity(_("the recall"), recall),
            result(_("the geometric mean of the two rates"), (precision * recall) ** 0.5),
            result(_("the product of the two rates"), precision * recall),
            result(
                _("twice the product of the two rates, not yet divided by anything"),
                2 * precision * recall,
            ),
        ],
        hints=[
            _("F1 is the harmonic mean, so expect it to be nearer the smaller rate."),
            _("Take twice the product of the two rates, and divide by their sum."),
        ],
        working=[f"F1 = 2 × {precision:g} × {recall:g} / ({precision:g} + {recall:g}) = {f1:.3f}"],
    )


@exercise
def write_precision_and_recall(draw: Draw) -> Function:
    def my_rates(tp: int, fn: int, fp: int, tn: int) -> tuple[float, float]:
        precision = tp / (tp + fp) if tp + fp > 0 else float("nan")
        recall = tp / (tp + fn) if tp + fn > 0 else float("nan")
        return precision, recall

    def slips(tp: int, fn: int, fp: int, tn: int) -> list[Slip]:
        rows = [[tp, fn], [fp, tn]]
        return [
            rates.results_swapped(*my_rates(tp, fn, fp, tn)),
            counting.wrong_positive_class(rows).then(lambda rows: my_rates(*rows[0], *rows[1])),
            rates.zero_for_undefined(my_rates(tp, fn, fp, tn)),
            rates.both_undefined(my_rates(tp, fn, fp, tn)),
        ]

    return Function(
        ask=[
            _(
                "Write `my_rates(tp, fn, fp, tn)`, which returns the precision and then the "
                "recall. "
                'Give `float("nan")` for either one when it is undefined.'
            )
        ],
        answer=my_rates,
        cases=_cases(draw),
        edge_cases={
            _("nothing is flagged"): (0, 4, 0, 6),
            _("there are no positives"): (0, 0, 3, 7),
            _("every flag is wrong"): (0, 2, 5, 3),
        },
        inputs=_matrices(),
        slips=slips,
        hints=[
            _("To return two values, separate them with a comma: `return first, second`."),
            _("Each has TP on top. Check whether its bottom is 0 before you divide."),
        ],
    )


@exercise
def write_f1(draw: Draw) -> Function:
    def my_f1(tp: int, fn: int, fp: int) -> float:
        bottom = 2 * tp + fp + fn
        return 2 * tp / bottom if bottom > 0 else float("nan")

    def slips(tp: int, fn: int, fp: int) -> list[Slip]:
        m = binary([[tp, fn], [fp, 0]])
        return [
            rates.arithmetic_mean_for_f1(m.precision, m.recall),
            rates.f1_without_two(m.f1),
            rates.f1_with_tp_once(m),
            rates.zero_for_undefined(m.f1),
        ]

    return Function(
        ask=[
            _(
                "Write `my_f1(tp, fn, fp)`. It should be 0 for a model that has positives to find "
                'and finds none, and `float("nan")` only when all three counts are 0.'
            )
        ],
        answer=my_f1,
        cases=[case[:3] for case in _cases(draw)],
        edge_cases={
            _("nothing is flagged, so precision is undefined but F1 is not"): (0, 4, 0),
            _("precision and recall are both 0, but F1 is still defined"): (0, 2, 3),
            _("there are false alarms but no positives"): (0, 0, 3),
            _("there are only true negatives"): (0, 0, 0),
        },
        inputs=Inputs(COUNT, COUNT, COUNT),
        slips=slips,
        hints=[
            _("Going by way of precision and recall runs into 0/0 sooner than it needs to."),
            _(
                "Use the form of F1 that is written in counts, and check its bottom before "
                "dividing."
            ),
        ],
    )


@exercise
def balanced_accuracy(draw: Draw) -> Share:
    m = draw.matrix(tp=12, fn=28, fp=18, tn=342)
    story = Story(_("unpaid loans"), _("repaid loans"), _("loans flagged"), _("loans passed"))
    return Share(
        ask=[
            _(
                "A lender's model predicts which loans will go unpaid, coded as 1. scikit-learn "
                "prints this matrix for it. What is its balanced accuracy?"
            ),
            phrases.printed_by_scikit_learn(m),
        ],
        answer=m.balanced_accuracy,
        also_right=rounded_on_the_way(lambda *both: fmean(both), m.recall, m.specificity),
        slips=[
            rates.accuracy_instead(m),
            rates.balanced_with_precision(m),
            rates.one_class_only(m.recall),
            counting.transposed(rows_of(m)).then(lambda rows: binary(rows).balanced_accuracy),
        ],
        rarer=[rates.one_class_only(m.specificity), sizes.sum_for_mean(m.balanced_accuracy, 2)],
        given=[
            *of_matrix(m, story),
            result(_("the product of the recall and the specificity"), m.recall * m.specificity),
        ],
        hints=[
            _("Each row is one actual class. What share of each row is on the diagonal?"),
            _("Those two shares are the specificity and the recall. Take their mean."),
        ],
        working=[phrases.counted(m), repr(m.balanced_accuracy)],
    )


@exercise
def write_mcc(draw: Draw) -> Function:
    def my_mcc(tp: int, fn: int, fp: int, tn: int) -> float:
        totals = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
        if totals == 0:
            return float("nan")
        return float((tp * tn - fp * fn) / totals**0.5)

    def slips(tp: int, fn: int, fp: int, tn: int) -> list[Slip]:
        totals = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
        return [
            sizes.missing_root(divide(tp * tn - fp * fn, totals)),
            rates.zero_for_undefined(my_mcc(tp, fn, fp, tn)),
        ]

    return Function(
        ask=[
            _(
                "Write `my_mcc(tp, fn, fp, tn)` from the formula in the lesson. "
                'Give `float("nan")` when it is undefined.'
            )
        ],
        answer=my_mcc,
        cases=_cases(draw),
        edge_cases={
            _("the model is always wrong"): (0, 4, 6, 0),
            _("the model flags everything"): (4, 0, 6, 0),
        },
        inputs=_matrices(),
        slips=slips,
        hints=[
            _("The bottom multiplies the two row totals and the two column totals."),
            _("`x ** 0.5` is a square root. If any of the four totals is 0, so is the bottom."),
        ],
    )


@exercise
def share_flagged(draw: Draw) -> Share:
    prevalence = draw.percent(4, 2, 6)
    recall, precision = draw.percent(90, 70, 95, 5), draw.percent(12, 8, 25)
    times = recall / precision
    return Share(
        ask=[
            _(
                "At a port, {prevalence:.0%} of containers hold something undeclared. A model is "
                "tuned to a recall of {recall:.0%}, which leaves its precision at {precision:.0%}. "
                "Every container that it flags must be opened. What share of all containers is "
                "that?"
            ).format(prevalence=prevalence, recall=recall, precision=precision)
        ],
        answer=times * prevalence,
        also_right=rounded_on_the_way(lambda caught: caught / precision, recall * prevalence),
        slips=[
            rates.false_alarms_left_out(recall * prevalence),
            rates.upside_down(times).then(lambda ratio: ratio * prevalence),
        ],
        rarer=[rates.flags_per_positive(times)],
        given=[
            Quantity(_("the prevalence"), prevalence),
            Quantity(_("the precision"), precision),
            Quantity(_("the recall"), recall),
            result(_("the product of the three rates"), prevalence * recall * precision),
            result(
                _("the share of the containers that are false alarms"),
                (times - recall) * prevalence,
            ),
        ],
        hints=[
            _(
                "Imagine 10,000 containers. How many hold something, and how many of those are "
                "caught?"
            ),
            _("The ones caught are only a share of those flagged, and precision says what share."),
        ],
        working=[
            _(
                "share flagged = recall / precision × prevalence = {r:g} / {p:g} × {v:g} = "
                "{flagged}"
            ).format(
                r=recall, p=precision, v=prevalence, flagged=formats.percent(times * prevalence)
            )
        ],
    )


@exercise
def break_even(draw: Draw) -> Amount:
    old, new = draw.matrix(tp=34, fn=26, fp=40, tn=900), draw.matrix(tp=52, fn=8, fp=166, tn=774)
    draw.require(old.fn > new.fn + 3)
    extra, saved = new.fp - old.fp, old.fn - new.fn
    rows = [[name, str(m.fn), str(m.fp)] for name, m in [(_("old"), old), (_("new"), new)]]
    return Amount(
        ask=[
            _(
                "Two models look for leaks in the same water pipes. A false alarm, which sends out "
                "a crew for nothing, costs 1. At what cost of a missed leak do the two tie?"
            ),
            Table([_("model"), _("missed leaks"), _("false alarms")], rows),
        ],
        answer=extra / saved,
        slips=[rates.upside_down(extra / saved), rates.no_difference_taken(new)],
        rarer=[rates.extra_false_alarms_alone(extra), rates.no_difference_taken(old)],
        given=[
            Quantity(_("the extra false alarms"), extra),
            Quantity(_("the misses saved"), saved),
            *ratio(
                _("both models' false alarms over both models' misses"),
                old.fp + new.fp,
                old.fn + new.fn,
            ),
        ],
        hints=[
            _("Switching to the new model saves some misses, and adds some false alarms."),
            _(
                "They tie when the misses saved, times the cost of one, equal the false alarms "
                "added."
            ),
        ],
        working=[
            _(
                "The new model adds {extra} false alarms and saves {saved} misses, and {extra} / "
                "{saved} = {ratio}. If a miss costs more than that, the new model is cheaper."
            ).format(extra=extra, saved=saved, ratio=formats.count(extra / saved))
        ],
    )


@exercise
def pick_the_metric(draw: Draw) -> Choice:
    task, misses_cost_more = draw.pick(
        (
            _(
                "A model picks out aircraft parts that may be cracked. A mechanic then spends a "
                "minute checking each."
            ),
            True,
        ),
        (
            _(
                "A model closes accounts that it takes for bots, with no appeal. A bot that "
                "survives is a small nuisance."
            ),
            False,
        ),
        (
            _(
                "A model picks out patients who may have sepsis, which kills within hours. A nurse "
                "then looks in on each."
            ),
            True,
        ),
        (
            _(
                "A model picks out blurred photos and deletes them for good. One that is left "
                "wastes a little space."
            ),
            False,
        ),
    )
    recall, precision = _("recall"), _("precision")
    lead, other = (recall, precision) if misses_cost_more else (precision, recall)
    balanced = _("High {lead}, while keeping {other} at a level that people can live with.")
    return Choice(
        ask=[task, _("What should its makers aim for?")],
        options=[
            right(
                balanced.format(lead=lead, other=other),
                _(
                    "The costlier mistake is the one that {lead} counts, and watching {other} "
                    "stops the model from raising that one number at any price."
                ).format(lead=lead, other=other),
            ),
            wrong(
                balanced.format(lead=other, other=lead),
                _(
                    "Picture one miss and one false alarm here. Which is worse, and which metric "
                    "has that mistake in its formula?"
                ),
                (
                    rates.precision_for_recall if misses_cost_more else rates.recall_for_precision
                ).misconception,
            ),
            wrong(
                _(
                    "The highest {lead} that can be reached, whatever happens to the other metrics."
                ).format(lead=lead),
                _(
                    "Any one metric can be pushed up by flagging everything, or almost nothing. "
                    "Would that be any use?"
                ),
                rates.ONE_METRIC_CHASED,
            ),
            wrong(
                _("High accuracy, since that takes both kinds of mistake into account at once."),
                _("Accuracy does count both, but as equally bad. Are they, here?"),
                counting.ACCURACY_TRUSTED,
            ),
        ],
        hints=[
            _("Say what happens after a miss, and what happens after a false alarm."),
            _("Misses lower the recall. False alarms lower the precision."),
        ],
    )
