"""The names that whichone has given to the things of a picture. Said back, each means the thing that it was given to.

The listener cannot promise that. It weighs things that have no box, and may look harder than the namer could afford to.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from whichone.core.description import THE, Description
from whichone.core.scene import Entity
from whichone.dialogue.replies.display_names import Namer
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.speaker.unlisted_rivals import can_be_counted, unmarked_like


def giving(names: Mapping[str, Description], state: State) -> State:
    """With these names, by id. A name that another thing has had passes to the new one."""
    if state.scene.is_room:
        return state
    given = {wording: bearer for bearer, name in names.items() for wording in wordings_of(name)}
    return replace(state, own_names={**state.own_names, **given})


def bearer_of(said: Description, state: State) -> str | None:
    """The id of the thing whose name this is. A gesture outranks a name."""
    if not state.own_names or state.context.gesture or state.scene.is_room:
        return None
    bearers = (state.own_names[wording] for wording in wordings_of(said) if wording in state.own_names)
    thing = next((state.scene.by_id[one] for one in bearers if one in state.scene.by_id), None)
    if thing is None:
        return None
    has_its_like = state.context.name_counts[ENGLISH.nouns.name_of(thing.label)] > 1
    return None if has_its_like and not said.is_modified else thing.id  # "the cup" lapses once a second is listed


def wordings_of(said: Description) -> tuple[str, ...]:
    """As it was put, and in the usual words. There are none if it says more than a name does."""
    says_more = said.unheard or said.said or said.use or said.excluded or said.stance
    is_tied = any(part.among is not None for part in said.parts())
    if says_more or is_tied or said.type is None or said.determiner != THE:
        return ()
    definite = replace(said, terse=False)
    return ENGLISH.realise(definite), ENGLISH.realise(definite.without_words())


def may_name(name: Description, thing: Entity, state: State) -> bool:
    """It must be no other thing's name, and must count nothing that has no box."""
    if bearer_of(name, state) not in (None, thing.id):
        return False
    return not state.context.is_perceived or can_be_counted(name, thing, state.scene)


def quick_names(state: State) -> dict[str, Description]:
    """By id, for all things of the scene, with no look at pixels. They allow for like things that are not listed."""
    scene = state.scene
    namer = Namer(scene.entities, scene, lambda label: unmarked_like(label, state.context))
    return {thing.id: namer.description(thing) for thing in scene.entities}


def unshared(names: Mapping[str, Description]) -> dict[str, Description]:
    """Without those that several things have, as two in the very same place do."""
    counts = Counter(names.values())
    return {one: name for one, name in names.items() if counts[name] == 1}
