"""The second stage: what the cases show, in numbers.

`thresholds` turns scores into decisions and `results` measures them. `models` does that for each
model, `groups` looks for where one falls short, and `comparing` finds which leads.
"""

from dataclasses import dataclass

from confmat_lib.inputs.cases import Cases
from confmat_lib.report.findings.comparing import Comparison
from confmat_lib.report.findings.models import Model
from confmat_lib.report.reading import Origin
from confmat_lib.report.request import Request


@dataclass(frozen=True, repr=False)
class Findings:
    request: Request
    origin: Origin
    cases: Cases
    models: list[Model]
    comparison: Comparison
