"""Derive the English word tables: `python -m training.words`."""
