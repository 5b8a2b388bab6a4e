"""Which model to use, in words."""

from dataclasses import replace

from confmat_lib.display import formats
from confmat_lib.display.formats import quoted
from confmat_lib.display.language import _, ngettext
from confmat_lib.metrics.intervals import Interval
from confmat_lib.report.findings.comparing import Comparison
from confmat_lib.report.words.phrases import gap


def which_model(comparison: Comparison) -> list[str]:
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
            "precision": _("{leader} is the more precise model at the target for recall."),
            "recall": _("{leader} finds more at the target for precision.")
            if comparison.leader.request.target
            else _("{leader} finds more within the limit on alerts."),
        }[criterion]
        if len(comparison.against) > 1:
            headline = _("{leader} is the best of these models, by {metric}.")
        if comparison.barred:
            headline = _("{leader} is the one to use within the limit on alerts.")
            if comparison.leader.request.target:
                headline = _("{leader} is the one to use for this target.")
    elif comparison.beaten:
        headline = _(
            "By {metric}, the data cannot tell {leader} and {level} apart, but {leader} beats "
            "{beaten}."
        )
    else:
        headline = _("By {metric}, the data cannot tell these models apart.")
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
    if criterion == "cost" and comparison.leader.overall.prevalence:
        metric = _("cost per 10,000 cases")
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
    if criterion not in ("cost", "recall", "precision"):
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
