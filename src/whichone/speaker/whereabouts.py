"""Say where things are, to somebody who does not know. No rival has to be ruled out."""

from collections.abc import Iterator, Sequence

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.description import THE, Description, Relation
from whichone.core.scene import Entity
from whichone.listener.areas import areas_in
from whichone.listener.context import Context
from whichone.listener.room import Room
from whichone.space import picture, room
from whichone.space.solids import Pairs
from whichone.speaker.looks import by_looks
from whichone.speaker.picture_places import in_area
from whichone.speaker.questions import contrast

Place = tuple[str, Entity]  # a relation's name, and its landmark

_SURE, _HARDLY = 0.8, 0.2
_CROWD = 5  # things on one surface, from which it says little that a thing is among them
_WALLED = 0.25  # the height of a container's sides for its width. A tray's are lower
_MOST_TRIED = 4  # neighbours, for one that is easily named


def whereabouts(things: Sequence[Entity], context: Context) -> Description | None:
    """By what holds or carries them, or a neighbour, and by their room. None where there is nothing to go by."""
    areas, ids = areas_in(context.scene), {thing.id for thing in things}
    others = [one for one in context.things if one.id not in ids and (one.centre or not context.scene.is_room)]
    places: list[Place] = []
    if others and not any(map(areas.has, things)):
        places = _in_room(things, others, context) if context.scene.is_room else [*_in_picture(things, others)][:1]
    relations = [Relation(name, (_named(landmark, context),)) for name, landmark in places]
    first, *rest = (areas.of(thing) for thing in things)
    relations += (in_area(areas.name_of(area)) for area in first if all(area in own for own in rest))
    return Description(relations=tuple(relations)) if relations else None


def _named(landmark: Entity, context: Context) -> Description:
    """Never by a further landmark, which may well be the thing that is asked about."""
    named = by_looks(landmark, context)
    if named.determiner == THE:
        return named
    rivals = [one for one in context.scene.entities if one.label == landmark.label and one.id != landmark.id]
    further = contrast(landmark, rivals, named.type, context) if len(rivals) < _CROWD else None
    return further if further and len([*further.parts()]) == 1 else named


def _in_room(things: Sequence[Entity], others: list[Entity], context: Context) -> list[Place]:
    whole = context.room
    others = [one for one in others if not whole.is_structure[whole.row_of[one.id]]]
    if not others or not all(thing.centre for thing in things):
        return []
    rows, theirs = (np.array([whole.row_of[one.id] for one in group]) for group in (things, others))
    pairs = Pairs(whole.solids[rows[:, None]], whole.solids[theirs])
    has_sides = pairs.landmarks.half[:, 2] > _WALLED * pairs.landmarks.half[:, :2].min(1)
    is_sunk = (pairs.things.bottom < pairs.landmarks.top - pairs.landmarks.half[:, 2]).all(0)
    is_in = (room.inside(pairs).min(0) >= _SURE) & has_sides & is_sunk
    holders = np.flatnonzero(is_in | (room.on(pairs).min(0) >= _SURE))
    if not len(holders):
        is_apart = (room.above(pairs.converse).max(0) < _SURE) & (room.near(pairs).min(0) > _HARDLY)
        return _by_a_neighbour(rows, theirs[is_apart], context)
    at = max(holders[::-1], key=lambda one: pairs.landmarks.bottom[one])  # the highest, and of those the smallest
    beside = theirs[whole.supports[theirs] == theirs[at]]
    is_all_there_is = len(beside) >= max(_CROWD, len(others) / 2)
    holder = "in" if is_in[at] else "on", others[at]
    return [holder, *_by_a_neighbour(rows, beside, context)] if is_all_there_is else [holder]


def _by_a_neighbour(rows: np.ndarray, theirs: np.ndarray, context: Context) -> list[Place]:
    """The nearest that its looks single out."""
    whole = context.room
    pairs = Pairs(whole.solids[rows[:, None]], whole.solids[theirs])
    for at in np.argsort(pairs.distance.max(0), kind="stable")[:_MOST_TRIED]:
        neighbour, name = whole.entities[theirs[at]], _way_from(rows, theirs[at], whole)
        if name and by_looks(neighbour, context).determiner == THE:
            return [(name, neighbour)]
    nearest = theirs[pairs.distance.max(0).argsort(kind="stable")[:1]]
    return [(name, whole.entities[row]) for row in nearest if (name := _way_from(rows, row, whole))]


def _way_from(rows: np.ndarray, landmark: int, whole: Room) -> str | None:
    """Next to it if they are close, and else to one side of it as the speaker sees them."""
    things, theirs, view = whole.solids[rows], whole.solids[np.array([landmark])], whole.stated_view("i")
    nearness = room.near(Pairs(things, theirs)).min()
    if nearness >= _SURE or view is None:
        return "near" if nearness > _HARDLY else None
    across, along = view.rightwards(things) - view.rightwards(theirs), view.ahead(things) - view.ahead(theirs)
    sides = np.where(across > 0, "right", "left")
    ways = set(np.where(np.abs(across) >= np.abs(along), sides, np.where(along > 0, "behind", "before")).tolist())
    is_clear = ways <= {"left", "right"} or not whole.has_front[landmark]  # else "behind it" goes by its own front
    return ways.pop() if len(ways) == 1 and is_clear else "near" if nearness > _HARDLY else None


def _in_picture(things: Sequence[Entity], others: list[Entity]) -> Iterator[Place]:
    own, theirs = (box_math.stack(one.box for one in group) for group in (things, others))
    yield from (("on", others[at]) for at in np.flatnonzero(picture.on(own, theirs).min(0) >= _SURE)[::-1])
    nearest = int(picture.distances(own, theirs).max(0).argmin())
    for name, holds in (("left", picture.left), ("right", picture.right), ("near", picture.near)):
        if holds(own, theirs[[nearest]]).min() >= _SURE:
            yield name, others[nearest]
