"""Quinlan's C4.5 decision trees, as Weka's J48 has them, for scikit-learn. Needs the extra `studies`."""

from whichone.c45.classifier import C45

__all__ = ["C45"]
