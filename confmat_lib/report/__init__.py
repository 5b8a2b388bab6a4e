"""From a table of predictions to findings, and from those to a page."""

from confmat_lib.report.evaluating import evaluate, evaluate_table
from confmat_lib.report.forms import Report

__all__ = ["Report", "evaluate", "evaluate_table"]
