"""The page's first screen: what to use, on what assumptions, with what result, and how sure."""

from collections.abc import Iterator
from typing import NamedTuple

from confmat_lib.display import formats
from confmat_lib.display.formats import count, quoted
from confmat_lib.display.language import _
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.catalogue import METRICS
from confmat_lib.metrics.intervals import Interval
from confmat_lib.report.findings import Findings
from confmat_lib.report.findings.models import Model
from confmat_lib.report.words import thresholds
from confmat_lib.report.words.phrases import about, with_interval


class Bar(NamedTuple):
    """Some cases, split into the part that went well and the rest."""

    title: str
    share: float
    interval: Interval | None
    well: str
    badly: str
    outcome: str  # of the rest


def lines(findings: Findings) -> Iterator[tuple[str, str]]:
    model, prices = findings.comparison.leader, findings.request.prices
    result, matrix = model.overall, _expected(model)
    yield _("Model"), _which(findings)
    if result.sweep:
        yield _("Threshold"), _threshold(model)
    if matrix:
        assumed = {name: count(price) for name, price in prices.items()}
        costs = (
            _(METRICS["cost"].meaning).format(**assumed) if prices else _("No costs were given.")
        )
        yield _("Costs assumed"), costs
        yield from _outcomes(model, matrix)
    elif result.matrix:
        text = _("{accuracy}, against {baseline} for always giving the commonest answer")
        baseline = formats.percent(model.baselines["accuracy"])
        yield _("Right"), text.format(accuracy=with_interval(result, "accuracy"), baseline=baseline)
    else:
        yield _("AUC"), with_interval(result, "auc")
    if target := thresholds.how_sure_a_target(model):
        yield _("The target"), target
    sure = [_("Figures in brackets are 95% intervals.")]
    if there := result.recommended:
        text = _(
            "What is caught and wrongly flagged is a cross-validated estimate for new cases. On "
            "this file the threshold itself catches {tp} and wrongly flags {fp}."
        )
        sure.append(text.format(tp=count(there.tp), fp=count(there.fp)))
    elif model.is_chosen:
        sure.append(thresholds.how_estimated(model))
    yield _("How sure"), formats.sentences(*sure)


def bars(model: Model) -> list[Bar]:
    result, m = model.overall, _expected(model)
    if result.matrix and not m:
        right = round(result.matrix.accuracy * result.n)
        words = _("{n} right").format(n=count(right)), _("{n} wrong")
        title = _("All {n} cases").format(n=count(result.n))
        wrong = words[1].format(n=count(result.n - right))
        return [Bar(title, right / result.n, result.interval("accuracy"), words[0], wrong, "fn")]
    if not m:
        return []
    caught = _("{n} caught").format(n=about(m.tp))
    found = [
        Bar(
            _("The {n} cases of {label}").format(n=about(m.tp + m.fn), label=quoted(m.positive)),
            m.recall,
            result.interval("recall"),
            caught,
            _("{n} missed").format(n=about(m.fn)),
            "fn",
        ),
        Bar(
            _("The {n} alerts").format(n=about(m.flagged)),
            m.precision,
            None if m.expected else result.interval("precision"),
            caught,
            _("{n} wrongly flagged").format(n=about(m.fp)),
            "fp",
        ),
    ]
    return [bar for bar in found if bar.share >= 0]


def _expected(model: Model) -> BinaryMatrix | None:
    """At the prevalence that the decision is for."""
    matrix = model.at_prevalence(model.request.prevalence) or model.overall.matrix
    return matrix if isinstance(matrix, BinaryMatrix) else None


def _which(findings: Findings) -> str:
    comparison, text = findings.comparison, "{model}"
    if findings.trivial_rule:
        text = _("No model is worth using at these costs. These figures are for {model}.")
    elif len(findings.models) > 1 and not comparison.criterion:
        text = _("No model can be chosen. These figures are for {model}.")
    elif len(comparison.beaten) < len(comparison.against):
        text = _("{model} is ahead here, but that could be luck.")
    return text.format(model=quoted(comparison.leader.name))


def _threshold(model: Model) -> str:
    if model.is_chosen and model.flags_nothing:
        return thresholds.out_of_reach(model) or _("Flag nothing")
    if not model.is_chosen:
        return thresholds.how_decided(model) or _("The model's own labels are used.")
    text = _("Flag a score of {threshold} or more, {reason}.")
    return text.format(threshold=model.threshold_text, reason=thresholds.reason(model))


def _outcomes(model: Model, m: BinaryMatrix) -> Iterator[tuple[str, str]]:
    result = model.overall
    if m.expected:
        text = _("Every 10,000 cases, of which {share} are {label}")
        yield _("Counted for"), text.format(share=m.prevalence.text, label=quoted(m.positive))
    caught = _("{tp} of the {positives} cases of {label}, which is {recall}").format(
        tp=about(m.tp),
        positives=about(m.tp + m.fn),
        label=quoted(m.positive),
        recall=with_interval(result, "recall"),
    )
    yield _("Caught"), caught
    text = _("{fp} of the {negatives} others")
    if m.flagged:
        text = _("{fp} of the {negatives} others, so {precision} of the alerts are right")
    precision = m.precision.text if m.expected else with_interval(result, "precision")
    yield (
        _("Wrongly flagged"),
        text.format(fp=about(m.fp), negatives=about(m.fp + m.tn), precision=precision),
    )
    if result.prices:
        rule = min(model.trivial_costs, key=model.trivial_costs.__getitem__)
        text = {
            "nothing": _("{cost}, against {trivial} for flagging nothing"),
            "everything": _("{cost}, against {trivial} for flagging everything"),
        }[rule]
        cost, trivial = map(result.cost_text, (result.metrics["cost"], model.trivial_costs[rule]))
        yield _("Cost of mistakes"), text.format(cost=cost, trivial=trivial)
