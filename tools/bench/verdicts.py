"""How often the report asserts each kind of sentence, where it is false and where it is true."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtr, ndtri

from confmat_lib import report
from tools.bench.timing import row, table

Rng = np.random.Generator
Run = Callable[[Rng], report.Report]
_COSTS = {"miss": 5, "false_alarm": 1}


def simulated(
    rng: Rng,
    aucs: list[float],
    people: int = 400,
    each: Any = 1,
    alike: float = 0,
    positive: float = 0.3,
) -> pd.DataFrame:
    """A truth `y`, and for each AUC a model's scores (a, b…) and labels (A, B…).

    A person's `each` rows share their truth, and the share `alike` of each model's noise.
    """
    who = np.repeat(np.arange(people), each)
    y = rng.permutation(np.arange(people) < rng.binomial(people - 4, positive) + 2)[who]
    columns: dict[str, Any] = {"y": y.astype(int), "who": who}
    for name, auc in zip("abcdefgh", aucs, strict=False):
        noise = alike**0.5 * rng.normal(size=people)[who] + (1 - alike) ** 0.5 * rng.normal(
            size=len(y)
        )
        evidence = noise + (y - 0.5) * ndtri(auc) * math.sqrt(2)
        columns |= {name: expit(evidence), name.upper(): (evidence >= 0).astype(int)}
    return pd.DataFrame(columns)


def true_rate(auc: float) -> float:
    """The recall, the specificity and the accuracy of a simulated model's labels."""
    return float(ndtr(ndtri(auc) / math.sqrt(2)))


def judged(
    rng: Rng, aucs: list[float], labels: bool = False, data: Any = (), **options: Any
) -> Any:
    names = [*("ABCDEFGH" if labels else "abcdefgh")[: len(aucs)]]
    options["predicted" if labels else "score"] = names
    return report.evaluate(simulated(rng, aucs, **dict(data)), actual="y", **options)


def in_groups(
    rng: Rng,
    groups: int,
    skew: float = 0,
    worse: float = 0,
    auc: float = 0.85,
    data: Any = (),
    **options: Any,
) -> report.Report:
    """People are put in groups at random, whose sizes fall as a power. Group 0 may be `worse`."""
    cases = simulated(rng, [auc], **{"people": 2000, **dict(data)})
    chances = np.arange(1.0, groups + 1) ** -skew
    cases["g"] = rng.choice(groups, cases.who.max() + 1, p=chances / chances.sum())[cases.who]
    cases.loc[(cases.g == 0) & (rng.random(len(cases)) < worse), "a"] = rng.random()
    return report.evaluate(cases, actual="y", score="a", by="g", **options)


def _classes(rng: Rng, skills: list[float], classes: int = 4, size: int = 200) -> report.Report:
    y = rng.integers(classes, size=size)
    said = {
        f"m{i}": np.where(rng.random(size) < s, y, rng.integers(classes, size=size))
        for i, s in enumerate(skills)
    }
    return report.evaluate(pd.DataFrame({"y": y, **said}), actual="y", predicted=[*said])


def _break_even(rng: Rng, ratio: float, **data: Any) -> Any:
    """At a `ratio` of 1, the model's labels truly cost the same as flagging nothing."""
    rate, people = true_rate(0.85), data.get("people", 400)
    share = (0.3 * (people - 4) + 2) / people
    miss = ratio * (1 - share) * (1 - rate) / (share * rate)
    cluster = "who" if "each" in data else None
    return judged(rng, [0.85], True, data, miss=miss, false_alarm=1, cluster=cluster)


def _says(*words: str) -> Callable[[report.Report], bool]:
    return lambda found: any(word in " ".join(found.conclusion) for word in words)


def _names_a_winner(found: report.Report) -> bool:
    return bool(found.comparison.beaten)


