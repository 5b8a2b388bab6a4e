"""Mistakes about how sure a result is."""

import math

from confmat_lib.course.misconceptions.defining import Outcome, mistake
from confmat_lib.display.language import N_, _
from confmat_lib.metrics import intervals
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.cells import divide
from confmat_lib.practice.checker.question import Misconception

_INTERVAL, _SIZE = N_("An interval for a share"), N_("What the 95% means")
_PAIRED = N_("Is one model really better?")
_GROUPS = N_("A total can hide a failing group")

OTHER_METHOD = Misconception(N_("another method's interval"), 8, N_("An interval for a share"))
INTERVAL_OF_CASES = Misconception(N_("an interval read as a range of cases or samples"), 8, _SIZE)
REPEATS_AS_INDEPENDENT = Misconception(N_("repeated cases counted as independent"), 8, _SIZE)
PERFECT_AS_CERTAIN = Misconception(
    N_("a perfect sample read as certainty"), 8, N_("Where the bootstrap fails")
)
UNCLEAR_AS_EQUAL = Misconception(N_("“cannot tell” read as “the same”"), 8, _PAIRED)
NOISE_AS_WIN = Misconception(N_("a difference trusted without its interval"), 8, _PAIRED)
WORST_SLICE_TRUSTED = Misconception(N_("the worst of many results taken as typical"), 8, _GROUPS)
TUNED_ON_THE_TEST = Misconception(
    N_("choosing and scoring on the same cases"), 8, N_("Optional: a lucky threshold")
)


@mistake(N_("the simple ± interval"), 8, _INTERVAL)
def wald(hits: int, cases: int) -> Outcome:
    share = hits / cases
    reach = 1.96 * math.sqrt(share * (1 - share) / cases)
    return [share - reach, share + reach], _(
        "That is the simple interval, the share ± 1.96 standard errors. It is too hopeful on small "
        "samples, which is why we use Wilson's."
    )


@mistake(N_("all the cases taken as the sample size"), 8, _INTERVAL)
def all_cases_as_sample(m: BinaryMatrix) -> Outcome:
    return intervals.wilson(round(m.recall * m.total), int(m.total), 0.95), _(
        "You took all the cases as the sample size. Recall is out of the positives alone, so the "
        "negatives, however many, tell you nothing about it."
    )


@mistake(N_("the estimate in place of its interval"), 8, _INTERVAL)
def estimate_for_bound(estimate: float) -> Outcome:
    return estimate, _("That is the share in this sample. How much lower could the true one be?")


@mistake(N_("width taken to shrink in step with the sample"), 8, _SIZE)
def width_in_step(cases: int, narrower: int) -> Outcome:
    return cases * narrower, _(
        "That would do if the width shrank in step with the sample. It shrinks more slowly: look "
        "at where the number of cases sits in the standard error."
    )


@mistake(N_("the gap taken for the disagreements"), 8, _PAIRED)
def net_for_disagreements(only_first: int, only_second: int) -> Outcome:
    return abs(only_first - only_second), _(
        "That is how far one model is ahead. The cases on which the *other* model wins are "
        "disagreements too."
    )


@mistake(N_("agreements counted as evidence"), 8, _PAIRED)
def agreements_counted(cases: int) -> Outcome:
    return cases, _(
        "That includes cases on which the two models did equally well or equally badly. Those "
        "cannot favour either."
    )


@mistake(N_("the overall rate taken for a group's"), 8, _GROUPS)
def overall_for_group(hits: int, cases: int) -> Outcome:
    return divide(hits, cases), _(
        "That is the rate over all the groups together, which mostly reports the biggest one. "
        "Count this group's cases on their own."
    )


@mistake(N_("another metric's interval"), 8, _INTERVAL)
def precisions_interval(m: BinaryMatrix) -> Outcome:
    return m.precision.interval(), _("That belongs to the interval for precision, not for recall.")


@mistake(N_("the wrong end of an interval"), 8, _INTERVAL)
def upper_end(high: float) -> Outcome:
    return high, _("That is the upper end of the interval.")


@mistake(N_("lost rows not noticed"), 9, N_("What the examples had in common"))
def lost_rows_ignored(hits: int, cases: int) -> Outcome:
    return hits / cases, _(
        "That covers only the rows that you can see. Do they add up to the whole?"
    )


@mistake(N_("the extra cases in place of the total"), 8, _SIZE)
def extra_for_total(extra: int) -> Outcome:
    return extra, _("That is how many *more* are needed. The question asks how many in all.")


@mistake(N_("another group's rate"), 8, _GROUPS)
def other_group(hits: int, cases: int) -> Outcome:
    return hits / cases, _("That is the other group's rate. Take its counts away from the totals.")


@mistake(N_("a missing group taken to score 0"), 9, N_("What the examples had in common"))
def missing_as_zero() -> Outcome:
    return 0, _(
        "A group that has no row in the table need not have scored 0. Its cases may have been "
        "dropped. Do the rows that you can see add up to the whole?"
    )
