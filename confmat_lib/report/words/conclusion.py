"""The findings in a few sentences."""

import math
from dataclasses import replace

from confmat_lib.display import formats
from confmat_lib.display.language import _, ngettext
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.intervals import Interval
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.report.findings.comparing import Comparison
from confmat_lib.report.findings.models import Model
from confmat_lib.report.findings.thresholds import FEWEST_PER_CLASS, FOLDS
from confmat_lib.report.request import Request
from confmat_lib.report.words.phrases import gap, quoted, with_interval


def conclusion(request: Request, models: list[Model], comparison: Comparison) -> list[str]:
    """The first sentence is the headline."""
    leader = comparison.leader
    sentences = _which_model(comparison) if len(models) > 1 else []
    sentences += [_against_baseline(leader), _in_words(leader), how_decided(leader, request)]
    if leader.groups and request.by:
        sentences.append(_groups(leader, request.by))
    if request.prevalence and not leader.at_prevalence(request.prevalence):
        sentences.append(
            _(
                "Another prevalence cannot be worked out without a threshold and cases of both "
                "classes."
            )
        )
    if expected := leader.at_prevalence(request.prevalence):
        sentences.append(
            _(
                "If {prevalence} of cases were {positive}, its precision would be about "
                "{precision}."
            ).format(
                prevalence=expected.prevalence.text,
                positive=quoted(expected.positive),
                precision=expected.precision.text,
            )
            if expected.flagged
            else ""
        )
    if len(models) > 1 and comparison.criterion and leader.against_guessing[1] < 1:
        sentences[0] = formats.sentences(
            sentences[0],
            _("But even {model} does not clearly beat guessing.").format(model=quoted(leader.name)),
        )
    if weak := leader.weak_groups:
        more = (
            _("{groups} and others").format(groups=quoted(*weak[:2]))
            if len(weak) > 2
            else quoted(*weak)
        )
        sentences[0] = formats.sentences(
            sentences[0],
            _("But {model} falls short for {groups}.").format(
                model=quoted(leader.name), groups=more
            ),
        )
    return [*filter(None, sentences), _("Figures in brackets are 95% intervals.")]


def how_decided(model: Model, request: Request) -> str:
    texts = {
        "predicted": "",
        "given": _("A case is flagged when its score is at least {threshold}, as asked."),
        "default": _(
            "The scores lie between 0 and 1, so the usual threshold of 0.5 is used. It may be far "
            "from the best: give the costs of the two mistakes to have one chosen."
        ),
        "none": _(
            "The scores are not probabilities, so no threshold is assumed, and only their ranking "
            "is judged. Give a threshold, or the costs of the two mistakes, for the rest."
        ),
        "cross-validated": _(
            "The recommended threshold is {threshold}, the cheapest on all the rows{limit}. Its "
            "results are estimated by {folds}-fold cross-validation, so that they are not "
            "flattered."
        ),
        "same-rows": _(
            "The cheapest threshold on these rows{limit} is {threshold}. There are too few "
            "positives or negatives to cross-validate it (that takes {fewest} of each), so its "
            "results come from the rows that chose it, and are too good."
        ),
    }
    limit = (
        ""
        if request.max_alerts is None
        else _(" within {n} alerts").format(n=formats.count(request.max_alerts))
    )
    threshold = _("one that flags nothing") if model.flags_nothing else model.threshold_text
    return texts[model.decisions.basis].format(
        threshold=threshold, limit=limit, folds=FOLDS, fewest=FEWEST_PER_CLASS
    )


