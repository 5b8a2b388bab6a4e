"""Lesson 05, thresholds, ROC and AUC."""
