"""Homework from the lessons' exercises: one notebook for each student, a key, and the marks."""
