"""Small logistic models, one for each thing that an entity has to be. Their product is its fit."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike, NDArray

from whichone.core.boxes import Floats

Weights = Mapping[str, Mapping[str, float]]  # model -> feature -> weight
Rows = NDArray[np.intp]

_SUREST = 1e-4


@dataclass(frozen=True)
class Evidence:
    """The features that one model sees of some candidates."""

    model: str
    rows: Rows
    features: Mapping[str, ArrayLike]

    def scores(self, weights: Weights) -> Floats:
        model = weights.get(self.model, {})
        total = np.full(len(self.rows), model.get("bias", 0.0))
        for name, values in self.features.items():
            total += model.get(name, 0.0) * np.asarray(values)
        return total


class Fit:
    """Each candidate's probability of fitting, built up one factor at a time. Keeps the evidence, for refitting."""

    def __init__(self, count: int, weights: Weights) -> None:
        self.weights = weights
        self.value: Floats = np.ones(count)
        self.stated: Floats = np.ones(count)  # the product of the factors that no model judges
        self.evidence: list[Evidence] = []

    def require(self, degree: ArrayLike, rows: Rows | slice = slice(None)) -> None:
        self.value[rows] *= np.asarray(degree)
        self.stated[rows] *= np.asarray(degree)

    def judge(self, model: str, rows: Rows, **features: ArrayLike) -> None:
        if len(rows):
            self.evidence.append(Evidence(model, rows, features))
            self.value[rows] *= sigmoid(self.evidence[-1].scores(self.weights))


@cache
def shipped_weights(name: str = "weights.json") -> Weights:
    """Written by `make calibrate`."""
    weights: Weights = json.loads((files(__package__) / name).read_text("utf-8"))
    return weights


def sigmoid(score: ArrayLike) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(np.asarray(score) / 2))


def logit(probability: ArrayLike) -> Floats:
    bounded = np.clip(probability, _SUREST, 1 - _SUREST)
    return np.asarray(np.log(bounded / (1 - bounded)))


def log(value: ArrayLike) -> Floats:
    return np.asarray(np.log(np.maximum(value, _SUREST)))


def behind_best(values: Floats, plausible: Floats) -> Floats:
    """How far each value falls short of the best among the plausible candidates: people contrast as they describe."""
    return np.asarray(np.minimum(values - values[plausible >= plausible.max() / 2].max(), 0))