def _kinds() -> Iterator[tuple[str, Callable[[report.Report], bool], dict[str, Run], Run | None]]:
    """A sentence, how to tell that it was said, settings where it is false, and one where true."""

    def models(*aucs: float, **options: Any) -> Run:
        return partial(judged, aucs=[*aucs], **options)

    small, rare = {"people": 30}, {"people": 1000, "positive": 0.02}
    crowds = {
        "60 people × 20 similar rows": {"people": 60, "each": 20, "alike": 0.9},
        "25 people × 10 loosely alike": {"people": 25, "each": 10, "alike": 0.4},
        "80 people × 1 to 80 rows": {"people": 80, "each": 80 // np.arange(1, 81), "alike": 0.7},
    }
    sixty: dict[str, Any] = {"data": crowds["60 people × 20 similar rows"], "cluster": "who"}
    guesses: dict[str, Run] = {
        "scores": models(0.5),
        "scores, 30 cases": models(0.5, data=small),
        "labels, 2% positive": models(0.5, labels=True, data=rare),
        "4 classes": partial(_classes, skills=[0]),
        "scores in clusters": models(0.5, **sixty),
    }
    yield "better than guessing", _says("does better than"), guesses, models(0.62)
    yield "worse than guessing", _says("does worse than"), guesses, models(0.38)
    criteria: dict[str, dict[str, Any]] = {
        "AUC": {},
        "accuracy": {"labels": True},
        "cost": _COSTS,
        "precision, at a target recall": {"recall": 0.8},
        "recall, at a target precision": {"precision": 0.6},
        "recall, within a limit on alerts": {"max_alerts": 100},
    }
    for name, options in criteria.items():
        equal: dict[str, Run] = {
            "400 cases": models(0.85, 0.85, **options),
            "30 cases": models(0.85, 0.85, data=small, **options),
            "2% positive": models(0.85, 0.85, data=rare, **options),
            "5 models": models(*[0.85] * 5, **options),
        }
        if name == "accuracy":
            equal["4 classes"] = partial(_classes, skills=[0.6, 0.6])
        if name == "cost":
            equal["at another prevalence"] = models(0.85, 0.85, prevalence=0.1, **options)
        yield f"a winner, by {name}", _names_a_winner, equal, models(0.92, 0.8, **options)
        equal = {n: models(0.85, 0.85, data=d, cluster="who", **options) for n, d in crowds.items()}
        yield "… in clusters", _names_a_winner, equal, models(0.97, 0.7, **sixty, **options)
    yield (
        "the other has higher recall or precision",
        _says("has clearly the higher"),
        {"scores": models(0.85, 0.85), "labels": models(0.85, 0.85, labels=True)},
        models(0.92, 0.8, threshold=[0.7, 0.4]),
    )
    yield (
        "cheaper than a trivial rule",
        lambda found: not _says("cheaper than flagging")(found),
        {
            "break-even": partial(_break_even, ratio=1),
            "break-even, 30 cases": partial(_break_even, ratio=1, people=30),
            "break-even, in clusters": partial(_break_even, ratio=1, people=60, each=20, alike=0.9),
            "no skill": models(0.5, miss=7, false_alarm=3),
        },
        partial(_break_even, ratio=2),
    )
    yield (
        "a trivial rule is the headline",
        _says("no model is cheaper"),
        {
            "half its cost is saved": partial(_break_even, ratio=2),
            "AUC 0.75": models(0.75, **_COSTS),
        },
        partial(_break_even, ratio=0.5),
    )
    random: dict[str, Run] = {
        "2 groups": partial(in_groups, groups=2),
        "20 groups": partial(in_groups, groups=20),
        "40 of unequal size": partial(in_groups, groups=40, skew=2),
        "150 tiny groups, AUC 0.995": partial(
            in_groups, groups=150, skew=1, auc=0.995, data={"people": 500}
        ),
        "10 groups, 2% positive": partial(in_groups, groups=10, data={"positive": 0.02}),
        "10 groups of clusters": partial(in_groups, groups=10, **sixty),
    }
    yield (
        "a group is worse",
        _says("model is clearly worse"),
        random,
        partial(in_groups, groups=5, worse=0.3),
    )
    calibrated: dict[str, Run] = {
        "30 cases": partial(forecast, people=30),
        "400 cases": forecast,
        "5,000 cases, 1% positive": partial(forecast, people=5000, centre=-5.5),
        "60 people × 20 copies": partial(forecast, people=60, each=20),
        "5 classes": forecast_of_classes,
    }
    yield "the probabilities are off", _says("are off"), calibrated, partial(forecast, shift=1)
    for name, aims in TARGETS.items():
        runs: dict[str, Run] = {n: partial(aimed, **aim) for n, aim in aims.items()}
        yield f"a {name} that is then not met", _breaks_its_word, runs, None


def forecast(
    rng: Rng, people: int = 400, each: int = 1, centre: float = -1, shift: float = 0
) -> report.Report:
    """The scores are the true chances, unless their log-odds have a `shift`."""
    odds = rng.normal(centre, 1.5, people)
    cases = {"y": rng.random(people) < expit(odds), "a": expit(odds + shift), "who": range(people)}
    table = pd.DataFrame(cases).iloc[np.repeat(np.arange(people), each)]
    return report.evaluate(table, actual="y", score="a", cluster="who" if each > 1 else None)


def forecast_of_classes(rng: Rng, size: int = 400) -> report.Report:
    chances = rng.dirichlet([0.4] * 5, size)
    table = pd.DataFrame(chances).add_prefix("p").assign(y=rng.multinomial(1, chances).argmax(1))
    return report.evaluate(table, actual="y", probabilities="p")


TARGETS: dict[str, dict[str, dict[str, Any]]] = {
    "sure recall": {
        "95% of 60 positives": {"recall": 0.95, "people": 200},
        "80% of 600": {"recall": 0.8, "people": 2000},
        "in clusters": {"recall": 0.8, "people": 200, "each": 10, "alike": 0.7},
    },
    "sure precision": {
        "400 cases": {"precision": 0.6},
        "a weak model": {"precision": 0.35, "auc": 0.56, "people": 5000},
        "no skill, and just short": {"precision": 0.302, "auc": 0.5, "people": 5000},
        "at another prevalence": {"precision": 0.2, "prevalence": 0.05, "people": 2000},
        "in clusters": {"precision": 0.6, "people": 200, "each": 10, "alike": 0.7},
    },
}


def aimed(rng: Rng, auc: float = 0.85, **settings: Any) -> Any:
    """A report for a target, and the AUC from which its true rates follow."""
    data = {name: settings.pop(name) for name in ("people", "each", "alike") if name in settings}
    return judged(rng, [auc], data=data, cluster="who" if "each" in data else None, **settings), auc


def _breaks_its_word(run: Any) -> bool:
    """Whether the truth is below the stated bound, or the sure threshold is short of the target."""
    found, auc = run
    model, share = found.models[0], found.request.prevalence or 0.3
    if not (sure := model.assurance):
        return False

    def truly(threshold: float) -> float:
        apart = ndtri(auc) / math.sqrt(2)
        recall, fpr = ndtr(np.array([apart, -apart]) - logit(threshold))
        precision = share * recall / (share * recall + (1 - share) * fpr)
        return float(recall if found.request.recall else precision)

    if sure.threshold is not None:
        return bool(truly(sure.threshold) < found.request.target)
    return bool(truly(model.decisions.threshold) < sure.bound)


def rate(run: Run, said: Callable[[report.Report], bool], runs: int) -> float:
    return sum(said(run(np.random.default_rng(seed))) for seed in range(runs)) / runs


def main(runs: int = 400) -> None:
    title = f"Verdicts, in {runs} runs of each setting"
    table(title, "Sentence", "Said when false, at worst", "Where", "Median", "Said when true")
    for name, said, false, true in _kinds():
        rates = {setting: rate(run, said, runs) for setting, run in false.items()}
        worst, median = max(rates, key=rates.__getitem__), np.median([*rates.values()])
        power = f"{rate(true, said, runs):.0%}" if true else ""
        row(name, f"{rates[worst]:.1%}", worst, f"{median:.1%}", power)
