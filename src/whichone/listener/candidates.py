"""The things that a noun could mean, which the rest of a description then narrows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.scene import Entity
from whichone.listener.fit import Fit, Rows
from whichone.listener.weights import Weights


@dataclass
class Candidates:
    entities: list[Entity]
    fit: Fit
    prior: Floats  # how sure the label is, before any model has judged it
    searched: bool = False
    sureness: float = 1  # that these are the kind of thing that was meant; the rest of a find becomes a question

    @classmethod
    def of(
        cls, entities: Sequence[Entity], weights: Weights, prior: Sequence[float] | None = None, searched: bool = False
    ) -> "Candidates":
        chances = np.ones(len(entities)) if prior is None else np.array(prior, dtype=float)
        return cls(list(entities), Fit(len(entities), weights), chances, searched)

    @property
    def rows(self) -> Rows:
        return np.arange(len(self.entities))

    @cached_property
    def boxes(self) -> Floats:
        return box_math.stack(entity.box for entity in self.entities)

    @cached_property
    def identities(self) -> np.ndarray:
        return np.array([id(entity) for entity in self.entities])

    @cached_property
    def is_placed(self) -> np.ndarray:
        return np.array([entity.centre is not None for entity in self.entities], dtype=bool)

    def boxes_of(self, rows: Rows) -> list[Box]:
        return [self.entities[row].box for row in rows]
