"""Every exercise's answer, worked out afresh from the text that the learner sees.

Nothing here uses the library's mathematics, so a wrong formula, or a question that shows other
numbers than it marks, both fail.
"""

import re
from ast import literal_eval
from itertools import product

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sk

from confmat_lib import practice
from confmat_lib.practice.checker import Choice, Function, function

VARIANTS = range(12)
NAN = float("nan")


def numbers(text):
    found = re.findall(r"(?<![\w.])(-?\d+(?:,\d{3})*(?:\.\d+)?)(%?)", text)
    return [float(n.replace(",", "")) / (100 if percent else 1) for n, percent in found]


def lists(text):
    return [
        literal_eval(line.partition("=")[2].strip()) for line in text.splitlines() if " = [" in line
    ]


def last(text, rows, columns):
    return np.reshape(numbers(text)[-rows * columns :], (rows, columns))


def bayes(prevalence, sensitivity, specificity):
    odds = prevalence / (1 - prevalence) * sensitivity / (1 - specificity)
    return odds / (1 + odds)


def balanced(table):
    return np.mean(table.diagonal() / table.sum(axis=1))


def weather(text):
    actual, said = (line.split()[2:] for line in text.splitlines()[-2:])
    return sk.confusion_matrix(actual, said, labels=["rain", "dry"])


def folded(text):
    table = last(text, 4, 4)
    mine = (
        np.array(["walking", "running", "cycling", "driving"])
        == re.search(r"for (\w+) against", text)[1]
    )
    return [[table[a][:, p].sum() for p in (mine, ~mine)] for a in (mine, ~mine)]


def cheapest(text, miss, limit=np.inf):
    rows = [row for row in last(text, 5, 4) if row[1] + row[3] <= limit]
    return min(rows, key=lambda row: miss * row[2] + row[3])[0]


def pairs_auc(positives, negatives):
    return stats.mannwhitneyu(positives, negatives).statistic / len(positives) / len(negatives)


def spread(work):
    """For an oracle that takes the question's numbers in order."""
    return lambda text: work(*numbers(text))


def true_rate(raw, sensitivity, specificity):
    mixing = [[sensitivity, 1 - specificity], [1 - sensitivity, specificity]]
    return np.linalg.solve(mixing, [raw, 1 - raw])[0]


def drift(text):
    before, after = last(text, 2, 4)
    if before[:2].sum() != after[:2].sum():
        return "Spam has become rarer"
    return "Spam now gets lower" if after[0] < before[0] else "Good mail now gets higher"


