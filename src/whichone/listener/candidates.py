"""The things that a noun could mean, which the rest of a description then narrows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.scene import Entity
from whichone.listener.fit import Fit, Rows
from whichone.listener.geometry.bodies import Bodies, Geometry
from whichone.listener.weights import Weights


@dataclass
class Candidates:
    entities: list[Entity]
    fit: Fit
    prior: Floats  # how sure the label is, before any model has judged it
    searched: bool = False
    sureness: float = 1  # that these are the kind of thing that was meant; the rest of a find becomes a question
    familiarity: float = 1  # how well perception knows the noun. Not to find an unfamiliar thing proves little
    presence: float | None = None  # that any is of the kind, where the noun is no label, so that they fall together
    leftover: tuple[str, ...] = ()  # words of the noun that the labels do not account for
    are_unlike: bool = False  # no noun has picked them out, so that their sizes and places do not compare
    _bodies: dict[type, Bodies] = field(default_factory=dict, repr=False)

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
    def seen_boxes(self) -> Floats:
        return box_math.stack(entity.seen_box for entity in self.entities)

    @cached_property
    def is_placed(self) -> np.ndarray:
        return np.array([entity.centre is not None for entity in self.entities], dtype=bool)

    def bodies_in(self, geometry: Geometry) -> Bodies:
        if type(geometry) not in self._bodies:
            self._bodies[type(geometry)] = geometry.bodies(self.entities)
        return self._bodies[type(geometry)]

    def chance_of_any(self, kind_fit: Floats) -> float:
        """That one of those which still fit is there, and of the kind. `kind_fit` is their fit to the noun alone."""
        if self.presence is None:
            return float(1 - np.prod(1 - self.fit.value))
        return self.presence * min(2 * float(self.fit.value.max(initial=0) / max(kind_fit.max(initial=0), 1e-9)), 1)

    def boxes_of(self, rows: Rows) -> list[Box]:
        """Where their pixels are."""
        return [self.entities[row].seen_box for row in rows]
