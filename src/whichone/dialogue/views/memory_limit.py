"""Keep the number of remembered things within its bound."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TypeVar

from whichone.core import limits
from whichone.dialogue.commands.bans.new_things import banned_ids, with_bans_on_newcomers
from whichone.dialogue.state import State

Value = TypeVar("Value")


def within_bounds(state: State) -> State:
    """The longest unseen go, and never one that a ban is about."""
    if not (surplus := _surplus(state)):
        return state
    if state.memory.standing and not surplus.isdisjoint(state.memory.sightings.unchecked):
        state = with_bans_on_newcomers(state)
        surplus = _surplus(state)
    return forgetting(surplus, state)


def _surplus(state: State) -> frozenset[str]:
    remembered = state.memory.sightings.last_seen
    if len(remembered) <= limits.REMEMBERED:
        return frozenset()
    banned = banned_ids(state.memory)
    free = [one for one in remembered if one not in banned]
    return frozenset(free[: len(remembered) - limits.REMEMBERED])


def forgetting(ids: frozenset[str], state: State) -> State:
    """Without these remembered things. Their ids are not given again."""
    scene, memory, sightings = state.scene, state.memory, state.memory.sightings
    numbers = (int(found[1]) for one in ids if (found := re.fullmatch(r"e([0-9]{1,9})", one)))
    sightings = replace(
        sightings,
        last_seen=_without(ids, sightings.last_seen),
        aside=_without(ids, sightings.aside),
        places=_without(ids, sightings.places),
        tracks=_without(ids, sightings.tracks),
        doubts=_without(ids, sightings.doubts),
        temporary_ids=sightings.temporary_ids - ids,
        unchecked=sightings.unchecked - ids,
        highest_forgotten=max([sightings.highest_forgotten, *numbers]),
    )
    source = scene.source
    source = replace(source, temporary_ids=source.temporary_ids - ids, out_of_view=source.out_of_view - ids)
    scene = replace(scene, entities=tuple(_without(ids, scene.by_id).values()), source=source)
    memory = replace(memory, gone=_without(ids, memory.gone), sightings=sightings)
    return replace(state, memory=memory, context=replace(state.context, scene=scene, last_places=sightings.places))


def _without(ids: Collection[str], values: Mapping[str, Value]) -> dict[str, Value]:
    return {one: value for one, value in values.items() if one not in ids}
