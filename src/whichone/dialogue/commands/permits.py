"""Lift a ban: "you can touch it now"."""

from dataclasses import replace

from whichone.core.meaning import Meaning
from whichone.dialogue.commands.bans import broken_by
from whichone.dialogue.commands.plan import LIFTING, Task, Permit
from whichone.dialogue.commands.planning import planned
from whichone.dialogue.memory import Memory, Request
from whichone.dialogue.state import State


def permits_in(meaning: Meaning, state: State) -> tuple[Permit | None, Meaning]:
    """What the line plainly allows that is banned, if anything; and the rest of the line."""
    memory, allowed = state.memory, [act for act in meaning.acts if act.mood == "permit"]
    if not (allowed and (memory.forbidden or memory.bans)) or meaning.doubts:
        return None, meaning
    unbanned = replace(state, memory=replace(memory, forbidden=frozenset(), bans=()))
    plan = planned(Request(Meaning(tuple(allowed)), memory.focus, memory.noun), unbanned, {})
    lifting = tuple(task for task in plan.tasks if all(role.ids for role in task.roles) and _is_banned(task, memory))
    if not lifting or plan.unheard:
        return None, meaning
    rest = tuple(act for act in meaning.acts if act not in [task.act for task in lifting])
    return Permit(lifting), replace(meaning, acts=rest, signals=())


def _is_banned(task: Task, memory: Memory) -> bool:
    """ "You can take everything" and "you can look at it" lift no ban on touching one thing."""
    things = {one for role in task.themes for one in role.ids}
    bans = broken_by(task, memory.bans)
    if any(not ban.things for ban in bans):
        return True
    banned = memory.forbidden.union(*(ban.things for ban in bans))
    handles = task.act.kind == "handle" or task.act.action in LIFTING
    return bool(things) and things <= banned and (handles or any(not ban.is_about_handling for ban in bans))
