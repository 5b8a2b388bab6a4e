"""Lesson 10, an honest test."""
