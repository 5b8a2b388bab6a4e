"""The findings in a few sentences."""

import math
from collections.abc import Iterator

from confmat_lib.display import formats
from confmat_lib.display.formats import quoted
from confmat_lib.display.language import _, ngettext
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.report.findings import Findings
from confmat_lib.report.findings.groups import Weakness
from confmat_lib.report.findings.models import Model
from confmat_lib.report.words.choice import which_model
from confmat_lib.report.words.phrases import about, priced_at, unscored, with_interval
from confmat_lib.report.words.thresholds import how_decided, how_sure_a_target, out_of_reach


def conclusion(findings: Findings) -> list[str]:
    """The first sentence is the headline."""
    request, comparison, leader = findings.request, findings.comparison, findings.comparison.leader
    sentences = which_model(comparison) if len(findings.models) > 1 else []
    if rule := findings.trivial_rule:
        sentences[: bool(comparison.criterion)] = [_trivial_rule_wins(leader, rule)]
    elif all(model.is_barred or out_of_reach(model) for model in findings.models):
        sentences = [out_of_reach(leader)]
    sentences += [_against_baseline(leader), _in_words(leader)]
    sentences += [how_decided(leader, recommended=not rule), how_sure_a_target(leader)]
    sentences.append(miscalibrated(leader))
    if leader.groups and request.by:
        sentences.append(_groups(leader, findings.models, request.by))
    if request.prevalence:
        sentences.append(_at_prevalence(leader, request.prevalence))
    if not rule:
        sentences[0] = formats.sentences(sentences[0], *_reservations(findings))
    return [*filter(None, sentences), _how_sure(findings)]


def _trivial_rule_wins(leader: Model, rule: str) -> str:
    text = {
        "nothing": _(
            "On these cases no model is cheaper than flagging nothing, which costs {trivial}, "
            "against {cost} for {model}."
        ),
        "everything": _(
            "On these cases no model is cheaper than flagging everything, which costs {trivial}, "
            "against {cost} for {model}."
        ),
    }[rule]
    trivial, cost = map(leader.overall.cost_text, (leader.trivial_costs[rule], leader.cost))
    return text.format(trivial=trivial, cost=cost, model=quoted(leader.name))


def _reservations(findings: Findings) -> Iterator[str]:
    """What the headline must not be read without."""
    leader, result = findings.comparison.leader, findings.comparison.leader.overall
    name, rule = quoted(leader.name), leader.against_trivial
    if findings.comparison.criterion and leader.against_guessing[1] < 1:
        yield _("But even {model} does not clearly beat guessing.").format(model=name)
    elif rule and rule[1] < 1:
        yield {
            "nothing": _("But {model} is not clearly cheaper than flagging nothing."),
            "everything": _("But {model} is not clearly cheaper than flagging everything."),
        }[rule[0]].format(model=name)
    if weak := _failed(leader):
        groups = quoted(*weak[:2])
        groups = _("{groups} and others").format(groups=groups) if len(weak) > 2 else groups
        text = _("But {model} falls short for {groups}.")
        if len(findings.models) > 1 and all({*weak} <= {*_failed(m)} for m in findings.models):
            text = _("But every model falls short for {groups}.")
        yield text.format(model=name, groups=groups)
    answered = result.n, result.positives or 0
    if any(n and n >= (n + rest) / 20 for n, rest in zip(leader.unscored, answered, strict=True)):
        yield unscored(findings.cases, leader)


def _failed(model: Model) -> list[str]:
    """The groups whose gap is wide enough for the headline."""
    return list(dict.fromkeys(found.group for found in model.weaknesses if found.is_large))


def _at_prevalence(leader: Model, prevalence: float) -> str:
    if not (expected := leader.at_prevalence(prevalence)):
        return _(
            "Another prevalence cannot be worked out without a threshold and cases of both classes."
        )
    text = _(
        "If {prevalence} of cases were {positive}, it would flag about {alerts} in every 10,000, "
        "and its precision would be about {precision}."
    )
    return bool(expected.flagged) * text.format(
        prevalence=expected.prevalence.text,
        positive=quoted(expected.positive),
        alerts=about(expected.flagged),
        precision=expected.precision.text,
    )


def _how_sure(findings: Findings) -> str:
    cluster, request = findings.cases.cluster, findings.request
    text = _("They take the rows to be independent.")
    if cluster is not None:
        text = _(
            "They allow for rows being alike within each {name}, of which there are {n}."
        ).format(
            name=quoted(findings.cases.cluster_name),
            n=formats.count(findings.cases.units()),
        )
    elif not request.cluster:
        advice = _(
            "If several rows belong to one person or account, name its column with --cluster."
        )
        text = formats.sentences(text, advice)
    prevalence = findings.comparison.leader.overall.prevalence
    costs = [priced_at(prevalence)] if prevalence and request.prices else []
    return formats.sentences(*costs, _("Figures in brackets are 95% intervals."), text)


def _against_baseline(model: Model) -> str:
    result, (name, verdict) = model.overall, model.against_guessing
    metric, ends, chance = result.metrics[name], result.interval(name), model.baselines[name]
    if ends is None:
        return _("{model} cannot be judged against guessing: {reason}.").format(
            model=quoted(model.name), reason=metric.reason
        )
    if verdict > 0:
        text = _("{model} does better than guessing: its {metric} is {value}, against {chance}.")
    elif verdict < 0:
        text = _(
            "{model} does worse than guessing: its {metric} is {value}, against {chance}. Check "
            "that its output means what you think, and which class is positive."
        )
    else:
        text = _(
            "The data cannot tell {model} from guessing: its {metric} is {value}, against {chance}."
        )
    return text.format(
        model=quoted(model.name),
        metric=metric.name,
        value=with_interval(result, name),
        chance=metric.account.style(chance),
    )


