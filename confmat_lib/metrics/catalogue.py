"""The table of metrics: what each is called, what it means, and what a trivial rule scores."""

from collections.abc import Callable
from enum import Flag, auto
from typing import NamedTuple

import numpy as np

from confmat_lib.display.formats import count, percent, score
from confmat_lib.display.language import N_, _
from confmat_lib.metrics import by_class, formulas
from confmat_lib.metrics.cells import Amount, Cells


class Use(Flag):
    CLASS = auto()  # can be averaged over classes
    SCORES = auto()  # reported for a model with scores,
    TWO = auto()  # for decisions between two classes,
    MANY = auto()  # or for more
    CHANCES = auto()  # reported for a model with probabilities
    BRIEF = auto()  # in a report's summary too
    GROUP = auto()  # reported for each group
    PAIR = auto()  # compared between two models' decisions


CLASS, SCORES, TWO, MANY, CHANCES, BRIEF, GROUP, PAIR = Use
AVERAGES = {"macro": N_("macro {}"), "micro": N_("micro {}"), "weighted": N_("weighted {}")}


class Entry(NamedTuple):
    name: str
    meaning: str
    # From each class's share of the cases, with any positive class first.
    baseline: Callable[[Amount], float] | None = None
    uses: Use = Use(0)
    style: Callable[[float], str] = score
    lowest: float = 0


def _commonest(shares: Amount) -> Cells:
    """Each class against the rest, when the answer is always the commonest."""
    said = np.arange(len(shares)) == shares.argmax()
    return Cells(shares * said, shares * ~said, (1 - shares) * said, (1 - shares) * ~said)


def _top(k: int, name: str) -> Entry:
    meaning = N_("The share of cases whose class is among that many of the model's likeliest.")
    return Entry(name, meaning, lambda shares: np.sort(shares)[-k:].sum(), CHANCES, percent)


METRICS = {
    "auc": Entry(
        N_("AUC"),
        N_(
            "The chance that a positive case outscores a negative one. Guessing gives 0.5, and 1 "
            "is perfect."
        ),
        lambda _shares: 0.5,
        SCORES | BRIEF | GROUP,
    ),
    "average_precision": Entry(
        N_("average precision"),
        N_(
            "Precision, averaged over every level of recall. Guessing gives about the prevalence, "
            "or more if there are few positives."
        ),
        lambda shares: shares[0],
        SCORES,
    ),
    "prevalence": Entry(
        N_("prevalence"), N_("The share of cases that really are positive."), style=percent
    ),
    "recall": Entry(
        N_("recall"),
        N_("Of the cases that really are positive, the share that the model finds."),
        uses=CLASS | TWO | BRIEF | GROUP | PAIR,
        style=percent,
    ),
    "precision": Entry(
        N_("precision"),
        N_("Of the cases that the model flags, the share that really are positive."),
        lambda shares: shares[0],
        CLASS | TWO | BRIEF | GROUP | PAIR,
        percent,
    ),
    "specificity": Entry(
        N_("specificity"),
        N_("Of the cases that really are negative, the share that the model leaves alone."),
        uses=CLASS | TWO | GROUP,
        style=percent,
    ),
    "npv": Entry(
        N_("NPV"),
        N_(
            "Negative predictive value: of the cases left alone, the share that really are "
            "negative."
        ),
        lambda shares: shares[1],
        CLASS | TWO,
        percent,
    ),
    "fpr": Entry(
        N_("FPR"),
        N_("Of the cases that really are negative, the share that the model flags."),
        uses=CLASS,
        style=percent,
    ),
    "fnr": Entry(
        N_("FNR"),
        N_("Of the cases that really are positive, the share that the model misses."),
        uses=CLASS,
        style=percent,
    ),
    "f1": Entry(
        N_("F1"),
        N_("One number from 0 to 1 that is high only when recall and precision both are."),
        lambda shares: formulas.f1_of_rates(shares[0], 1),
        CLASS | TWO | BRIEF | PAIR,
    ),
    "accuracy": Entry(
        N_("accuracy"),
        N_("The share of all cases that the model gets right. It says little about a rare class."),
        max,
        TWO | MANY | BRIEF | GROUP | PAIR,
        percent,
    ),
    "balanced_accuracy": Entry(
        N_("balanced accuracy"),
        N_("The mean of recall and specificity, so that each class counts equally."),
        lambda _shares: 0.5,
        TWO | PAIR,
        percent,
    ),
    "macro_f1": Entry(
        AVERAGES["macro"],
        N_("The mean of the classes' F1 scores. A rare class counts as much as a common one."),
        lambda shares: by_class.macro(formulas.f1, _commonest(shares)),
        MANY | BRIEF | PAIR,
    ),
    "macro_precision": Entry(
        AVERAGES["macro"],
        N_("The mean of the classes' precisions."),
        lambda shares: 1 / len(shares),
        MANY,
    ),
    "macro_recall": Entry(
        AVERAGES["macro"],
        N_("The mean of the classes' recalls."),
        lambda shares: by_class.macro(formulas.recall, _commonest(shares)),
        MANY,
    ),
    "weighted_f1": Entry(
        AVERAGES["weighted"],
        N_("The mean of the classes' F1 scores, with a big class counting for more."),
        lambda shares: by_class.weighted(formulas.f1, _commonest(shares)),
        MANY,
    ),
    "mcc": Entry(
        N_("MCC"),
        N_(
            "How closely the predictions follow the truth: 1 is perfect, 0 is guessing, −1 is "
            "opposite."
        ),
        lambda _shares: 0,
        TWO | MANY | PAIR,
        lowest=-1,
    ),
    "kappa": Entry(
        N_("kappa"),
        N_("How far accuracy has come from what chance would give (0) towards perfect (1)."),
        lambda shares: by_class.kappa(_commonest(shares)),
        TWO | MANY,
        lowest=-1,
    ),
    "macro_auc": Entry(
        AVERAGES["macro"],
        N_("The mean of the classes' AUCs, each against the rest. Guessing gives 0.5."),
        lambda _shares: 0.5,
        CHANCES | BRIEF,
    ),
    "top_2_accuracy": _top(2, N_("top-2 accuracy")),
    "top_3_accuracy": _top(3, N_("top-3 accuracy")),
    "top_5_accuracy": _top(5, N_("top-5 accuracy")),
    "brier": Entry(
        N_("Brier score"),
        N_("The mean squared gap between a probability and what happened. Lower is better."),
        lambda shares: shares[0] * shares[1],
        CHANCES,
    ),
    "log_loss": Entry(
        N_("log loss"),
        N_("A penalty that grows fast when what happened was called unlikely. Lower is better."),
        lambda shares: -(shares[shares > 0] * np.log(shares[shares > 0])).sum(),
        CHANCES | BRIEF,
    ),
    "cost": Entry(
        N_("cost"),
        N_("{miss} for each miss, plus {false_alarm} for each false alarm."),
        uses=BRIEF,  # its baseline depends on the prices
        style=count,
    ),
}


def keys(uses: Use) -> list[str]:
    """The metrics that have all these uses, in the order in which reports show them."""
    return [key for key, entry in METRICS.items() if uses in entry.uses]


def parts_of(key: str) -> tuple[str, str]:
    """The average, or "", and the metric: ("macro", "f1") for "macro_f1"."""
    how, _mark, metric = key.partition("_")
    return (how, metric) if how in AVERAGES else ("", key)


def name_of(key: str) -> str:
    how, metric = parts_of(key)
    return _(AVERAGES[how]).format(name_of(metric)) if how else _(METRICS[key].name)
