"""Say which bans stand in an order's way."""

from collections.abc import Collection, Iterable

from whichone.core.scene import Entity
from whichone.dialogue.commands.bans.enforcement import broken_by, disturbed, handled
from whichone.dialogue.commands.plan import Plan, Task
from whichone.dialogue.commands.rooms import phrase_for
from whichone.dialogue.memory import Ban
from whichone.dialogue.replies.references import told_apart
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.areas import areas_in

WORDING = ENGLISH.wording


def reminder(plan: Plan) -> str:
    """Empty if none does."""
    state, memory = plan.read_in, plan.read_in.memory
    things = {one.id: one for task in plan.orders for one in disturbed(task, state.scene) if one.id in memory.forbidden}
    bans = [_worded(ban, task, state) for task in plan.orders for ban in broken_by(task, memory.bans, state.scene)]
    alone = WORDING.reminder([_phrase(one, state) for one in things.values()])
    return alone + _as_a_load(things, plan) + WORDING.was_banned([*dict.fromkeys(bans)])


def _as_a_load(ids: Collection[str], plan: Plan) -> str:
    """Why a thing that was not asked for comes into it."""
    carried = {one.id for task in plan.orders for one in handled(task, plan.read_in.scene)}
    riders = carried - {one for role in plan.roles for one in role.ids}
    is_said = any(task.hindrance for task in plan.orders)
    return WORDING.would_move(len(ids)) if ids and riders.issuperset(ids) and not is_said else ""


def _worded(ban: Ban, order: Task, state: State) -> str:
    """Of its things, those that the order is about."""
    areas, met = areas_in(state.scene).by_id, {one.id for one in disturbed(order, state.scene)}
    known = {**state.scene.by_id, **areas}

    def phrases(ids: Iterable[str]) -> list[str]:
        return [_phrase(known[one], state) for one in ids if one in known]

    things = phrases(one for one in ban.things if one in met)
    within = phrases(one for one in ban.things if one in areas)
    spared = [known[one] for one in ban.spared if one in known]
    but = WORDING.several([one.label for one in spared]) if len(spared) > 1 else "".join(phrases(ban.spared))
    theme = WORDING.things(things, are_denied=True) or (
        "" if ban.action == "go" else WORDING.anything(ban.verb, within, but)
    )
    return WORDING.banned_act(ban.whole_verb, theme, ban.region, phrases(ban.landmarks))


def _phrase(thing: Entity, state: State) -> str:
    if areas_in(state.scene).has(thing):
        return phrase_for(thing, state)
    return ENGLISH.realise(told_apart(thing, None, state.context))
