"""Say where things that are out of view were last seen."""

from collections.abc import Sequence

from whichone.core.description import Description, Relation
from whichone.core.scene import Entity
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.areas import areas_in
from whichone.speaker.picture_places import in_area
from whichone.speaker.properties import colours_of
from whichone.speaker.whereabouts import whereabouts


def are_out_of_view(things: Sequence[Entity], state: State) -> bool:
    return bool(things) and all(thing.id in state.scene.source.out_of_view for thing in things)


def in_and_out_of_view(things: Sequence[Entity], state: State) -> tuple[list[Entity], list[Entity]]:
    unseen = state.scene.source.out_of_view
    return [one for one in things if one.id not in unseen], [one for one in things if one.id in unseen]


def last_place(things: Sequence[Entity], state: State) -> Description | None:
    """Where they are, or were when they were last seen. None unless one place is true of all."""
    places = [state.context.last_place_of(thing) for thing in things]
    noted = {place and (place.relation, place.landmark) for place in places}
    if noted == {None}:
        return whereabouts(things, state.context)
    if len(noted) > 1 or not (place := places[0]):
        return None
    landmark = state.scene.by_id.get(place.landmark) or state.memory.gone.get(place.landmark)
    areas = areas_in(state.scene)
    relations = [Relation(place.relation, (_by_looks(landmark, state),))] if landmark else []
    shared = (area for area in areas.of(things[0]) if all(area in areas.of(thing) for thing in things))
    relations += (in_area(areas.name_of(area)) for area in shared)
    return Description(relations=tuple(relations)) if relations else None


def _by_looks(landmark: Entity, state: State) -> Description:
    """Not by its place, which may have changed since."""
    noun = ENGLISH.nouns.name_of(landmark.label)
    has_its_like = state.context.name_counts[noun] > 1
    return Description(type=noun, colours=colours_of(landmark, state.context) if has_its_like else ())
