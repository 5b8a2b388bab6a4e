"""Lesson 08, how sure you can be."""
