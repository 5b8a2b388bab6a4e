"""Exercises for lesson 09: a clinic of code that runs without complaint and is wrong."""

from statistics import fmean

from confmat_lib.course import phrases
from confmat_lib.course.misconceptions import counting, multiclass, ranking, rates, uncertainty
from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.notes import Code
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.practice.checker import Choice, Count, Draw, Share, exercise, right, wrong
from confmat_lib.practice.checker.matrix import binary, rows_of
from confmat_lib.practice.checker.quantities import (
    Quantity,
    Story,
    of_matrix,
    rare,
    ratio,
    result,
    shown_in,
)


@exercise
def clinic_the_happy_recall(draw: Draw) -> Share:
    m = draw.matrix(tp=21, fn=19, fp=12, tn=348)
    story = Story(
        _("faulty brakes"), _("good brakes"), _("brakes called faulty"), _("brakes called good")
    )
    return Share(
        ask=[
            _(
                "In a test of brakes, 1 means *passed* and 0 means *faulty*. A report quotes this "
                "recall as “the share of faulty brakes that we catch”. What is that share really?"
            ),
            Code(
                f">>> confusion_matrix(actual, predicted)\n"
                f"[[{m.tp:3} {m.fn:3}]\n [{m.fp:3} {m.tn:3}]]\n"
                f">>> recall_score(actual, predicted)\n{m.specificity:.3f}"
            ),
        ],
        answer=m.recall,
        slips=[
            counting.wrong_positive_class(rows_of(m)).then(lambda rows: binary(rows).recall),
            counting.transposed(rows_of(m)).then(lambda rows: binary(rows).recall),
        ],
        rarer=[counting.complement(m.recall)],
        given=of_matrix(m, story),
        hints=[
            _("Unless told otherwise, `recall_score` takes 1 as the positive class."),
            _("The faulty brakes are coded 0, so they are scikit-learn's first row."),
        ],
        working=[
            _("The code gave the recall of the brakes that passed. It needed `pos_label=0`."),
            repr(m.recall),
        ],
    )


@exercise
def clinic_the_crosstab(draw: Draw) -> Count:
    m = draw.matrix(tp=58, fn=41, fp=9, tn=892)
    story = Story(_("frauds"), _("honest payments"), _("payments flagged"), _("payments passed"))
    return Count(
        ask=[
            _(
                "A slide shows this table under the caption “only {fp} frauds missed”. Fraud is "
                "coded as 1. How many frauds were really missed?"
            ).format(fp=m.fp),
            Code(
                f">>> print(pd.crosstab(predicted, actual).to_numpy())\n"
                f"[[{m.tn:4} {m.fn:4}]\n [{m.fp:4} {m.tp:4}]]"
            ),
        ],
        answer=m.fn,
        slips=[counting.transposed(rows_of(m)).then(lambda rows: binary(rows).fn)],
        given=of_matrix(m, story),
        hints=[
            _("`crosstab` puts its first argument in the rows, whatever that argument is."),
            _("A miss is predicted 0 and actually 1. Which row is that here, and which column?"),
        ],
        working=[
            _(
                "The rows are the predictions, so the misses are at the top right: {fn}. The "
                "caption read the table in scikit-learn's layout. `.to_numpy()` threw away the "
                "headings that would have shown it."
            ).format(fn=m.fn)
        ],
    )


@exercise
def clinic_the_arguments(draw: Draw) -> Choice:
    value = draw.percent(93, 85, 97)
    called, other = draw.pick(("precision", "recall"), ("recall", "precision"))
    meanings = {
        "precision": _("Of the emails that it flags, {value:.0%} are spam.").format(value=value),
        "recall": _("Of the spam emails, it flags {value:.0%}.").format(value=value),
    }
    return Choice(
        ask=[
            _("Spam is coded as 1. What does this output say about the filter?"),
            Code(f">>> {called}_score(predicted, actual)\n{value:.2f}"),
        ],
        options=[
            right(
                meanings[other],
                _(
                    "scikit-learn wants the truth first. Swapping the two swaps FP and FN, and so "
                    "swaps precision and recall. Accuracy and F1 come out the same, which hides "
                    "it."
                ),
            ),
            wrong(
                meanings[called],
                _("That is what the function's name promises. Look at what it was given."),
                rates.arguments_swapped.misconception,
            ),
            wrong(
                _("Of the good emails, it leaves {value:.0%} alone.").format(value=value),
                _(
                    "That would take the other class as positive, and nothing here changes the "
                    "class."
                ),
                counting.wrong_positive_class.misconception,
            ),
        ],
        hints=[
            _("In which order does scikit-learn expect its two lists?"),
            _("Write the formula, and then exchange FP and FN in it."),
        ],
    )


