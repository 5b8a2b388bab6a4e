"""Lesson 04's task on data."""

import numpy as np

from confmat_lib import datasets
from confmat_lib.course.misconceptions import multiclass
from confmat_lib.display.language import _
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.practice.checker import Draw, Share, exercise
from confmat_lib.practice.checker.on_data import OnData, on_data


@exercise
def average_real_digits(draw: Draw) -> OnData:
    common, digits = draw.pick(8, 1, 9), datasets.digits()
    kept = (digits.actual == common) | (np.arange(len(digits.actual)) % 20 == 0)
    k = ConfusionMatrix.from_labels(actual=digits.actual[kept], predicted=digits.predicted[kept])
    macro = k.average("f1", "macro")
    question = Share(
        ask=[
            _(
                "Here are {total} of the real handwritten digits, chosen so that most of them are "
                "the digit {common}. The customer says that each of the ten digits matters "
                "equally, however rare it is. Choose the average that fits, and get that F1 from "
                "scikit-learn."
            ).format(total=k.total, common=common),
            _(
                "The code that chooses them is written for you, and you need not follow it. It "
                "leaves their labels in `actual` and `predicted`."
            ),
        ],
        answer=macro,
        slips=[multiclass.micro_for_macro(k, "f1"), multiclass.weighted_instead(k, "f1")],
        hints=[
            _("In which average does every class count equally, and in which does every case?"),
            _("`f1_score` takes the name of the average in `average=`."),
        ],
        working=[
            _(
                "Every class counts equally in the macro average, which is {macro:.3f}. The micro "
                "average is {micro:.3f} and the weighted one {weighted:.3f}: both mostly report "
                "the common digit."
            ).format(macro=macro, micro=k.accuracy, weighted=k.average("f1", "weighted")),
            _(
                "The rare digits have few images each, so this macro average is only a rough "
                "figure."
            ),
        ],
    )
    return on_data(
        question,
        given=f"""
            import numpy as np
            from sklearn import metrics

            from confmat_lib import datasets

            images, actual, predicted = datasets.digits()
            kept = (actual == {common}) | (np.arange(len(actual)) % 20 == 0)
            actual, predicted = actual[kept], predicted[kept]
        """,
        steps='answer = metrics.f1_score(actual, predicted, average="macro")',
    )
