"""Lift a ban: "you can touch it now". Leave is read as a ban would be, and is then taken away from those that stand."""

from dataclasses import replace

from whichone.core.meaning import LIFTING, Act, Meaning
from whichone.dialogue.commands.bans.enforcement import OUT_OF, ban_of, is_of_the_kind, with_areas
from whichone.dialogue.commands.plan import Permit, Task
from whichone.dialogue.commands.planning import planned
from whichone.dialogue.memory import Ban, Memory
from whichone.dialogue.request import Ids, Request
from whichone.dialogue.state import State
from whichone.listener.areas import areas_in


def permits_in(meaning: Meaning, state: State) -> tuple[Permit | None, Meaning]:
    """What the line plainly allows that is banned, if anything; and the rest of the line."""
    memory, allowed = state.memory, [act for act in meaning.acts if act.mood == "permit"]
    if not (allowed and (memory.forbidden or memory.bans)) or meaning.doubts:
        return None, meaning
    as_bans = Meaning(tuple(replace(act, mood="ban") for act in allowed))
    plan = planned(Request(as_bans, memory.focus, memory.noun), state, {})
    if plan.unheard:
        return None, meaning
    forbidden, bans, lifting = memory.forbidden, memory.bans, []
    for act, task in zip(allowed, plan.tasks, strict=True):
        if all(role.ids for role in task.roles):
            left = _without(task, replace(state, memory=replace(memory, forbidden=forbidden, bans=bans)))
            lifting += [act] * ((left.forbidden, left.bans) != (forbidden, bans))
            forbidden, bans = left.forbidden, left.bans
    if not lifting:
        return None, meaning
    rest = tuple(act for act in meaning.acts if act not in lifting)
    signals = tuple(signal for signal in meaning.signals if signal == "fix" and rest)
    freed = tuple(one for task in plan.tasks for role in task.themes for one in role.ids)
    return Permit(forbidden, bans, freed), replace(meaning, acts=rest, signals=signals)


def _without(task: Task, state: State) -> Memory:
    """ "You can touch everything on the counter" and "you can look at it" lift no ban on touching one thing."""
    memory, leave = state.memory, ban_of(task, (), state)
    banned = memory.forbidden.union(*(ban.things for ban in memory.bans))
    freed = leave.things if banned.issuperset(leave.things) else ()
    bans = (_narrowed(ban, leave, task.act, freed, state) for ban in memory.bans)
    forbidden = memory.forbidden.difference(freed) if _handles(task.act) else memory.forbidden
    return replace(memory, forbidden=forbidden, bans=tuple(filter(None, bans)))


def _narrowed(ban: Ban, leave: Ban, act: Act, freed: Ids, state: State) -> Ban | None:
    """None if nothing is left of it."""
    if ban.action == leave.action == "go" and ban.region == OUT_OF and not (leave.landmarks or leave.region):
        return None  # "you can go anywhere"
    if ban.landmarks and leave.is_about_handling and set(leave.things) & set(ban.landmarks):  # "you can use the tray"
        return _elsewhere(ban, leave.things)
    if not _is_about_the_same(ban, leave, act):
        return ban
    scene, areas = state.scene, areas_in(state.scene).by_id
    is_sweeping = all(one in areas for one in ban.things)
    if leave.things:
        others = tuple(one for one in ban.things if one not in freed)
        things = (scene.by_id[one] for one in leave.things if one in scene.by_id and one not in areas and is_sweeping)
        covered = [one.id for one in things if not ban.things or with_areas([one], scene) & set(ban.things)]
        spared = tuple(dict.fromkeys((*ban.spared, *covered)))
        return replace(ban, things=others, spared=spared) if others or not ban.things else None
    if leave.spared:  # "you can touch anything but the knife"
        return replace(ban, things=leave.spared, spared=()) if is_sweeping else ban
    if ban.landmarks:
        return _elsewhere(ban, leave.landmarks)
    return None if is_sweeping or ban.region else ban


def _is_about_the_same(ban: Ban, leave: Ban, act: Act) -> bool:
    """Leave to go to the tray is none to put things on it."""
    if ban.landmarks or ban.region:
        is_same_place = set(ban.landmarks) & set(leave.landmarks) if ban.landmarks else ban.region == leave.region
        return bool(is_same_place) and (ban.action == "go") == (leave.action == "go")
    if ban.is_about_handling:
        return _handles(act)
    return leave.is_about_handling or is_of_the_kind(ban, act)


def _elsewhere(ban: Ban, allowed: Ids) -> Ban | None:
    others = tuple(one for one in ban.landmarks if one not in allowed)
    return replace(ban, landmarks=others) if others else None


def _handles(act: Act) -> bool:
    return bool(act.themes) and (act.kind == "handle" or act.action in LIFTING)
