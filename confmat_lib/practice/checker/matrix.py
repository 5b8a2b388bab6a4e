"""Questions whose answer is a table of counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from confmat_lib.display import formats, matrices
from confmat_lib.display.language import _, ngettext
from confmat_lib.display.notes import Block, Code
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.metrics.multiclass import ConfusionMatrix
from confmat_lib.practice.checker.question import Feedback, Question, Slip, named
from confmat_lib.practice.checker.typed import readings

Counts = list[list[int]]


def rows_of(matrix: BinaryMatrix) -> Counts:
    return [[round(matrix.tp), round(matrix.fn)], [round(matrix.fp), round(matrix.tn)]]


def binary(rows: Counts) -> BinaryMatrix:
    (tp, fn), (fp, tn) = rows
    return BinaryMatrix(tp=tp, fn=fn, fp=fp, tn=tn)


@dataclass(frozen=True, kw_only=True)
class Matrix(Question):
    answer: Counts
    classes: Sequence[str] = ()  # if there are more than positive and negative
    slips: Sequence[Slip]
    working: Sequence[Block]

    @property
    def answer_text(self) -> str:
        return str(self.answer)

    def judge(self, answer: Any) -> Feedback:
        size = len(self.answer)
        cells = cells_of(answer)
        if any(cell is ... for cell in cells.ravel()):
            return Feedback("blank", [_("Put a count in place of every `...`.")])
        meanings = [readings(cell) for cell in cells.ravel()]
        if cells.shape != (size, size) or not all(meanings):
            message = _("This question needs {n} rows of {n} counts.").format(n=size)
            return Feedback("unclear", [message])
        given = np.reshape([found[0].value for found in meanings], cells.shape)
        if np.allclose(given, self.answer, rtol=1e-9):
            return Feedback("right", self.working)
        for slip in self.slips:
            if np.allclose(given, slip.value, rtol=1e-9):
                return named(slip)
        off = int((~np.isclose(given, self.answer, rtol=1e-9)).sum())
        message = ngettext("{n} cell is wrong.", "{n} cells are wrong.", off).format(n=off)
        if not np.isclose(given.sum(), np.sum(self.answer), rtol=1e-9):
            message = formats.sentences(
                message,
                _(
                    "Yours add up to {total:,g}. Every case belongs in exactly one cell, so is "
                    "that how many cases there are?"
                ).format(total=given.sum()),
            )
        return Feedback("wrong", [message])

    def how_to_answer(self) -> str:
        if len(self.answer) == 2:
            return _("Answer with a list of rows, as `[[TP, FN], [FP, TN]]`.")
        return _("Answer with a list of rows: one for each actual class, in the order given.")

    def solution(self) -> Sequence[Block]:
        return [*self.working, Code(self.answer_text)]

    def is_fair(self) -> bool:
        tables = [self.answer, *(slip.value for slip in self.slips)]
        return len({str(table) for table in tables}) == len(tables)


def cells_of(answer: Any) -> Any:
    if isinstance(answer, BinaryMatrix):
        answer = answer.cells._asdict()
    elif isinstance(answer, ConfusionMatrix):
        answer = answer.counts
    if isinstance(answer, Mapping):
        by_name = {str(name).lower(): count for name, count in answer.items()}
        answer = [[by_name.get(name) for name in row] for row in matrices.LAYOUTS["workbook"]]
    try:
        return np.array(answer, dtype=object)
    except ValueError:  # arrays of different shapes
        return np.array(None)
