"""Lesson 03, the medical example."""
