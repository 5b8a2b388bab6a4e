"""The rows that the leading model got wrong, for whoever holds the data to read."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from confmat_lib.display import spreadsheet
from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs.cases import Cases
from confmat_lib.report.findings import Findings
from confmat_lib.report.findings.models import Model

_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?%?", re.I | re.ASCII)
_FIRST_HEADINGS = re.compile(rb"\xef\xbb\xbf(?:line|row)_*,mistake_*,")


def as_frame(findings: Findings) -> pd.DataFrame:
    cases, model = findings.cases, findings.comparison.leader
    if cases.records is None:
        raise InputError(_("A table of counts has no rows to list as mistakes."))
    if model.decisions.said is None:
        message = _(
            "With no threshold there are no mistakes to list. Give --threshold, a target or the "
            "two costs."
        )
        raise InputError(message)
    said, threshold = model.decisions.said, model.decisions.threshold
    if threshold is not None:  # the one to use, and not each fold's own
        said = cases.models[model.name] >= threshold
    wrong = np.flatnonzero(cases.usable(model.name) & (said != cases.actual))
    positions, first = np.unique(cases.positions_of(wrong), return_index=True)
    wrong = wrong[first]  # a row with a count may have been split among the folds
    frame: pd.DataFrame = cases.records(positions)
    kinds = [_("missed"), _("false alarm")]
    if not cases.binary:
        kinds = [_("taken for {label}").format(label=name) for name in cases.classes]
    place = _unused(str(frame.index.name), frame)
    frame.insert(0, _unused("mistake", frame), np.array(kinds, object)[said[wrong].astype(int)])
    frame.insert(0, place, frame.index)
    order = np.argsort(-_confidence(cases, model, wrong), kind="stable")
    return frame.iloc[order].reset_index(drop=True)


def as_csv(frame: pd.DataFrame) -> bytes:
    def cell(value: object) -> str:
        text = str(value)
        return text if _NUMBER.fullmatch(text) else spreadsheet.inert(text)

    values = frame.astype(object).where(frame.notna(), "").to_numpy().tolist()
    return spreadsheet.as_csv(map(cell, row) for row in [[*frame.columns], *values])


def is_a_list(path: Path) -> bool:
    """Whether a file starts as `as_csv` starts one."""
    with path.open("rb") as file:
        return bool(_FIRST_HEADINGS.match(file.read(200)))


def _confidence(cases: Cases, model: Model, rows: NDArray[np.intp]) -> Any:
    sweep, values = model.overall.sweep, cases.models[model.name][rows]
    if model.name in cases.chances:
        return cases.chances[model.name][rows].max(axis=1)
    if sweep is None:
        return np.zeros(len(rows))
    if sweep.is_from_0_to_1:
        return abs(values - cases.actual[rows])
    with np.errstate(invalid="ignore"):
        return abs(values - np.fmin(model.decisions.threshold or 0, sweep.highest))


def _unused(heading: str, frame: pd.DataFrame) -> str:
    return _unused(heading + "_", frame) if heading in frame.columns else heading
