"""Lesson 11's task on data."""

from confmat_lib.course.lesson11.exercises import judged
from confmat_lib.course.misconceptions import counting, labels
from confmat_lib.display.language import _
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.practice.checker import Draw, Share, exercise
from confmat_lib.practice.checker.matrix import rows_of
from confmat_lib.practice.checker.on_data import OnData, on_data


@exercise
def count_without_labels(draw: Draw) -> OnData:
    from sklearn.datasets import load_breast_cancer

    limit, tumours = draw.pick(13, 12, 13.25, 13.5), load_breast_cancer(as_frame=True).frame
    checked = tumours.groupby("target").sample(100, random_state=0)
    rule, batch = (
        BinaryMatrix.from_labels(actual=rows["target"] == 0, predicted=rows["mean radius"] > limit)
        for rows in (checked, tumours.drop(checked.index))
    )
    raw = batch.flagged / batch.total
    true = rule.corrected_prevalence(flagged=int(batch.flagged), total=int(batch.total))
    low, high = true.interval()
    question = Share(
        ask=[
            _(
                "A quick rule flags a tumour as malignant if its `mean radius` is above {limit}. "
                "`checked` holds {checked} real tumours with their labels: `target` is 0 for "
                "malignant. `batch` holds {batch} more, with no labels. Measure the rule on "
                "`checked`, and estimate what share of `batch` is really malignant."
            ).format(limit=limit, checked=rule.total, batch=batch.total)
        ],
        answer=true,
        slips=[
            labels.raw_rate_trusted(raw),
            counting.wrong_positive_class(rows_of(rule)).then(lambda _rows: 1 - true),
            labels.judges_rates_swapped(raw, rule),
        ],
        rarer=[labels.prevalence_of_the_checked(rule)],
        given=judged(rule, raw),
        hints=[
            _('The truth is `checked["target"] == 0`. Sensitivity is `recall_score` of the rule.'),
            _("Specificity is the same call with `pos_label=False`."),
            _("The raw rate is the share of `batch` that the rule flags. Correct it."),
        ],
        working=[
            repr(true),
            _(
                "The 95% interval is {low:.0%} to {high:.0%}. The hidden labels say {share}, so "
                "the correction is nearer than the raw {raw:.1%}."
            ).format(low=low, high=high, share=batch.prevalence.text, raw=raw),
        ],
    )
    return on_data(
        question,
        given="""
            from sklearn.datasets import load_breast_cancer

            tumours = load_breast_cancer(as_frame=True).frame
            checked = tumours.groupby("target").sample(100, random_state=0)
            batch = tumours.drop(index=checked.index, columns="target")
        """,
        steps=f"""
            from sklearn.metrics import recall_score

            actual, flagged = checked["target"] == 0, checked["mean radius"] > {limit}
            sensitivity = recall_score(actual, flagged)
            specificity = recall_score(actual, flagged, pos_label=False)
            raw = (batch["mean radius"] > {limit}).mean()
            answer = (raw + specificity - 1) / (sensitivity + specificity - 1)
        """,
    )