def _which_model(comparison: Comparison) -> list[str]:
    if not comparison.n:
        return [_("The models cannot be compared, because no case has a prediction from them all.")]
    if comparison.criterion is None:
        return [_("The models cannot be compared, because no fair measure applies to them all.")]
    criterion, leader = comparison.criterion, comparison.leader.name
    level = [name for name in comparison.against if name not in comparison.beaten]
    if not level:
        headline = {
            "cost": _("{leader} is the cheaper model to use."),
            "auc": _("{leader} is the better model at ranking these cases."),
            "accuracy": _("{leader} is the more accurate model."),
            "balanced_accuracy": _("{leader} is the better model when both classes count equally."),
        }[criterion]
        if len(comparison.against) > 1:
            headline = _("{leader} is the best of these models, by {metric}.")
        if comparison.barred:
            headline = _("{leader} is the one to use within the limit on alerts.")
    elif comparison.beaten:
        headline = _(
            "The data cannot tell {leader} and {level} apart, but {leader} beats {beaten}."
        )
    else:
        headline = _("The data cannot tell these models apart.")
    metric = comparison.results[leader].metrics[criterion].name
    values = _("; ").join(
        f"{quoted(name)} {r.metrics[criterion].text}" for name, r in comparison.results.items()
    )
    words = {
        "leader": quoted(leader),
        "level": quoted(*level),
        "beaten": quoted(*comparison.beaten),
        "metric": metric,
    }
    sentences = [
        headline.format(**words),
        ngettext(
            "The models are compared by {metric} on the {n} case that they all scored: {values}.",
            "The models are compared by {metric} on the {n} cases that they all scored: {values}.",
            comparison.n,
        ).format(metric=metric, n=formats.count(comparison.n), values=values),
    ]
    if len(comparison.against) == 1 and not comparison.barred:
        ((_other, found),) = comparison.against.items()
        example = comparison.results[leader].metrics[criterion].text
        text, lead = _("The difference is {gap}."), found[criterion]
        if lead.method == "McNemar":
            text = (
                _("A gap this big arises by luck with a chance of {p}.").format(
                    p=formats.decimal(lead.p_value)
                )
                if lead.p_value >= 0.001
                else _("That gap is far beyond luck.")
            )
        elif criterion == "cost":
            saving = Interval(-lead.interval.high, -lead.interval.low)
            text, lead = (
                _("The saving is {gap}."),
                replace(lead, value=-lead.value, interval=saving),
            )
        sentences[-1] = formats.sentences(
            sentences[-1], text.format(gap=gap(criterion, lead, example).replace("+", ""))
        )
    if criterion != "cost":
        sentences += _trade_offs(comparison)
    return sentences


def _trade_offs(comparison: Comparison) -> list[str]:
    return [
        _(
            "But {other} has clearly the higher {metric}, so the choice also depends on what each "
            "mistake costs."
        ).format(other=quoted(other), metric=comparison.results[other].metrics[name].name)
        for other, found in comparison.against.items()
        for name in ("recall", "precision", "macro_f1")
        if name in found and found[name].interval.high < 0
    ][:2]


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
            text = formats.sentences(
                text, _("Its mistakes cost {cost}, against {nothing} for flagging nothing.")
            )
        if costs.get("everything", math.inf) < costs.get("nothing", 0):
            text = formats.sentences(text, _("Flagging everything would cost {everything}."))
        return text.format(
            tp=formats.count(m.tp),
            positives=formats.count(m.tp + m.fn),
            positive=quoted(m.positive),
            recall=with_interval(result, "recall"),
            fp=formats.count(m.fp),
            cost=formats.count(result.metrics.get("cost", 0)),
            **{rule: formats.count(cost) for rule, cost in costs.items()},
        )
    text = text.format(
        accuracy=with_interval(result, "accuracy"),
        baseline=formats.percent(model.baselines["accuracy"]),
    )
    if isinstance(m, ConfusionMatrix) and (confusions := m.confusions(1)):
        actual, predicted, cases = confusions[0]
        text = formats.sentences(
            text,
            _(
                "Its commonest mistake is to take {actual} for {predicted}, in {n} of the cases."
            ).format(actual=quoted(actual), predicted=quoted(predicted), n=formats.count(cases)),
        )
    return text


def _groups(model: Model, by: str) -> str:
    if not model.weak_groups:
        return _(
            "It is not clearly worse for any group in {by} that it scored, though a small group "
            "could hide a problem."
        ).format(by=quoted(by))
    first = {weakness.group: weakness for weakness in reversed(model.weaknesses)}
    weak = [
        _("{group}, with {metric} {value} against {others} for the rest").format(
            group=quoted(found.group),
            metric=model.overall.metrics[found.metric].name,
            value=with_interval(model.groups[found.group], found.metric),
            others=model.overall.metrics[found.metric].account.style(found.others),
        )
        for found in map(first.__getitem__, model.weak_groups[:3])
    ]
    if len(model.weak_groups) > 3:
        weak.append(_("and {n} more").format(n=len(model.weak_groups) - 3))
    return _("The results vary with {by}. The model is clearly worse for {weak}.").format(
        by=quoted(by), weak=_("; ").join(weak)
    )
