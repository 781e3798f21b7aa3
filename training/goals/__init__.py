"""Fit how sure the position of a goal is."""
