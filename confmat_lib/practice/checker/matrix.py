"""Questions whose answer is a table of counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from confmat_lib.display.language import _
from confmat_lib.display.notes import Block, Code
from confmat_lib.metrics.binary import BinaryMatrix
from confmat_lib.practice.checker.grids import cells_of
from confmat_lib.practice.checker.miscounts import about_the_cells, about_the_whole, is_same
from confmat_lib.practice.checker.quantities import Quantity, counts_of, result, shown_in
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
    rarer: Sequence[Slip] = ()  # these may coincide with others
    given: Sequence[Quantity] = ()  # names in the story's words, for what a wrong cell holds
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
        right = np.array(self.answer)
        # Of the two things that "1,824" may mean, only one is a count.
        given = np.reshape([found[0].value for found in meanings], cells.shape)
        if is_same(given, right):
            return Feedback("right", self.working)
        slips = [*self.slips, *self.rarer]
        if fitting := [slip for slip in slips if is_same(given, slip.value)]:
            return named(*fitting)
        classes = self.classes or ([] if size == 2 else [str(n) for n in range(1, size + 1)])
        own = [] if classes else _often_in_a_cell(binary(self.answer))
        known = [*self.given, *own, *shown_in(self.ask)]
        said = [*about_the_whole(given, right, classes)][:1]
        said = said or [*about_the_cells(given, right, classes, known)]
        return Feedback("wrong" if all(found[0].is_sure for found in meanings) else "unclear", said)

    def how_to_answer(self) -> str:
        if len(self.answer) == 2:
            return _("Answer with a list of rows, as `[[TP, FN], [FP, TN]]`.")
        return _("Answer with a list of rows: one for each actual class, in the order given.")

    def solution(self) -> Sequence[Block]:
        return [*self.working, Code(self.answer_text)]

    def is_fair(self) -> bool:
        tables = [self.answer, *(slip.value for slip in self.slips)]
        return len({str(table) for table in tables}) == len(tables)


def _often_in_a_cell(m: BinaryMatrix) -> list[Quantity]:
    twice = _("all the cases less a row total and a column total, which takes TP away twice")
    return [
        *counts_of(m),
        result(twice, m.tn - m.tp),
        result(_("all the cases but the true positives"), m.total - m.tp),
    ]
