"""Hold a ban for things that come into view after it: a further knife, or what may be the same knife again."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from whichone.core.meaning import Meaning
from whichone.core.scene import Entity, Scene
from whichone.dialogue.commands.bans.enforcement import extended, still_holds
from whichone.dialogue.commands.planning import planned
from whichone.dialogue.memory import Memory
from whichone.dialogue.request import Ids, Request
from whichone.dialogue.state import State
from whichone.dialogue.views.identities import Known
from whichone.dialogue.views.pairing import differ_in_colour, is_in_place
from whichone.language import ENGLISH


def with_bans_on_newcomers(state: State, may_search: bool = False) -> State:
    """Each prohibition is planned again, if anything has come since it last was. "It" meant no newcomer.

    With `may_search`, a photo is searched for what a ban names, even if the detector has listed nothing new.
    """
    unchecked = state.memory.sightings.unchecked
    if not (unchecked or (may_search and state.scene.photo)):
        return state
    checked = state.scene.by_id.keys() - unchecked
    for ban in state.memory.standing:
        if not still_holds(ban.covered, state.memory) or any(map(ENGLISH.anaphora.is_pronoun, ban.act.things)):
            continue
        unfocused = replace(state, memory=replace(state.memory, focus=()))
        plan = planned(Request(Meaning((ban.act,))), unfocused, {})
        state = state.adopting(entity for role in plan.roles if role.reference for entity in role.reference.referents)
        state = replace(state, memory=extended(state.memory, plan, checked))
    sightings = replace(state.memory.sightings, unchecked=frozenset())
    return replace(state, memory=replace(state.memory, sightings=sightings))


def with_bans_on_doubles(memory: Memory, view: Scene, known: Known, guessed: Collection[str]) -> Memory:
    """Whatever in the view may be a banned thing that it does not list is banned too, however the ban was worded."""
    if not (memory.forbidden or memory.bans):
        return memory
    moved = {one for one in guessed if not is_in_place(known.by_id[one], view.by_id[one])}
    unsure = [entity for entity in view.entities if entity.id not in known.by_id or entity.id in moved]
    unlisted = defaultdict(list)
    for one in banned_ids(memory) if unsure else ():
        if one in known.by_id and one not in view.by_id:
            unlisted[ENGLISH.nouns.name_of(known.by_id[one].label)].append(known.by_id[one])
    doubles = defaultdict(list)
    for entity in unsure:
        for banned in unlisted.get(ENGLISH.nouns.name_of(entity.label), ()):
            if _may_be(entity, banned, view, known):
                doubles[banned.id].append(entity.id)
    for one in banned_ids(memory).intersection(memory.sightings.doubts):
        if double := memory.sightings.doubts[one].double:
            doubles[one].append(double)
    return _extended_to(doubles, memory) if doubles else memory


def banned_ids(memory: Memory) -> frozenset[str]:
    return memory.forbidden.union(*((*ban.things, *ban.landmarks) for ban in memory.bans))


def _may_be(entity: Entity, banned: Entity, view: Scene, known: Known) -> bool:
    """A tracker loses what it cannot see, so only ids of the user's own on both show that they are two things.

    Of the attributes only colour counts, since a box may be opened while nobody looks.
    """
    has_own_id = entity.id not in view.source.temporary_ids and entity.id not in view.source.tracks
    had_own_id = banned.id not in known.temporary_ids and banned.id not in known.tracks
    if (has_own_id and had_own_id) or differ_in_colour(entity, banned):
        return False
    was_just_seen = entity.id in known.by_id and entity.id not in known.state.memory.sightings.last_seen
    return not was_just_seen or is_in_place(banned, entity)


def _extended_to(doubles: Mapping[str, list[str]], memory: Memory) -> Memory:
    def widened(ids: Collection[str]) -> Ids:
        return tuple(dict.fromkeys([*ids, *(double for one in ids for double in doubles.get(one, ()))]))

    return replace(
        memory,
        forbidden=frozenset(widened(memory.forbidden)),
        bans=tuple(replace(ban, things=widened(ban.things), landmarks=widened(ban.landmarks)) for ban in memory.bans),
        standing=tuple(replace(ban, covered=widened(ban.covered)) for ban in memory.standing),
    )