VALUES = {
    "recall-of-a-perfect-model": spread(lambda n, bad, noise, _: bayes(bad / n, *[1 - noise] * 2)),
    "kappa-of-two-raters": lambda text: sk.cohen_kappa_score(
        [1, 1, 0, 0], [1, 0, 1, 0], sample_weight=numbers(text)[-4:]
    ),
    "true-pass-rate": spread(lambda passes, fails, raw: true_rate(raw, passes, fails)),
    "precision-in-two-groups": spread(lambda recall, fpr, _a, _b, p: bayes(p, recall, 1 - fpr)),
    "log-loss-of-three": lambda text: sk.log_loss(*lists(text)),
    "lazy-accuracy": spread(lambda boards, faulty: 1 - faulty / boards),
    "count-the-matrix": weather,
    "complete-the-matrix": spread(
        lambda n, bad, flagged, tp: [[tp, bad - tp], [flagged - tp, n - bad - flagged + tp]]
    ),
    "read-scikit-learn": lambda t: np.flip(last(t, 2, 2)),
    "read-a-textbook": lambda t: last(t, 2, 2)[1, 0],
    "search-recall": spread(lambda _all, relevant, _returned, both: both / relevant),
    "false-positive-rate": spread(lambda _tp, _fn, fp, tn: fp / (fp + tn)),
    "f1-from-rates": lambda t: stats.hmean(numbers(t)),
    "balanced-accuracy": lambda t: balanced(last(t, 2, 2)),
    "share-flagged": spread(lambda prevalence, recall, precision: prevalence * recall / precision),
    "break-even": spread(lambda _one, fn0, fp0, fn1, fp1: (fp1 - fp0) / (fn0 - fn1)),
    "screening-precision": spread(lambda tp, _fn, fp, _tn: tp / (tp + fp)),
    "crowd-from-rates": spread(
        lambda n, p, se, sp: (
            n * np.array([[p * se, p * (1 - se)], [(1 - p) * (1 - sp), (1 - p) * sp]])
        )
    ),
    "chance-of-illness": spread(bayes),
    "precision-in-the-wild": spread(
        lambda bad, good, tp, fp, one, n: bayes(one / n, tp / bad, 1 - fp / good)
    ),
    "needless-biopsies": spread(lambda n, p, _se, sp: n * (1 - p) * (1 - sp)),
    "second-positive": spread(lambda p, se, sp: bayes(bayes(p, se, sp), se, sp)),
    "count-three-classes": lambda t: sk.confusion_matrix(
        *lists(t), labels=["glass", "metal", "paper"]
    ),
    "fold-to-two": folded,
    "precision-of-one-class": lambda t: last(t, 3, 3)[2, 2] / last(t, 3, 3)[:, 2].sum(),
    "macro-recall": lambda t: balanced(last(t, 3, 3)),
    "micro-precision": lambda t: last(t, 3, 3).trace() / last(t, 3, 3).sum(),
    "matrix-at-a-threshold": lambda t: sk.confusion_matrix(
        lists(t)[0], np.array(lists(t)[1]) >= numbers(t)[1], labels=[1, 0]
    ),
    "area-from-points": lambda t: sk.auc(*last(t, 2, 4)),
    "auc-from-pairs": lambda t: pairs_auc(*lists(t)),
    "auc-of-hard-labels": lambda t: sk.roc_auc_score(
        [1, 1, 0, 0], [1, 0, 1, 0], sample_weight=last(t, 2, 3)[:, 1:].ravel()
    ),
    "warehouse-distance": lambda t: np.linalg.norm(np.subtract(*lists(t)), 1),
    "length-of-a-vector": lambda t: np.linalg.norm(lists(t)[0]),
    "forecast-mse": lambda t: sk.mean_squared_error(*lists(t)),
    "best-single-guess": lambda t: min(
        range(2000), key=lambda g: sum(abs(g - p) for p in lists(t)[0])
    ),
    "lasso-total": spread(
        lambda error, strength, *weights: error + strength * sum(map(abs, weights))
    ),
    "total-cost": spread(lambda miss, alarm, _tp, fn, fp, _tn: miss * fn + alarm * fp),
    "cheapest-threshold": lambda t: cheapest(t, numbers(t)[0]),
    "within-capacity": lambda t: cheapest(t, numbers(t)[0], numbers(t)[2]),
    "average-precision": lambda t: sk.average_precision_score(lists(t)[0], -np.arange(7)),
    "brier-score": lambda t: sk.brier_score_loss(*lists(t)[::-1], pos_label=1),
    "threshold-from-costs": spread(lambda miss, alarm: 1 / (1 + miss / alarm)),
    "lowest-likely-recall": spread(
        lambda _level, tp, fn, *_rest: (
            stats.binomtest(int(tp), int(tp + fn)).proportion_ci(method="wilson").low
        )
    ),
    "clinic-the-happy-recall": spread(lambda _one, _zero, tp, fn, *_rest: tp / (tp + fn)),
    "clinic-the-crosstab": lambda t: last(t, 2, 2)[0, 1],
    "clinic-the-row-names": lambda t: last(t, 3, 3)[0, 0] / last(t, 3, 3)[0].sum(),
    "clinic-the-modest-auc": lambda t: sk.roc_auc_score(
        *map(literal_eval, re.findall(r"^\[.*", t, re.M))
    ),
    "clinic-the-third-region": lambda t: np.divide(*([1, -1, -1] @ last(t, 3, 2))),
    "cases-needed": spread(lambda cases, narrower: cases * narrower * narrower),
    "count-the-evidence": spread(lambda _both, old, new, _neither: old + new),
    "the-hidden-group": spread(lambda found, n, day_found, day: (found - day_found) / (n - day)),
    "count-the-honest-scans": lambda t: last(t, 2, 6)[1] @ (last(t, 2, 6)[0] == 0),
    "score-to-report": lambda t: last(t, 3, 4)[2, last(t, 3, 4)[1].argmax()],
    "precision-without-copies": spread(lambda times, tp, _fn, fp, _tn: tp / (tp + times * fp)),
}


def outcome(text):
    weapon, alarm = "knife" in text or "pistol" in text, "alarm" in text
    return f"a {str(weapon == alarm).lower()} {'positive' if alarm else 'negative'}"


def normalised(text):
    truth, guess = re.search(r"the (\w+) row and the (\w+) column", text).groups()
    return (
        f"Of the trees that really are {truth},"
        if "each row" in text
        else f"Of the trees that were called {guess},"
    )


