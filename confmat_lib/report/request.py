"""What the user asked for, checked before any file is read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from confmat_lib.display.language import _
from confmat_lib.display.options import addressed
from confmat_lib.errors import InputError
from confmat_lib.inputs import checks
from confmat_lib.inputs.cases import Roles


@dataclass(frozen=True, kw_only=True)
class Request(Roles):
    thresholds: Sequence[float] = ()  # one for all the scores, or one for each
    miss: float | None = None
    false_alarm: float | None = None
    max_alerts: int | None = None
    prevalence: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.miss is None) != (self.false_alarm is None):
            raise InputError(_("Give --miss and --false-alarm together."))
        if self.prices and not any(self.prices.values()):
            raise InputError(_("--miss and --false-alarm cannot both be 0."))
        for threshold in self.thresholds:
            checks.number(threshold, addressed("--threshold"), above=-math.inf, below=math.inf)
            if self.prices:
                raise InputError(
                    _("Give --threshold, or give the two costs to have one chosen, but not both.")
                )
        if self.max_alerts is not None:
            checks.whole_count(self.max_alerts, addressed("--max-alerts"))
            if not self.prices:
                raise InputError(
                    _(
                        "--max-alerts limits a chosen threshold, so it needs --miss and "
                        "--false-alarm."
                    )
                )
        if not self.scored and (self.thresholds or self.max_alerts is not None):
            raise InputError(
                _("--threshold and --max-alerts apply to a --score column, and none is named.")
            )
        in_order = len(self.thresholds) == len(self.scored) and not (self.score and self.confidence)
        if len(self.thresholds) > 1 and not in_order:
            raise InputError(_("Give one --threshold, or one for each --score in the same order."))
        if self.prevalence is not None:
            checks.number(self.prevalence, addressed("--prevalence"), above=0, below=1)

    @property
    def prices(self) -> dict[str, float]:
        if self.miss is None or self.false_alarm is None:
            return {}
        return checks.costs(self.miss, self.false_alarm)

    def threshold_of(self, model: str) -> float | None:
        if not self.thresholds or model not in self.scored:
            return None
        return float(self.thresholds[self.scored.index(model) if self.thresholds[1:] else 0])

    @property
    def needs_two_classes(self) -> bool:
        return super().needs_two_classes or bool(self.prices or self.prevalence)
