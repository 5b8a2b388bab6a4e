"""Lesson 06, norms."""
