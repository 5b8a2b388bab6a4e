"""Lesson 07's task on data."""

from confmat_lib import datasets
from confmat_lib.course.misconceptions import ranking, rates
from confmat_lib.display.language import _
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.practice.checker import Count, Draw, exercise
from confmat_lib.practice.checker.on_data import OnData, on_data


@exercise
def price_real_tumours(draw: Draw) -> OnData:
    miss, false_alarm = draw.whole(50, 30, 90, 10), 10
    actual, score = datasets.breast_cancer_scores()
    sweep = ThresholdSweep(actual=actual, score=score, positive="malignant")
    prices = {"miss": miss, "false_alarm": false_alarm}

    def cheapest(miss: float, false_alarm: float) -> BinaryMatrix:
        return sweep.cheapest(miss=miss, false_alarm=false_alarm).matrix

    m = cheapest(**prices)
    question = Count(
        ask=[
            _(
                "Here are the {total} real tumours of lesson 05, with their out-of-fold scores for "
                "being `malignant`. `actual` has words, not 0 and 1, so `roc_curve` needs "
                "`pos_label`. Suppose that a missed cancer costs {miss} and a false alarm "
                "{false_alarm}. Use `roc_curve` to price every threshold. What is the lowest total "
                "cost?"
            ).format(total=m.total, **prices)
        ],
        answer=m.cost(**prices),
        slips=[
            ranking.half_by_default().then(lambda half: sweep.at(half).cost(**prices)),
            rates.costs_swapped(miss, false_alarm).then(lambda ours: cheapest(**ours).cost(**ours)),
        ],
        hints=[
            _('Tell `roc_curve` which class is positive, with `pos_label="malignant"`.'),
            _(
                "The misses are (1 − TPR) × the number of cancers. The false alarms are FPR × the "
                "number of benign tumours."
            ),
        ],
        working=[
            _(
                "At the cheapest threshold FN is {fn} and FP is {fp}. The usual 0.5 "
                "costs {usual:,.0f}, and flagging every tumour costs {everything:,.0f}."
            ).format(
                fn=m.fn,
                fp=m.fp,
                usual=sweep.at(0.5).cost(**prices),
                everything=sweep.at(0).cost(**prices),
            )
        ],
    )
    return on_data(
        question,
        given="""
            from sklearn import metrics

            from confmat_lib import datasets

            actual, score = datasets.breast_cancer_scores()
        """,
        steps=f"""
            fpr, tpr, thresholds = metrics.roc_curve(actual, score, pos_label="malignant")
            misses = (1 - tpr) * sum(actual == "malignant")
            false_alarms = fpr * sum(actual == "benign")
            answer = min({miss} * misses + {false_alarm} * false_alarms)
        """,
    )
