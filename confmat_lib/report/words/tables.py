"""The findings as tables."""

import math
from collections.abc import Sequence
from dataclasses import replace

from confmat_lib.display import formats
from confmat_lib.display.colours import VERMILION, tint
from confmat_lib.display.formats import quoted
from confmat_lib.display.language import _
from confmat_lib.display.tables import Cell, Table
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.report.findings.comparing import Comparison, Difference
from confmat_lib.report.findings.groups import watched
from confmat_lib.report.findings.models import Model
from confmat_lib.report.findings.results import Result
from confmat_lib.report.words.phrases import gap, priced_at, with_interval

_MOST_GROUPS_SHOWN = 60
_LONGEST_NAME = 32
_NOT_APPLICABLE = "–"


def title_of(model: Model) -> str:
    texts = {
        "cross-validated": _("{model}: cross-validated estimate"),
        "same-rows": _("{model}: on the rows that chose the threshold"),
        "given": _("{model} at a threshold of {threshold}"),
        "default": _("{model} at a threshold of {threshold}"),
    }
    return texts.get(model.decisions.basis, "{model}").format(
        model=quoted(model.name), threshold=model.threshold_text
    )


def matrix(model: Model) -> Table | None:
    m = model.overall.matrix
    if isinstance(m, BinaryMatrix):
        story = {
            "tp": _("found"),
            "fn": _("missed"),
            "fp": _("false alarm"),
            "tn": _("rightly passed"),
        }
        return replace(m.table(names=story), title=title_of(model), notes=_own_prevalence(model))
    return replace(m.table(), title=title_of(model)) if m else None


def _own_prevalence(model: Model) -> list[str]:
    """A note for each table of the file's own cases, if another prevalence was asked about."""
    result, asked = model.overall, model.request.prevalence
    if not (asked and result.positives):
        return []
    text = _("Counts and rates here are at this file's own prevalence, {own}, and not at {asked}.")
    own = formats.percent(result.positives / result.n)
    return [text.format(own=own, asked=formats.percent(asked))] * (own != formats.percent(asked))


def metrics(models: Sequence[Model], only: Sequence[str] | None = None) -> Table:
    rows = [[_("cases"), *(formats.count(m.overall.n) for m in models), _NOT_APPLICABLE]]
    if any(m.threshold_text for m in models):
        shown = (
            _("flag nothing") if m.flags_nothing else m.threshold_text or _NOT_APPLICABLE
            for m in models
        )
        rows.append([_("threshold"), *shown, _NOT_APPLICABLE])
    # Baselines differ a little between models that left out different rows. This has the most.
    fullest = max(models, key=lambda m: m.overall.n)
    every = {name: metric for m in models for name, metric in m.overall.metrics.items()}
    for name, metric in every.items():
        if only is None or name in only:
            values = [
                with_interval(m.overall, name) if name in m.overall.metrics else _NOT_APPLICABLE
                for m in models
            ]
            baseline = fullest.baselines.get(name, math.nan)
            rows.append(
                [
                    metric.name,
                    *values,
                    _NOT_APPLICABLE if math.isnan(baseline) else metric.account.style(baseline),
                ]
            )
    notes = [
        _("For {model}, {metric} is undefined: {reason}.").format(
            model=quoted(m.name), metric=metric.name, reason=metric.reason
        )
        for m in models
        for name, metric in m.overall.metrics.items()
        if metric.reason and (only is None or name in only)
    ]
    for m in models:
        for name in "auc", "log_loss":
            if name in m.overall.metrics and (note := m.overall.metrics[name].account.note):
                notes.append(_("For {model}, {note}.").format(model=quoted(m.name), note=note))
    notes.append(
        _("Each baseline is for a rule that ignores the case, and the rules differ by row.")
    )
    if len({m.overall.n for m in models}) > 1:
        notes.append(
            _("The baselines are for the cases of {model}.").format(model=quoted(fullest.name))
        )
    notes += _own_prevalence(fullest)
    if (prevalence := fullest.overall.prevalence) and fullest.overall.prices:
        notes.append(priced_at(prevalence))
    if estimated := [m.name for m in models if m.decisions.basis == "cross-validated"]:
        notes.append(
            _("All that depends on the threshold is cross-validated for {models}.").format(
                models=quoted(*estimated)
            )
        )
    return Table(["", *_short(*(m.name for m in models)), _("baseline")], rows, notes=notes)


def differences(comparison: Comparison, other: str) -> Table:
    leader = comparison.leader.name
    mine, theirs = comparison.results[leader].metrics, comparison.results[other].metrics
    rows, names = [], _short(leader, other)
    for name, found in comparison.against[other].items():
        leads = (found.value < 0) if name == "cost" else (found.value > 0)
        verdict = names[not leads] if found.is_clear else _("cannot tell")
        if math.isnan(found.value):
            verdict = _NOT_APPLICABLE
        rows.append(
            [
                mine[name].name,
                mine[name].text,
                theirs[name].text,
                gap(name, found, mine[name].text),
                _test(found),
                verdict,
            ]
        )
    return Table(["", *names, _("difference"), _("test"), _("better")], rows)


