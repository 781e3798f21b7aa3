"""Fit the listener to the answers of every corpus at once."""
