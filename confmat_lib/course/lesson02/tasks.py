"""Lesson 02's task on data."""

from confmat_lib.course.misconceptions import counting, rates
from confmat_lib.course.misconceptions.defining import Story
from confmat_lib.display.language import _
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.practice.checker import Draw, Share, exercise
from confmat_lib.practice.checker.matrix import binary, rows_of
from confmat_lib.practice.checker.on_data import OnData, on_data


@exercise
def trust_a_real_alarm(draw: Draw) -> OnData:
    from sklearn.datasets import load_breast_cancer

    limit, tumours = draw.whole(19, 16, 22), load_breast_cancer()
    m = BinaryMatrix.from_labels(actual=tumours.target == 0, predicted=tumours.data[:, 1] > limit)
    question = Share(
        ask=[
            _(
                "In these {total} real tumours, *0 means malignant* (a cancer) and 1 means benign. "
                "A rule says malignant if the texture of the cell nuclei is above {limit}. A "
                "doctor asks: when the rule says malignant, how often is it right? Choose the "
                "metric, and get it from `sklearn.metrics`."
            ).format(total=m.total, limit=limit)
        ],
        answer=m.precision,
        slips=[
            counting.wrong_positive_class(rows_of(m)).then(lambda rows: binary(rows).precision),
            rates.recall_for_precision(m, Story.plain()),
            rates.accuracy_instead(m),
        ],
        hints=[
            _("The doctor asks about the flagged tumours. Which metric is out of those?"),
            _("scikit-learn takes 1 as positive, unless you name another class with `pos_label=`."),
        ],
        working=[
            repr(m.precision),
            _(
                "The trivial baseline, which calls every tumour malignant, has a precision of "
                "{prevalence:.1%}."
            ).format(prevalence=m.prevalence),
        ],
    )
    return on_data(
        question,
        given=f"""
            from sklearn import metrics
            from sklearn.datasets import load_breast_cancer

            tumours = load_breast_cancer()
            textures = tumours.data[:, 1]
            actual = tumours.target
            predicted = [0 if texture > {limit} else 1 for texture in textures]
        """,
        steps="answer = metrics.precision_score(actual, predicted, pos_label=0)",
    )
