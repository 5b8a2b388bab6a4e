"""Mistakes with more than two classes."""

from collections.abc import Sequence

from confmat_lib.course.misconceptions.defining import Outcome, mistake
from confmat_lib.display.language import N_, _
from confmat_lib.metrics.formulas import f1_of_rates
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.practice.checker.matrix import rows_of

_AVERAGES = N_("Three ways to average")


@mistake(N_("only the diagonal counted as true negatives"), 4, N_("One class against the rest"))
def tn_from_diagonal(k: ConfusionMatrix, label: str) -> Outcome:
    (tp, fn), (fp, _tn) = rows_of(k.one_vs_rest(label))
    return [[tp, fn], [fp, int(k.counts.trace()) - tp]], _(
        "Your TN counts only the other classes' diagonal cells. When one of the other classes is "
        "mistaken for another of them, has the model said anything wrong about *this* class?"
    )


@mistake(N_("micro in place of macro"), 4, _AVERAGES)
def micro_for_macro(k: ConfusionMatrix, metric: str) -> Outcome:
    return k.average(metric, "micro"), _(
        "That is the micro average, which is the accuracy: every *case* counts equally, so the "
        "biggest class decides. In a macro average every *class* does."
    )


@mistake(N_("macro in place of another average"), 4, _AVERAGES)
def macro_instead(k: ConfusionMatrix, metric: str) -> Outcome:
    return k.average(metric, "macro"), _(
        "That is the macro average, the plain mean over the classes. In the average that was asked "
        "for, a big class counts for more than a small one."
    )


@mistake(N_("weighted in place of another average"), 4, _AVERAGES)
def weighted_instead(k: ConfusionMatrix, metric: str) -> Outcome:
    return k.average(metric, "weighted"), _(
        "That is the weighted average, in which each class's score is multiplied by its support. "
        "The question asks for a different one."
    )


@mistake(N_("the F1 of the means"), 4, N_("Optional: two things called macro F1"))
def f1_of_means(k: ConfusionMatrix) -> Outcome:
    precision, recall = k.average("precision", "macro"), k.average("recall", "macro")
    return f1_of_rates(precision, recall), _(
        "That is the F1 of the macro precision and the macro recall, which also goes by this name. "
        "Ours works out an F1 for each class first."
    )


@mistake(N_("names on the wrong rows"), 4, N_("From labels to a heatmap"))
def names_on_wrong_rows(k: ConfusionMatrix, row_read: str) -> Outcome:
    return k.one_vs_rest(row_read).recall, _(
        "That trusts the names beside the rows, but they were stuck on afterwards. Did the code "
        "that did the counting use the same order?"
    )


@mistake(N_("one list used for every row"), 4, N_("From labels to a heatmap"))
def one_row_shared(counts: Sequence[Sequence[int]]) -> Outcome:
    return [[*map(sum, zip(*counts, strict=True))]] * len(counts), _(
        "All your rows are the same list, so a count added to one is added to all. Build them with "
        "`[[0] * n for row in range(n)]`."
    )


@mistake(N_("macro precision in place of macro recall"), 4, _AVERAGES)
def macro_precision_for_recall(k: ConfusionMatrix) -> Outcome:
    return k.average("precision", "macro"), _(
        "That is the macro *precision*: you divided each diagonal cell by the total of its column. "
        "Recall is out of the cases that really are in the class."
    )
