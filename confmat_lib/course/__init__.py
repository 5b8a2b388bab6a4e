"""The course's content.

Each `lessonNN` folder holds that lesson's `explorers.py` and `exercises.py`, which are found
without being listed. Beside them is what lessons share: `misconceptions`, `parts` for explorers
and `phrases` for exercises.
"""
