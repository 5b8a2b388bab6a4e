"""One call from a file or a DataFrame to a report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs import checks, counts_table
from confmat_lib.inputs.cases import Cases
from confmat_lib.inputs.cleaning import cases_from
from confmat_lib.inputs.columns import preview
from confmat_lib.inputs.probabilities import UNPREFIXED, columns_under
from confmat_lib.report.findings.comparing import compare
from confmat_lib.report.findings.models import measure
from confmat_lib.report.forms import Report
from confmat_lib.report.reading import File, Origin, opened, opened_table, read_cases
from confmat_lib.report.request import Request
from confmat_lib.report.sample import Sample

if TYPE_CHECKING:
    import polars


def evaluate(
    table: "File | pd.DataFrame | polars.DataFrame | polars.LazyFrame",
    *,
    actual: str,
    predicted: str | Sequence[str] = (),
    score: str | Sequence[str] = (),
    confidence: str | Sequence[str] = (),
    probabilities: str | Sequence[str] = (),
    positive: object = None,
    threshold: float | Sequence[float] | None = None,
    miss: float | None = None,
    false_alarm: float | None = None,
    max_alerts: int | None = None,
    recall: float | None = None,
    precision: float | None = None,
    by: str | None = None,
    cluster: str | None = None,
    prevalence: float | None = None,
    count: str | None = None,
    missing: object = (),
    labels: Sequence[object] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Callable[[str], None] = lambda _step: None,
) -> Report:
    """Judge each `predicted` or `score` column. The options are those of `confmat report`."""
    request = Request(
        actual=_name(actual, "actual"),
        predicted=_names(predicted, "predicted"),
        score=_names(score, "score"),
        confidence=_names(confidence, "confidence"),
        probabilities=dict.fromkeys(_names(probabilities, "probabilities"), ()),
        cluster=None if cluster is None else _name(cluster, "cluster"),
        thresholds=() if threshold is None else _several(threshold),
        miss=miss,
        false_alarm=false_alarm,
        max_alerts=max_alerts,
        recall=recall,
        precision=precision,
        by=None if by is None else _name(by, "by"),
        prevalence=prevalence,
        count=None if count is None else _name(count, "count"),
        missing=[*map(str, _several(missing))],
        **_as_text(positive, labels),
    )
    with opened_table(table, list(request.kinds), sheet, encoding) as (source, origin):
        request = _with_class_columns(source, request)
        cases = read_cases(source, request, progress)
    del source  # a large file's text, which would add to the peak of memory that comes next
    return _report(request, origin, cases, progress)


def evaluate_table(
    file: File,
    *,
    rows: str,
    positive: object = None,
    miss: float | None = None,
    false_alarm: float | None = None,
    prevalence: float | None = None,
    labels: Sequence[object] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Report:
    """Judge a file that is a table of counts, whose `rows` are "actual" or "predicted"."""
    checks.one_of(rows, ("actual", "predicted"), "rows")
    request = Request(
        actual=counts_table.ACTUAL,
        predicted=[counts_table.MODEL],
        count=counts_table.COUNT,
        cluster="none",
        miss=miss,
        false_alarm=false_alarm,
        prevalence=prevalence,
        **_as_text(positive, labels),
    )
    with opened(file, (), sheet, encoding) as (source, origin):
        columns = counts_table.columns_from_table(source, rows == "actual", request.labels)
        cases = replace(cases_from(columns, request), records=None)
        return _report(request, origin, cases, lambda _step: None)


def _with_class_columns(table: Any, request: Request) -> Request:
    if not request.probabilities:
        return request
    named = {name.casefold() for name in request.kinds}
    sample = Sample(preview(table, list(request.kinds)))
    free = {name: sample.examples(name) for name in sample.columns if name.casefold() not in named}
    found = {prefix or UNPREFIXED: columns_under(prefix, free) for prefix in request.probabilities}
    return replace(request, probabilities=found)


def _report(
    request: Request, origin: Origin, cases: Cases, progress: Callable[[str], None]
) -> Report:
    cases, models = measure(cases, request, progress)
    return Report(request, origin, cases, models, compare(cases, request, models, progress))


def _several(given: Any) -> list[Any]:
    return list(given) if np.iterable(given) and not isinstance(given, str) else [given]


def _name(given: object, keyword: str) -> str:
    """A DataFrame's column may be called 1, as those of `predict_proba` are."""
    if isinstance(given, str) or type(given) is int:
        return str(given)
    message = _("{keyword}= takes the name of one column, not {kind}.")
    raise InputError(message.format(keyword=keyword, kind=type(given).__name__))


def _names(given: Any, keyword: str) -> list[str]:
    several = _several(given)
    if len(several) > 1 and not all(isinstance(name, str) for name in several):
        raise InputError(_("Give the names of columns, not their values."))
    return [_name(name, keyword) for name in several]


def _as_text(positive: object, labels: Sequence[object] | None) -> dict[str, Any]:
    return {
        "positive": None if positive is None else str(positive),
        "labels": None if labels is None else [str(label) for label in labels],
    }
