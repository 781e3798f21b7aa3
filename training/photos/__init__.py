"""Refit the listener's weights: `python -m training.photos DATA`."""
