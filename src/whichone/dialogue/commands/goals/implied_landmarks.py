"""Fill in the landmarks that a goal has, but that its places do not name."""

from dataclasses import replace

from whichone.core.description import DIRECTIONS, REGIONS, Description, Relation
from whichone.dialogue.commands.grounding import among
from whichone.dialogue.commands.plan import Destination, Role
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.language import ENGLISH
from whichone.listener.resolution import resolve

_AXIS = {"left": 0, "right": 0, "above": 1, "under": 1, "before": 1, "behind": 1}
_BESIDE = ("left", "right", "before", "behind", "near", "touching", "between")


def completed(goal: Destination, themes: tuple[Role, ...], stage: PlannedScene) -> Destination:
    return _with_neighbours(_by_a_person(_sharing_a_landmark(goal), themes), stage)


def _sharing_a_landmark(goal: Destination) -> Destination:
    """In "below the cup and a bit to the left", the cup is the landmark of both."""
    sides = [place for place in goal.places if place.name in _AXIS and place.landmarks]
    sides = sides or [
        place for place in goal.places if place.name in ("aligned", "near", "touching") and place.landmarks
    ]
    if len(sides) != 1 or goal.place.name in REGIONS:
        return goal
    (side,), shared = sides, list(goal.places)
    for at, place in enumerate(goal.places):
        is_across = not place.landmarks and place.name in _AXIS and _AXIS[place.name] != _AXIS.get(side.name)
        is_from_an_edge = place.distance is not None and place.distance.is_gap
        is_no_way_of_its_own = place.distance or ENGLISH.has_cue(place, "compass")  # "south west of the cup"
        is_shared = at > goal.places.index(side) or (is_no_way_of_its_own and side.name in _AXIS)
        if is_across and is_shared and not is_from_an_edge:
            shared[at] = replace(place, landmarks=side.landmarks)
    return replace(goal, places=tuple(shared))


def _by_a_person(goal: Destination, themes: tuple[Role, ...]) -> Destination:
    """ "On my left" is beside me, whereas "10 cm to my left" only says which way."""
    sides = [place for place in goal.places if place.name in DIRECTIONS]
    anchor = next((place.anchor for place in sides if place.anchor), None)
    is_only_sides = all(place.name in (*DIRECTIONS, "on", "to") and not place.distance for place in goal.places)
    if anchor is None or anchor == "it" or goal.roles or not themes or not is_only_sides:
        return goal
    person = Description(person=anchor)
    beside = tuple(replace(place, landmarks=(person,)) for place in sides)
    return Destination(beside, {person: Role(themes[0].slot, person, None)})


def _with_neighbours(goal: Destination, stage: PlannedScene) -> Destination:
    """ "On the counter next to the kettle" also says where on it, if the kettle stands there."""
    places, roles = list(goal.places), dict(goal.roles)
    surfaces = [goal.roles[said] for place in goal.places if place.name in ("on", "in") for said in place.landmarks]
    for surface in (role for role in surfaces if len(role.ids) == 1):
        for inner in (one for one in surface.said.relations if one.name in _BESIDE and one.landmarks):
            if neighbours := _standing_on(surface, inner, stage):
                places.append(inner)
                roles |= neighbours
    return Destination(tuple(places), roles)


def _standing_on(surface: Role, inner: Relation, stage: PlannedScene) -> dict[Description, Role]:
    """Empty unless each of its landmarks is one of the things there."""
    there, neighbours = stage.resting_on(surface.ids), {}
    for said in inner.landmarks if there else ():
        candidates = resolve(said, stage.state.context).candidates
        fitting = [entity.id for entity, _ in candidates if entity.id in there]
        if not fitting:
            return {}
        neighbours[said] = among(surface.slot, said, fitting[:1], stage.state)
    return neighbours
