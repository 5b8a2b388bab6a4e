"""A 2×2 metric's working: its formula in letters, then in numbers, or why it has no value."""

import re

from confmat_lib.display import formats
from confmat_lib.display.language import _
from confmat_lib.metrics import formulas
from confmat_lib.metrics.cells import Cells, Formula

_MARGINS = (formulas.recall, formulas.specificity, formulas.precision, formulas.npv)


def filled(written: str, cells: Cells) -> list[str]:
    counts = cells._asdict()
    return [written, re.sub("[TF][PN]", lambda m: formats.count(counts[m[0].lower()]), written)]


def share(formula: Formula, cells: Cells) -> list[str]:
    sides = formula.of, formula.among
    sums = (("({})" if len(side) > 1 else "{}").format(" + ".join(side)) for side in sides)
    return [" / ".join(sums).upper(), " / ".join(formats.count(cells.total(s)) for s in sides)]


def fbeta(cells: Cells, beta: float = 1) -> list[str]:
    hit, miss = f"{1 + beta**2:g}×TP", "FN" if beta == 1 else f"{beta**2:g}×FN"
    return filled(f"{hit} / ({hit} + FP + {miss})", cells)


def balanced_accuracy(cells: Cells) -> list[str]:
    rates = (formats.percent(rate(cells)) for rate in (formulas.recall, formulas.specificity))
    return [_("(recall + specificity) / 2"), "({} + {}) / 2".format(*rates)]


def mcc(cells: Cells) -> list[str]:
    letters, numbers = filled("(TP×TN − FP×FN)", cells)
    tp, fn, fp, tn = cells
    totals = "×".join(map(formats.count, (tp + fp, tp + fn, tn + fp, tn + fn)))
    return [f"{letters} / √((TP + FP)(TP + FN)(TN + FP)(TN + FN))", f"{numbers} / √({totals})"]


def kappa(cells: Cells) -> list[str]:
    return filled("2×(TP×TN − FP×FN) / ((TP + FN)(TN + FN) + (TN + FP)(TP + FP))", cells)


def why_empty(share: Formula) -> str:
    return {
        Cells._fields: _("there are no cases"),
        formulas.precision.among: _("nothing was predicted positive"),
        formulas.npv.among: _("nothing was predicted negative"),
        formulas.recall.among: _("there are no positive cases"),
        formulas.specificity.among: _("there are no negative cases"),
    }[share.among]


def why_undefined(key: str, cells: Cells) -> str:
    """The rows and columns that are empty."""
    reasons = [why_empty(margin) for margin in _MARGINS if not cells.total(margin.among)]
    if key == "balanced_accuracy":  # which reads only the rows
        return reasons[0]
    return _(", and ").join(reasons) if cells.total() else why_empty(formulas.accuracy)
