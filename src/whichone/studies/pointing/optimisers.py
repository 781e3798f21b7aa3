"""Gradient descent. The weights are changed in place, since copying them would take as long as a step."""

import numpy as np

from whichone.studies.pointing.differentiable import Weights
from whichone.studies.pointing.settings import Setting

_MEAN_KEPT, _SQUARE_KEPT, _EPSILON = 0.9, 0.999, 1e-8  # Kingma and Ba's defaults


class Sgd:
    """With momentum, and a rate that decays with every step."""

    def __init__(self, weights: Weights, setting: Setting) -> None:
        self._weights, self._setting, self._steps = weights, setting, 0
        self._velocities = _zeros_like(weights)

    def step(self, gradients: Weights) -> None:
        rate = self._setting.learning_rate / (1 + self._setting.decay * self._steps)
        self._steps += 1
        for name, weight in self._weights.items():
            velocity = self._velocities[name]
            velocity *= self._setting.momentum
            velocity += gradients[name]
            weight -= rate * velocity


class Adam:
    def __init__(self, weights: Weights, setting: Setting) -> None:
        self._weights, self._setting, self._steps = weights, setting, 0
        self._means, self._squares = _zeros_like(weights), _zeros_like(weights)

    def step(self, gradients: Weights) -> None:
        self._steps += 1
        # The averages start at zero, and so reach only these shares of their values.
        mean_share, spread_share = 1 - _MEAN_KEPT**self._steps, (1 - _SQUARE_KEPT**self._steps) ** 0.5
        rate = self._setting.learning_rate * spread_share / mean_share
        for name, weight in self._weights.items():
            gradient, mean, square = gradients[name], self._means[name], self._squares[name]
            mean *= _MEAN_KEPT
            mean += (1 - _MEAN_KEPT) * gradient
            square *= _SQUARE_KEPT
            square += (1 - _SQUARE_KEPT) * gradient * gradient
            weight -= rate * mean / (np.sqrt(square) + _EPSILON * spread_share)


OPTIMISERS: dict[str, type[Sgd | Adam]] = {"sgd": Sgd, "adam": Adam}


def _zeros_like(weights: Weights) -> Weights:
    return {name: np.zeros_like(weight) for name, weight in weights.items()}
