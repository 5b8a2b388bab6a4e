"""What the user asked for, checked before any file is read."""

import math
from dataclasses import dataclass

from confmat_lib.display.language import _
from confmat_lib.errors import InputError
from confmat_lib.inputs import checks
from confmat_lib.inputs.cases import Roles


@dataclass(frozen=True, kw_only=True)
class Request(Roles):
    threshold: float | None = None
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
        if self.threshold is not None:
            checks.number(self.threshold, "--threshold", above=-math.inf, below=math.inf)
            if self.prices:
                raise InputError(
                    _("Give --threshold, or give the two costs to have one chosen, but not both.")
                )
        if self.max_alerts is not None:
            checks.whole_count(self.max_alerts, "--max-alerts")
            if not self.prices:
                raise InputError(
                    _(
                        "--max-alerts limits a chosen threshold, so it needs --miss and "
                        "--false-alarm."
                    )
                )
        if not self.score and (self.threshold is not None or self.max_alerts is not None):
            raise InputError(
                _("--threshold and --max-alerts apply to a --score column, and none is named.")
            )
        if self.prevalence is not None:
            checks.number(self.prevalence, "--prevalence", above=0, below=1)

    @property
    def prices(self) -> dict[str, float]:
        if self.miss is None or self.false_alarm is None:
            return {}
        return checks.costs(self.miss, self.false_alarm)

    @property
    def needs_two_classes(self) -> bool:
        return super().needs_two_classes or bool(self.prices or self.prevalence)
