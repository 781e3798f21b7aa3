"""Where a thing's centre ends up: the spot that best suits some wishes, among those that are free and would hold it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats
from whichone.space.solids import Pairs, Solids, norm
from whichone.space.tuning import ROOM
from whichone.space.wishes import PLACING, Wish, axes_of, cost_of, misfit_of

_ALONG_A_SIDE = 17  # spots that are tried
_MOST_MARKS = 60  # whose coordinates are combined
_AT_ONCE = 64
_NEIGHBOURS = 8  # against whose sides spots are tried
_MOST_PIECES = 100  # that are compared, each with each
_SEVERAL = 3  # pairs of them, which show a spacing
_WITHIN_WALLS = np.array([1 - 2 * PLACING["wall"]] * 2 + [1])
_NEARBY = np.stack(np.meshgrid(*[[0, *np.outer([0.25, 0.5, 1, 1.5, 2, 3, 4], [1, -1]).flat]] * 2), -1).reshape(-1, 2)


@dataclass(frozen=True)
class Ground:
    """A level at which the thing could stand. Without a surface it has no bounds."""

    level: float
    surface: Solids | None = None
    cost: float = 0


@dataclass(frozen=True)
class Spot:
    position: Floats
    breach: float = 0
    slack: float = 0
    cost: float = 0
    climbs: bool = False  # onto something that was in the way
    is_displaced: bool = False  # the best spot is taken, or nothing would hold the thing there
    rivalry: float = 0  # how nearly as good the best spot elsewhere is, from 0 to 1


@dataclass(frozen=True)
class Site:
    """One thing that is to move, among all the others. A landmark is one solid too."""

    thing: Solids
    others: Solids
    is_piece: np.ndarray  # which of the others are so like it that it could be stacked on them
    climbing: float = PLACING["climb"]  # the cost of that

    def best(self, wishes: list[Wish], grounds: list[Ground], axes: Floats, step: float) -> Spot | None:
        """None if there is no room where the wishes are met. `axes` are those along which they mostly measure."""
        marks = self._marks(wishes, axes)
        breach, slack = misfit_of(wishes, marks, step)
        ideal = int(cost_of(breach, slack).argmin())
        nearby = marks[ideal] + self.width * _NEARBY @ axes
        tried = np.vstack([marks, nearby, self._flush(marks[ideal], grounds[0], axes)])
        spots = [spot for ground in grounds for spot in self._two_best(wishes, tried, ground, step)]
        spots = sorted((one for one in spots if one.breach <= breach[ideal] + PLACING["out_of_reach"]), key=_cost)
        if not spots:
            return None
        best, rivalry = spots[0], float(np.exp(spots[0].cost - spots[1].cost)) if spots[1:] else 0
        is_displaced = best.cost > cost_of(breach, slack)[ideal] + PLACING["askew"]
        return Spot(best.position, best.breach, best.slack, best.cost, best.climbs, bool(is_displaced), rivalry)

    def stacked_on(self, support: Solids) -> Floats:
        """On top of it, and of whatever it carries."""
        place = support.centre[0, :2]
        return self.at(place, self._landing(self._overlapping(place[None])[0], Ground(support.top[0], support))[0])

    def heaped_in(self, container: Solids) -> Floats | None:
        """The lowest spot on top of what it holds. None if that is above its rim."""
        ground = self.bottom_of(container)
        places = self._brought_onto(ground.surface or container, container.centre[:, :2])
        levels = [self._landing(is_there, ground)[0] for is_there in self._overlapping(places)]
        lowest = int(np.argmin(levels))
        return self.at(places[lowest], levels[lowest]) if levels[lowest] < container.top[0] else None

    def at(self, place: Floats, level: float) -> Floats:
        return np.append(place, level + self.thing.half[0, 2])

    def top_of(self, surface: Solids, at_most: float = np.inf) -> Ground:
        """Its top, unless things show that it has a seat or a shelf lower down."""
        others, top, slack = self.others, float(surface.top[0]), ROOM["least_tolerance"]
        is_over = Pairs(others, surface).shares[:, :2].prod(-1) > 0.7
        is_held = is_over & (others.bottom > surface.bottom[0] + surface.half[0, 2] / 3) & ~self._sunk_in(surface)
        levels = others.bottom[is_held & (others.bottom <= min(top, at_most) + slack)]
        return Ground(min(top, float(levels.max())) if len(levels) else top, surface)

    def bottom_of(self, container: Solids) -> Ground:
        if is_too_flat(container):
            return self.top_of(container)
        return Ground(float(container.bottom[0]), replace(container, half=container.half * _WITHIN_WALLS))

    def is_surface(self, support: Solids) -> bool:
        return bool(support.footprint[0] > ROOM["surface"] * self.thing.footprint[0])

    def is_like(self, other: Solids) -> bool:
        return bool(are_alike(self.thing, other)[0])

    def clearance(self, neighbour: Solids) -> float:
        """Pieces of one size are set as close as the others are."""
        return (
            self.pitch - self.width
            if self.is_like(neighbour)
            else min(PLACING["gap"] * self.width, PLACING["widest_gap"])
        )

    def leeway_on(self, surface: Solids) -> Floats:
        """How far from the middle the thing can go along each axis, and still be wholly on the surface."""
        own = np.array([self.thing.reach(axis)[0] for axis in axes_of(surface)])
        return np.asarray(np.maximum(surface.half[0, :2] - own, 0))

    @cached_property
    def width(self) -> float:
        return ROOM["point"] if self.thing.is_point[0] else 2 * float(self.thing.half[0, :2].max())

    @cached_property
    def pitch(self) -> float:
        """One space: the thing's width, or a little more if the pieces that stand side by side show that."""
        places = self.others.centre[self.is_piece][:_MOST_PIECES, :2] @ axes_of(self.thing).T
        apart = np.sort(np.abs(places[:, None] - places), axis=-1)[np.triu_indices(len(places), 1)] / self.width
        spacings = apart[(apart[:, 1] > 1 - 1e-6) & (apart[:, 1] < PLACING["spacing"]), 1]
        return self.width * (float(np.median(spacings)) if len(spacings) >= _SEVERAL else 1)

    @property
    def is_on_a_grid(self) -> bool:
        """Whether the pieces are all whole spaces apart, so that spaces can be counted and need not be judged."""
        spaces = (self.others.centre[self.is_piece, :2] - self.start) @ axes_of(self.thing).T / self.pitch
        return bool(np.allclose(spaces, spaces.round(), atol=0.1))

    @property
    def start(self) -> Floats:
        return np.asarray(self.thing.centre[0, :2])

    def _marks(self, wishes: list[Wish], axes: Floats) -> Floats:
        """Those of each wish, and the spots that are level with one mark along each axis."""
        marks = np.vstack([*(wish.marks() for wish in wishes), self.start])
        along, across = (np.unique(values.round(9)) for values in (marks[-_MOST_MARKS:] @ axes.T).T)
        return np.vstack([marks, np.stack(np.meshgrid(along, across), -1).reshape(-1, 2) @ axes])

    def _flush(self, ideal: Floats, ground: Ground, axes: Floats) -> Floats:
        """The spots at which it would just clear the things that stand round the ideal one."""
        others = self.others[self._in_the_way(ground.level, ground.surface)]
        others = others[np.argsort(norm(others.centre[:, :2] - ideal), kind="stable")[:_NEIGHBOURS]]
        lines = []
        for axis in axes:
            middles, apart = others.centre[:, :2] @ axis, others.reach(axis) + self.thing.reach(axis)
            apart = apart + np.where(are_alike(self.thing, others), 0, 3 * PLACING["overlap"])
            lines.append([ideal @ axis, *(middles - apart), *(middles + apart)])
        return np.asarray(np.stack(np.meshgrid(*lines), -1).reshape(-1, 2) @ axes)

    def _two_best(self, wishes: list[Wish], spots: Floats, ground: Ground, step: float) -> list[Spot]:
        """The best on this ground, and the best that is not about the same place."""
        spots = spots if ground.surface is None else self._brought_onto(ground.surface, spots)
        breach, slack = misfit_of(wishes, spots, step)
        travel = PLACING["travel"] * np.log1p(norm(spots - self.start) / step)
        costs, levels = cost_of(breach, slack) + travel + ground.cost, np.full(len(spots), np.nan)
        found: list[Spot] = []
        while len(found) < 2 and np.isfinite(costs.min()):
            row = int(costs.argmin())
            if np.isnan(levels[row]):
                rows = np.argsort(np.where(np.isnan(levels), costs, np.inf), kind="stable")[:_AT_ONCE]
                rows = rows[np.isnan(levels[rows])]
                levels[rows], climbing = self._landings(spots[rows], ground)
                costs[rows] += climbing
                continue
            position, climbs = self.at(spots[row], levels[row]), bool(levels[row] > ground.level)
            found.append(Spot(position, float(breach[row]), float(slack[row]), float(costs[row]), climbs))
            costs[norm(spots - spots[row]) < 0.99 * step] = np.inf
        return found

    def _brought_onto(self, surface: Solids, spots: Floats) -> Floats:
        """With a grid over the whole of it, a thing's width apart where that is few enough."""
        axes, middle, leeway = axes_of(surface), surface.centre[0, :2], self.leeway_on(surface)
        counts = [min(round(2 * one / self.width) + 1, _ALONG_A_SIDE) for one in leeway]
        lines = (np.linspace(-one, one, count) for one, count in zip(leeway, counts, strict=True))
        grid = np.stack(np.meshgrid(*lines), -1).reshape(-1, 2)
        return np.asarray(middle + np.vstack([np.clip((spots - middle) @ axes.T, -leeway, leeway), grid]) @ axes)

    def _landings(self, spots: Floats, ground: Ground) -> tuple[Floats, Floats]:
        """The level at which it comes to rest at each, and the cost of getting up there."""
        levels, costs = np.full(len(spots), float(ground.level)), np.zeros(len(spots))
        overlapping = self._overlapping(spots)
        is_blocking = overlapping & self._in_the_way(ground.level, ground.surface)
        costs[is_blocking.any(1)] = np.inf
        is_squarely_over = self.is_piece & (norm(spots[:, None] - self.others.centre[:, :2]) < self.width / 5)
        for row in np.flatnonzero((is_blocking & is_squarely_over).any(1)):
            levels[row], is_on_a_piece = self._landing(overlapping[row], ground)
            costs[row] = self.climbing if is_on_a_piece else np.inf
        return levels, costs

    def _landing(self, is_there: np.ndarray, ground: Ground) -> tuple[float, bool]:
        """The level above all that is in the way, and whether the last of that is a piece."""
        level, is_on_a_piece = float(ground.level), False
        while len(
            rows := np.flatnonzero(is_there & self._in_the_way(level, ground.surface) & (self.others.top > level))
        ):
            highest = rows[self.others.top[rows].argmax()]
            level, is_on_a_piece = float(self.others.top[highest]), bool(self.is_piece[highest])
        return level, is_on_a_piece

    def _in_the_way(self, level: float, support: Solids | None) -> np.ndarray:
        """Not the support or what encloses it, nor what hangs higher up."""
        others, slack = self.others, ROOM["least_tolerance"]
        is_low_enough = others.bottom < level + max(2 * self.thing.half[0, 2] - slack, slack)
        stands_there = (np.abs(others.bottom - level) <= slack) & (others.top > level + PLACING["overlap"])
        is_low = stands_there & (others.footprint < PLACING["rug"])
        is_level = (((others.top > level + slack) & is_low_enough) | is_low) & ~others.is_point
        if support is None:
            return np.asarray(is_level)
        is_round_it = (Pairs(support, others).shares[:, :2].min(1) > 0.5) & (others.footprint >= support.footprint[0])
        encloses = is_round_it & (others.bottom <= support.bottom[0] + max(support.half[0, 2] / 2, PLACING["overlap"]))
        is_a_hole = self._sunk_in(support) & (abs(level - support.top[0]) <= slack)
        return np.asarray((is_level | is_a_hole) & ~encloses)

    def _sunk_in(self, surface: Solids) -> np.ndarray:
        """As a sink is in a counter."""
        others, slack = self.others, ROOM["least_tolerance"]
        is_flush = np.abs(others.top - surface.top[0]) <= slack
        is_within = (others.bottom > surface.bottom[0] + slack) & (others.bottom < surface.top[0] - slack)
        return np.asarray(is_flush & is_within & (others.footprint < surface.footprint[0]))

    def _overlapping(self, places: Floats) -> np.ndarray:
        """For each place, which others the thing would be over or under."""
        centres = np.column_stack([places, np.zeros(len(places))])[:, None]
        pairs = Pairs(Solids(centres, self.thing.half, self.thing.yaw), self.others)
        allowed = np.minimum(PLACING["overlap"], np.minimum(self.thing.half, self.others.half)[:, :2])
        return np.asarray((pairs.gaps[..., :2] < -allowed).all(-1))


def is_too_flat(container: Solids) -> bool:
    """To have an inside, as a tray is."""
    depth, width = container.half[0, 2], container.half[0, :2].min()
    return bool(depth < width / 6)


def are_alike(thing: Solids, others: Solids) -> np.ndarray:
    """Whether they have its footprint."""
    return np.asarray(np.isclose(others.half[:, :2], thing.half[0, :2], rtol=0.1).all(1) & ~others.is_point)


def _cost(spot: Spot) -> float:
    return spot.cost
