"""The four kinds of question, and the task that asks and marks one."""

from confmat_lib.practice.checker.choice import Choice, right, wrong
from confmat_lib.practice.checker.exercise import Draw, Lesson
from confmat_lib.practice.checker.function import Function
from confmat_lib.practice.checker.matrix import Matrix
from confmat_lib.practice.checker.number import Amount, Count, Share

__all__ = [
    "Amount",
    "Choice",
    "Count",
    "Draw",
    "Function",
    "Lesson",
    "Matrix",
    "Share",
    "right",
    "wrong",
]
