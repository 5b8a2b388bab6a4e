"""Lesson 07, choosing a threshold."""
