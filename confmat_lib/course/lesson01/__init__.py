"""Lesson 01, the 2×2 matrix."""
