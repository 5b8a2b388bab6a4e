"""Lesson 08's task on data."""

from operator import itemgetter

from confmat_lib.course.misconceptions import uncertainty
from confmat_lib.display.language import _
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.practice.checker import Draw, Share, exercise
from confmat_lib.practice.checker.on_data import OnData, on_data
from confmat_lib.practice.checker.question import Slip


@exercise
def bound_a_real_recall(draw: Draw) -> OnData:
    from sklearn.datasets import load_diabetes

    age, patients = draw.pick(60, 55, 58, 62), load_diabetes(scaled=False)
    severe, flagged = patients.target > 200, patients.data[:, 2] > 27
    older = patients.data[:, 0] >= age
    everyone = BinaryMatrix.from_labels(actual=severe, predicted=flagged)
    m = BinaryMatrix.from_labels(actual=severe[older], predicted=flagged[older])
    hits, cases, (low, high) = int(m.tp), int(m.tp + m.fn), m.recall.interval()
    question = Share(
        ask=[
            _(
                "The table `patients` holds {total} real people with diabetes. `severe` says whose "
                "disease was severe a year later, and `flagged` says who was flagged by a simple "
                "test. A doctor sees only patients whose `age` is {age} or more. What is the lower "
                "end of the 95% Wilson interval for the test's recall among them?"
            ).format(total=everyone.total, age=age)
        ],
        answer=low,
        slips=[
            uncertainty.estimate_for_bound(m.recall),
            uncertainty.upper_end(high),
            uncertainty.all_cases_as_sample(m).then(itemgetter(0)),
            Slip(
                uncertainty.overall_for_group.misconception,
                everyone.recall.interval()[0],
                _("That is for the patients of every age. Keep only the doctor's patients first."),
            ),
        ],
        rarer=[
            Slip(
                uncertainty.OTHER_METHOD,
                m.recall.interval(method="exact").low,
                _(
                    "That is the exact interval, which is SciPy's default and a little wider. Ask "
                    'for `method="wilson"`.'
                ),
            ),
        ],
        hints=[
            _(
                '`patients[patients["age"] >= {age}]` keeps the older patients. Recall is out of '
                "the severe cases among them."
            ).format(age=age),
            _('`binomtest(hits, n).proportion_ci(method="wilson")` gives both ends.'),
        ],
        working=[
            _(
                "The test finds {hits} of their {cases} severe cases, which is {recall:.0%}. So "
                "few cases give a wide interval: {low:.0%} to {high:.0%}."
            ).format(hits=hits, cases=cases, recall=m.recall, low=low, high=high)
        ],
    )
    return on_data(
        question,
        given="""
            from scipy.stats import binomtest
            from sklearn.datasets import load_diabetes

            patients = load_diabetes(scaled=False, as_frame=True).frame
            patients["severe"] = patients["target"] > 200
            patients["flagged"] = patients["bmi"] > 27
        """,
        steps=f"""
            older = patients[patients["age"] >= {age}]
            severe = older[older["severe"]]
            hits, n = severe["flagged"].sum(), len(severe)
            low, high = binomtest(hits, n).proportion_ci(method="wilson")
            answer = low
        """,
    )
