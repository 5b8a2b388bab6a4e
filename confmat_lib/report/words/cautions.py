"""What a reader must know before trusting the figures: what was left out, merged or doubtful."""

from collections.abc import Iterator

import numpy as np

from confmat_lib.display import formats
from confmat_lib.display.formats import quoted
from confmat_lib.display.language import _, ngettext
from confmat_lib.inputs.cases import Cases
from confmat_lib.inputs.merging import BLANK
from confmat_lib.inputs.missing import is_mark
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.report.findings.models import Model
from confmat_lib.report.request import Request
from confmat_lib.report.words.phrases import unscored

_MOST_NAMED = 8
_NEAR_PERFECT = 0.99


def cautions(cases: Cases, request: Request, models: list[Model]) -> list[str]:
    return [
        *(text for model in models for text in _of_model(cases, request, model)),
        *cases.notes,
        *_of_labels(cases, request),
        *_of_clusters(cases, request),
    ]


def _of_model(cases: Cases, request: Request, model: Model) -> Iterator[str]:
    name, matrix, sweep = quoted(model.name), model.overall.matrix, model.overall.sweep
    if model.left_out:
        left_out = ngettext(
            "{n} case of {total} is left out for {model}, because its label or prediction is "
            "missing.",
            "{n} cases of {total} are left out for {model}, because their label or prediction is "
            "missing.",
            model.left_out,
        ).format(n=formats.count(model.left_out), total=formats.count(cases.size()), model=name)
        counts = _(
            "That counts against it: the figures leave those cases out, but in use each would "
            "still need a decision."
        )
        yield formats.sentences(
            left_out, *[unscored(cases, model), counts] * bool(model.unscored[0])
        )
        present = (
            [cases.group_names[i] for i in np.unique(cases.group[cases.actual != BLANK])]
            if cases.group is not None
            else []
        )
        if lost := [group for group in present if group not in model.groups]:
            yield _("That includes every case in {groups}, so it cannot be judged there.").format(
                groups=quoted(*lost)
            )
    if model.is_barred and request.target:
        yield _(
            "{model} has a {metric} of {value}, which is short of the target, so it cannot be the "
            "choice."
        ).format(model=name, metric=model.reached.name, value=model.reached.text)
    elif model.is_barred:
        yield _(
            "{model} raises {n} alerts, which is more than are allowed, so it cannot be the choice."
        ).format(model=name, n=formats.count(model.alerts))
    given = request.threshold_of(model.name)
    if sweep and given is not None and not sweep.lowest <= given <= sweep.highest:
        yield _(
            "The threshold is outside the scores of {model}, which run from {low:g} to {high:g}."
        ).format(model=name, low=sweep.lowest, high=sweep.highest)
    if sweep and isinstance(matrix, BinaryMatrix) and model.decisions.basis == "cross-validated":
        flagged = sweep.at(model.decisions.threshold or 0).flagged
        if abs(flagged - matrix.flagged) > max(10, 0.25 * max(flagged, matrix.flagged)):
            yield _(
                "The threshold chosen for {model} is unsteady. It flags {all} of these cases, "
                "but those chosen in cross-validation flag {folds}, so the estimates describe it "
                "only roughly."
            ).format(model=name, all=formats.count(flagged), folds=formats.count(matrix.flagged))
    auc = model.overall.metrics.get("auc", model.overall.metrics.get("macro_auc"))
    if auc and auc >= _NEAR_PERFECT:
        yield _(
            "{model} is almost perfect ({metric} {value}). Rule out leakage: a feature known only "
            "after the outcome, or test cases that were also trained on (lesson 10)."
        ).format(model=name, metric=auc.name, value=auc.text)


def _of_clusters(cases: Cases, request: Request) -> Iterator[str]:
    if cases.cluster_name and not request.cluster:
        yield _(
            "Column {name} seems to name a person or an account, and its values repeat. So rows "
            "that share one are taken as a cluster, and not as independent cases. If that is "
            "wrong, give --cluster none."
        ).format(name=quoted(cases.cluster_name))


def _of_labels(cases: Cases, request: Request) -> Iterator[str]:
    merges = [
        _("{spellings} as {name}").format(spellings=formats.listing(spellings), name=quoted(name))
        for name, spellings in cases.merged[:_MOST_NAMED]
    ]
    if len(cases.merged) > _MOST_NAMED:
        merges.append(_("and {n} more").format(n=len(cases.merged) - _MOST_NAMED))
    if merges:
        yield _("Labels were merged: {merges}.").format(merges=_("; ").join(merges))
    if markers := [label for label in cases.labels if is_mark(label) and not request.labels]:
        yield _(
            "These count as real labels: {labels}. If one marks a missing value, name it with "
            "--missing."
        ).format(labels=quoted(*markers))
    if cases.binary and len(cases.labels) > 2:
        others = [label for label in cases.labels if label != cases.classes[1]]
        yield _("These labels all count as negative: {labels}.").format(labels=quoted(*others))
    size = len(cases.classes)

    def used(*columns: np.ndarray) -> np.ndarray:
        return np.asarray(
            sum(np.bincount(codes + 1, minlength=size + 1)[1:] for codes in columns) > 0
        )

    real = used(cases.actual)
    if absent := [label for label, seen in zip(cases.names, real, strict=True) if not seen]:
        yield _("No case is really {labels}.").format(labels=quoted(*absent))
    if not cases.binary and (
        unsaid := np.flatnonzero(real & ~used(*cases.models.values())).tolist()
    ):
        yield _("No model ever predicts {labels}.").format(
            labels=quoted(*(cases.classes[i] for i in unsaid))
        )
