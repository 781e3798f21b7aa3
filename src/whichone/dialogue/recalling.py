"""Say where things that are out of view were last seen."""

from collections.abc import Sequence

from whichone.core.description import Description
from whichone.core.scene import Entity
from whichone.dialogue.state import State
from whichone.speaker.whereabouts import whereabouts


def are_out_of_view(things: Sequence[Entity], state: State) -> bool:
    return bool(things) and all(thing.id in state.scene.source.out_of_view for thing in things)


def last_place(things: Sequence[Entity], state: State) -> Description | None:
    """Where they are, or were when they were last seen. None unless one place is true of all."""
    noted = {state.memory.sightings.places.get(thing.id) for thing in things}
    if noted == {None}:
        return whereabouts(things, state.context)
    return noted.pop() if len(noted) == 1 else None
