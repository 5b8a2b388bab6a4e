"""Lesson 05's task on data."""

from confmat_lib.course.misconceptions import held_out, ranking
from confmat_lib.display.language import _
from confmat_lib.metrics.sweep import ThresholdSweep
from confmat_lib.practice.checker import Draw, Share, exercise
from confmat_lib.practice.checker.on_data import OnData, on_data


@exercise
def auc_of_a_real_model(draw: Draw) -> OnData:
    from sklearn.datasets import load_wine
    from sklearn.model_selection import train_test_split
    from sklearn.neighbors import KNeighborsClassifier

    neighbours, wines = draw.pick(5, 3, 7), load_wine()
    train_x, test_x, train_y, test_y = train_test_split(
        wines.data, wines.target == 2, train_size=0.5, random_state=0
    )
    model = KNeighborsClassifier(n_neighbors=neighbours).fit(train_x, train_y)
    auc = ThresholdSweep(actual=test_y, score=model.predict_proba(test_x)[:, 1]).auc
    trained = ThresholdSweep(actual=train_y, score=model.predict_proba(train_x)[:, 1]).auc
    hard = ThresholdSweep(actual=test_y, score=model.predict(test_x).astype(float))
    question = Share(
        ask=[
            _(
                "Here are chemical measurements of {total} real wines. `True` marks those made "
                "from one kind of grape. A model has learned from half of the wines, `train_x` and "
                "`train_y`. It scores a wine by looking at the {neighbours} most similar ones. "
                "What AUC should you report for it?"
            ).format(total=len(wines.target), neighbours=neighbours),
            _(
                "`train_test_split` makes the two halves, and `fit` trains the model. An `x` holds "
                "measurements and a `y` labels. The other half is `test_x` and `test_y`. We left "
                "the measurements unscaled so that this model makes mistakes: in your own work, "
                "scale them."
            ),
            _(
                "`model.predict(wines)` gives a label for each of the wines that you pass. "
                "`model.predict_proba(wines)` gives two columns of scores: the first for `False`, "
                "and the second for `True`."
            ),
        ],
        answer=auc,
        slips=[
            held_out.training_rows_scored(trained),
            ranking.hard_labels_for_scores(hard),
            ranking.one_minus_auc(auc),
        ],
        hints=[
            _("AUC needs scores, for cases that the model did not learn from."),
            _("`[:, 1]` takes the second column. `roc_auc_score` takes the truth first."),
        ],
        working=[
            _(
                "On the held-out wines the AUC is {auc:.2f}, against 0.5 for guessing. The "
                "training wines would give {trained:.2f}, and hard labels {hard:.2f}."
            ).format(auc=auc, trained=trained, hard=hard.auc)
        ],
    )
    return on_data(
        question,
        given=f"""
            from sklearn import metrics
            from sklearn.datasets import load_wine
            from sklearn.model_selection import train_test_split
            from sklearn.neighbors import KNeighborsClassifier

            x, grape = load_wine(return_X_y=True)
            halves = train_test_split(x, grape == 2, train_size=0.5, random_state=0)
            train_x, test_x, train_y, test_y = halves
            model = KNeighborsClassifier(n_neighbors={neighbours}).fit(train_x, train_y)
        """,
        steps="""
            score = model.predict_proba(test_x)[:, 1]
            answer = metrics.roc_auc_score(test_y, score)
        """,
    )
