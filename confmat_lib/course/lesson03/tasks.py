"""Lesson 03's task on data."""

from confmat_lib.course.misconceptions import screening
from confmat_lib.display.language import _
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.practice.checker import Draw, Share, exercise
from confmat_lib.practice.checker.on_data import OnData, on_data
from confmat_lib.practice.checker.quantities import of_matrix, result


@exercise
def take_a_real_test_elsewhere(draw: Draw) -> OnData:
    from sklearn.datasets import load_diabetes

    prevalence, patients = draw.percent(5, 2, 10), load_diabetes(scaled=False)
    m = BinaryMatrix.from_labels(actual=patients.target > 200, predicted=patients.data[:, 2] > 30)
    there = m.at_prevalence(prevalence)
    question = Share(
        ask=[
            _(
                "Here are {total} real people with diabetes. In `actual`, `True` means that the "
                "disease was severe a year later. A simple test predicts `True` if the body mass "
                "index is above 30. Get its sensitivity and specificity from scikit-learn, and "
                "suppose that they also hold at a clinic where only {prevalence:.0%} of cases "
                "become severe. What is its precision there?"
            ).format(total=m.total, prevalence=prevalence)
        ],
        answer=there.precision,
        slips=[
            screening.precision_carried_over(m),
            screening.sensitivity_for_chance(m),
            screening.prevalence_ignored(m),
            screening.top_of_bayes_only(m, prevalence),
        ],
        given=[
            *of_matrix(m),
            result(
                _("what the lesson's own test would give there, but this test has other rates"),
                BinaryMatrix(tp=8, fn=2, fp=9, tn=81).at_prevalence(prevalence).precision,
            ),
        ],
        hints=[
            _("Sensitivity is `recall_score`. Specificity is the same, with `pos_label=False`."),
            _("Imagine a crowd at the new clinic. Split it by the truth, and then by the test."),
        ],
        working=[
            _(
                "The sensitivity is {recall} and the specificity {specificity}. In these data "
                "{prevalence} of cases are severe, and the precision is {precision}. At the new "
                "clinic it falls to {there}."
            ).format(
                recall=m.recall.text,
                specificity=m.specificity.text,
                prevalence=m.prevalence.text,
                precision=m.precision.text,
                there=there.precision.text,
            )
        ],
    )
    return on_data(
        question,
        given="""
            from sklearn import metrics
            from sklearn.datasets import load_diabetes

            patients = load_diabetes(scaled=False)
            actual = patients.target > 200
            predicted = patients.data[:, 2] > 30
        """,
        steps=f"""
            sensitivity = metrics.recall_score(actual, predicted)
            specificity = metrics.recall_score(actual, predicted, pos_label=False)
            prevalence = {prevalence}

            found = sensitivity * prevalence
            scared = (1 - specificity) * (1 - prevalence)
            answer = found / (found + scared)
        """,
    )
