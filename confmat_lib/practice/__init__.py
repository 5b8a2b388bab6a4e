"""Exercises that say which mistake a wrong answer made.

The checker runs on the learner's own machine, so its answers can be read. It is for practice.
"""

from confmat_lib.practice.catalogue import EXERCISES, exercise, progress

__all__ = ["EXERCISES", "exercise", "progress"]
