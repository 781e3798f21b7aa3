"""Say where things are, to somebody who does not know. No rival has to be ruled out."""

from collections.abc import Iterator, Sequence

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.description import Description, Relation
from whichone.core.scene import Entity
from whichone.listener.context import Context
from whichone.space import picture, room
from whichone.space.solids import Pairs
from whichone.speaker.properties import noun_for
from whichone.speaker.questions import contrast

_SURE = 0.8


def whereabouts(things: Sequence[Entity], context: Context) -> Description | None:
    """By what holds or carries them, or else by a neighbour. None where there is nothing else to go by."""
    others = [one for one in context.scene.by_size if one not in things]
    is_room = context.scene.is_room
    others = [one for one in others if one.centre] if is_room else others
    if not others or (is_room and not all(thing.centre for thing in things)):
        return None
    for name, landmark in (_in_room if is_room else _in_picture)(things, others, context):
        noun = noun_for(landmark, context)
        rivals = [other for other in others if other.label == landmark.label and other is not landmark]
        named = contrast(landmark, rivals, noun, context) if rivals else None
        return Description(relations=(Relation(name, (named or Description(type=noun),)),))
    return None


def _in_room(things: Sequence[Entity], others: list[Entity], context: Context) -> Iterator[tuple[str, Entity]]:
    whole = context.room
    rows, theirs = (np.array([whole.row_of[one.id] for one in group]) for group in (things, others))
    pairs, is_furniture = Pairs(whole.solids[rows[:, None]], whole.solids[theirs]), ~whole.is_structure[theirs]
    for name, holds in (("in", room.inside), ("on", room.on)):
        fitting = np.flatnonzero((holds(pairs).min(0) >= _SURE) & is_furniture)
        yield from ((name, others[at]) for at in fitting[::-1])  # the smallest first
    distances = np.where(is_furniture & (room.near(pairs).min(0) > 0.2), pairs.distance.max(0), np.inf)
    if np.isfinite(distances.min()):
        yield "near", others[int(distances.argmin())]


def _in_picture(things: Sequence[Entity], others: list[Entity], _: Context) -> Iterator[tuple[str, Entity]]:
    own, theirs = (box_math.stack(one.box for one in group) for group in (things, others))
    yield from (("on", others[at]) for at in np.flatnonzero(picture.on(own, theirs).min(0) >= _SURE)[::-1])
    nearest = int(picture.distances(own, theirs).max(0).argmin())
    for name, holds in (("left", picture.left), ("right", picture.right), ("near", picture.near)):
        if holds(own, theirs[[nearest]]).min() >= _SURE:
            yield name, others[nearest]
