"""Lesson 12's notebook."""

from confmat_lib.display.language import N_
from confmat_lib.practice.lessons import Lesson

LESSON = Lesson("12_the_final_check.ipynb", N_("The final check"))
