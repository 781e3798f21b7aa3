"""Hear a line that may be about what lies beyond the picture: things that are out of view, and have no box in it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain, compress

from whichone.core.description import SIZES
from whichone.core.scene import Entity, Scene
from whichone.core.source import Source
from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.plan import Inquiry, Plan
from whichone.dialogue.heard import Heard
from whichone.dialogue.hearing import Line, hear
from whichone.dialogue.interpreting import interpret_pointing
from whichone.dialogue.speech_guesses import Said, hear_best
from whichone.dialogue.state import State
from whichone.dialogue.views.last_places import places_in_picture
from whichone.dialogue.views.out_of_view import without_pixels
from whichone.listener.areas import areas_in


def hear_anywhere(said: Said, state: State) -> Heard:
    """In the picture, unless the line may mean something beyond it."""
    return hear_best(said, lambda line: _hear_line(line, state))


def _hear_line(line: Line, state: State) -> Heard:
    in_picture = hear(line, state)
    if not state.memory.sightings.aside:
        return in_picture
    shown = _references(in_picture)
    found = (entity for reference in shown for entity in reference.referents)
    world = _whole_world(state.adopting(found))
    in_world = hear(line, world)
    other_areas = areas_in(world.scene).by_id.keys() - areas_in(state.scene).by_id.keys()
    beyond = other_areas.union(state.memory.sightings.aside)
    is_pointed = state.context.gesture is not None
    return in_world if _reaches(beyond, _references(in_world), shown, is_pointed) else in_picture


def point_anywhere(chosen: Entity, state: State) -> Heard:
    """The thing may answer a question about a command whose other things are beyond the picture."""
    request = state.memory.request
    pinned = [one for ids in request.pins.values() for one in ids] if request and request.asked else []
    state = state_with([chosen.id, *pinned], state)
    return interpret_pointing(state.scene.by_id[chosen.id], state)


def state_with(ids: Iterable[str], state: State) -> State:
    """One in whose scene the things are."""
    return _whole_world(state) if any(one in state.memory.sightings.aside for one in ids) else state


def _whole_world(state: State) -> State:
    """All that is in view or out of it, as a room in which some things have no position."""
    scene, context = state.scene, state.context
    shown = [without_pixels(entity, context) for entity in scene.entities]
    aside = [replace(entity, xyxy=None) for entity in state.memory.sightings.aside.values()]
    is_partial = scene.source.is_partial or scene.photo is not None  # a photo leaves most attributes unlisted
    source = Source(is_partial=is_partial, out_of_view=scene.source.out_of_view)
    world = Scene((*shown, *aside), None, not is_partial, (), source, scene.viewpoint, scene.speaker)
    places = {**context.last_places, **places_in_picture(scene.entities, scene)}
    context = replace(context, scene=world, likeness=None, finder=None, gesture=None, last_places=places)
    return replace(state, context=context)


def _reaches(
    beyond: Collection[str], in_world: Sequence[Reference], in_picture: Sequence[Reference], is_pointed: bool
) -> bool:
    """A gesture goes by the picture. So do words about places, if only the picture can bear them out."""
    if not in_picture or any(reference.outcome == "missing" for reference in in_picture):
        return any(entity.id in beyond for reference in in_world for entity in _brought_up(reference))
    reaching = [reference for reference in in_world if any(entity.id in beyond for entity in reference.referents)]
    is_placed = all(reference.referral.resolution.unheard and _says_where(reference) for reference in reaching)
    is_borne_out = not any(reference.referral.resolution.unheard for reference in in_picture)
    return bool(reaching) and not (is_pointed or (is_placed and is_borne_out))


def _brought_up(reference: Reference) -> list[Entity]:
    """Its referents, what is offered in their place, and its landmarks."""
    landmarks = reference.referral.resolution.match.landmarks
    likely = (compress(matched.found.entities, matched.contending >= 0.5) for matched in landmarks)
    return [*reference.entities, *chain(*likely)]


def _says_where(reference: Reference) -> bool:
    """ "The left mug" is one of those in view, if there are several. Sizes do not compare across pictures."""
    said, unseen = reference.referral.said, reference.read_in.scene.source.out_of_view
    in_view = [entity for entity in reference.referents if entity.id not in unseen]
    return bool(said.relations) or (len(in_view) > 1 and any(rank.key not in SIZES for rank in said.ranks))


def _references(heard: Heard) -> list[Reference]:
    last = heard.last
    own: Iterable[Reference | None]
    match last:
        case Plan():
            own = (role.reference for role in last.roles)
        case Inquiry():
            own = (role.reference for role in last.subject)
        case _:
            own = [last] if isinstance(last, Reference) else []
    return [one for one in (*heard.earlier, *own) if isinstance(one, Reference)]
