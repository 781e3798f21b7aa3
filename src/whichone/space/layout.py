"""A room as a whole: its floor, its walls, and the views that a person can take in it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.pose import Pose
from whichone.space.solids import Solids, dot, norm, to_the_left, unit
from whichone.space.tuning import ROOM

_MOST_WALLS = 48
_OVERHEAD = 0.14  # the tangent of the angle from straight down, within which a camera's facing gives no heading


@dataclass(frozen=True)
class View:
    """Where somebody stands, and the level direction that they face."""

    position: Floats  # x, y
    forward: Floats
    is_stated: bool = False  # by the scene or the sentence, and not guessed

    def rightwards(self, solids: Solids) -> Floats:
        return -dot(solids.centre[..., :2] - self.position, to_the_left(self.forward))

    def ahead(self, solids: Solids) -> Floats:
        return dot(solids.centre[..., :2] - self.position, self.forward)

    def distance(self, solids: Solids) -> Floats:
        return norm(solids.centre[..., :2] - self.position)


@dataclass(frozen=True)
class Layout:
    """Where no wall is listed, the outermost things stand in for it."""

    everything: Solids
    is_wall: np.ndarray

    @cached_property
    def directions(self) -> Floats:
        """Towards the four sides of the room, which run along its longest wall or else its largest thing."""
        lengths = self.everything.half[:, :2].max(1) * (self.is_wall if self.is_wall.any() else 1)
        along = self.everything.heading[lengths.argmax()]
        return np.array([along, -along, to_the_left(along), -to_the_left(along)])

    @cached_property
    def bounds(self) -> Floats:
        """How far the room reaches in each of the directions."""
        positions, reaches = self._extents(self.everything)
        return np.asarray((positions + reaches).max(0))

    @cached_property
    def centre(self) -> Floats:
        return np.asarray(self.bounds @ self.directions / 2)

    @cached_property
    def floor(self) -> float:
        """The lowest things stand on it. A scanned floor is a slab, and its top is what counts."""
        lowest = np.sort(self.everything.bottom)
        return float(lowest[len(lowest) // 8])

    def wall_gaps(self, solids: Solids) -> Floats:
        """From each solid to the next wall in each of the directions."""
        positions, reaches = self._extents(solids)
        gaps = self.bounds - positions - reaches
        wall_positions, wall_reaches = self._walls
        if len(wall_positions):
            ahead = wall_positions - positions[:, None]
            sideways = [2, 2, 0, 0]
            is_across = np.abs(ahead[..., sideways]) < wall_reaches[:, sideways] + reaches[:, None, sideways] / 2
            is_in_the_way = is_across & (wall_reaches < wall_reaches[:, sideways]) & (ahead > -reaches[:, None] / 2)
            to_walls = np.where(is_in_the_way, ahead - wall_reaches - reaches[:, None], np.inf)
            gaps = np.minimum(gaps, to_walls.min(1))
        return np.asarray(np.maximum(gaps, 0))

    def fronts(self, solids: Solids) -> Floats:
        """A guess at the way that each faces: away from the wall that it has its back to."""
        positions, reaches = self._extents(solids)
        flatness = np.log(reaches[:, [2, 2, 0, 0]] / reaches).clip(-2, 2)
        outwards = positions - self.directions @ self.centre
        remoteness = np.minimum(self.wall_gaps(solids), 1.5) - ROOM["thinness"] * flatness - 0.1 * np.tanh(outwards)
        return np.asarray(-self.directions[remoteness.argmin(1)])

    def view_from(self, pose: Pose) -> View:
        position = np.array(pose.position[:2], dtype=float)
        level = np.array(pose.facing[:2], dtype=float) if pose.facing else np.zeros(2)
        if pose.facing and pose.up and norm(level) < _OVERHEAD * -pose.facing[2]:  # the top of its picture is ahead
            level = np.array(pose.up[:2], dtype=float)
        return View(position, unit(level if level.any() else self.centre - position), is_stated=True)

    def views_of(self, things: Solids) -> list[View]:
        """Three guesses at how a person would stand to look at these: square to their row, to their fronts, or
        in the middle of the room."""
        places = things.centre[:, :2]
        middle = places.mean(0)
        outwards = unit(middle - self.centre)
        squarely = unit(0.3 * outwards - self.fronts(things).mean(0))
        spread = places - middle
        across_the_row = squarely
        if len(things) > 1 and norm(spread).max() > things.size.mean() / 4:
            across_the_row = np.linalg.eigh(spread.T @ spread)[1][:, 0]
            across_the_row = across_the_row * (1 if across_the_row @ (squarely + outwards / 2) >= 0 else -1)
        distance = max(1.5, float(norm(spread).max()))
        return [View(middle - distance * forward, forward) for forward in (across_the_row, squarely, outwards)]

    @cached_property
    def _walls(self) -> tuple[Floats, Floats]:
        walls = self.everything[self.is_wall]
        return self._extents(walls[np.argsort(-walls.half.max(1), kind="stable")[:_MOST_WALLS]])

    def _extents(self, solids: Solids) -> tuple[Floats, Floats]:
        """Each solid's position and reach in each of the directions."""
        along, across = (np.abs(axis @ self.directions.T) for axis in (solids.heading, to_the_left(solids.heading)))
        return solids.centre[:, :2] @ self.directions.T, along * solids.half[:, :1] + across * solids.half[:, 1:2]
