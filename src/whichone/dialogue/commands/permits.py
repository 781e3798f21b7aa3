"""Lift a ban: "you can touch it now"."""

from dataclasses import replace

from whichone.dialogue.commands.bans import broken_by
from whichone.dialogue.commands.plan import Move, Permit
from whichone.dialogue.commands.planning import planned
from whichone.dialogue.memory import Memory, Request
from whichone.dialogue.state import State
from whichone.language import ENGLISH


def permit_in(text: str, state: State) -> Permit | None:
    """None unless the line plainly allows something that is banned."""
    memory = state.memory
    allowed = ENGLISH.commands.allowed_by(text) if memory.forbidden or memory.bans else None
    if allowed is None:
        return None
    command = ENGLISH.commands.read(allowed, state.names, memory.people)
    unbanned = replace(state, memory=replace(memory, forbidden=frozenset(), bans=()))
    plan = planned(command, Request(allowed, memory.focus, memory.noun), unbanned, {})
    if not plan.orders or plan.unheard:
        return None
    first = plan.orders[0]
    is_clear = all(role.outcome == "found" for role in first.roles)
    return Permit((first,)) if is_clear and _is_banned(first, memory) else None


def _is_banned(move: Move, memory: Memory) -> bool:
    """ "You can take everything" and "you can look at it" lift no ban on touching one thing."""
    things = {one for role in move.themes for one in role.ids}
    bans = broken_by(move, memory.bans)
    if any(not ban.things for ban in bans):
        return True
    banned = memory.forbidden.union(*(ban.things for ban in bans))
    handles = move.instruction.action not in ("find", "other") or ENGLISH.commands.only_handles(move.instruction)
    return bool(things) and things <= banned and (handles or any(not ban.is_about_handling for ban in bans))
