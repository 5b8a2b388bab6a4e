"""DeLong's paired comparison of two models' AUCs on the same cases."""

import math
from dataclasses import dataclass

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.display.tables import ShownAsTable, Table
from confmat_lib.errors import InputError
from confmat_lib.inputs import checks
from confmat_lib.metrics import intervals
from confmat_lib.metrics.auc import AUC, placements, variance_of_mean
from confmat_lib.metrics.intervals import Interval
from confmat_lib.metrics.sweep import ThresholdSweep, check_sweep


@dataclass(frozen=True, repr=False)
class AUCComparison(ShownAsTable):
    first: ThresholdSweep
    second: ThresholdSweep
    difference: float  # the first AUC minus the second
    standard_error: float
    effects: tuple[float, float] = (1, 1)  # of any clusters, on each AUC

    @property
    def p_value(self) -> float:
        """Two-sided. NaN when the AUCs differ but the data gives no variance to judge that by."""
        if self.standard_error > 0:
            return math.erfc(abs(self.difference) / self.standard_error / math.sqrt(2))
        return 1.0 if self.difference == 0 else math.nan

    def interval(self, level: float = 0.95) -> Interval:
        """The confidence interval of the difference."""
        level = checks.number(level, "level", above=0, below=1)
        down = up = intervals.z_score(level) * self.standard_error if self.standard_error > 0 else 0
        if self._is_widened:
            a, b = self.first.auc, self.second.auc
            (a_low, a_high), (b_low, b_high) = (
                a.ends(level, self.effects[0]),
                b.ends(level, self.effects[1]),
            )
            down = max(down, self._combined(a - a_low, b_high - b))
            up = max(up, self._combined(a_high - a, b - b_low))
        return intervals.around(self.difference, self.difference - down, self.difference + up, -1)

    @property
    def _is_widened(self) -> bool:
        few = any(map(AUC.rests_on_few, (self.first.auc, self.second.auc), self.effects))
        return few or not self.standard_error > 0

    def _combined(self, first: float, second: float) -> float:
        """The reach of a difference, from the reach of each AUC's own interval (Zou and Donner)."""
        a, b, both = (
            self.first.auc.standard_error * math.sqrt(self.effects[0]),
            self.second.auc.standard_error * math.sqrt(self.effects[1]),
            self.standard_error,
        )
        correlation = (a**2 + b**2 - both**2) / (2 * a * b) if a * b * both > 0 else 0
        return math.sqrt(max(first**2 + second**2 - 2 * correlation * first * second, 0))

    def table(self) -> Table:
        low, high = map(formats.score, self.interval())
        rows = [
            [_("first AUC"), self.first.auc.text],
            [_("second AUC"), self.second.auc.text],
            [_("difference"), formats.score(self.difference)],
            [_("95% interval"), _("{low} to {high}").format(low=low, high=high)],
            [_("p-value"), "<0.001" if self.p_value < 0.001 else formats.decimal(self.p_value)],
        ]
        why = _("These cases give no estimate of the variance, so the interval is an unpaired one.")
        if self.standard_error > 0:
            why = _("Few cases are out of order, so the interval is widened. Trust it over p.")
        return Table([], rows, notes=[why] if self._is_widened else [])


def compare_auc(first: ThresholdSweep, second: ThresholdSweep) -> AUCComparison:
    """Is one AUC really higher? Both sweeps must hold the same cases in the same order."""
    check_sweep(first)
    check_sweep(second)
    if not first.truth.matches(second.truth):
        raise InputError(
            _(
                "The two sweeps are of different cases. A paired comparison needs both models' "
                "scores for the same rows, in the same order, with the same positive class."
            )
        )
    auc = first.auc
    if auc.reason:
        raise InputError(_("There is no AUC to compare: {reason}.").format(reason=auc.reason))
    variance = 0.0
    for own, other in ("positives", "negatives"), ("negatives", "positives"):
        lead = placements(getattr(first, own), getattr(first, other))
        lead -= placements(getattr(second, own), getattr(second, other))
        variance += variance_of_mean(lead, getattr(first, own).weights)
    return AUCComparison(first, second, auc - second.auc, math.sqrt(variance))
