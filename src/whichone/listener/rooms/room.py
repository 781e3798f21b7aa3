"""A scene as solids, with all that is measured once for any number of phrases."""

import colorsys
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.colours import rgb_of
from whichone.core.description import Anchor
from whichone.core.errors import InputError
from whichone.core.scene import Entity, Scene
from whichone.language import ENGLISH
from whichone.listener.fit import Evidence
from whichone.listener.proposals.names import value_words
from whichone.listener.rooms.model import RoomModel, shipped_model
from whichone.space import room
from whichone.space.layout import Layout, View
from whichone.space.solids import Pairs, Solids, nearest_rows
from whichone.space.stacks import NOTHING, column_under, supports_of

NOUNS = ENGLISH.nouns


def is_held(entity: Entity) -> bool:
    """Whether the scene says that the robot has it in its grip."""
    return "held" in str(entity.attributes).lower() and ENGLISH.qualities.is_listed("held", entity)


class Room:
    """Its things are numbered as in `scene.by_size`. Those without a position can be named, but not placed."""

    def __init__(self, scene: Scene, model: RoomModel) -> None:
        self.model, self.entities = model, scene.by_size
        self.viewpoint, self.speaker = scene.viewpoint, scene.speaker
        self.is_partial = scene.source.is_partial
        self.row_of = {entity.id: row for row, entity in enumerate(self.entities)}
        self.is_placed = np.array([entity.centre is not None for entity in self.entities], dtype=bool)
        rows = defaultdict(list)
        for row, entity in enumerate(self.entities):
            rows[entity.label, entity.aliases].append(row)
        self.kinds = {kind: np.array(own) for kind, own in rows.items()}  # a label and its aliases -> their rows
        self.kind_of = np.zeros(len(self.entities), dtype=int)
        for kind, own in enumerate(self.kinds.values()):
            self.kind_of[own] = kind
        self.scores = np.array([entity.score for entity in self.entities], dtype=float)
        self.remembered: dict[tuple[str, bool], Evidence] = {}  # how near each kind is to a noun

    @cached_property
    def values(self) -> frozenset[str]:
        return value_words(self.entities)

    @cached_property
    def solids(self) -> Solids:
        somewhere = next((entity.centre for entity in self.entities if entity.centre), (0, 0, 0))
        return Solids.of([e if e.centre else Entity(e.id, e.label, centre=somewhere) for e in self.entities])

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.solids, self._are(NOUNS.is_wall))

    @cached_property
    def is_structure(self) -> np.ndarray:
        return self._are(NOUNS.is_structure)

    @cached_property
    def supports(self) -> np.ndarray:
        """The row that each rests on. What is held rests on nothing."""
        is_loose = ~self.is_placed | np.array([is_held(entity) for entity in self.entities], dtype=bool)
        supports = supports_of(self.solids)
        return np.where(is_loose | is_loose[supports], NOTHING, supports)

    @cached_property
    def is_board(self) -> bool:
        """Whether most things stand on a game board, whose pieces face away from the player."""
        boards = np.flatnonzero(self._are(NOUNS.is_board) & self.is_placed)
        if self.is_partial or not len(boards):
            return False
        pairs = Pairs(self.solids, self.solids[boards[:1]])
        return bool(((pairs.shares[:, :2].prod(-1) > 0.5) & (pairs.offset[:, 2] > 0)).mean() >= 0.5)

    def column_under(self, row: int) -> list[int]:
        return column_under(row, self.supports, self.solids)

    @cached_property
    def has_front(self) -> np.ndarray:
        """Whose `yaw` says which way it faces. A cup's does not."""
        is_turned = np.array([entity.yaw is not None for entity in self.entities], bool)
        return np.asarray(is_turned & self._are(NOUNS.has_front))

    @cached_property
    def fronts(self) -> Floats:
        return np.where(self.has_front[:, None], self.solids.heading, self.layout.fronts(self.solids))

    @cached_property
    def wall_gaps(self) -> Floats:
        return self.layout.wall_gaps(self.solids)

    @cached_property
    def colours(self) -> list[tuple[float, float, float] | None]:
        return [rgb_of(entity.attributes.get("colour")) for entity in self.entities]

    @cached_property
    def colour_words(self) -> list[set[str]]:
        return [ENGLISH.qualities.colour_words(entity) for entity in self.entities]

    @cached_property
    def tones(self) -> Floats:
        """Lightness, saturation, redness and yellowness. A thing without a measured colour is a middling grey."""
        rgbs = [rgb or (0.5, 0.5, 0.5) for rgb in self.colours]
        red, green, blue = np.array(rgbs).T
        brightness = red + green + blue + 0.15
        saturation = [colorsys.rgb_to_hsv(*rgb)[1] for rgb in rgbs]
        return np.column_stack(
            [brightness / 3, saturation, 2 * (red - green) / brightness, (red + green - 2 * blue) / brightness]
        )

    @cached_property
    def company(self) -> tuple[Floats, Floats]:
        """How many other things touch each, and how many are on it."""
        rows, movable = np.arange(len(self.entities)), np.flatnonzero(~self.is_structure)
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

    def check_placed(self, rows: np.ndarray, needed_for: str) -> None:
        if not self.is_placed[rows].all():
            unplaced = self.entities[rows[~self.is_placed[rows]][0]]
            raise InputError(f'the entity "{unplaced.id}" has no "centre", as others do, and "{needed_for}" needs it')

    def things(self, rows: Sequence[int] | np.ndarray) -> list[Entity]:
        return [self.entities[row] for row in rows]

    def _are(self, test: Callable[[str], bool]) -> np.ndarray:
        passes = np.zeros(len(self.entities), dtype=bool)
        for (label, _), rows in self.kinds.items():
            passes[rows] = test(label)
        return passes


_rooms = WeakKeyDictionary[Scene, Room]()  # weak, so that a room lives only as long as its scene


def room_of(scene: Scene) -> Room:
    if (known := _rooms.get(scene)) is None:
        known = _rooms[scene] = Room(scene, shipped_model())
    return known
