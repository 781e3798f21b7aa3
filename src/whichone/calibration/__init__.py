"""Refit the listener's weights: `python -m whichone.calibration DATA`."""
