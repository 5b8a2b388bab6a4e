"""What the user asked for, checked before any file is read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from confmat_lib.display.language import _
from confmat_lib.display.options import addressed
from confmat_lib.errors import InputError
from confmat_lib.inputs import checks
from confmat_lib.inputs.cases import Roles

Aim = Literal["cost", "recall", "precision", "alerts"]


@dataclass(frozen=True, kw_only=True)
class Request(Roles):
    thresholds: Sequence[float] = ()  # one for all the scores, or one for each
    miss: float | None = None
    false_alarm: float | None = None
    max_alerts: int | None = None
    recall: float | None = None
    precision: float | None = None
    prevalence: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.miss is None) != (self.false_alarm is None):
            raise InputError(_("Give --miss and --false-alarm together."))
        if self.prices and not any(self.prices.values()):
            raise InputError(_("--miss and --false-alarm cannot both be 0."))
        for threshold in self.thresholds:
            checks.number(threshold, addressed("--threshold"), above=-math.inf, below=math.inf)
        if self.max_alerts is not None:
            checks.whole_count(self.max_alerts, addressed("--max-alerts"))
        for name, share in ("--recall", self.recall), ("--precision", self.precision):
            if share is not None:
                checks.number(share, addressed(name), above=0, at_most=1)
        self._check_one_way()
        in_order = len(self.thresholds) == len(self.scored) and (
            not self.score or self.scored == [*self.score]
        )
        if len(self.thresholds) > 1 and not in_order:
            raise InputError(_("Give one --threshold, or one for each --score in the same order."))
        if self.prevalence is not None:
            checks.number(self.prevalence, addressed("--prevalence"), above=0, below=1)

    def _check_one_way(self) -> None:
        asked = {
            "--threshold": bool(self.thresholds),
            "--recall": self.recall is not None,
            "--precision": self.precision is not None,
            "--max-alerts": self.max_alerts is not None,
        }
        ways = [addressed(option) for option, is_given in asked.items() if is_given]
        if ways and not self.scored:
            message = _("{option} applies to a --score column, and none is named.")
            raise InputError(message.format(option=ways[0]))
        if self.prices and self.max_alerts is None:
            ways.append(_("the two costs"))
        if len(ways) > 1:
            message = _("Give {first} or {second}, but not both: each sets the threshold.")
            raise InputError(message.format(first=ways[0], second=ways[1]))

    @property
    def aim(self) -> Aim | None:
        """What a threshold is to be chosen for."""
        aims: dict[Aim, bool] = {
            "cost": bool(self.prices),
            "recall": self.recall is not None,
            "precision": self.precision is not None,
            "alerts": self.max_alerts is not None,
        }
        return next((aim for aim, is_asked in aims.items() if is_asked), None)

    @property
    def target(self) -> float | None:
        return self.recall or self.precision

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
        return super().needs_two_classes or bool(self.aim or self.thresholds or self.prevalence)
