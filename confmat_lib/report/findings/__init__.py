"""The second stage: what the cases show, in numbers.

`thresholds` turns scores into decisions, for any of the `aims`, and `results` measures them,
allowing for any `dependence` among the rows. `models` does that for each model, and judges its
`probabilities`. `groups` looks for where one falls short, and `comparing` finds which leads.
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

    @property
    def trivial_rule(self) -> str | None:
        """What to flag, "nothing" or "everything", if that costs no more than any model does."""
        verdicts = [model.against_trivial for model in self.models if not model.is_barred]
        own = self.comparison.leader.against_trivial
        return own[0] if own and all(verdict and verdict[1] < 0 for verdict in verdicts) else None
