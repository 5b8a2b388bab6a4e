"""The report: one call from a file or a DataFrame, and its four forms."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.notes import Literally, Note
from confmat_lib.display.tables import Table
from confmat_lib.errors import InputError
from confmat_lib.files import write_whole
from confmat_lib.metrics import checks
from confmat_lib.reading import Columns, Source, Upload, open_source, read_columns
from confmat_lib.report import conclusion, counts_table, data, tables
from confmat_lib.report.cases import Cases, cases_from
from confmat_lib.report.cautions import cautions
from confmat_lib.report.comparing import Comparison, compare
from confmat_lib.report.findings import Model, measure
from confmat_lib.report.request import Request

File = str | PathLike[str] | Upload
_HEADLINE_METRICS = ("auc", "recall", "precision", "f1", "accuracy", "macro_f1", "cost")


@dataclass(frozen=True)
class Origin:
    """Where the cases came from. The path is kept only so that `save` cannot replace the file."""

    name: str = ""
    encoding: str = ""
    sheet: str = ""
    path: Path | None = None


@dataclass(frozen=True, repr=False)
class Report:
    """Displays as a short summary. `save` writes the page, and `to_dict` gives the numbers."""

    request: Request
    origin: Origin
    cases: Cases
    models: list[Model]
    comparison: Comparison

    @cached_property
    def conclusion(self) -> list[str]:
        return conclusion.conclusion(self.request, self.models, self.comparison)

    @cached_property
    def cautions(self) -> list[str]:
        return cautions(self.cases, self.request, self.models)

    @property
    def title(self) -> str:
        name = self.origin.name
        return (
            _("Classifier report on {file}").format(file=formats.label(name))
            if name
            else _("Classifier report")
        )

    @property
    def about(self) -> str:
        text = _("{n} cases in {k} classes.")
        if self.cases.binary:
            text = _("{n} cases, with {positive} as the positive class.")
        if self.origin.sheet:
            text = formats.sentences(text, _("Sheet {sheet}."))
        elif self.origin.encoding:
            text = formats.sentences(text, _("Read as {encoding}."))
        return text.format(
            n=formats.count(self.cases.size()),
            k=len(self.cases.classes),
            positive=conclusion.quoted(self.cases.classes[-1]),
            sheet=conclusion.quoted(self.origin.sheet),
            encoding=self.origin.encoding,
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "models": {model.name: data.model_data(model, self.request) for model in self.models},
            "comparison": data.comparison_data(self.comparison),
            "positive": self.cases.classes[1] if self.cases.binary else None,
            "merged": dict(self.cases.merged),
            "encoding": self.origin.encoding or None,
            "conclusion": self.conclusion,
        }

    def to_html(self) -> str:
        from confmat_lib.report.page import page  # which loads matplotlib

        return page(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page. An existing page is replaced only once the new one is complete."""
        check_destination(Path(path), self.origin.path)
        write_whole(Path(path).resolve(), self.to_html().encode())

    def _summary(self) -> list[str | Table]:
        leader = self.comparison.leader
        small = self.cases.binary or len(self.cases.classes) <= 8
        matrix = tables.matrix(leader) if small else None
        shown = [matrix, tables.metrics(self.models, _HEADLINE_METRICS)]
        return [self.about, *self.cautions, *self.conclusion, *filter(None, shown)]

    def _repr_html_(self) -> str:
        blocks = [
            Literally(block) if isinstance(block, str) else block for block in self._summary()
        ]
        return Note(self.title, blocks)._repr_html_()

    def __repr__(self) -> str:
        lines = [self.title]
        for block in self._summary():
            if isinstance(block, str):
                lines.append("- " + "\n  ".join(formats.wrapped(block, 98)))
            else:
                lines.append(f"\n{block!r}")
        return "\n".join(lines)


def check_destination(page: Path, source: Path | None) -> None:
    if page.exists() and source and source.exists() and page.samefile(source):
        raise InputError(_("The page would replace the input file. Give it another name."))
    if page.exists() and (page.is_dir() or page.suffix.lower() not in (".html", ".htm")):
        raise InputError(
            _("{path!r} exists and is not a page, so it will not be replaced.").format(
                path=str(page)
            )
        )
    if not page.parent.is_dir():
        raise InputError(
            _("There is no folder {path!r} to put the page in.").format(path=str(page.parent))
        )


def evaluate(
    table: File | pd.DataFrame,
    *,
    actual: str,
    predicted: str | Sequence[str] = (),
    score: str | Sequence[str] = (),
    positive: object = None,
    threshold: float | None = None,
    miss: float | None = None,
    false_alarm: float | None = None,
    max_alerts: int | None = None,
    by: str | None = None,
    prevalence: float | None = None,
    count: str | None = None,
    labels: Sequence[object] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Callable[[str], None] = lambda _step: None,
) -> Report:
    """Judge each `predicted` or `score` column. The options are those of `confmat report`."""
    names = [actual, by or "", count or "", *_several(predicted), *_several(score)]
    if not all(isinstance(name, str) for name in names):
        raise InputError(_("Give the names of columns, not their values."))
    request = Request(
        actual=actual,
        predicted=_several(predicted),
        score=_several(score),
        threshold=threshold,
        miss=miss,
        false_alarm=false_alarm,
        max_alerts=max_alerts,
        by=by,
        prevalence=prevalence,
        count=count,
        **_as_text(positive, labels),
    )
    if isinstance(table, pd.DataFrame):
        return _report(request, Origin(), read_columns(table, request.kinds, progress), progress)
    with _opened(table, list(request.kinds), sheet, encoding) as (source, origin):
        return _report(request, origin, read_columns(source, request.kinds, progress), progress)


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
        miss=miss,
        false_alarm=false_alarm,
        prevalence=prevalence,
        **_as_text(positive, labels),
    )
    with _opened(file, (), sheet, encoding) as (source, origin):
        columns = counts_table.columns_from_table(source, rows == "actual", labels is not None)
        return _report(request, origin, columns, lambda _step: None)


def _report(
    request: Request, origin: Origin, columns: Columns, progress: Callable[[str], None]
) -> Report:
    cases, models = measure(cases_from(columns, request), request, progress)
    return Report(request, origin, cases, models, compare(cases, request, models, progress))


@contextmanager
def _opened(
    file: File, columns: Sequence[str], sheet: str | None, encoding: str | None
) -> Iterator[tuple[Source, Origin]]:
    if not isinstance(file, str | PathLike | Upload):
        raise InputError(
            _("Pass a file's path or a pandas DataFrame, not {kind}.").format(
                kind=type(file).__name__
            )
        )
    source = open_source(file, columns, sheet, encoding)
    path = None if isinstance(file, Upload) else Path(file).absolute()
    try:
        yield source, Origin(source.name, source.encoding, source.sheet, path)
    except InputError as error:
        guessed = (
            source.encoding
            and not encoding
            and not source.encoding.lower().startswith(("ascii", "utf"))
        )
        if not guessed or str(error).isascii():
            raise
        hint = _(
            "The file was read as {encoding}. If its text looks garbled, name the right one with "
            "--encoding."
        )
        raise InputError(f"{error} {hint.format(encoding=source.encoding)}") from None


def _several(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _as_text(positive: object, labels: Sequence[object] | None) -> dict[str, Any]:
    return {
        "positive": None if positive is None else str(positive),
        "labels": None if labels is None else [str(label) for label in labels],
    }
