"""Groups are things: the stacks, rows, columns and clusters that some things make can be ranked, and be landmarks."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.description import Shape
from whichone.core.scene import Entity
from whichone.listener.geometry.bodies import Bodies
from whichone.space import room as solid_relations
from whichone.space.solids import Pairs, nearest_rows, norm

Rows = tuple[int, ...]

# Between neighbours, in their sizes. The tighter a group holds together, the likelier it is to be seen as one.
GAPS = {0.35: 1.0, 0.8: 0.9, 1.6: 0.7, 3.0: 0.5}
IN_LINE = 0.5  # how far aside neighbours in a row may lie, in their sizes
OTHER_WAY = 0.35  # that a "row" runs the way of a column, or that a "stack" lies flat
WHOLE = 0.4  # that a group is simply all the things of the kind
MISCOUNTED = 0.15  # that a group of another size is meant


def groups_in(
    things: Bodies, shape: Shape, members: int | None, axes: Floats, is_counted: bool
) -> list[tuple[Rows, float]]:
    """Each with how well it deserves the word. `axes` are the ways of rows and columns.

    Where groups are counted, as in "the third row", any things that are in line make one, even a single thing.
    """
    if is_counted and shape in ("row", "column"):
        return [(rows, 1.0) for rows in _bands(things, axes[int(shape == "row")])]
    merits: dict[Rows, float] = {}
    for rows, merit in _Neighbours(things).proposals(shape, axes):
        merit *= MISCOUNTED if members and len(rows) != members else 1
        merits[rows] = max(merit, merits.get(rows, 0))
    best = max(merits.values(), default=0)
    kept, taken = [], set[int]()
    for rows in sorted(merits, key=lambda rows: (-merits[rows], -len(rows))):
        is_crossing = shape == "line" and len(taken.intersection(rows)) == 1 < len(rows) - 1
        if merits[rows] >= best / 3 and (taken.isdisjoint(rows) or is_crossing):
            kept.append((rows, merits[rows] / max(best, 0.6)))
            taken.update(rows)
    return kept


def as_one_thing(members: Sequence[Entity], shape: str) -> Entity:
    """The smallest upright box round them all. It goes by the id of the first."""
    box, centre, size = None, None, None
    if all(member.xyxy for member in members):
        boxes = box_math.stack(member.box for member in members)
        box = box_math.as_box(np.r_[boxes[:, :2].min(0), boxes[:, 2:].max(0)])
    if all(member.centre for member in members):
        centres = np.array([member.centre for member in members], dtype=float)
        halves = np.array([member.size or (0, 0, 0) for member in members], dtype=float) / 2
        low, high = (centres - halves).min(0), (centres + halves).max(0)
        centre, size = tuple(((low + high) / 2).tolist()), tuple((high - low).tolist())
    return Entity(f"{shape} of {members[0].id} to {members[-1].id}", shape, box, centre=centre, size=size)


class _Neighbours:
    def __init__(self, things: Bodies) -> None:
        solids = things.solids
        self._count, self._others = len(solids), nearest_rows(solids, solids)
        self._pairs = Pairs(solids[np.arange(self._count)[:, None]], solids[self._others])
        self._gaps, self._heights = self._pairs.gap / self._pairs.scale, solids.centre[:, 2]

    def proposals(self, shape: Shape, axes: Floats) -> Iterator[tuple[Rows, float]]:
        pairs = self._pairs
        if shape == "stack":
            is_piled = (solid_relations.rests_on(pairs) > 0.5) & (
                pairs.landmarks.footprint < 4 * pairs.things.footprint
            )
            yield from ((rows, 1.0) for rows in self._linked(is_piled))
        ways = {"row": (1, OTHER_WAY), "column": (OTHER_WAY, 1), "line": (1, 1), "stack": (OTHER_WAY / 3, OTHER_WAY)}
        lines = [*zip(axes, ways.get(shape, ()), strict=False)]
        if shape in ("row", "line"):
            lines += [((axes[0] + turn * axes[1]) / np.sqrt(2), OTHER_WAY * 1.5) for turn in (1, -1)]
        for gap, tightness in GAPS.items():
            is_near = self._gaps <= gap
            loosely = 1 if shape == "group" else OTHER_WAY * (0.2 if shape == "stack" else 0.6)
            yield from ((rows, tightness * loosely) for rows in self._linked(is_near))
            for way, merit in lines:
                aside = norm(pairs.offset - (pairs.offset @ way)[..., None] * way) / pairs.scale
                yield from (
                    (rows, tightness * merit * _fullness(rows)) for rows in self._linked(is_near & (aside <= IN_LINE))
                )
        if self._count > 1 and shape != "stack":
            yield self._from_the_top(range(self._count)), WHOLE * (1 if shape == "group" else 0.5)

    def _linked(self, is_linked: np.ndarray) -> list[Rows]:
        """The sets of two or more that the links join up."""
        things, columns = np.nonzero(is_linked)
        others, sets = self._others[things, columns], np.arange(self._count)
        while (sets[things] != sets[others]).any():
            lower = np.minimum(sets[things], sets[others])
            np.minimum.at(sets, np.concatenate([sets[things], sets[others]]), np.tile(lower, 2))
            while (sets != sets[sets]).any():
                sets = sets[sets]
        order = np.argsort(sets, kind="stable")
        runs = np.split(order, np.flatnonzero(np.diff(sets[order])) + 1)
        return [self._from_the_top(run.tolist()) for run in runs if len(run) > 1]

    def _from_the_top(self, rows: Iterable[int]) -> Rows:
        return tuple(sorted(rows, key=lambda row: -self._heights[row]))


def _fullness(rows: Rows) -> float:
    """Two things are a poor row."""
    return 0.7 if len(rows) == 2 else 1


def _bands(things: Bodies, across: Floats) -> list[Rows]:
    places = things.solids.centre @ across
    order = np.argsort(places, kind="stable")
    breaks = np.flatnonzero(np.diff(places[order]) > IN_LINE * np.median(things.solids.size)) + 1
    return [tuple(run.tolist()) for run in np.split(order, breaks)]
