"""The findings as plain data for JSON. Keys are in English; None is undefined or does not apply."""

import json
import math
from collections.abc import Callable, Iterator
from typing import Any

from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.catalogue import CHANCES, GROUP, MANY, SCORES, TWO, keys
from confmat_lib.metrics.cells import Cells
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.report.findings.comparing import Comparison
from confmat_lib.report.findings.models import Model
from confmat_lib.report.findings.results import Result
from confmat_lib.report.words import Words

Counts = Callable[[ConfusionMatrix], Any]


def as_json(report: Words) -> Iterator[str]:
    """In pieces, with a line for each row of a matrix, since 5,000 classes make 75 MB of one."""

    def pieces(value: Any, indent: str) -> Iterator[str]:
        inner = indent + "  "
        if isinstance(value, ConfusionMatrix):
            for index, row in enumerate(value.counts):
                yield ("," if index else "[") + inner + json.dumps(row.tolist())
            yield indent + "]"
        elif isinstance(value, dict) and value:
            for index, (name, own) in enumerate(value.items()):
                yield ("," if index else "{") + f"{inner}{json.dumps(name)}: "
                yield from pieces(own, inner)
            yield indent + "}"
        else:
            yield json.dumps(value, allow_nan=False)

    return pieces(as_data(report, lambda matrix: matrix), "\n")


def as_data(report: Words, counts: Counts = lambda m: m.counts.tolist()) -> dict[str, Any]:
    return {
        "models": {model.name: _model_data(model, report, counts) for model in report.models},
        "comparison": _comparison_data(report.comparison),
        "trivial_rule": report.trivial_rule,
        "positive": report.cases.classes[1] if report.cases.binary else None,
        "merged": dict(report.cases.merged),
        "encoding": report.origin.encoding or None,
        "cluster": report.cases.cluster_name or None,
        "cautions": report.cautions,
        "conclusion": report.conclusion,
    }


def _model_data(model: Model, report: Words, counts: Counts) -> dict[str, Any]:
    request = report.request
    own, expected = model.in_the_file or model, model.at_prevalence(request.prevalence)
    m = own.overall.matrix
    what_if = None
    if expected:
        what_if = {
            name: _number(getattr(expected, name))
            for name in ("precision", "npv", "accuracy", "f1")
        }
        what_if["prevalence"] = request.prevalence
        what_if["threshold"] = _number(model.decisions.threshold)
        what_if["cost"] = _number(model.overall.metrics.get("cost"))
    groups = {
        name: {"n": result.n, "positives": result.positives, **_metrics(result, keys(GROUP))}
        for name, result in model.groups.items()
    }
    return {
        "n": model.overall.n,
        "left_out": model.left_out,
        "unscored": model.unscored[0],
        "unscored_positives": None if own.overall.positives is None else model.unscored[1],
        **_metrics(own.overall, [*keys(SCORES), *keys(TWO), *keys(MANY), *keys(CHANCES), "cost"]),
        "baselines": {
            name: _number(value)
            for name, value in own.baselines.items()
            if name in model.overall.metrics
        },
        "threshold": _number(own.decisions.threshold),
        "basis": own.decisions.basis,
        **(m.cells._asdict() if isinstance(m, BinaryMatrix) else dict.fromkeys(Cells._fields)),
        "matrix": m and _matrix(m, report.cases.classes, counts),
        "target": _target(model),
        "calibration": _calibration(model),
        "groups": groups if request.by else None,
        "weak_groups": model.weak_groups if request.by else None,
        "at_prevalence": what_if,
    }


def _comparison_data(comparison: Comparison) -> dict[str, Any] | None:
    if not comparison.against:
        return None
    return {
        "n": comparison.n,
        "criterion": comparison.criterion,
        "leader": comparison.leader.name,
        "clear": len(comparison.beaten) == len(comparison.against),
        "against": {
            other: {
                name: {
                    "difference": _number(found.value),
                    "interval": None if math.isnan(found.value) else list(found.interval),
                    "p_value": _number(found.p_value),
                    "method": found.method,
                }
                for name, found in differences.items()
            }
            for other, differences in comparison.against.items()
        },
    }


def _metrics(result: Result, names: list[str]) -> dict[str, Any]:
    ends = {name: result.interval(name) for name in names if name in result.metrics}
    values = {name: _number(result.metrics.get(name)) for name in names}
    return {**values, "intervals": {name: found and list(found) for name, found in ends.items()}}


def _target(model: Model) -> dict[str, Any] | None:
    if not (sure := model.assurance):
        return None
    return {
        "metric": model.request.aim,
        "value": model.request.target,
        "lower_bound": sure.bound,
        "chance": sure.chance,
        "sure_threshold": _number(sure.threshold),
        "cases_needed": sure.cases_needed,
    }


def _calibration(model: Model) -> dict[str, Any] | None:
    if not (own := model.calibration):
        return None
    return {"claimed": own.claimed.tolist(), "seen": own.seen.tolist(), "off": bool(own.off)}


def _matrix(
    m: BinaryMatrix | ConfusionMatrix, classes: list[str], counts: Counts
) -> dict[str, Any]:
    if isinstance(m, BinaryMatrix):
        return {"labels": classes[::-1], "counts": [[m.tp, m.fn], [m.fp, m.tn]]}
    return {"labels": m.labels, "counts": counts(m)}


def _number(value: float | None) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None
