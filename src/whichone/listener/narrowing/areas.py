"""Narrow the candidates by the room or area that they are said to be in."""

from dataclasses import replace

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import EVERY, Description, Relation
from whichone.listener.areas import areas_in
from whichone.listener.attributes.areas import is_a_room, is_in_area
from whichone.listener.attributes.entries import as_array
from whichone.listener.narrowing.shortlist import PRESENT, Shortlist

_WITHIN = ("in", "from", "of", "on", "with")  # "on the balcony"; and "in" may be read as of a coat


def truth_of_area(shortlist: Shortlist, relation: Relation) -> Floats | None:
    """None unless the relation puts a thing in an area. It is unknown of one that neither a box nor a word places."""
    if relation.name not in _WITHIN:
        return None
    areas, said = areas_in(shortlist.context.scene), relation.landmarks[0]
    meant = {one for part in relation.landmarks for one in _areas_meant(shortlist, part)}
    if not meant:
        return None if relation.name in ("on", "with") else _truth_of_no_such_area(shortlist, said.type or "")
    if not any(map(areas.has_contents, meant)):  # it is a mere point on a map, which things can only be near
        return None
    are_outlined = all(map(areas.is_outlined, meant))
    truths = []
    for thing in shortlist.things:
        own = {area.id for area in areas.of(thing)}
        is_known = bool(own) or (are_outlined and bool(thing.centre or thing.xyxy))
        truths.append(not own.isdisjoint(meant) if is_known else None)
    return as_array(truths)


def _truth_of_no_such_area(shortlist: Shortlist, noun: str) -> Floats | None:
    """What is in the kitchen is not in a bathroom, and an attribute may name a thing: `{"location": "shelf"}`."""
    areas, truth = areas_in(shortlist.context.scene), is_in_area(noun, shortlist.things)
    if areas.listed and is_a_room(noun):
        is_elsewhere = [any(is_a_room(areas.name_of(one)) for one in areas.of(thing)) for thing in shortlist.things]
        truth = np.where(is_elsewhere, 0, truth)
    return None if np.isnan(truth).all() else truth


def _areas_meant(shortlist: Shortlist, said: Description) -> set[str]:
    """Of two bedrooms, "the mug in the bedroom" may be in either."""
    areas = areas_in(shortlist.context.scene)
    if said.among is not None:
        return set(said.among) if said.among <= areas.by_id.keys() else set()
    if not (said.type and areas.called(said.type)):
        return set()
    matched = shortlist.match(said if said.ranks else replace(said, determiner=EVERY))
    chances = zip(matched.found.entities, matched.contending, strict=True)
    meant = {area.id for area, chance in chances if chance >= PRESENT and areas.has(area)}
    shortlist.result.landmarks += [matched] * bool(meant)
    return meant
