"""Lesson 11, when the labels or the world are wrong."""
