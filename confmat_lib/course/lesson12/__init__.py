"""Lesson 12, the final check. Reading these files gives away the case."""
