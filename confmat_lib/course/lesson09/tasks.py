"""Lesson 09's task on data."""

from confmat_lib import datasets
from confmat_lib.course.misconceptions import counting, uncertainty
from confmat_lib.display.language import _
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.practice.checker import Count, Draw, exercise
from confmat_lib.practice.checker.matrix import binary, rows_of
from confmat_lib.practice.checker.on_data import OnData, on_data
from confmat_lib.practice.checker.question import Slip


@exercise
def account_for_every_fraud(draw: Draw) -> OnData:
    threshold, payments = draw.percent(5, 2, 10), datasets.simulated_export()
    fraud, score = payments["outcome"] == "fraud", payments["candidate_model"]
    m = BinaryMatrix.from_labels(actual=fraud, predicted=score >= threshold)
    unscored = int(score[fraud].isna().sum())
    question = Count(
        ask=[
            _(
                "Here are the simulated payments again. The bank blocks a payment if its "
                "`candidate_model` score is {threshold} or more, and lets every other payment "
                "through. Using pandas, count the frauds that get through."
            ).format(threshold=threshold)
        ],
        answer=m.fn,
        slips=[
            Slip(
                uncertainty.lost_rows_ignored.misconception,
                m.fn - unscored,
                _(
                    "Add the frauds that are blocked to your count. Does that make all the frauds? "
                    "A missing score is neither above a threshold nor below it."
                ),
            ),
            counting.errors_swapped(rows_of(m)).then(lambda rows: binary(rows).fn),
        ],
        hints=[
            _('`payments[payments["outcome"] == "fraud"]` keeps the frauds.'),
            _("Count the frauds that are blocked, and subtract them from all the frauds."),
        ],
        working=[
            _(
                "Of {frauds} frauds, {tp} are blocked. The rest get through, and {unscored} of "
                "those have no score: `dropna` and `<` would both lose them without a word."
            ).format(frauds=m.tp + m.fn, tp=m.tp, unscored=unscored)
        ],
    )
    return on_data(
        question,
        given="""
            from confmat_lib import datasets

            payments = datasets.simulated_export()
        """,
        steps=f"""
            frauds = payments[payments["outcome"] == "fraud"]
            blocked = frauds["candidate_model"] >= {threshold}
            answer = len(frauds) - blocked.sum()
        """,
    )
