"""Refit the choice of the target, and the listener in rooms: `python -m whichone.calibration.rooms DATA`."""
