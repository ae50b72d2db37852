"""Automatic metrics, their intervals and tests, and error counts."""
