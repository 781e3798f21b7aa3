"""What a goal asks of a level spot. Several wishes hold at once, and their misfits add up.

Spots are rows of x and y. A misfit is in steps, a step being about the width of what is placed. Its breach is how far
the words are false there, and its slack how far the spot is from the plainest way of making them true.
"""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from whichone.core.boxes import Floats
from whichone.space.solids import Solids, norm, to_the_left, unit
from whichone.space.tuning import Tuning

PLACING = Tuning("placing")

_STRIDES = 12


class Misfit(NamedTuple):
    breach: Floats | float = 0.0
    slack: Floats | float = 0.0


class Wish(Protocol):
    def marks(self) -> Floats:
        """Spots that suit it well. The search starts from these."""

    def misfit(self, spots: Floats, step: float) -> Misfit: ...


@dataclass(frozen=True)
class At:
    """As near to a point as may be."""

    point: Floats
    weight: float = 1

    def marks(self) -> Floats:
        return self.point[None]

    def misfit(self, spots: Floats, step: float) -> Misfit:
        return Misfit(slack=self.weight * np.log1p(norm(spots - self.point) / step))


@dataclass(frozen=True)
class InCircle:
    """Within a round container, and not only within its box. A thing with equal sides is taken to be round too."""

    thing: Solids
    container: Solids

    def marks(self) -> Floats:
        turns = np.linspace(0, 2 * np.pi, 2 * _STRIDES, endpoint=False)
        leeway = max(float(self.container.half[0, 0] - self.thing.half[0, :2].max()), 0)
        return np.asarray(self.container.centre[0, :2] + leeway * np.column_stack([np.cos(turns), np.sin(turns)]))

    def misfit(self, spots: Floats, step: float) -> Misfit:
        return Misfit(slack=PLACING["breach"] * (self._beyond(spots) > PLACING["overlap"]))

    def is_crossed_at(self, position: Floats) -> bool:
        """By more than it would be in the very middle."""
        here, in_the_middle = self._beyond(np.array([position[:2], self.container.centre[0, :2]]))
        return bool(here > max(in_the_middle, 0) + PLACING["overlap"])

    def _beyond(self, spots: Floats) -> Floats:
        half, offsets = self.thing.half[0, :2], (spots - self.container.centre[0, :2]) @ axes_of(self.thing).T
        reach = norm(offsets) + half.max() if half.max() < 1.2 * half.min() else norm(np.abs(offsets) + half)
        return np.asarray(reach - self.container.half[0, 0])


@dataclass(frozen=True)
class Level:
    """Level with a point, as measured along a direction."""

    point: Floats
    direction: Floats
    weight: float | None = None  # of a mere preference. None if the words demand it

    def marks(self) -> Floats:
        return self.point[None]

    def misfit(self, spots: Floats, step: float) -> Misfit:
        off = np.abs((spots - self.point) @ self.direction) / step
        return Misfit(breach=off) if self.weight is None else Misfit(slack=self.weight * np.log1p(off))


@dataclass(frozen=True)
class Past:
    """At a point or further on in a direction, and the less far the better."""

    point: Floats
    direction: Floats
    weight: float = PLACING["further"]
    stride: float = 0  # between the spots that are tried further on, in case the first is taken

    def marks(self) -> Floats:
        return np.asarray(
            self.point + np.outer(np.arange(_STRIDES if self.stride else 1), self.stride * self.direction)
        )

    def misfit(self, spots: Floats, step: float) -> Misfit:
        lead = (spots - self.point) @ self.direction / step
        return Misfit(np.maximum(-lead, 0), self.weight * np.log1p(np.maximum(lead, 0)))


@dataclass(frozen=True)
class Fan:
    """More in one direction from a point than to either side of that."""

    point: Floats
    direction: Floats

    def marks(self) -> Floats:
        return self.point[None]

    def misfit(self, spots: Floats, step: float) -> Misfit:
        along, aside = (spots - self.point) @ self.direction, (spots - self.point) @ to_the_left(self.direction)
        return Misfit(np.maximum(np.abs(aside) - along, 0) / step)


@dataclass(frozen=True)
class Heading:
    """Reached by going roughly one way."""

    start: Floats
    direction: Floats

    def marks(self) -> Floats:
        return self.start[None]

    def misfit(self, spots: Floats, step: float) -> Misfit:
        lead = (spots - self.start) @ self.direction / step
        return Misfit(slack=PLACING["heading"] * np.clip(0.5 - lead, 0, 1))


@dataclass(frozen=True)
class Straight:
    """Reached in one push along one of some directions."""

    start: Floats
    directions: Floats
    weight: float

    def marks(self) -> Floats:
        return self.start[None]

    def misfit(self, spots: Floats, step: float) -> Misfit:
        aside = np.abs((spots - self.start) @ to_the_left(self.directions).T).min(1)
        return Misfit(slack=self.weight * np.minimum(aside / step, 1))