def _in_words(model: Model) -> str:
    result, m = model.overall, model.overall.matrix
    if m is None:
        return ""
    text = _(
        "It is right for {accuracy} of cases, where always giving the commonest answer is right "
        "for {baseline}."
    )
    if isinstance(m, BinaryMatrix) and m.tp + m.fn:
        text = ngettext(
            "Of the cases labelled {positive} it finds {tp} in {positives}, which is {recall}, and "
            "it raises {fp} false alarm.",
            "Of the cases labelled {positive} it finds {tp} in {positives}, which is {recall}, and "
            "it raises {fp} false alarms.",
            int(m.fp),
        )
        costs = model.trivial_costs if result.prices else {}
        if costs:
            priced = _("Its mistakes cost {cost}, against {nothing} for flagging nothing.")
            if result.prevalence:
                priced = _(
                    "At a prevalence of {share}, its mistakes would cost {cost} in every 10,000 "
                    "cases, against {nothing} for flagging nothing."
                )
            text = formats.sentences(text, priced)
        if costs.get("everything", math.inf) < costs.get("nothing", 0):
            text = formats.sentences(text, _("Flagging everything would cost {everything}."))
        return text.format(
            tp=formats.count(m.tp),
            positives=formats.count(m.tp + m.fn),
            positive=quoted(m.positive),
            recall=with_interval(result, "recall"),
            fp=formats.count(m.fp),
            share=formats.percent(result.prevalence or 0),
            cost=result.cost_text(result.metrics.get("cost", 0)),
            **{rule: result.cost_text(cost) for rule, cost in costs.items()},
        )
    text = text.format(
        accuracy=with_interval(result, "accuracy"),
        baseline=formats.percent(model.baselines["accuracy"]),
    )
    if isinstance(m, ConfusionMatrix) and (confusions := m.confusions(2)):
        (actual, predicted, cases), *rest = confusions
        worst = _("Its commonest mistake is to take {actual} for {predicted}, in {n} of the cases.")
        if rest and rest[0][2] == cases:
            worst = _(
                "One of its commonest mistakes is to take {actual} for {predicted}, in {n} of the "
                "cases."
            )
        words = {"actual": quoted(actual), "predicted": quoted(predicted)}
        text = formats.sentences(text, worst.format(**words, n=formats.count(cases)))
    return text


def miscalibrated(model: Model) -> str:
    if not (gap := model.calibration and model.calibration.off):
        return ""
    if sweep := model.overall.sweep:
        text = _(
            "As probabilities, the scores of {model} are off: for {n} of the cases they average "
            "{claimed}, but {seen} of those are {positive}."
        )
        if gap.is_overall:
            text = _(
                "As probabilities, the scores of {model} are off: they average {claimed}, but "
                "{seen} of these cases are {positive}."
            )
    elif gap.is_overall:
        text = _(
            "The probabilities of {model} are off: it is on average {claimed} sure of its answer, "
            "but is right for {seen} of the cases."
        )
    else:
        text = _(
            "The probabilities of {model} are off: for {n} of the cases it is on average "
            "{claimed} sure of its answer, but is right for {seen} of them."
        )
    return text.format(
        model=quoted(model.name),
        n=formats.count(gap.cases),
        claimed=formats.percent(gap.claimed),
        seen=formats.percent(gap.seen),
        positive=quoted(sweep and sweep.positive),
    )


def _groups(model: Model, models: list[Model], by: str) -> str:
    if not model.weak_groups:
        return _(
            "It is not clearly worse for any group in {by} that it scored, though a small group "
            "could hide a problem."
        ).format(by=quoted(by))
    widest = {weakness.group: weakness for weakness in reversed(model.weaknesses)}
    shown = sorted(map(widest.__getitem__, model.weak_groups), key=lambda found: not found.is_large)
    weak = [_weakness(model, found) for found in shown[:3]]
    if len(shown) > 3:
        weak.append(_("and {n} more").format(n=len(shown) - 3))
    text = _("The results vary with {by}. The model is clearly worse for {weak}.")
    if any(found.metric == "precision" for found in shown[:3]):
        text = formats.sentences(text, _("Precision is also lower wherever positives are rarer."))
    others = [other for other in models if other is not model]
    return formats.sentences(
        text.format(by=quoted(by), weak=_("; ").join(weak)),
        *filter(None, (_alternative(others, found) for found in shown[:3])),
    )


def _alternative(others: list[Model], found: Weakness) -> str:
    """Whether another model would serve that group better."""
    there = {m.name: m.groups[found.group] for m in others if found.group in m.groups}
    metrics = {name: result.metrics.get(found.metric) for name, result in there.items()}
    defined = {name: m for name, m in metrics.items() if m is not None and not m.reason}
    if not defined:
        return ""
    best = max(defined, key=defined.__getitem__)
    text = _("For {group}, {other} has {metric} {value}.")
    if len(defined) > 1:
        text = _("For {group}, the best of the others is {other}, with {metric} {value}.")
    return text.format(
        group=quoted(found.group),
        other=quoted(best),
        metric=defined[best].name,
        value=with_interval(there[best], found.metric),
    )


def _weakness(model: Model, found: Weakness) -> str:
    metric, size = model.overall.metrics[found.metric], formats.score(found.gap)
    if metric.text.endswith("%"):
        size = _("{n} points").format(n=formats.percent(found.gap).rstrip("%"))
    return _("{group}, with {metric} {value} against {others} for the rest, a gap of {gap}").format(
        group=quoted(found.group),
        metric=metric.name,
        value=with_interval(model.groups[found.group], found.metric),
        others=metric.account.style(found.others),
        gap=size,
    )
