"""Take things out of an order for several: "never mind the book", "not the red one"."""

from collections.abc import Sequence
from dataclasses import replace

from whichone.core.description import Description
from whichone.core.meaning import Act, Meaning
from whichone.dialogue.commands.plan import Role, Task
from whichone.dialogue.commands.planning import planned
from whichone.dialogue.commands.tuning import SURENESS
from whichone.dialogue.reference_acts import meant
from whichone.dialogue.request import Ids, Request, Slot
from whichone.dialogue.state import State


def shortened(meaning: Meaning, state: State) -> Request | None:
    """The last order without what the line refuses. None unless some of its things go, and some stay."""
    request = state.memory.request
    only_refuses = meaning.refused and not (meaning.wanted or meaning.acts or meaning.query or meaning.statements)
    if not only_refuses or request is None or request.progress == "done" or not request.meaning.orders:
        return None
    plan = planned(request, state.seeing(None).as_when_said(request), {})
    themes = [role for task in plan.orders for role in task.themes]
    unwanted = frozenset(one for part in meaning.refused for one in _ids_meant_by(part, state))
    left = {role: rest for role in themes if (rest := _left_of(role, unwanted, meaning.refused)) is not None}
    if not left or left == {role: role.ids for role in themes}:
        return None
    acts, pins = list[Act](), dict[Slot, Ids]()
    for act, task in zip(request.meaning.acts, plan.tasks, strict=True):
        kept = [role for role in task.themes if act.forbidden or role in left]
        if kept or not task.themes:
            pins |= _pins_for(len(acts), task, [left.get(role, role.ids) for role in kept])
            acts.append(act if len(kept) == len(task.themes) else replace(act, themes=tuple(one.said for one in kept)))
    has_lost_a_step = len(acts) < len(plan.tasks)  # the others may only have been for its sake
    sureness = request.sureness * (SURENESS["guess"] if has_lost_a_step else 1)
    edited = replace(request.meaning, acts=tuple(acts))
    return replace(request, meaning=edited, pins=pins, is_confirmed=False, sureness=sureness)


def _ids_meant_by(refused: Description, state: State) -> Ids:
    resolution = meant(refused, state.seeing(None)).resolution
    return tuple(one.id for one in resolution.referents(resolution.outcome()))


def _left_of(role: Role, unwanted: frozenset[str], refused: Sequence[Description]) -> Ids | None:
    """None if the role goes. One that is unsettled has no ids, and goes only if it is named as a whole."""
    if role.ids:
        return tuple(one for one in role.ids if one not in unwanted) or None
    names = (role.said.content, Description(type=role.said.type))
    return None if any(part.type and part.content in names for part in refused) else ()


def _pins_for(step: int, task: Task, themes: Sequence[Ids]) -> dict[Slot, Ids]:
    """All that is settled stays so, in the step's new place."""
    others = (role for role in task.roles if role not in task.themes and role.slot.role != "theme")
    pins = {role.slot._replace(step=step): role.ids for role in others if not role.said.person}
    pins |= {Slot(step, "theme", number): ids for number, ids in enumerate(themes)}
    return {slot: ids for slot, ids in pins.items() if ids}
