"""Keep the work of naming one thing bounded, however many others there are."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.scene import Entity

CROWD = 256  # more things than this are not compared one by one
FRINGE = 5  # so many are counted from any end of a crowd
NEIGHBOURS = 12


class Crowd:
    """Some things, of which a few stand in for all: whatever outdoes these in some way outdoes the rest too."""

    def __init__(self, entities: Sequence[Entity]) -> None:
        self._entities = entities
        self.is_large = len(entities) > CROWD

    def near(self, entity: Entity) -> list[Entity]:
        """The things next to the entity, or all of them if they are few."""
        if not self.is_large:
            return list(self._entities)
        _, rows = self._tree.query(box_math.centres(np.array(entity.box)), NEIGHBOURS + 1)
        return [self._entities[row] for row in rows]

    def rivals_of(self, entity: Entity) -> list[Entity]:
        """Those next to it, and those that are furthest out in any way."""
        if not self.is_large:
            return list(self._entities)
        return list({other.id: other for other in (*self._fringe, *self.near(entity))}.values())

    @cached_property
    def _fringe(self) -> list[Entity]:
        x, y = box_math.centres(self._boxes).T
        counted = [np.argsort(sign * scale, kind="stable")[: FRINGE + 1] for scale in (x, y) for sign in (1, -1)]
        scales = (x + y, x - y, box_math.areas(self._boxes))
        outermost = [np.argsort(sign * scale, kind="stable")[:2] for scale in scales for sign in (1, -1)]
        return [self._entities[row] for row in np.unique(np.concatenate([*counted, *outermost]))]

    @cached_property
    def _boxes(self) -> np.ndarray:
        return box_math.stack(entity.box for entity in self._entities)

    @cached_property
    def _tree(self) -> Any:
        from scipy.spatial import KDTree

        return KDTree(box_math.centres(self._boxes))
