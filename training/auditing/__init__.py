"""Fit the weights of the audit's suspicion to faults that are planted in sound cases."""
