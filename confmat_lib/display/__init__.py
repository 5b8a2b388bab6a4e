"""Wording, colours, number formats and tables. Everything here takes plain values."""
