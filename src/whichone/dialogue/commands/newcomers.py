"""Hold a ban for things that come into view after it: "don't touch the knives", and then a further knife."""

from dataclasses import replace

from whichone.core.scene import Scene
from whichone.dialogue.commands.bans import extended, still_holds
from whichone.dialogue.commands.planning import planned
from whichone.dialogue.memory import Request
from whichone.dialogue.state import State
from whichone.language import ENGLISH


def with_bans_on_newcomers(state: State, before: Scene) -> State:
    """Each line that forbade something is read again, in the new view."""
    for text, covered in state.memory.ban_lines.items():
        if not still_holds(covered, state.memory):
            continue
        command = ENGLISH.commands.read(text, state.names, state.memory.people)
        unfocused = replace(state, memory=replace(state.memory, focus=()))
        plan = planned(command, Request(text), unfocused, {})
        roles = (role for move in plan.prohibitions for role in move.roles)
        state = state.adopting(entity for role in roles if role.reference for entity in role.reference.referents)
        state = replace(state, memory=extended(state.memory, plan, before.by_id.keys()))
    return state
