"""Keep the work of naming one thing bounded, however many others there are."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.scene import Entity
from whichone.space.solids import Solids

CROWD = 256  # more things than this are not compared one by one
FRINGE = 5  # so many are counted from any end of a crowd
NEIGHBOURS = 12


class Crowd:
    """Some things, of which a few stand in for all: whatever outdoes these in some way outdoes the rest too."""

    def __init__(self, entities: Sequence[Entity], in_room: bool = False) -> None:
        self.is_large, self._in_room = len(entities) > CROWD, in_room
        is_sampled = in_room and self.is_large  # by position, which not every thing in a room need have
        self._entities = [entity for entity in entities if entity.centre] if is_sampled else entities

    def near(self, entity: Entity) -> list[Entity]:
        """The things next to the entity, or all of them if they are few."""
        if not self.is_large:
            return list(self._entities)
        centre = entity.centre if self._in_room else box_math.centres(np.array(entity.box))
        if centre is None or len(self._entities) <= NEIGHBOURS:
            return list({other.id: other for other in (entity, *self._entities[:NEIGHBOURS])}.values())
        _, rows = self._tree.query(centre, NEIGHBOURS + 1)
        return [self._entities[row] for row in rows]

    def rivals_of(self, entity: Entity) -> list[Entity]:
        """Those next to it, and those that are furthest out in any way."""
        if not self.is_large:
            return list(self._entities)
        return list({other.id: other for other in (*self._fringe, *self.near(entity))}.values())

    @cached_property
    def _fringe(self) -> list[Entity]:
        axes = self._centres.T
        counted = [np.argsort(sign * scale, kind="stable")[: FRINGE + 1] for scale in axes for sign in (1, -1)]
        scales = (axes[0] + axes[1], axes[0] - axes[1], *self._sizes)
        outermost = [np.argsort(sign * scale, kind="stable")[:2] for scale in scales for sign in (1, -1)]
        return [self._entities[row] for row in np.unique(np.concatenate([*counted, *outermost]))]

    @cached_property
    def _centres(self) -> np.ndarray:
        if self._in_room:
            return Solids.of(self._entities).centre
        return box_math.centres(box_math.stack(entity.box for entity in self._entities))

    @property
    def _sizes(self) -> list[np.ndarray]:
        if self._in_room:
            half = Solids.of(self._entities).half
            return [half.prod(1), half.max(1), half[:, 2]]
        return [box_math.areas(box_math.stack(entity.box for entity in self._entities))]

    @cached_property
    def _tree(self) -> Any:
        from scipy.spatial import KDTree

        return KDTree(self._centres)
