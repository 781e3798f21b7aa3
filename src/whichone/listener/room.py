"""A scene as solids, with all that is measured once for any number of phrases."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Anchor
from whichone.core.scene import Entity, Scene
from whichone.language import ENGLISH
from whichone.listener.attributes import is_area, is_held
from whichone.space import room
from whichone.space.layout import Layout, View
from whichone.space.solids import Pairs, Solids, nearest_rows
from whichone.space.stacks import NOTHING, column_under, supports_of, with_containers

NOUNS = ENGLISH.nouns


class Room:
    """Its things are numbered as in `scene.by_size`. Those without a position can be named, but not placed.

    An area is not placed either, so that it carries nothing and is in nothing's way.
    """

    def __init__(self, scene: Scene) -> None:
        self.entities, self.viewpoint, self.speaker = scene.by_size, scene.viewpoint, scene.speaker
        self.is_partial = scene.source.is_partial
        self.row_of = {entity.id: row for row, entity in enumerate(self.entities)}
        self.is_area = np.array([is_area(entity) for entity in self.entities], dtype=bool)
        self.is_placed = np.array([entity.centre is not None for entity in self.entities], dtype=bool) & ~self.is_area

    @cached_property
    def solids(self) -> Solids:
        somewhere = next((entity.centre for entity in self.entities if entity.centre), (0, 0, 0))
        return Solids.of([e if e.centre else Entity(e.id, e.label, centre=somewhere) for e in self.entities])

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.solids, self._are(NOUNS.is_wall))

    @cached_property
    def is_structure(self) -> np.ndarray:
        return np.asarray(self._are(NOUNS.is_structure) | self.is_area)

    @cached_property
    def supports(self) -> np.ndarray:
        """The row that each rests on. What is held rests on nothing."""
        is_loose = ~self.is_placed | np.array([is_held(entity) for entity in self.entities], dtype=bool)
        return np.where(is_loose | is_loose[self._beneath], NOTHING, self._beneath)

    @cached_property
    def bearers(self) -> np.ndarray:
        """The row that each is on or in, even while that or the thing itself is held."""
        is_hollow = self.is_placed & ~self.is_structure & ~self._are(NOUNS.is_furniture)
        bearers = with_containers(self._beneath, self.solids, is_hollow)
        return np.where(self.is_placed & self.is_placed[bearers], bearers, NOTHING)

    @cached_property
    def _beneath(self) -> np.ndarray:
        supports, rows = np.full(len(self.entities), NOTHING), np.flatnonzero(~self.is_area)
        if len(rows):
            below = supports_of(self.solids[rows])
            supports[rows] = np.where(below == NOTHING, NOTHING, rows[below])
        return supports

    def under(self, thing: Entity) -> Iterator[Entity]:
        """What it rests on, what that rests on, and so on."""
        row = self.row_of.get(thing.id, NOTHING)
        while row != NOTHING and (row := int(self.supports[row])) != NOTHING:
            yield self.entities[row]

    def column_under(self, row: int) -> list[int]:
        return column_under(row, self.supports, self.solids)

    @cached_property
    def has_front(self) -> np.ndarray:
        """Whose `yaw` says which way it faces. A cup's does not."""
        is_turned = np.array([entity.yaw is not None for entity in self.entities], bool)
        return np.asarray(is_turned & self._are(NOUNS.has_front)) if is_turned.any() else is_turned

    @cached_property
    def fronts(self) -> Floats:
        return np.where(self.has_front[:, None], self.solids.heading, self.layout.fronts(self.solids))

    @cached_property
    def company(self) -> tuple[Floats, Floats]:
        """How many other things touch each, and how many are on it."""
        rows, movable = np.arange(len(self.entities)), np.flatnonzero(~self.is_structure)
        if not len(movable):
            return np.zeros(len(rows)), np.zeros(len(rows))
        others = movable[nearest_rows(self.solids[rows], self.solids[movable])]
        pairs = Pairs(self.solids[others], self.solids[rows[:, None]])
        is_other = others != rows[:, None]
        is_on = (pairs.shares[..., :2].prod(-1) > 0.5) & (pairs.offset[..., 2] > 0) & (pairs.gaps[..., 2] < 0.15)
        return (room.touching(pairs) * is_other).sum(1), (is_on & is_other).sum(1)

    def stated_view(self, anchor: Anchor | None) -> View | None:
        """The speaker's for "my left", and else the robot's. Each stands in for the other."""
        viewpoint, speaker = self.viewpoint, self.speaker
        pose = (speaker or viewpoint) if anchor == "i" else (viewpoint or speaker)
        return self.layout.view_from(pose) if pose else None

    def things(self, rows: Sequence[int] | np.ndarray) -> list[Entity]:
        return [self.entities[row] for row in rows]

    def _are(self, test: Callable[[str], bool]) -> np.ndarray:
        passes = {label: test(label) for label in {entity.label for entity in self.entities}}
        return np.array([passes[entity.label] for entity in self.entities], dtype=bool)


_rooms = WeakKeyDictionary[Scene, Room]()  # weak, so that a room lives only as long as its scene


def room_of(scene: Scene) -> Room:
    if (known := _rooms.get(scene)) is None:
        known = _rooms[scene] = Room(scene)
    return known
