"""The short form, for a terminal or a notebook."""

from confmat_lib.display import formats
from confmat_lib.display.notes import Literally, Note
from confmat_lib.display.tables import Table
from confmat_lib.metrics.catalogue import BRIEF, keys
from confmat_lib.report.words import Words, tables


def as_html(report: Words) -> str:
    blocks = [Literally(block) if isinstance(block, str) else block for block in _blocks(report)]
    return Note(report.title, blocks)._repr_html_()


def as_text(report: Words) -> str:
    lines = [report.title]
    for block in _blocks(report):
        if isinstance(block, str):
            lines.append("- " + "\n  ".join(formats.wrapped(block, 98)))
        else:
            lines.append(f"\n{block!r}")
    return "\n".join(lines)


def _blocks(report: Words) -> list[str | Table]:
    small = report.cases.binary or len(report.cases.classes) <= 8
    matrix = tables.matrix(report.comparison.leader) if small else None
    shown = [matrix, tables.metrics(report.models, keys(BRIEF))]
    return [report.about, *report.cautions, *report.conclusion, *filter(None, shown)]
