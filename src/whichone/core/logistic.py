"""Logistic regression with a Gaussian prior, for a few features."""

import numpy as np

from whichone.core.boxes import Floats

_STEPS, _LONGEST_STEP = 100, 1.0


def fit_logistic(
    features: Floats, truths: np.ndarray, prior: Floats, firmness: float, counts: Floats | float = 1
) -> Floats:
    """The likeliest weights, by Newton's method. `prior` is their mean, and `firmness` its precision.

    `counts` say how much each row weighs.
    """
    weights = prior.astype(float)
    for _ in range(_STEPS):
        chances = 0.5 + 0.5 * np.tanh(features @ weights / 2)
        slope = features.T @ (counts * (chances - truths)) + firmness * (weights - prior)
        curvature = (features.T * counts * chances * (1 - chances)) @ features + firmness * np.eye(len(weights))
        step = np.linalg.solve(curvature, slope)
        weights -= step / max(1, np.abs(features @ step).max(initial=0) / _LONGEST_STEP)
        if np.abs(step).max() < 1e-6:
            break
    return weights