def claim(text):
    _one, one_in, accuracy = numbers(text)
    if (1 - accuracy) * one_in < 0.1:  # the most that it can miss
        return "It catches nearly all"
    assert accuracy < 1 - 1 / one_in
    return "It is useless" if "just the same" in text else "Too little to decide"


def quoted_metric(text):
    """This one reads the options too, because they quote the value."""
    *values, quoted = numbers(text.partition("%")[0] + "%")
    begins = ["A late flight outscores", "The model gives the right", "Of the flights that"]
    return begins[np.isclose(values, quoted).argmax()]


def first_step(text):
    auc = numbers(text)[0]
    return "Check which class" if auc < 0.3 else "Try other" if auc > 0.7 else "Look for better"


def zero_weight(text):
    if "correlation" not in text:
        return "It adds too little"
    with_target, with_first, _zero = numbers(text)
    if with_first > 0.8:
        return "It says much the same"
    assert (with_target > 0.4) == ("not standardised" in text)
    return "Its unit" if with_target > 0.4 else "It hardly rises"


def against_guessing(text):
    _one, one_in, value = numbers(text)
    return "Far better" if value * one_in > 5 else "Worse" if value * one_in < 0.8 else "About"


def way_to_a_threshold(text):
    if "adjusted" not in text:
        return "Find the cheapest threshold on held-out"
    real, score, share, *_rest, held_out = numbers(text)
    assert not (score == share and real == held_out)
    return "Put the two" if score == share else "Find the" if real == held_out else "Wait"


def perfect_sample(text):
    leaks = int(numbers(text)[0])
    low = stats.binomtest(leaks, leaks).proportion_ci(method="wilson").low
    assert not 0.85 < low < 0.99
    return "Its recall is very near" if low > 0.9 else "It missed none here"


def memo(text):
    low, high = numbers(text)[2:4]
    return "“Switch to B" if low > 500 else "“Keep A: " if high < 0 else "“Keep A for now"


def by_phrase(otherwise, **begins):
    """For a choice that turns on a phrase in its question."""
    return lambda text: next((begins[p] for p in begins if p.replace("_", " ") in text), otherwise)


def by_clue(clues, otherwise):
    """For an oracle that looks for a pattern in the question."""
    return lambda text: next(
        (own for clue, own in clues.items() if re.search(clue, text)), otherwise
    )


# How the right option begins.
CHOICES = {
    "which-labels-to-check": lambda text: (
        "The model's most confident" if "find as many" in text else "Photos picked at random"
    ),
    "name-the-drift": drift,
    "which-kappa": lambda text: "Plain" if "coded" in text else "Weighted",
    "repair-or-retrain": lambda text: (
        "Find out" if numbers(text)[1] < numbers(text)[0] else "Fit Platt scaling on some"
    ),
    "name-the-outcome": outcome,
    "judge-the-claim": claim,
    "pick-the-metric": lambda t: (
        "High recall" if re.search("cracked|sepsis", t) else "High precision"
    ),
    "choose-a-follow-up": lambda t: (
        "The same test" if re.search("chance|noise", t) else "A test that"
    ),
    "read-a-normalised-cell": normalised,
    "choose-an-average": by_phrase("macro", costs_the_same="micro", in_proportion="weighted"),
    "move-the-threshold": spread(
        lambda a, b: f"Recall and the false positive rate each {'fall' if b > a else 'rise'}"
    ),
    "what-auc-says": quoted_metric,
    "a-very-low-auc": first_step,
    "choose-a-strength": lambda t: f"{last(t, 3, 4)[0, last(t, 3, 4)[2].argmin()]:g}",
    "a-zero-weight": zero_weight,
    "judge-an-average-precision": against_guessing,
    "scores-from-a-balanced-sample": way_to_a_threshold,
    "what-an-interval-says": by_phrase(
        "Intervals made in this way contain",
        several_scans="Intervals made in this way are too narrow",
        half_were_ill="Intervals made in this way lie too high",
    ),
    "a-perfect-sample": perfect_sample,
    "read-a-comparison": lambda t: (
        "These cases cannot tell" if numbers(t)[-2] < 0 else "These cases show"
    ),
    "clinic-the-arguments": lambda t: (
        "Of the spam" if "precision_score" in t else "Of the emails that it flags"
    ),
    "the-first-sentence": memo,
    "an-honest-estimate": by_phrase(
        "Probably a lower", worst_batch="Probably a higher", other_held="About the same"
    ),
    "which-set": by_clue(
        {"to find|to decide": "the validation set", "promise|report": "the test set"},
        "the training set",
    ),
    "find-the-leak": by_clue(
        {
            "payments are shuffled": "in splitting",
            "in the whole table": "in choosing",
            "is set on the test set": "in setting",
        },
        "nowhere",
    ),
    "known-in-time": by_clue(
        {"arrives": "only the age", "goes home": "the age, the first"}, "the age and the first"
    ),
    "choose-a-split": by_clue(
        {"never heard|other farms": "keep together", "next (month|orders)": "train on earlier"},
        "shuffle the rows",
    ),
    "after-rebalancing": by_clue(
        {"recall|mean score": "It rises", "specificity": "It falls"}, "It hardly changes"
    ),
}


