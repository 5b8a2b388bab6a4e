"""Lesson 09, your own model."""
