"""Lesson 02, the derived metrics."""