@exercise
def clinic_the_row_names(draw: Draw) -> Share:
    counts = draw.table([[14, 6, 20], [2, 380, 28], [9, 17, 124]])
    k = ConfusionMatrix(counts, labels=["high", "low", "medium"])
    m = k.one_vs_rest("high")
    names = ["low", "medium", "high"]
    rows = "\n".join(
        f"{name:6}" + "".join(f"{n:8}" for n in row)
        for name, row in zip(names, counts, strict=True)
    )
    return Share(
        ask=[
            _(
                "A model rates the risk of floods with these three words. What is its real recall "
                "for `high`?"
            ),
            Code(
                f">>> names = {names}\n"
                ">>> pd.DataFrame(confusion_matrix(actual, predicted), names, names)\n"
                f"{'':6}{''.join(f'{name:>8}' for name in names)}\n{rows}"
            ),
        ],
        answer=m.recall,
        slips=[
            multiclass.names_on_wrong_rows(k, "medium"),
            rates.precision_for_recall(m, Story.plain()),
        ],
        rarer=[multiclass.names_on_wrong_rows(k, "low")],
        given=[*shown_in([phrases.square(counts, names)])],
        hints=[
            _(
                "`confusion_matrix` was never told about `names`. In what order does it put the "
                "classes?"
            ),
            _("Sort the three words alphabetically, and put those names on the rows instead."),
        ],
        working=[
            _(
                "The rows are really high, low and medium. Passing `labels=names` would have fixed "
                "the order."
            ),
            repr(m.recall),
        ],
    )


@exercise
def clinic_the_modest_auc(draw: Draw) -> Share:
    hundredths = [n / 100 for n in range(5, 100, 5) if n != 50]
    left = draw.distinct([0.85, 0.45, 0.35], hundredths[4:])
    stayed = draw.distinct([0.4, 0.2, 0.15, 0.1], hundredths[:12])
    actual, score = [1] * 3 + [0] * 4, left + stayed
    sweep, hard = (
        ThresholdSweep(actual=actual, score=score),
        ThresholdSweep(actual=actual, score=[s >= 0.5 for s in score]),
    )
    draw.require(sweep.auc > hard.auc < 0.75 and not set(left) & set(stayed))
    return Share(
        ask=[
            _(
                "A model of which subscribers will cancel is about to be dropped for its poor AUC. "
                "What is its AUC really?"
            ),
            Code(
                f">>> actual\n{actual}\n>>> model.predict_proba(cases)[:, 1]\n{score}\n"
                f">>> roc_auc_score(actual, model.predict(cases))\n{hard.auc:.3f}"
            ),
        ],
        answer=sweep.auc,
        slips=[ranking.hard_labels_for_scores(hard), ranking.one_minus_auc(sweep.auc)],
        given=[
            result(_("the accuracy at a threshold of 0.5"), sweep.at(0.5).accuracy),
            result(_("one minus the AUC that was printed"), 1 - hard.auc),
            result(_("the AUC if every pair were in the right order"), 1),
            *phrases.of_pairs(sweep.auc, 12),
            *rare(result(_("the mean score of those who cancelled"), fmean(left))),
        ],
        hints=[
            _("What does `predict` return? Is it what AUC needs?"),
            _(
                "Use the scores, and count the pairs of one subscriber who cancelled and one who "
                "did not."
            ),
        ],
        working=[
            _("`predict` gives hard labels, which throw away the order of the scores."),
            repr(sweep.auc),
        ],
    )


