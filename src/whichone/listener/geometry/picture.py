"""The geometry of boxes in a picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.description import Anchor, Rank, Relation
from whichone.core.scene import Entity
from whichone.listener.geometry.bodies import WAYS, Bodies, Outlook, Pairing
from whichone.space import scales
from whichone.space.frames import Picture
from whichone.space.relations import RELATIONS
from whichone.space.solids import Solids

_DIAGONAL = 5.0  # metres that a picture is taken to span, so that a room's tolerances suit it
_BLOCK = 64  # things at a time, so that memory does not grow with the square of the scene
_TOWARDS = {"left": (-1, 0, 0), "right": (1, 0, 0), "above": (0, 0, 1), "under": (0, 0, -1)}
_TOWARDS |= {"before": (0, 0, -1), "behind": (0, 0, 1)}
_EDGES = {"left": (0, -1), "top": (1, -1), "right": (2, 1), "bottom": (3, 1), "front": (3, 1), "back": (3, -1)}


@dataclass(frozen=True)
class InPicture:
    picture: Picture
    cues: tuple[str, ...]

    def bodies(self, entities: Sequence[Entity]) -> Bodies:
        return Bodies(entities, self._solids(_boxes(entities)))

    @cached_property
    def frame(self) -> Solids:
        return self._solids(np.array([self.picture.bounds], dtype=float))

    def own_measures(self, things: Bodies) -> dict[str, Floats]:
        return {"off_view": 3 * np.abs(self.picture.shares(_boxes(things.entities))[:, 0] - 0.5)}

    def scales(self, rank: Rank, things: Bodies, counted: np.ndarray, outlook: Outlook, is_flat: bool) -> list[Floats]:
        """By centres, by the edges on that side, and by the opposite edges or, for depth, by size."""
        boxes, key = _boxes(things.entities), {"astern": "back"}.get(rank.key, rank.key)
        plain = scales.scale_of(key, boxes, self.picture, counted)
        if key == "middle":
            x, y = (self.picture.shares(boxes) - 0.5).T
            return [plain, -np.abs(x), -np.hypot(x, y)]
        if key not in _EDGES:
            return [plain] * WAYS
        edge, sign = _EDGES[key]
        shares = (boxes - np.tile(self.picture.bounds[:2], 2)) / np.tile(self.picture.extent, 2)
        by_size = scales.scale_of("big", boxes, self.picture) / 4
        return [plain, sign * shares[:, edge], sign * (by_size if key in ("front", "back") else shares[:, edge - 2])]

    def tie(self, key: str, things: Bodies) -> float:
        return scales.tie_among(_boxes(things.entities), self.picture)

    def axes(self, things: Bodies, outlook: Outlook, anchor: Anchor | None = None) -> Floats:
        return np.array([(1.0, 0, 0), (0, 0, -1.0)])

    def degrees(self, relation: Relation, pairing: Pairing, outlook: Outlook) -> Floats | None:
        if (holds := RELATIONS[relation.name].in_picture) is None:
            return None
        things, landmarks = _boxes(pairing.things.entities), _boxes(pairing.landmarks.entities)
        degrees = np.zeros(pairing.columns.shape)
        for start in range(0, len(things), _BLOCK):
            rows = slice(start, start + _BLOCK)
            needed, columns = np.unique(pairing.columns[rows], return_inverse=True)
            degrees[rows] = np.take_along_axis(holds(things[rows], landmarks[needed]), columns, 1)
        return degrees

    def ways(self, relation: Relation, pairing: Pairing, outlook: Outlook) -> list[Floats]:
        return [np.tile(np.array(_TOWARDS[relation.name], dtype=float), (len(pairing.landmarks.entities), 1))] * WAYS

    def fronts(self, things: Bodies) -> Floats:
        return np.tile((0.0, -1.0), (len(things.entities), 1))

    def is_settled(self, relation: Relation, pairing: Pairing, outlook: Outlook) -> bool:
        return RELATIONS[relation.name].is_plain

    def _solids(self, boxes: Floats) -> Solids:
        metres = _DIAGONAL / float(np.linalg.norm(self.picture.extent))
        (x, y), (width, height) = (box_math.centres(boxes) * metres).T, (box_math.sides(boxes) * metres).T
        halves = np.maximum(np.column_stack([width, np.sqrt(width * height), height]) / 2, 2e-3)
        return Solids(np.column_stack([x, 0 * x, -y]), halves, 0 * x)


def _boxes(entities: Sequence[Entity]) -> Floats:
    return box_math.stack(entity.box for entity in entities)
