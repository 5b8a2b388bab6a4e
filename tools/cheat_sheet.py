"""The one-page cheat sheet. Its layouts, formulas and values are the library's own."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import jinja2

from confmat_lib import BinaryMatrix
from confmat_lib.display import matrices
from confmat_lib.display.language import LANGUAGES, _, current_language, set_language
from confmat_lib.display.tables import Table


def file_name() -> str:
    return f"cheat-sheet.{current_language()}.html".replace(".en.", ".")


def title() -> str:
    return _("Confusion matrix cheat sheet")


def rendered() -> Any:
    """As text this is the whole page, and its `sheet()` is the part below the title."""
    m = BinaryMatrix(tp=8, fn=2, fp=9, tn=81)
    layouts = [
        replace(
            matrices.two_by_two(
                m.cells._asdict(), _("positive"), _("negative"), layout=layout, totals=False
            ),
            title=matrices.layout_name(layout),
        )
        for layout in matrices.LAYOUTS
    ]
    source = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    template = jinja2.Environment(autoescape=True, trim_blocks=True).from_string(source)
    tables = {"layouts": layouts, "metrics": _metrics(m), "beyond": _beyond(m)}
    return template.make_module(
        {"_": _, "title": title(), "language": current_language(), **tables}
    )


def pages() -> Iterator[tuple[Path, str]]:
    """Each language's page, and where it is committed."""
    for language in LANGUAGES:
        set_language(language)
        yield Path(__file__).parents[1] / "docs" / file_name(), f"{rendered()}\n"
    set_language("en")


def _metrics(m: BinaryMatrix) -> Table:
    other_names = [
        (m.accuracy, _("share correct")),
        (m.prevalence, _("base rate")),
        (m.precision, _("positive predictive value, PPV")),
        (m.npv, _("negative predictive value")),
        (m.recall, _("sensitivity, true positive rate, TPR")),
        (m.fnr, _("false negative rate, miss rate, 1 − recall")),
        (m.specificity, _("true negative rate, TNR")),
        (m.fpr, _("false positive rate, fall-out, 1 − specificity")),
        (m.f1, _("harmonic mean of precision and recall, Dice")),
        (m.fbeta(2), _("F-beta with beta 2, which leans to recall")),
        (m.balanced_accuracy, _("macro recall")),
        (m.mcc, _("Matthews correlation, phi coefficient")),
    ]
    return Table(
        [_("metric"), _("formula"), _("example"), _("also called")],
        [[metric.name, metric.account.steps[0], metric.text, also] for metric, also in other_names],
        notes=[_("The examples use the counts above. 0/0 is undefined, not zero.")],
    )


def _beyond(m: BinaryMatrix) -> Table:
    low, high = m.recall.interval()
    rows = {
        _("prevalence"): _(
            "It moves precision, even if recall and specificity hold. The test above has a "
            "precision of {precision} at a prevalence of 1%."
        ).format(precision=m.at_prevalence(0.01).precision.text),
        _("averages"): _(
            "Score each class against the rest. Macro weighs the classes equally, and weighted by "
            "their size. Micro pools the counts: with one label a case, micro F1 is accuracy."
        ),
        _("AUC"): _(
            "The area under TPR against FPR, and the chance that a positive outscores a negative, "
            "with a tie counting half. Guessing gives about 0.5."
        ),
        _("average precision"): _(
            "The sum of (gain in recall × precision) over the thresholds. Guessing gives about the "
            "prevalence, or more with only a few positives."
        ),
        _("threshold"): _(
            "Flag when score ≥ threshold. With calibrated scores and no limit on alerts, the "
            "cheapest is the cost of a false alarm / (cost of a false alarm + cost of a miss)."
        ),
        _("95% interval"): _(
            "A share's sample size is its denominator. True recalls of {low:.0%} to {high:.0%} "
            "fit a result of 8 in 10. Four times the cases halves the width."
        ).format(low=low, high=high),
        _("L1 norm"): _("Σ|x|. It gives MAE, which leads to the median, and Lasso's exact zeros."),
        _("L2 norm"): _("√(Σx²). Squared, it gives MSE, which leads to the mean, and Ridge."),
    }
    return Table([], [[name, text] for name, text in rows.items()])
