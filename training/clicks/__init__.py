"""Fit the model that says which of the things under a click is meant."""
