"""From a table of predictions to findings, and from those to a page."""

from confmat_lib.report.evaluating import Report, evaluate, evaluate_table

__all__ = ["Report", "evaluate", "evaluate_table"]
