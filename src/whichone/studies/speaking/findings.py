"""What the models predicted under one way of splitting the references."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from whichone.speaker.feature_table import Codes
from whichone.speaker.references import References

AT_ONCE, COMBINED = "PatternAtOnce", "CombinedPattern"


class Model(NamedTuple):
    strategy: str
    name: str

    def __str__(self) -> str:
        return f"{self.name} ({self.strategy})"


OURS, MAJORITY = Model("ours", "ReuseOrRecompute"), Model("baseline", "MajorityClass")


@dataclass
class Predictions:
    patterns: dict[Model, Codes] = field(default_factory=dict)
    # What CombinedPattern's four trees say, before an empty pattern is filled.
    attributes: dict[Model, Codes] = field(default_factory=dict)
    rules: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Findings:
    """The test references of all folds, one after the other. The rules are the first fold's."""

    tested: References
    predicted: Predictions
    rows: Codes  # where the tested references are among all

    @classmethod
    def of(
        cls,
        references: References,
        tests: Sequence[np.ndarray],
        predict: Callable[[References, References], Predictions],
    ) -> "Findings":
        folds = [predict(references[~test], references[test]) for test in tests]

        def joined(parts: list[dict[Model, Codes]]) -> dict[Model, Codes]:
            models = [model for model in parts[0] if all(model in part for part in parts)]
            return {model: np.concatenate([part[model] for part in parts]).astype(int) for model in models}

        patterns, attributes = joined([fold.patterns for fold in folds]), joined([fold.attributes for fold in folds])
        rows = np.concatenate([np.flatnonzero(test) for test in tests])
        return cls(references[rows], Predictions(patterns, attributes, folds[0].rules), rows)

    @property
    def models(self) -> list[Model]:
        return list(self.predicted.patterns)

    def hits(self, model: Model) -> np.ndarray:
        return np.asarray(self.predicted.patterns[model] == self.tested.said)

    def best_of(self, *strategies: str) -> Model:
        return max((model for model in self.models if model.strategy in strategies), key=lambda m: self.hits(m).sum())