def weighted(metric, *counts, **options):
    size = round(len(counts) ** 0.5)
    return metric(*zip(*product(range(size), repeat=2)), sample_weight=counts, **options)


def npv(prevalence, sensitivity, specificity):
    return 1 / (1 + np.float64(prevalence) * (1 - sensitivity) / ((1 - prevalence) * specificity))


def lowest_cost(actual, score, miss, false_alarm):
    fpr, tpr, thresholds = sk.roc_curve(actual, score, drop_intermediate=False)
    costs = miss * (1 - tpr) * sum(actual) + false_alarm * fpr * actual.count(0)
    return thresholds[costs.round(6).argmin()]


def recalls(actual, predicted, group):
    rows = {name: np.array(group) == name for name in group}
    return {
        name: sk.recall_score(np.array(actual)[own], np.array(predicted)[own], zero_division=np.nan)
        for name, own in rows.items()
    }


FUNCTIONS = {
    "write-the-correction": lambda *rates: np.clip(true_rate(*rates), 0, 1),
    "write-the-counts": lambda a, p: sk.confusion_matrix(a, p, labels=[1, 0]),
    "write-precision-and-recall": lambda *c: [
        weighted(f, *c, pos_label=0, zero_division=np.nan)
        for f in (sk.precision_score, sk.recall_score)
    ],
    "write-f1": lambda *c: weighted(sk.f1_score, *c, 1, pos_label=0, zero_division=np.nan),
    "write-mcc": lambda *c: np.corrcoef(np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], c, axis=1))[0, 1],
    "write-npv": npv,
    "write-the-matrix": lambda a, p, labels: sk.confusion_matrix(a, p, labels=labels),
    "write-macro-f1": lambda counts: weighted(sk.f1_score, *np.ravel(counts), average="macro"),
    "write-a-roc-curve": lambda a, s: sk.roc_curve(a, s, drop_intermediate=False)[:2],
    "write-the-area": sk.auc,
    "write-auc-by-pairs": lambda a, s: sk.roc_auc_score(a, s) if len(set(a)) == 2 else NAN,
    "write-the-norms": lambda x: (np.linalg.norm(x, 1), np.linalg.norm(x)),
    "write-mae-and-mse": lambda a, p: (sk.mean_absolute_error(a, p), sk.mean_squared_error(a, p)),
    "write-the-cheapest": lowest_cost,
    "write-average-precision": sk.average_precision_score,
    "write-wilson": lambda hits, n: stats.binomtest(hits, n).proportion_ci(method="wilson"),
    "write-recall-by-group": recalls,
}


def entry(table, name, what):
    assert name in globals()[table], (
        f'Add "{name}" to {table} in tests/course/test_answers.py, with {what}.'
    )
    return globals()[table][name]


@pytest.mark.parametrize("name", practice.EXERCISES)
def test_an_independent_answer_is_marked_right(name, monkeypatch):
    for variant in VARIANTS:
        # Every variant has the same further inputs, and scikit-learn is slow, so try them once.
        monkeypatch.setattr(function, "SECONDS", -1 if variant else np.inf)
        task = practice.exercise(name, variant=variant)
        text = "\n".join(map(str, task.question.ask))
        if isinstance(task.question, Function):
            answer = entry("FUNCTIONS", name, "a second way to write the function")
        elif isinstance(task.question, Choice):
            begins = entry(
                "CHOICES", name, "a function from its text to how the right option begins"
            )
            text = repr(task).partition("\n")[2] if begins is quoted_metric else text
            (answer,) = re.findall(rf"^([A-E])\. {re.escape(begins(text))}", repr(task), re.M)
        else:
            answer = entry("VALUES", name, "a function from its text to its answer")(text)
            assert np.allclose(answer, task.question.answer, rtol=1e-9), text
        assert task.check(answer), (text, task.check(answer))