@dataclass(frozen=True)
class Apart:
    """With a gap to a landmark, and rather square to one of its sides than off a corner."""

    thing: Solids
    landmark: Solids
    gap: float
    leeway: float = 0  # metres by which the gap may be wider

    def marks(self) -> Floats:
        axes = axes_of(self.landmark)
        return np.asarray(self.landmark.centre[0, :2] + _AROUND * (self._reach + self.gap) @ axes)

    def misfit(self, spots: Floats, step: float) -> Misfit:
        offsets = np.abs((spots - self.landmark.centre[0, :2]) @ axes_of(self.landmark).T)
        excess = (offsets - self._reach).max(1) - self.gap
        breach = np.maximum(-excess - self.gap * bool(self.leeway), excess - self.leeway).clip(0) / step
        askew = (offsets / self._reach).min(1).clip(0, 1)
        return Misfit(breach, np.log1p(np.abs(excess) / step) + PLACING["askew"] * askew)

    @property
    def _reach(self) -> Floats:
        return np.array([reach_of(self.thing, self.landmark, axis) for axis in axes_of(self.landmark)])


@dataclass(frozen=True)
class Away:
    """As far from a point as may be."""

    point: Floats
    enough: float  # metres

    def marks(self) -> Floats:
        return np.asarray(self.point + self.enough * unit(_AROUND))

    def misfit(self, spots: Floats, step: float) -> Misfit:
        return Misfit(slack=2 * np.maximum(1 - norm(spots - self.point) / self.enough, 0))


@dataclass(frozen=True)
class Within:
    """With its centre over a landmark's footprint."""

    landmark: Solids

    def marks(self) -> Floats:
        return self.landmark.centre[:, :2]

    def misfit(self, spots: Floats, step: float) -> Misfit:
        offsets = np.abs((spots - self.landmark.centre[0, :2]) @ axes_of(self.landmark).T)
        return Misfit(norm(np.maximum(offsets - self.landmark.half[0, :2], 0)) / step)


@dataclass(frozen=True)
class Between:
    first: Floats
    second: Floats

    def marks(self) -> Floats:
        return (self.first + self.second)[None] / 2

    def misfit(self, spots: Floats, step: float) -> Misfit:
        offsets, way = spots - self.marks(), self.second - self.first
        along, aside = np.abs(offsets @ unit(way)), np.abs(offsets @ to_the_left(unit(way)))
        breach = np.maximum(np.maximum(along, aside) - norm(way) / 2, 0)
        return Misfit(breach / step, np.log1p(aside / step) + PLACING["off_middle"] * np.log1p(along / step))


@dataclass(frozen=True)
class InLine:
    """On the line that some things make: in a gap of it, or carrying it on."""

    points: Floats
    width: float

    def marks(self) -> Floats:
        way = self._way
        spacing = min(np.diff(np.sort(self.points @ way)).min(), PLACING["spacing"] * self.width / np.abs(way).max())
        return np.vstack([self.points + sign * max(spacing, self.width) * way for sign in (1, -1)])

    def misfit(self, spots: Floats, step: float) -> Misfit:
        aside = np.abs((spots - self.points.mean(0)) @ to_the_left(self._way))
        to_a_mark = norm(spots[:, None] - self.marks()).min(1)
        return Misfit(np.maximum(aside / step - 0.25, 0), PLACING["further"] * np.log1p(to_a_mark / step))

    @property
    def _way(self) -> Floats:
        spread = self.points - self.points.mean(0)
        return np.asarray(np.linalg.eigh(spread.T @ spread)[1][:, 1])


@dataclass(frozen=True)
class Either:
    """Whichever of some wishes suits a spot best."""

    wishes: tuple[Wish, ...]

    def marks(self) -> Floats:
        return np.vstack([wish.marks() for wish in self.wishes])

    def misfit(self, spots: Floats, step: float) -> Misfit:
        each = np.array([misfit_of([wish], spots, step) for wish in self.wishes])
        breach, slack = each[cost_of(each[:, 0], each[:, 1]).argmin(0), :, np.arange(len(spots))].T
        return Misfit(breach, slack)


_AROUND = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)], dtype=float)


def misfit_of(wishes: list[Wish], spots: Floats, step: float) -> tuple[Floats, Floats]:
    """The breach and the slack of them all."""
    breach, slack = np.zeros(len(spots)), np.zeros(len(spots))
    for misfit in (wish.misfit(spots, step) for wish in wishes):
        breach, slack = breach + misfit.breach, slack + misfit.slack
    return breach, slack


def cost_of(breach: Floats, slack: Floats) -> Floats:
    return PLACING["breach"] * np.log1p(breach) + slack


def axes_of(solid: Solids) -> Floats:
    """Its own x and y."""
    return np.array([solid.heading[0], to_the_left(solid.heading[0])])


def reach_of(thing: Solids, landmark: Solids, direction: Floats) -> float:
    """How far apart their centres are in a direction when they touch."""
    return float(thing.reach(direction)[0] + landmark.reach(direction)[0])
