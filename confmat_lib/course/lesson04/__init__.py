"""Lesson 04, more than two classes."""
