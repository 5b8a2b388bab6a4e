"""Lesson 01's task on data."""

from confmat_lib.course import phrases
from confmat_lib.course.misconceptions import counting
from confmat_lib.display.language import _
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.practice.checker import Draw, Matrix, exercise
from confmat_lib.practice.checker.matrix import rows_of
from confmat_lib.practice.checker.on_data import OnData, on_data


@exercise
def count_real_tumours(draw: Draw) -> OnData:
    from sklearn.datasets import load_breast_cancer

    limit, tumours = draw.whole(15, 12, 17), load_breast_cancer()
    m = BinaryMatrix.from_labels(actual=tumours.target == 0, predicted=tumours.data[:, 0] > limit)
    question = Matrix(
        ask=[
            _(
                "Here are {total} real tumours. Each is `malignant` (a cancer) or `benign` "
                "(harmless). A simple rule looks for cancer: it says `malignant` if the radius of "
                "the cell nuclei is above {limit}. Get its matrix from scikit-learn's "
                "`confusion_matrix`, laid out as `[[TP, FN], [FP, TN]]`."
            ).format(total=m.total, limit=limit),
            _("`actual` and `predicted` each hold one of those two words for every tumour."),
        ],
        answer=rows_of(m),
        slips=[counting.layout_assumed(rows_of(m)), counting.transposed(rows_of(m))],
        hints=[
            _("`confusion_matrix` takes the actual labels first and the predictions second."),
            _("It sorts the labels, so `benign` comes first. Choose the order with `labels=`."),
        ],
        working=[
            phrases.counted(m),
            _(
                "The rule is {accuracy:.0%} accurate, against {baseline:.0%} for calling every "
                "tumour benign. Only the matrix says how many cancers it misses: {fn}."
            ).format(accuracy=m.accuracy, baseline=(m.fp + m.tn) / m.total, fn=m.fn),
        ],
    )
    return on_data(
        question,
        given=f"""
            from sklearn.datasets import load_breast_cancer
            from sklearn.metrics import confusion_matrix

            tumours = load_breast_cancer()
            radii = tumours.data[:, 0]
            actual = tumours.target_names[tumours.target]
            predicted = ["malignant" if radius > {limit} else "benign" for radius in radii]
        """,
        steps='answer = confusion_matrix(actual, predicted, labels=["malignant", "benign"])',
    )
