"""From a table of predictions to a summary, JSON or a page.

`evaluating` runs the stages: `request` -> `reading` -> `findings` -> `words` -> `forms`.
"""

from confmat_lib.report.evaluating import evaluate, evaluate_table
from confmat_lib.report.forms import Report

__all__ = ["Report", "evaluate", "evaluate_table"]
