"""The four kinds of question, and how an exercise draws one."""

from confmat_lib.practice.checker.choice import Choice, right, wrong
from confmat_lib.practice.checker.drawing import Draw, exercise
from confmat_lib.practice.checker.function import Function
from confmat_lib.practice.checker.matrix import Matrix
from confmat_lib.practice.checker.number import Amount, Count, Share

__all__ = [
    "Amount",
    "Choice",
    "Count",
    "Draw",
    "Function",
    "Matrix",
    "Share",
    "exercise",
    "right",
    "wrong",
]