def _short(*models: str) -> list[str]:
    return formats.shortened([*map(formats.label, models)], _LONGEST_NAME)


def _test(found: Difference) -> str:
    if math.isnan(found.p_value):
        return _("joint counts") if found.method == "joint counts" else found.method
    return f"{found.method}, p {'< 0.001' if found.p_value < 0.001 else f'= {found.p_value:.3f}'}"


def groups(model: Model, by: str, *, in_time_order: bool) -> Table:
    whole, weak = model.overall, {(found.group, found.metric) for found in model.weaknesses}
    binary = whole.positives is not None
    names = watched(whole)
    flagged = set(model.weak_groups)
    ordered = sorted(model.groups, key=lambda group: (group not in flagged, -model.groups[group].n))
    shown = ordered[:_MOST_GROUPS_SHOWN]
    if in_time_order:
        shown = [group for group in model.groups if group in shown]
    rows = []
    for group, result in [*((g, model.groups[g]) for g in shown), (None, whole)]:
        row: list[Cell | str] = [
            _("all groups") if group is None else formats.label(group),
            formats.count(result.n),
        ]
        if binary:
            row.append(formats.count(result.positives or 0))
        for name in names:
            low = (group, name) in weak
            row.append(
                Cell(
                    with_interval(result, name),
                    _("clearly lower") * low,
                    tint(VERMILION) if low else None,
                )
            )
        rows.append(row)
    notes = _own_prevalence(model)
    if len(ordered) > _MOST_GROUPS_SHOWN:
        text = _(
            "{shown} of {n} groups are shown: the weak ones, then the largest. The JSON has them "
            "all."
        )
        notes.append(text.format(shown=_MOST_GROUPS_SHOWN, n=formats.count(len(ordered))))
    header = [
        formats.label(by),
        _("cases"),
        *[_("positives")] * binary,
        *(whole.metrics[name].name for name in names),
    ]
    return Table(header, rows, title_of(model), notes)


def what_if(models: Sequence[Model], prevalence: float) -> Table | None:
    rows = []
    for model in models:
        then, now = model.at_prevalence(prevalence), model.overall.matrix
        if then and isinstance(now, BinaryMatrix):
            for m in now.at_prevalence(now.prevalence, total=then.total), then:
                counts = [formats.decimal(n, 0 if n >= 100 else 1) for n in (m.flagged, m.fn)]
                cost = [
                    formats.decimal(m.cost(**prices), 0)
                    for prices in [model.overall.prices]
                    if prices
                ]
                name = formats.label(model.name)
                rows.append([name, m.prevalence.text, m.precision.text, m.npv.text, *counts, *cost])
    header = [
        _("model"),
        _("prevalence"),
        _("precision"),
        _("NPV"),
        _("alerts"),
        _("misses"),
        _("cost"),
    ]
    return (
        Table(header[: len(rows[0])], rows, _("Expected in every 10,000 cases")) if rows else None
    )


def confusions(model: Model, m: ConfusionMatrix) -> Table:
    rows = []
    for actual, predicted, cases in m.confusions(10):
        own = m.one_vs_rest(actual)
        rows.append(
            [
                formats.label(actual),
                formats.label(predicted),
                formats.count(cases),
                formats.percent(cases / (own.tp + own.fn)),
            ]
        )
    header = [_("actual"), _("taken for"), _("cases"), _("share of the actual class")]
    return Table(header, rows, title_of(model), [] if rows else [_("There are no mistakes.")])


def classes(model: Model, m: ConfusionMatrix) -> Table:
    """Each class against the rest, or the weakest if there are many."""
    own = {label: m.one_vs_rest(label) for label in m.labels}
    shown = list(own)
    if len(own) > _MOST_GROUPS_SHOWN:
        shown = sorted(own, key=lambda label: own[label].f1 if own[label].tp else 0)[
            :_MOST_GROUPS_SHOWN
        ]
    rows = []
    for label in shown:
        result = Result(0, None, own[label], None, {})
        rows.append(
            [
                formats.label(label),
                formats.count(own[label].tp + own[label].fn),
                *(with_interval(result, n) for n in ("recall", "precision", "f1")),
            ]
        )
    notes = [_("These are the {n} classes with the lowest F1.").format(n=len(shown))] * (
        len(shown) < len(own)
    )
    return Table(
        [_("class"), _("cases"), _("recall"), _("precision"), _("F1")], rows, title_of(model), notes
    )
