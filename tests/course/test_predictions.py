"""What each prediction says will happen is what its explorer shows."""

import re
from functools import cache

import pytest

from confmat_lib import explore
from confmat_lib.practice.catalogue import predictions
from confmat_lib.practice.guessing import Pick

opened = cache(lambda name: getattr(explore, name)())


def shown(name, **moved):
    """The frame as text, once these controls have been moved. Each must have such a setting."""
    widget = opened(name)
    assert all(value in widget.controls[control].values for control, value in moved.items())
    start = {control.name: control.start for control in widget.controls.values()}
    return " ".join(str(widget.draw(**start | moved)).split())


def figure(name, after, **moved):
    found = re.search(re.escape(after) + r" (\d[\d,]*(?:\.\d+)?)", shown(name, **moved))
    return float(found[1].replace(",", ""))


def along(name, after, control, **moved):
    values = opened(name).controls[control].values
    return [figure(name, after, **moved, **{control: value}) for value in values]


def moves(figures):
    return len(set(figures)) > 1


def which(**happens):
    found = [name for name, does in happens.items() if does]
    return {0: "neither", 1: "".join(found), 2: "both"}[len(found)]


def direction(before, after):
    return "same" if before == after else "up" if after > before else "down"


# One function for each prediction: the option that comes true, and frames that hold its figures.


def rarer_fraud():
    rates = 0.01, 0.001
    change = direction(*(figure("fraud_rate", "accuracy", rate=rate) for rate in rates))
    return change, [shown("fraud_rate", rate=rate) for rate in rates]


def cells_that_move():
    assert "[[30, 10], [5, 55]]" in shown("four_counts")
    return "mistakes" * ("[[30, 5], [10, 55]]" in shown("four_counts", layout="textbook")), []


def stuck_recall():
    settings = [{"recall": 0.05, "precision": precision} for precision in (0.5, 1)]
    low, high = (figure("harmonic_mean", "F1", **own) for own in settings)
    return "still" * (high / low < 1.1), [shown("harmonic_mean", **own) for own in settings]


def more_good_mail():
    def with_tn(metric):
        frames = (shown("metric_anatomy", metric=metric, tn=tn) for tn in (55, 500))
        return [re.findall(r"= (\d\.\d{3})", frame)[0] for frame in frames]

    assert with_tn("mcc") == sorted(with_tn("mcc"))
    return which(f1=moves(with_tn("f1")), mcc=moves(with_tn("mcc"))), []


def price_of_a_tie():
    assert "eager model is cheaper" in shown("two_models", miss=25)
    assert "cost the same" in shown("two_models", miss=24)
    return None, [shown("two_models", miss=24)]


def better_test():
    settings = {"as it is": {}, "sensitive": {"sensitivity": 1}, "specific": {"specificity": 0.95}}
    chance = {k: figure("screening", "means a", prevalence=0.01, **v) for k, v in settings.items()}
    return max(chance, key=chance.get), [f"{value}%" for value in chance.values()]


def repeated_result():
    (control,) = set(opened("second_test").controls) - {"prevalence"}
    return None, [shown("second_test", **{control: 0.5})]


def cat_called_rabbit():
    return re.search(r"cat 45 .*? 2 \((\w+)\)", shown("one_vs_rest", positive="dog"))[1].lower(), []


def dogs_take_over():
    dogs = list(opened("averages").controls)[1]
    last = {k: along("averages", f"{k} F1", dogs)[-1] for k in ("macro", "weighted", "micro")}
    return min(last, key=last.get), []


def ones_read_as_twos():
    from confmat_lib import datasets

    data = datasets.digits()
    width = (data.images[:, -2:] > 7).sum(axis=2).max(axis=1)  # of the ink at the bottom
    as_twos, as_ones = (width[(data.actual == 1) & (data.predicted == n)] for n in (2, 1))
    return "foot" * bool(as_twos.min() >= 4 > as_ones.mean()), []


def lower_threshold():
    recall, fpr = (along("threshold", rate, "threshold") for rate in ("recall", "FPR"))
    return which(recall=recall != sorted(recall)[::-1], fpr=fpr != sorted(fpr)[::-1]), []


def one_trapezoid():
    return None, [str(figure("trapezoids", "their area", pieces=1))]


def slightly_higher_score():
    frames = [shown("pairs"), shown("pairs", **{next(iter(opened("pairs").controls)): 0.35})]
    return "no" if frames[0] == frames[1] else "yes", frames


def least_useful_auc():
    auc = figure("separation", "(solid)", gap=0)
    return "half" * (auc == 0.5), [str(auc), "0"]


