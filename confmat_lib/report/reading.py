"""The first stage: from a file or a DataFrame to cases, and where they came from."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from confmat_lib.display.formats import quoted
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs import arrow
from confmat_lib.inputs.cases import Cases, Roles
from confmat_lib.inputs.cells import Kind
from confmat_lib.inputs.cleaning import cases_from
from confmat_lib.inputs.clusters import names_someone
from confmat_lib.inputs.columns import headings, preview, read_columns
from confmat_lib.inputs.header import positions
from confmat_lib.inputs.source import Source, Upload, open_source, refuse_huge
from confmat_lib.inputs.spellings import key, yes_or_no
from confmat_lib.report import relations
from confmat_lib.report.headings import COUNT, names_a_confidence, names_labels
from confmat_lib.report.survey import Survey

File = str | PathLike[str] | Upload


@dataclass(frozen=True)
class Origin:
    """Where the cases came from. The path is kept only so that `save` cannot replace the file."""

    name: str = ""
    encoding: str = ""
    sheet: str = ""
    path: Path | None = None


@contextmanager
def opened(
    file: File, columns: Sequence[str], sheet: str | None, encoding: str | None
) -> Iterator[tuple[Source, Origin]]:
    if not isinstance(file, str | PathLike | Upload):
        raise InputError(
            _("Pass a file's path, or a pandas or polars DataFrame, not {kind}.").format(
                kind=type(file).__name__
            )
        )
    source = open_source(file, columns, sheet, encoding)
    path = None if isinstance(file, Upload) else Path(file).absolute()
    with source.explaining_errors():
        yield source, Origin(source.name, source.encoding, source.sheet, path)


@contextmanager
def opened_table(
    table: Any, columns: Sequence[str], sheet: str | None, encoding: str | None
) -> Iterator[tuple[Source | pd.DataFrame, Origin]]:
    polars = sys.modules.get("polars")  # it is not a dependency, and whoever has a frame has it
    if polars and isinstance(table, polars.DataFrame | polars.LazyFrame):
        table = arrow.from_polars(table, refuse_huge)
    if isinstance(table, pd.DataFrame):
        yield table, Origin()
    else:
        with opened(table, columns, sheet, encoding) as found:
            yield found


def read_cases(
    table: Source | pd.DataFrame, roles: Roles, progress: Callable[[str], None]
) -> Cases:
    names = headings(table, list(roles.kinds))
    people = _people(names, roles)
    kinds: dict[str, Kind] = {**dict.fromkeys(people, "id"), **roles.kinds}
    cases = cases_from(read_columns(table, kinds, progress, roles.missing), roles, people)
    taken = [names[i] for i in positions(names, kinds).values()]
    for name in roles.score:
        if relations.could_be_confidence(cases.models[name], max(len(cases.labels), 2)):
            _refuse_confidence(table, roles, name, cases)
    may_be_grouped = any(map(COUNT.fullmatch, names)) or len(cases.actual) * len(names) < 5000
    if not roles.count and may_be_grouped and (count := Survey(preview(table, taken)).count(taken)):
        note = _(
            "Each row is counted as one case, but column {name} looks like the number of cases "
            "that a row stands for. If it is, every figure here is wrong: name it with --count."
        )
        cases = replace(cases, notes=[*cases.notes, note.format(name=quoted(count))])
    return cases


def _people(names: list[str], roles: Roles) -> list[str]:
    """The column named as the cluster or, with none, any that may say whose each row is."""
    if roles.cluster:
        return [*filter(None, [roles.cluster_column])]
    taken = set(positions(names, roles.kinds).values())
    free = [name for i, name in enumerate(names) if i not in taken] + [roles.by or ""]
    return [name for name in free if names_someone(name) and names.count(name) < 2]


def _refuse_confidence(table: Source | pd.DataFrame, roles: Roles, name: str, cases: Cases) -> None:
    """The labels that would show it need not have been named, so any that could are read."""
    survey = Survey(preview(table, list(roles.kinds)))
    classes = set(map(key, cases.labels))
    for other in survey.categorical:
        words = set(map(key, survey.labels(other)))
        alike = words <= classes or yes_or_no(words | classes)
        if not (alike and (other in roles.predicted or names_labels(other))):
            continue
        with suppress(InputError):  # it is the truth itself, or is no model's labels after all
            pair = Roles(
                actual=roles.actual,
                predicted=[other],
                score=[name],
                positive=roles.positive,
                labels=roles.labels,
                missing=roles.missing,
            )
            both = cases_from(read_columns(table, pair.kinds, unknown=roles.missing), pair)
            said, values = both.models.values()
            if relations.is_confidence(both.actual, said, values, names_a_confidence(name)):
                break
    else:
        return
    message = _(
        "Column {name!r} is the confidence in the label under {other!r}, not a score for the "
        "positive class: it is high for either label. In place of --score, give "
        "--predicted {other!r} with --confidence {name!r}."
    )
    raise InputError(message.format(name=name, other=other))
