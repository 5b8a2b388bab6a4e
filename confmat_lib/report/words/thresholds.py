"""Which threshold is used, why, and how sure its target is."""

import math

import numpy as np

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.metrics import formulas
from confmat_lib.metrics.catalogue import name_of
from confmat_lib.report.findings.models import Model
from confmat_lib.report.findings.results import PER
from confmat_lib.report.findings.thresholds import FEWEST_PER_CLASS, FOLDS


def how_decided(model: Model, *, recommended: bool = True) -> str:
    basis = model.decisions.basis
    if not model.is_chosen:
        return {
            "predicted": "",
            "given": _("A case is flagged when its score is at least {threshold}, as asked."),
            "default": _(
                "The scores lie between 0 and 1, so the usual threshold of 0.5 is used. It may be "
                "far from the best: give a target, or the costs of the two mistakes, to have one "
                "chosen."
            ),
            "none": _(
                "The scores are not probabilities, so no threshold is assumed, and only their "
                "ranking is judged. Give a threshold, a target, or the costs of the two mistakes, "
                "for the rest."
            ),
        }[basis].format(threshold=model.threshold_text)
    text = _("The threshold is {threshold}, {reason}.")
    if recommended and basis == "cross-validated":
        text = _("The recommended threshold is {threshold}, {reason}.")
    chosen = text.format(threshold=_threshold(model), reason=reason(model))
    sentences = [out_of_reach(model) or chosen, how_estimated(model)]
    if own := model.in_the_file:
        text = _("At this file's own prevalence, {share}, it would be {threshold}.")
        share = formats.percent((own.overall.positives or 0) / own.overall.n)
        sentences.append(text.format(share=share, threshold=_threshold(own)))
    return formats.sentences(*sentences)


def reason(model: Model) -> str:
    """For a threshold that was chosen."""
    request, prevalence = model.request, model.overall.prevalence
    text = {
        "cost": _("the cheapest {where}"),
        "recall": _("the highest with a recall of {target} {where}"),
        "precision": _("which finds the most with a precision of {target} {where}"),
        "alerts": _("the lowest {limit} {where}"),
    }[request.aim or "cost"]
    if request.prices and request.max_alerts is not None:
        text = _("the cheapest {where} {limit}")
    where = _("on all the rows")
    if prevalence:
        where = _("at a prevalence of {share}").format(share=formats.percent(prevalence))
    return text.format(where=where, target=_target(model), limit=_limit(model))


def _limit(model: Model) -> str:
    """It is given for the file's size, and another prevalence is counted for 10,000 cases."""
    most, size = model.request.max_alerts or 0, model.overall.n + model.left_out
    text = _("within {n} alerts")
    if model.overall.prevalence and size != PER:
        text = _("within {n} alerts in {size} cases, or {scaled} in 10,000")
    return text.format(
        n=formats.count(most),
        size=formats.count(size),
        scaled=formats.count(round(most * PER / size)),
    )


def how_estimated(model: Model) -> str:
    if model.decisions.basis == "cross-validated":
        text = _(
            "Its results are estimated by {folds}-fold cross-validation, so that they are not "
            "flattered."
        )
    elif model.overall.clustered:
        text = _(
            "There are too few clusters with positives or negatives to cross-validate it (that "
            "takes {fewest} of each), so its results come from the rows that chose it, and are "
            "too good."
        )
    else:
        text = _(
            "There are too few positives or negatives to cross-validate it (that takes {fewest} of "
            "each), so its results come from the rows that chose it, and are too good."
        )
    return text.format(folds=FOLDS, fewest=FEWEST_PER_CLASS)


def out_of_reach(model: Model) -> str:
    """If no threshold meets the target, even on these cases."""
    sweep, prevalence = model.overall.sweep, model.overall.prevalence
    if not (sweep and model.request.target and model.flags_nothing):
        return ""
    if not sweep.positives.size:
        return _("No threshold can be chosen for the target, because no case is positive.")
    cells = sweep.gains()[1]
    best = formulas.precision(formulas.at_prevalence(cells, prevalence) if prevalence else cells)
    text = _("No threshold gives {model} a precision of {target}. The highest is {best}.")
    return text.format(
        model=formats.quoted(model.name),
        target=_target(model),
        best=formats.percent(float(np.nanmax(best))),
    )


def how_sure_a_target(model: Model) -> str:
    sure, sweep = model.assurance, model.overall.sweep
    if not (sure and sweep):
        return ""
    first = _("On new cases its {metric} may be as low as {bound}.")
    if sure.chance is not None and sure.bound < (model.request.target or 0):
        first = _(
            "On new cases its {metric} may be as low as {bound}, and the confidence that it "
            "reaches {target} is only {chance}."
        )
    elif sure.bound >= (model.request.target or 0):
        first = _("With 95% confidence, its {metric} on new cases is at least {bound}.")
    then = _("No number of cases like these could show a {metric} of {target} with confidence.")
    words = {}
    if sure.threshold == model.decisions.threshold:
        then = ""
    elif sure.threshold is not None:
        then = _(
            "To meet the target with 95% confidence, use a threshold of {threshold}, which here "
            "finds {tp} and raises {fp} false alarms."
        )
        there = sweep.at(sure.threshold)
        words = {"tp": formats.count(there.tp), "fp": formats.count(there.fp)}
        words["threshold"] = sweep.shortest(sure.threshold)
    elif sure.cases_needed:
        then = _(
            "No threshold meets the target with 95% confidence. That would take about {n} cases "
            "like these, {positives} of them positive."
        )
        positives = math.ceil(sure.cases_needed * sweep.positives.size / sweep.size)
        words = {"n": formats.count(sure.cases_needed), "positives": formats.count(positives)}
    return formats.sentences(*filter(None, [first, then])).format(
        metric=name_of(str(model.request.aim)),
        bound=formats.percent(sure.bound),
        target=_target(model),
        chance=f"{sure.chance or 0:.0%}",
        **words,
    )


def _target(model: Model) -> str:
    return f"{100 * (model.request.target or 0):.10g}%"


def _threshold(model: Model) -> str:
    return _("one that flags nothing") if model.flags_nothing else model.threshold_text
