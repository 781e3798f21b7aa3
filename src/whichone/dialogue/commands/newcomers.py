"""Hold a ban for things that come into view after it: "don't touch the knives", and then a further knife."""

from dataclasses import replace

from whichone.core.meaning import Meaning
from whichone.core.scene import Scene
from whichone.dialogue.commands.bans import extended, still_holds
from whichone.dialogue.commands.planning import planned
from whichone.dialogue.memory import Request
from whichone.dialogue.state import State
from whichone.language import ENGLISH


def with_bans_on_newcomers(state: State, before: Scene) -> State:
    """Each prohibition is planned again, in the new view. "It" meant one thing, and no newcomer."""
    is_all_known = state.scene.photo is None and state.scene.by_id.keys() <= before.by_id.keys()
    for ban in () if is_all_known else state.memory.standing:
        if not still_holds(ban.covered, state.memory) or any(map(ENGLISH.anaphora.is_pronoun, ban.act.things)):
            continue
        unfocused = replace(state, memory=replace(state.memory, focus=()))
        plan = planned(Request(Meaning((ban.act,))), unfocused, {})
        state = state.adopting(entity for role in plan.roles if role.reference for entity in role.reference.referents)
        state = replace(state, memory=extended(state.memory, plan, before.by_id.keys()))
    return state