@exercise
def clinic_the_third_region(draw: Draw) -> Share:
    sizes = [draw.near(120), draw.near(200), draw.near(80)]
    found = [
        round(size * draw.percent(first, first - 4, first + 4))
        for size, first in zip(sizes, (90, 91, 45), strict=True)
    ]
    shown = "\n".join(
        f"{name:6}{hits:5}{n:7}"
        for name, hits, n in zip(("APAC", "EU"), found, sizes, strict=False)
    )
    return Share(
        ask=[
            _(
                "A file lists frauds in the regions APAC, EU and NA (North America), with 1 under "
                "`caught` for each that the model found. The analyst concludes that the model "
                "works everywhere. What is its recall in North America?"
            ),
            Code(
                '>>> frauds = pd.read_csv("frauds.csv")\n'
                f">>> print(frauds.caught.sum(), len(frauds))\n{sum(found)} {sum(sizes)}\n"
                f'>>> frauds.groupby("region").caught.agg(["sum", "count"])\n'
                f"{'':6}  sum  count\n{shown}"
            ),
        ],
        answer=found[2] / sizes[2],
        slips=[
            uncertainty.overall_for_group(sum(found), sum(sizes)),
            uncertainty.lost_rows_ignored(sum(found[:2]), sum(sizes[:2])),
        ],
        rarer=[
            uncertainty.missing_as_zero(),
            counting.complement(found[2] / sizes[2]),
            counting.wrong_total(found[2], sum(sizes)),
        ],
        given=[
            Quantity(_("the frauds in North America"), sizes[2]),
            Quantity(_("the frauds caught in North America"), found[2]),
            Quantity(_("all the frauds"), sum(sizes)),
            Quantity(_("all the frauds caught"), sum(found)),
            *ratio(_("North America's share of the frauds"), sizes[2], sum(sizes)),
            result(
                _("the recall there if the three regions had as many frauds each"),
                3 * sum(found) / sum(sizes) - found[0] / sizes[0] - found[1] / sizes[1],
            ),
            *ratio(_("the recall in APAC"), found[0], sizes[0]),
            *ratio(_("the recall in the EU"), found[1], sizes[1]),
            result(
                _("the mean of the other two regions' recalls"),
                (found[0] / sizes[0] + found[1] / sizes[1]) / 2,
            ),
        ],
        hints=[
            _("Add up the two rows of the grouped table, and compare them with the line above."),
            _(
                "The frauds that are in the totals, but in neither row, are the North American "
                "ones."
            ),
        ],
        working=[
            _(
                "`read_csv` takes the text NA for a missing value, and `groupby` drops missing "
                "groups. The lost rows are {found} caught of {n}, which is {recall}. Reading with "
                "`keep_default_na=False` keeps them."
            ).format(found=found[2], n=sizes[2], recall=formats.percent(found[2] / sizes[2]))
        ],
    )


@exercise
def the_first_sentence(draw: Draw) -> Choice:
    (cheaper,) = draw.each(["lesson"], ["unclear", "B", "A"])
    gap = draw.whole(4000, 3000, 6000, 500)
    clear = cheaper in ("A", "B")
    reach = draw.whole(1500, 1000, 2000, 500) if clear else draw.whole(9000, 7000, 12_000, 500)
    saving = gap * {"A": -1, "B": 1}.get(cheaper, draw.pick(1, -1))
    method = wrong(
        _("“We ran a paired comparison using Dirichlet draws on joint counts.”"),
        _("That may be true, but the reader has a decision to make, and may read no further."),
    )
    no_more = _("It gives the decision first, and claims no more than the interval allows.")
    if cheaper == "lesson":
        ask = _(
            "Your report finds that model B cost {saving:,} less than model A on last month's "
            "payments. The paired 95% interval for that saving is {low:,} to {high:,}. Model A is "
            "already running, and switching is a month's work. How should your memo begin?"
        )
        options = [
            right(_("“Keep A for now: one month's data cannot show that B is cheaper.”"), no_more),
            wrong(
                _("“Switch to B: it will save about {saving:,} every month.”").format(
                    saving=saving
                ),
                _("Would the reader learn from this that B might well cost more?"),
                uncertainty.NOISE_AS_WIN,
            ),
            wrong(
                _("“Keep A for ever: we have shown that B would save nothing.”"),
                _("The interval also contains a large saving. Has that been ruled out?"),
                uncertainty.UNCLEAR_AS_EQUAL,
            ),
        ]
    else:
        ask = _(
            "On last month's payments, the cost of model A minus the cost of model B was "
            "{saving:,}. The paired 95% interval for that difference is {low:,} to {high:,}. Model "
            "A is already running, and a saving of 500 a month would repay the work of switching. "
            "How should your memo begin?"
        )
        openings = {
            "unclear": _("“Keep A for now: the data cannot tell which model is cheaper.”"),
            "B": _("“Switch to B: the data show that it is cheaper than our present model.”"),
            "A": _("“Keep A: the data show that B costs more than our present model.”"),
        }
        why_not = {
            "unclear": _(
                "The interval contains differences in both directions. Has either been ruled out?"
            ),
            "B": _(
                "The whole interval for A's cost minus B's is above 0. What does that say about B?"
            ),
            "A": _(
                "The whole interval for A's cost minus B's is below 0. What does that say about B?"
            ),
        }
        options = [
            right(text, no_more)
            if name == cheaper
            else wrong(text, why_not[cheaper], None if clear else uncertainty.NOISE_AS_WIN)
            for name, text in openings.items()
        ]
    return Choice(
        ask=[ask.format(saving=saving, low=saving - reach, high=saving + reach)],
        options=[*options, method],
        hints=[
            _("Does the interval contain 0?"),
            _("The first sentence should say what to do, and be true across the whole interval."),
        ],
    )
