"""Where a thing's centre ends up when it is put somewhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats
from whichone.space.solids import Pairs, Solids, norm, to_the_left
from whichone.space.tuning import ROOM

_SPOTS = 9  # that are tried along each side of a surface
_OVERLAP = 0.1  # of a thing's width: less than this is only touching
_GAP = 0.1  # of a thing's width, between it and its neighbour
_WIDEST_GAP = 0.03  # metres


@dataclass(frozen=True)
class Site:
    """One thing that is to move, among all the others. A landmark is one solid too. None is a place that cannot be."""

    thing: Solids
    others: Solids

    def on(self, support: Solids) -> Floats:
        """On a surface, the free spot nearest to its middle. On anything smaller, the top of the stack."""
        if not self.is_surface(support):
            return self._landed(support.centre[0, :2], float(support.top[0]), support)
        return self._free_spot(support, self._level_of(support), support.centre[0, :2])

    def inside(self, container: Solids) -> Floats:
        is_flat = container.half[0, 2] < min(self.thing.half[0, 2], container.half[0, :2].min() / 3)
        if container.is_point[0] or is_flat:
            return self.on(container)
        return self._free_spot(container, float(container.bottom[0]), container.centre[0, :2])

    def under(self, landmark: Solids, ground: Solids | None) -> Floats:
        level = landmark.bottom[0] if ground is None else self._level_of(ground, float(landmark.bottom[0]))
        return self._at(landmark.centre[0, :2], float(level))

    def beside(
        self, landmark: Solids, direction: Floats, ground: Solids | None, gap: float | None = None
    ) -> Floats | None:
        """`ground` is the surface that the landmark stands on."""
        reach = float(landmark.reach(direction)[0] + self.thing.reach(direction)[0])
        clearance = min(_GAP * self.width, _WIDEST_GAP) * (not self._is_like(landmark)) if gap is None else gap
        return self._upon(landmark.centre[0, :2] + direction * (reach + clearance), ground, landmark)

    def near(self, landmark: Solids, ground: Solids | None) -> Floats | None:
        """On the free side that is nearest to where the thing is."""
        spots = [spot for side in _sides(landmark) if (spot := self.beside(landmark, side, ground)) is not None]
        return min(spots, key=lambda spot: (round(spot[2], 3), norm(spot - self.thing.centre[0])), default=None)

    def between(self, first: Solids, second: Solids, ground: Solids | None) -> Floats | None:
        return self._upon((first.centre[0, :2] + second.centre[0, :2]) / 2, ground, first)

    def shifted(self, offset: Floats, ground: Solids | None) -> Floats | None:
        """Moved up or down, it stays in the air. Moved sideways, it climbs only onto its like, or what is low."""
        if offset[2]:
            return np.asarray(self.thing.centre[0] + offset)
        landed = self._upon(self.thing.centre[0, :2] + offset[:2], ground, self.thing)
        climbs = landed is not None and landed[2] > self.thing.top[0] and not self._has_a_like_at(landed[:2])
        return None if climbs else landed

    def in_region(self, surface: Solids, directions: list[Floats]) -> Floats:
        """As far as the surface goes in each direction. With none it is the middle; along an edge, the nearest spot."""
        axes, middle = np.array([*_sides(surface)])[:2], surface.centre[0, :2]
        slack = self._slack(surface)
        along = np.clip(axes @ (self.thing.centre[0, :2] - middle), -slack, slack) * bool(directions)
        for direction in directions:
            axis = int(np.abs(axes @ direction).argmax())
            along[axis] = np.sign(axes[axis] @ direction) * slack[axis]
        place, level = middle + along @ axes, self._level_of(surface)
        landed = self._landed(place, level, surface)
        is_blocked = landed[2] > self._at(place, level)[2] and not self._has_a_like_at(place)
        return self._free_spot(surface, level, place) if is_blocked else landed

    def at(self, place: Floats, surface: Solids) -> Floats:
        return self._free_spot(surface, self._level_of(surface), place)

    def is_surface(self, support: Solids) -> bool:
        return bool(support.footprint[0] > ROOM["surface"] * self.thing.footprint[0])

    @cached_property
    def width(self) -> float:
        return ROOM["point"] if self.thing.is_point[0] else 2 * float(self.thing.half[0, :2].max())

    def _is_like(self, other: Solids) -> bool:
        """Pieces of one size are set flush against each other, and stacked."""
        return bool(np.allclose(other.half[0, :2], self.thing.half[0, :2], rtol=0.1))

    def _has_a_like_at(self, place: Floats) -> bool:
        return any(
            self._is_like(self.others[np.array([row])]) for row in np.flatnonzero(self._overlapping(place[None])[0])
        )

    def _upon(self, place: Floats, ground: Solids | None, neighbour: Solids) -> Floats | None:
        if ground is None:
            return self._landed(place, float(neighbour.bottom[0]), None)
        is_over = Pairs(self._moved_to(place[None]), ground).shares[0, :2].min() >= 0.5
        return self._landed(place, self._level_of(ground, float(neighbour.bottom[0])), ground) if is_over else None

    def _level_of(self, support: Solids, at_most: float = np.inf) -> float:
        """Its top, unless things show that it has a seat or a shelf lower down."""
        pairs = Pairs(self.others, support)
        bottoms, top = self.others.bottom, float(support.top[0])
        is_within = (pairs.shares[:, :2].prod(-1) > 0.7) & (bottoms > support.bottom[0] + support.half[0, 2] / 3)
        levels = bottoms[is_within & (bottoms <= min(top, at_most) + ROOM["least_tolerance"])]
        return min(top, float(levels.max())) if len(levels) else top

    def _free_spot(self, surface: Solids, level: float, wanted: Floats) -> Floats:
        axes, slack = np.array([*_sides(surface)])[:2], self._slack(surface)
        grid = np.stack(np.meshgrid(*(np.linspace(-one, one, self._count(one)) for one in slack)), -1).reshape(-1, 2)
        spots = np.vstack([wanted, surface.centre[0, :2] + grid @ axes])
        is_taken = (self._overlapping(spots) & self._in_the_way(level, surface)).any(1)
        best = spots[np.lexsort((norm(spots - wanted), is_taken))[0]]
        return self._landed(best, level, surface)

    def _count(self, slack: float) -> int:
        """Of spots along a side: a thing's width apart, where that is few enough."""
        fitting = round(2 * slack / self.width) + 1
        return fitting if 1 < fitting <= 2 * _SPOTS else _SPOTS

    def _slack(self, surface: Solids) -> Floats:
        """How far from the middle the thing can go along each axis, and still be wholly on the surface."""
        own = np.array([self.thing.reach(side)[0] for side in [*_sides(surface)][:2]])
        return np.asarray(np.maximum(surface.half[0, :2] - own, 0))

    def _landed(self, place: Floats, level: float, support: Solids | None) -> Floats:
        """It comes to rest on whatever is in the way."""
        is_there = self._overlapping(place[None])[0]
        while (blocking := is_there & self._in_the_way(level, support)).any():
            level = float(self.others.top[blocking].max())
        return self._at(place, level)

    def _in_the_way(self, level: float, support: Solids | None) -> np.ndarray:
        """Not what holds or encloses the support, nor what hangs higher up."""
        others, slack = self.others, ROOM["least_tolerance"]
        is_level = (others.top > level + slack) & (others.bottom < level + 2 * self.thing.half[0, 2] - slack)
        is_smaller = others.footprint < np.inf if support is None else others.footprint < support.footprint[0]
        return np.asarray(
            is_level
            & ~others.is_point
            & (is_smaller | (np.abs(others.bottom - level) <= slack))
            & self._is_not(support)
        )

    def _is_not(self, support: Solids | None) -> np.ndarray | bool:
        return support is None or (self.others.centre != support.centre).any(1)

    def _overlapping(self, places: Floats) -> np.ndarray:
        """For each place, which others the thing would be over or under."""
        moved = self._moved_to(places)
        pairs = Pairs(moved[np.arange(len(places))[:, None]], self.others)
        return np.asarray(
            (pairs.gaps[..., :2] < -_OVERLAP * 2 * np.minimum(self.thing.half, self.others.half)[:, :2]).all(-1)
        )

    def _moved_to(self, places: Floats) -> Solids:
        count = len(places)
        centres = np.column_stack([places, np.full(count, self.thing.centre[0, 2])])
        return Solids(centres, np.repeat(self.thing.half, count, 0), np.repeat(self.thing.yaw, count))

    def _at(self, place: Floats, level: float) -> Floats:
        return np.append(place, level + self.thing.half[0, 2])


def _sides(solid: Solids) -> Iterator[Floats]:
    """Along its own x and y, and then against them."""
    forward = solid.heading[0]
    yield from (forward, to_the_left(forward), -forward, -to_the_left(forward))
