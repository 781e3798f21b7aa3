"""Upright boxes in a room, and what can be measured between two of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.scene import Entity
from whichone.space.tuning import ROOM

_THINNEST = 1e-3  # metres, so that a point has shares and ratios too
_ALL_PAIRS = 40_000  # past this many, each thing is paired only with its nearest landmarks
_NEAREST = 16


@dataclass(frozen=True)
class Solids:
    """The last axis of `centre` and `half` is x, y, z. The others may have any shape, which `yaw` shares."""

    centre: Floats
    half: Floats  # of the size
    yaw: Floats

    @classmethod
    def of(cls, entities: Sequence[Entity]) -> "Solids":
        centres = np.array([entity.centre for entity in entities], dtype=float).reshape(-1, 3)
        sizes = np.array([entity.size or (0, 0, 0) for entity in entities], dtype=float).reshape(-1, 3)
        return cls(centres, np.maximum(sizes, _THINNEST) / 2, np.array([entity.yaw or 0.0 for entity in entities]))

    @classmethod
    def joined(cls, parts: Sequence["Solids"]) -> "Solids":
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in ("centre", "half", "yaw")))

    def __len__(self) -> int:
        return len(self.yaw)

    def __getitem__(self, rows: np.ndarray) -> "Solids":
        return Solids(self.centre[rows], self.half[rows], self.yaw[rows])

    @property
    def bottom(self) -> Floats:
        return self.centre[..., 2] - self.half[..., 2]

    @property
    def top(self) -> Floats:
        return self.centre[..., 2] + self.half[..., 2]

    @cached_property
    def footprint(self) -> Floats:
        return 4 * self.half[..., 0] * self.half[..., 1]

    @cached_property
    def is_point(self) -> np.ndarray:
        return np.asarray(self.half.max(-1) <= _THINNEST)

    @cached_property
    def size(self) -> Floats:
        """One length for a thing: its middle side."""
        middle = self.half.sum(-1) - self.half.max(-1) - self.half.min(-1)
        return np.where(self.is_point, ROOM["point"], 2 * np.maximum(middle, self.half.max(-1) / 8))

    @cached_property
    def heading(self) -> Floats:
        return np.stack([np.cos(self.yaw), np.sin(self.yaw)], -1)

    def reach(self, direction: Floats) -> Floats:
        """How far each extends from its centre in a level direction."""
        along, across = dot(direction, self.heading), dot(direction, to_the_left(self.heading))
        return np.asarray(np.abs(along) * self.half[..., 0] + np.abs(across) * self.half[..., 1])


@dataclass(frozen=True)
class Pairs:
    """Things and landmarks, whose arrays broadcast against each other. Level measures follow the landmark's sides."""

    things: Solids
    landmarks: Solids

    @cached_property
    def offset(self) -> Floats:
        return self.things.centre - self.landmarks.centre

    @cached_property
    def own_offset(self) -> Floats:
        """Along each of the landmark's axes."""
        forward, level = self.landmarks.heading, self.offset[..., :2]
        return np.stack([dot(level, forward), dot(level, to_the_left(forward)), self.offset[..., 2]], -1)

    @cached_property
    def off_centre(self) -> Floats:
        """Along the landmark's two level axes: 0 at its centre, and 1 at its edge."""
        return np.asarray(
            np.abs(self.own_offset[..., :2]) / np.maximum(self.landmarks.half[..., :2], self.scale[..., None] / 2)
        )

    @cached_property
    def _extents(self) -> tuple[Floats, Floats]:
        """The offset, and half the thing's size, along each of the landmark's axes."""
        axes = self.landmarks.heading, to_the_left(self.landmarks.heading)
        halves = np.broadcast_arrays(*(self.things.reach(axis) for axis in axes), self.things.half[..., 2])
        return np.abs(self.own_offset), np.stack(halves, -1)

    @cached_property
    def gaps(self) -> Floats:
        """Along each axis. A negative gap is an overlap."""
        offsets, halves = self._extents
        return offsets - halves - self.landmarks.half

    @cached_property
    def gap(self) -> Floats:
        return norm(np.maximum(self.gaps, 0))

    @cached_property
    def level_gap(self) -> Floats:
        return norm(np.maximum(self.gaps[..., :2], 0))

    @cached_property
    def distance(self) -> Floats:
        """Mainly between surfaces, with the centres to order things that both touch the landmark."""
        return 0.75 * self.gap + 0.25 * norm(self.offset)

    @cached_property
    def shares(self) -> Floats:
        """Of the thing's extent along each axis, how much lies within the landmark's."""
        halves = self._extents[1]
        return np.asarray(np.clip(-self.gaps, 0, 2 * np.minimum(halves, self.landmarks.half)) / (2 * halves))

    @cached_property
    def shared_footprint(self) -> Floats:
        """As a share of the smaller along each side."""
        smaller = 2 * np.minimum(self._extents[1], self.landmarks.half)[..., :2]
        slack = self.tolerance[..., None] * (smaller < self.tolerance[..., None])  # a picture hangs "above" a sofa
        return np.asarray(np.clip((slack - self.gaps[..., :2]) / (smaller + slack), 0, 1).prod(-1))

    @cached_property
    def scale(self) -> Floats:
        """What counts as a short way for these two."""
        return np.sqrt(self.things.size * self.landmarks.size)

    @cached_property
    def tolerance(self) -> Floats:
        smaller = np.minimum(self.things.size, self.landmarks.size)
        return np.clip(ROOM["tolerance"] * smaller, ROOM["least_tolerance"], ROOM["most_tolerance"]) + 0.02 * self.scale

    @cached_property
    def converse(self) -> "Pairs":
        return Pairs(self.landmarks, self.things)


def nearest_rows(things: Solids, landmarks: Solids) -> np.ndarray:
    """For each thing, the rows of the landmarks that it is to be compared with, so that the work stays linear."""
    if len(things) * len(landmarks) <= _ALL_PAIRS or len(landmarks) <= 2 * _NEAREST:
        return np.broadcast_to(np.arange(len(landmarks)), (len(things), len(landmarks)))
    from scipy.spatial import KDTree

    _, nearest = KDTree(landmarks.centre).query(things.centre, _NEAREST)
    largest = np.argsort(-landmarks.footprint, kind="stable")[: _NEAREST // 2]  # whose centres can be far off
    for_all = np.unique([*largest, *landmarks.centre.argmin(0), *landmarks.centre.argmax(0)])  # with the outermost
    return np.hstack([nearest, np.broadcast_to(for_all, (len(things), len(for_all)))])


def dot(first: Floats, second: Floats) -> Floats:
    return np.asarray(first[..., 0] * second[..., 0] + first[..., 1] * second[..., 1])


def norm(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt((vectors * vectors).sum(-1)))


def unit(vectors: Floats) -> Floats:
    """Level vectors at length one. A vector of no length points along x."""
    lengths = norm(vectors)[..., None]
    return np.where(lengths > 1e-9, vectors / np.maximum(lengths, 1e-9), (1.0, 0.0))


def to_the_left(direction: Floats) -> Floats:
    return np.asarray(direction[..., ::-1] * (-1, 1))
