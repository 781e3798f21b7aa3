"""Arithmetic on probabilities and scores."""

import numpy as np
from numpy.typing import ArrayLike

from whichone.core.boxes import Floats

_SUREST = 1e-4


def sigmoid(score: ArrayLike) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(np.asarray(score) / 2))


def logit(probability: ArrayLike) -> Floats:
    bounded = np.clip(probability, _SUREST, 1 - _SUREST)
    return np.asarray(np.log(bounded / (1 - bounded)))


def log(value: ArrayLike) -> Floats:
    return np.asarray(np.log(np.maximum(value, _SUREST)))


def likely(chances: Floats) -> np.ndarray:
    """Which are at least half as likely as the likeliest."""
    return np.asarray(chances >= chances.max() / 2)


def behind_best(values: Floats, chances: Floats) -> Floats:
    """How far each value falls short of the best among the likely candidates: people contrast as they describe."""
    return np.asarray(np.minimum(values - values[likely(chances)].max(), 0))
