"""Lesson 10's task on data."""

import numpy as np

from confmat_lib.course.misconceptions import held_out, ranking
from confmat_lib.display.language import _
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.practice.checker import Draw, Share, exercise
from confmat_lib.practice.checker.on_data import OnData, on_data
from confmat_lib.practice.checker.quantities import result
from confmat_lib.practice.checker.question import Slip


@exercise
def mend_a_real_leak(draw: Draw) -> OnData:
    from sklearn.datasets import load_diabetes
    from sklearn.model_selection import GroupKFold, StratifiedKFold, cross_validate
    from sklearn.neighbors import KNeighborsClassifier

    visits, (features, progress) = draw.pick(3, 4, 5), load_diabetes(return_X_y=True)
    person = np.repeat(np.arange(len(progress)), visits)
    x, severe, model = features[person], progress[person] > 250, KNeighborsClassifier()
    # Seed 2 gives a typical AUC. Seed 0 gives the luckiest of the first twenty.
    settings = {"n_splits": 5, "shuffle": True, "random_state": 2}
    scoring = ["roc_auc", "accuracy"]
    leaky = cross_validate(model, x, severe, cv=StratifiedKFold(**settings), scoring=scoring)
    honest = cross_validate(
        model, x, severe, cv=GroupKFold(**settings), groups=person, scoring=scoring
    )
    auc, claimed = honest["test_roc_auc"].mean(), leaky["test_roc_auc"].mean()
    trained = ThresholdSweep(actual=severe, score=model.fit(x, severe).predict_proba(x)[:, 1]).auc
    question = Share(
        ask=[
            _(
                "Here are {people} real people with diabetes, each repeated as if they had made "
                "{visits} visits. `person` says whose row it is. `model` predicts `severe` disease "
                "for new people, but `folds` leaks. Change `folds` to the kind that fits, of those "
                "that the cell imports, and keep its three settings. What is the mean AUC?"
            ).format(people=len(progress), visits=visits)
        ],
        answer=auc,
        slips=[
            held_out.rows_for_groups(claimed),
            Slip(
                ranking.AUC_AS_ACCURACY,
                honest["test_accuracy"].mean(),
                _('Your folds are right, but that is the accuracy. Ask for `scoring="roc_auc"`.'),
            ),
        ],
        rarer=[held_out.training_rows_scored(trained)],
        given=[
            result(_("the accuracy with the folds that leak"), leaky["test_accuracy"].mean()),
            *(result(_("the AUC of just one fold"), own) for own in honest["test_roc_auc"]),
        ],
        hints=[
            _("All the rows of one person must be in the same fold. `GroupKFold` does that."),
            _("Give `cross_val_score` the new folds in `cv=`, and `groups=person`."),
        ],
        working=[
            _(
                "With whole people held out the AUC is {auc:.2f}, against 0.5 for guessing. The "
                "shuffled folds give {claimed:.2f}, partly by recognising people. Another seed "
                "would move both, but would not close the gap."
            ).format(auc=auc, claimed=claimed)
        ],
    )
    return on_data(
        question,
        given=f"""
            import numpy as np
            from sklearn.datasets import load_diabetes
            from sklearn.model_selection import GroupKFold, StratifiedKFold, cross_val_score
            from sklearn.neighbors import KNeighborsClassifier

            features, progress = load_diabetes(return_X_y=True)
            person = np.repeat(np.arange(len(progress)), {visits})
            x, severe, model = features[person], progress[person] > 250, KNeighborsClassifier()
            folds = StratifiedKFold(n_splits=5, shuffle=True, random_state=2)
        """,
        steps="""
            folds = GroupKFold(n_splits=5, shuffle=True, random_state=2)
            aucs = cross_val_score(model, x, severe, cv=folds, groups=person, scoring="roc_auc")
            answer = aucs.mean()
        """,
    )
