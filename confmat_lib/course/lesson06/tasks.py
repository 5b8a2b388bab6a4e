"""Lesson 06's task on data."""

import numpy as np

from confmat_lib.course.misconceptions import held_out, sizes
from confmat_lib.display.language import _
from confmat_lib.practice.checker import Amount, Draw, exercise
from confmat_lib.practice.checker.on_data import OnData, on_data
from confmat_lib.practice.checker.question import Slip


@exercise
def error_of_a_real_lasso(draw: Draw) -> OnData:
    from sklearn.datasets import load_diabetes
    from sklearn.linear_model import Lasso
    from sklearn.model_selection import train_test_split

    strength = draw.pick(0.2, 0.1, 0.3, 0.5)
    x, y = load_diabetes(return_X_y=True)
    train_x, test_x, train_y, test_y = train_test_split(x, y, train_size=40, random_state=0)
    model = Lasso(alpha=strength).fit(train_x, train_y)
    errors = model.predict(test_x) - test_y
    mae, mse = np.abs(errors).mean(), (errors**2).mean()
    squared = _(
        "That squares the errors, so one large error counts for more than several small ones. "
        "Which measure counts every point of error the same?"
    )
    question = Amount(
        ask=[
            _(
                "Here are the real diabetes patients, with the progress of the disease in its "
                "original points. Train a Lasso with a strength of {strength} on the training "
                "patients. On average, by how many points will it be wrong about a new patient? "
                "Count every point of error the same, whether too high or too low."
            ).format(strength=strength),
            _(
                "The training patients are `train_x` and `train_y`. Their features already share a "
                "scale, so use them as they are."
            ),
        ],
        answer=mae,
        slips=[
            held_out.training_rows_scored(np.abs(model.predict(train_x) - train_y).mean()),
            Slip(sizes.l2_for_l1.misconception, mse, squared),
            sizes.signs_kept(errors / len(errors)),
        ],
        rarer=[Slip(sizes.l2_for_l1.misconception, mse**0.5, squared)],
        hints=[
            _("`Lasso(alpha=...)` makes the model, `fit` trains it, and `predict` uses it."),
            _("The measure is the mean absolute error, on the patients that were held out."),
        ],
        working=[
            _(
                "The held-out MAE is {mae:.1f}. The trivial baseline, which always guesses the "
                "training patients' median, has {baseline:.1f}."
            ).format(mae=mae, baseline=np.abs(test_y - np.median(train_y)).mean())
        ],
    )
    return on_data(
        question,
        given="""
            from sklearn import metrics
            from sklearn.datasets import load_diabetes
            from sklearn.linear_model import Lasso
            from sklearn.model_selection import train_test_split

            x, y = load_diabetes(return_X_y=True)
            train_x, test_x, train_y, test_y = train_test_split(x, y, train_size=40, random_state=0)
        """,
        steps=f"""
            model = Lasso(alpha={strength}).fit(train_x, train_y)
            answer = metrics.mean_absolute_error(test_y, model.predict(test_x))
        """,
    )