def l1_outline():
    return "diamond" * (figure("unit_ball", "with p = 1", p=1, x=3, y=4) == 3 + 4), []


def slow_delivery():
    median, mean = (along("outlier", f"{word}:", "last") for word in ("median", "mean"))
    return which(mae=moves(median), mse=moves(mean)), [f"{median[-1]:g}"]


def touched_on_an_axis():
    frames = [shown("diamond_and_circle", second=x) for x in (-0.7, -0.3, 0.3, 0.7)]
    zeros = {
        shape: sum(bool(re.search(rf"{method} ● \S+ 0 ", frame)) for frame in frames)
        for shape, method in {"diamond": "Lasso", "circle": "Ridge"}.items()
    }
    assert "on a side" in shown("diamond_and_circle")
    return max(zeros, key=zeros.get), ["0"]


def growing_penalty():
    errors = along("penalty", "held-out MSE", "strength")
    assert errors[-1] == figure("penalty", "guessing the mean")
    return "valley" * (errors[0] > min(errors) < errors[-1]), []


def smaller_costs():
    frames = (shown("cheapest_threshold", miss=50 * k, false_alarm=k) for k in (10, 1))
    return direction(*(re.search(r"threshold \S+ (\S+)", frame)[1] for frame in frames)), []


def curve_that_moves():
    roc, pr = (along("prevalence_curves", a, "prevalence") for a in ("AUC", "average precision"))
    return which(roc=moves(roc), pr=moves(pr)), []


def bent_scores():
    auc, brier = (along("warped_scores", name, "boldness") for name in ("AUC", "Brier score"))
    return which(auc=moves(auc), brier=moves(brier)), []


def more_positives():
    size, _recall, batch = opened("repeated_samples").controls.values()
    held = [
        [
            int(re.search(r"(\d+) of the 50", frame)[1]) * 2
            for frame in (
                shown("repeated_samples", **{size.name: n, batch.name: k}) for k in batch.values
            )
        ]
        for n in size.values
    ]
    return "same" * all(abs(sum(own) / len(own) - 95) < 3 for own in held), ["95 100"]


def bigger_samples():
    sizes = opened("flattery").controls["size"].values
    frames = [shown("flattery", size=size) for size in sizes]
    means = (re.search(r"sample \S+ (\S+) . new \S+ (\S+)", frame).groups() for frame in frames)
    gaps = [float(new) - float(own) for own, new in means]
    return "shrinks" * (gaps == sorted(gaps)[::-1]), [*frames, *(f"{n:,}" for n in sizes)]


def wrong_class():
    import confmat_lib as cl
    from confmat_lib import datasets

    actual, score = datasets.breast_cancer_scores()
    right, wrong = (
        cl.ThresholdSweep(actual=actual, score=score, positive=label).auc
        for label in ("malignant", "benign")
    )
    assert wrong == pytest.approx(1 - right)
    return "below" * (wrong < 0.5), ["1"]


def half_alike():
    aucs = [figure("alike_scans", "mean AUC is", likeness=x) for x in (0.99, 0.5)]
    left = (aucs[1] - 0.5) / (aucs[0] - 0.5)
    return "most" * (left > 0.5), [shown("alike_scans", likeness=x) for x in (0.99, 0.5)]


def all_new_fraud():
    promised = figure("drifting_fraud", "promise an AUC of", drift=1)
    return "between" * (round(promised, 1) == 0.7), [shown("drifting_fraud", drift=1)]


def best_coin():
    return None, [shown("best_of_many", models=100, size=100)]


def stricter_judge():
    gaps = [abs(figure("automatic_judge", "reports", specificity=s) - 70) for s in (0.85, 1)]
    frame = shown("automatic_judge", specificity=1)
    return "further" * (gaps[1] > gaps[0]), [frame.replace(".0%", "%")]


def equal_precision():
    stops = opened("two_groups").controls["threshold_b"].values
    frames = (shown("two_groups", threshold_b=stop) for stop in stops)
    (frame,) = (frame for frame in frames if "about equal" in frame)
    missed = float(re.search(r"and (\S+)% in B", frame)[1])
    return None, [f"{100 - missed:.0f}%"]


@pytest.mark.parametrize("name", predictions())
def test_it_comes_true(name):
    question = predictions()[name].build()
    right, frames = globals()[name.replace("-", "_")]()
    assert right == (question.right if isinstance(question, Pick) else None)
    assert not isinstance(question, Pick) or right in question.options

    def figures(text):
        return set(re.findall(r"(?<![A-Z\d])\d+(?:[.,]\d+)*%?", text))

    assert figures(question.happened) <= figures(" ".join([*frames, question.ask]))
