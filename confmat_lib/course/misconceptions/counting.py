"""Mistakes in filling in or reading a matrix. Each gives the table that the learner had in mind."""

from collections.abc import Sequence

from confmat_lib.course.misconceptions.defining import Outcome, mistake
from confmat_lib.display.language import N_, _
from confmat_lib.practice.checker.question import Misconception

Counts = Sequence[Sequence[float]]
_OUTCOMES, _LAYOUTS = N_("Four things can happen"), N_("One matrix, three layouts")

POSITIVE_MEANS_GOOD = Misconception(N_("positive taken to mean good"), 1, _OUTCOMES)
FIRST_WORD_AS_TRUTH = Misconception(N_("“true” and “false” read as the case's class"), 1, _OUTCOMES)
BASELINE_UNCHECKED = Misconception(
    N_("a score not compared with its baseline"), 1, N_("A model that never looks")
)
ACCURACY_TRUSTED = Misconception(
    N_("accuracy trusted on its own"), 1, N_("When to reach for the matrix")
)


def _turned(table: Counts) -> Counts:
    return [list(column) for column in zip(*table, strict=True)]


def _reversed(table: Counts) -> Counts:
    return [list(row[::-1]) for row in table[::-1]]


@mistake(N_("FP and FN swapped"), 1, _OUTCOMES)
def errors_swapped(table: Counts) -> Outcome:
    return _turned(table), _(
        "You have FP and FN swapped. The second letter is what the *model said*, so a false "
        "negative is a case that the model called negative."
    )


@mistake(N_("a transposed table"), 1, _LAYOUTS)
def transposed(table: Counts) -> Outcome:
    return _turned(table), _(
        "That takes the table's rows for its columns. Check which way the actual classes run and "
        "which way the predictions do."
    )


@mistake(N_("the wrong positive class"), 1, _OUTCOMES)
def wrong_positive_class(table: Counts) -> Outcome:
    return _reversed(table), _(
        "That takes the wrong class as positive. The positive class is the one that you are trying "
        "to find, whether or not it is good news and whichever comes first."
    )


@mistake(N_("scikit-learn's layout read as ours"), 1, _LAYOUTS)
def layout_assumed(table: Counts) -> Outcome:
    return _reversed(table), _(
        "That reads the top left cell as TP, which takes the wrong class as positive. scikit-learn "
        "sorts the labels. Which class does its first row belong to?"
    )


@mistake(N_("a total taken for a cell"), 1, N_("Counting them by hand"))
def totals_for_cells(table: Counts) -> Outcome:
    (tp, fn), (fp, tn) = table
    return [[tp, tp + fn], [tp + fp, tn - 2 * tp]], _(
        "You have put a row total and a column total into cells. Both totals include the true "
        "positives, so those cases are now counted more than once."
    )


@mistake(N_("a column total taken for FP"), 1, N_("Counting them by hand"))
def flagged_for_fp(table: Counts) -> Outcome:
    (tp, fn), (fp, tn) = table
    return [[tp, fn], [tp + fp, tn - tp]], _(
        "Your FP is everything that was flagged, and that includes the true positives."
    )


@mistake(N_("the share of mistakes in place of the share right"), 1, N_("A model that never looks"))
def complement(share: float) -> Outcome:
    return 1 - share, _(
        "The bottom of your fraction is correct, but on top you counted the ones that the model "
        "got *wrong*."
    )


@mistake(N_("a count in place of a share"), 1, N_("A model that never looks"))
def count_for_share(count: float) -> Outcome:
    return count, _("That is a count. The question asks for a share: out of what?")


@mistake(N_("a wrong total on the bottom"), 2, N_("Out of what?"))
def wrong_total(top: float, bottom: int) -> Outcome:
    return top / bottom, _(
        "The top of your fraction is right, but you divided by {n:,}. Out of what should it be?"
    ).format(n=bottom)


@mistake(N_("the finds in place of the accuracy"), 1, N_("A model that never looks"))
def finds_for_accuracy(recall: float) -> Outcome:
    return recall, _(
        "That is the share of the positives that were found. Accuracy also gives credit for every "
        "negative that is rightly passed."
    )


@mistake(N_("all the flagged cases for the false ones"), 1, N_("Counting them by hand"))
def flagged_for_false(flagged: float) -> Outcome:
    return flagged, _("That is everyone who is flagged, which includes those flagged rightly.")
