"""A candidate's fit: the product of one probability for each thing that it has to be."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from whichone.core.boxes import Floats
from whichone.listener.judges import Judge
from whichone.listener.odds import sigmoid
from whichone.listener.weights import Weights

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Evidence:
    """The features that one judge sees of some candidates. One that is left out is zero."""

    judge: Judge
    rows: Rows
    features: Mapping[str, ArrayLike]

    def __post_init__(self) -> None:
        if stray := self.features.keys() - set(self.judge.features):
            raise KeyError(f'"{self.judge.name}" declares no feature "{min(stray)}"')

    def scores(self, weights: Weights) -> Floats:
        own = weights[self.judge.name]
        total = np.full(len(self.rows), own.get("bias", 0.0), dtype=float)
        for name, values in self.features.items():
            total += own[name] * np.asarray(values)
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

    def judge(self, judge: Judge, rows: Rows, **features: ArrayLike) -> None:
        if len(rows):
            self.evidence.append(Evidence(judge, rows, features))
            self.value[rows] *= sigmoid(self.evidence[-1].scores(self.weights))
