"""Things as the listener measures them, and what it asks of a geometry."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Anchor, Rank, Relation
from whichone.core.scene import Entity
from whichone.listener.conventions import Convention
from whichone.space.solids import Pairs, Solids, nearest_rows

WAYS = 3  # in which a direction is taken, where there is room for doubt. The likeliest comes first


@dataclass(frozen=True)
class Bodies:
    """A box in a picture is a solid too, standing in an upright plane, so that one set of measures serves both."""

    entities: Sequence[Entity]
    solids: Solids

    def __getitem__(self, rows: np.ndarray) -> "Bodies":
        return Bodies([self.entities[row] for row in rows], self.solids[rows])


@dataclass(frozen=True)
class Standpoint:
    """The things that a sentence has set its point of view by, as rows of the room."""

    facing: np.ndarray | None = None
    at: np.ndarray | None = None
    turned_away: bool = False

    @property
    def is_set(self) -> bool:
        return self.facing is not None or self.at is not None


@dataclass(frozen=True)
class Outlook:
    """All that decides which way a word points."""

    convention: Convention = field(default_factory=Convention)
    standpoint: Standpoint = Standpoint()


@dataclass(frozen=True)
class Pairing:
    """Each thing with those of the landmarks that could matter to it."""

    things: Bodies
    landmarks: Bodies

    @cached_property
    def columns(self) -> np.ndarray:
        return nearest_rows(self.things.solids, self.landmarks.solids)

    @cached_property
    def pairs(self) -> Pairs:
        rows = np.arange(len(self.things.entities))
        return Pairs(self.things.solids[rows[:, None]], self.landmarks.solids[self.columns])


class Geometry(Protocol):
    @property
    def cues(self) -> tuple[str, ...]:
        """By which the model knows it: its kind, and then "closed" if it lists all there is."""

    def bodies(self, entities: Sequence[Entity]) -> Bodies: ...

    @property
    def frame(self) -> Solids:
        """The whole scene, as one solid."""

    def own_measures(self, things: Bodies) -> dict[str, Floats]:
        """Those of the model's OWN that only this geometry has, before they are compared."""

    def scales(self, rank: Rank, things: Bodies, counted: np.ndarray, outlook: Outlook, is_flat: bool) -> list[Floats]:
        """Each thing's place on the rank's scale, in each of the ways. `is_flat` if the phrase names a corner."""

    def tie(self, key: str, things: Bodies) -> float:
        """The difference on a scale below which two of these things are level."""

    def axes(self, things: Bodies, outlook: Outlook, anchor: Anchor | None = None) -> Floats:
        """The directions in which a row and a column of these things run, as they would be read."""

    def degrees(self, relation: Relation, pairing: Pairing, outlook: Outlook) -> Floats | None:
        """How true it is of each pair. None if this geometry cannot show it."""

    def ways(self, relation: Relation, pairing: Pairing, outlook: Outlook) -> list[Floats]:
        """For a direction, where it points from each landmark, in each of the ways."""

    def fronts(self, things: Bodies) -> Floats:
        """The level direction that each faces, or is taken to."""

    def is_settled(self, relation: Relation, pairing: Pairing, outlook: Outlook) -> bool:
        """Whether the scene says which way a direction points."""
