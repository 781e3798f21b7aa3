"""Narrow the candidates by where they were last seen, where the scene's geometry does not show that."""

from collections.abc import Iterator

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Relation
from whichone.core.scene import Entity
from whichone.listener.attributes.entries import as_array
from whichone.listener.context import Context
from whichone.listener.evidence.measurements import TRUE
from whichone.listener.evidence.relations import Landmark
from whichone.listener.narrowing.shortlist import Shortlist

_HOLDING = ("on", "in")


def truth_of_last_place(shortlist: Shortlist, relation: Relation, landmarks: list[Landmark]) -> Floats | None:
    """None where geometry can judge the relation for every candidate."""
    is_unmeasurable = shortlist.is_beyond_measure(landmarks)
    if not (is_unmeasurable or shortlist.context.last_places):
        return None
    meant = [entity for landmark in landmarks for entity in landmark.entities]
    truth = as_array([_is_so(thing, relation.name, meant, shortlist.context) for thing in shortlist.things])
    if is_unmeasurable:
        return truth
    if not (truth == 1).any():
        return None
    measured = shortlist.relating(relation, landmarks, is_metric=True).truth
    return truth if measured is None else np.where(truth == 1, 1.0, measured > TRUE)


def _is_so(thing: Entity, name: str, landmarks: list[Entity], context: Context) -> bool | None:
    """What is in view is not on or beside what is out of view. Little else is known to be false."""
    ids, unseen = {landmark.id for landmark in landmarks}, context.scene.source.out_of_view
    if name not in (*_HOLDING, "near"):
        return None
    if thing.id in ids:
        return False
    is_true = _is_beside(thing, landmarks, context) if name == "near" else not ids.isdisjoint(_holders(thing, context))
    return is_true or (False if thing.id not in unseen and ids <= unseen else None)


def _is_beside(thing: Entity, landmarks: list[Entity], context: Context) -> bool:
    def is_placed_by(one: Entity, other: Entity) -> bool:
        place = context.last_place_of(one)
        return place is not None and place.landmark == other.id

    return any(is_placed_by(thing, landmark) or is_placed_by(landmark, thing) for landmark in landmarks)


def _holders(thing: Entity, context: Context) -> Iterator[str]:
    """What it was on or in, what that was on or in, and so on."""
    met = {thing.id}
    holder: Entity | None = thing
    while holder and (place := context.last_place_of(holder)) and place.relation in _HOLDING:
        if place.landmark in met:
            return
        met.add(place.landmark)
        yield place.landmark
        holder = context.scene.by_id.get(place.landmark)
