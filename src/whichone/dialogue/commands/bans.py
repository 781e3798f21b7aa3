"""What a prohibition means for the orders beside it, and for later ones."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from whichone.dialogue.commands.plan import LIFTING, Task, Plan, Role, Snag
from whichone.dialogue.memory import Ban, Memory
from whichone.language import ENGLISH


def banned_things(order: Task, tasks: Sequence[Task]) -> frozenset[str]:
    """Those that the command's prohibitions keep this order from."""
    bans = (task for task in tasks if task.act.forbidden and _is_of_the_kind(_ban_of(task), order))
    return frozenset(one for ban in bans for one in _ids(ban.themes))


def heeding(tasks: Sequence[Task], memory: Memory) -> tuple[Task, ...]:
    """The moves, each with the snag that a prohibition puts in its way."""
    return tuple(replace(task, snag=_snag(task, tasks, memory) or task.snag) for task in tasks)


def broken_by(order: Task, bans: Iterable[Ban]) -> list[Ban]:
    return [ban for ban in bans if _is_broken(ban, order)]


def after_plan(memory: Memory, plan: Plan) -> Memory:
    """A ban lasts until the user confirms an order that breaks it."""
    memory = lifted(memory, plan.orders) if plan.is_ready else memory
    forbidden = set(memory.forbidden)
    bans = [ban for ban in memory.bans if ban.open_request != plan.request.meaning.text]  # an answer narrows those
    for task in plan.prohibitions:
        ban = replace(_ban_of(task), open_request="" if task.is_settled else plan.request.meaning.text)
        is_plain = _is_plain(task)
        if is_plain:
            forbidden |= _ids(task.themes)
        is_specific = (ban.things or ban.landmarks or ban.region) and not _is_about_nothing(task)
        if is_specific and not (is_plain and task.is_settled):
            bans.append(ban)
        if roles := (*task.themes, *task.landmarks):
            memory = memory.with_standing_ban(task.act, _contenders(roles))
    return replace(memory, forbidden=frozenset(forbidden), bans=tuple(dict.fromkeys(bans)))


def extended(memory: Memory, plan: Plan, known: Collection[str]) -> Memory:
    """With the plan's bans, as far as they concern things that are not `known`."""
    for task in plan.prohibitions:
        ban = _ban_of(task)
        new = tuple(one for one in (*ban.things, *ban.landmarks) if one not in known)
        if not new or _is_about_nothing(task):
            continue
        if _is_plain(task):
            memory = replace(memory, forbidden=memory.forbidden.union(new))
        else:
            things = tuple(one for one in ban.things if one in new) or ban.things
            memory = replace(memory, bans=(*memory.bans, replace(ban, things=things)))
        covered = next((one.covered for one in memory.standing if one.act == task.act), ())
        memory = memory.with_standing_ban(task.act, (*covered, *new))
    return memory


def still_holds(covered: Collection[str], memory: Memory) -> bool:
    """Of the prohibition that banned those things, if it has found any so far."""
    banned = memory.forbidden.union(*((*ban.things, *ban.landmarks) for ban in memory.bans))
    return not covered or not banned.isdisjoint(covered)


def lifted(memory: Memory, orders: Sequence[Task]) -> Memory:
    """Without the bans that the orders break, as far as they break them."""
    asked_for = _ids(role for task in orders for role in (*task.themes, task.instrument) if role)
    kept = []
    for ban in memory.bans:
        is_broken = any(_is_broken(ban, order) for order in orders)
        others = tuple(one for one in ban.things if one not in asked_for)
        if not is_broken or others:
            kept.append(replace(ban, things=others) if is_broken else ban)
    return replace(memory, forbidden=memory.forbidden - asked_for, bans=tuple(kept))


def _snag(order: Task, tasks: Sequence[Task], memory: Memory) -> Snag | None:
    if order.act.forbidden:
        return None
    own = [task for task in tasks if task.act.forbidden]
    for_anything = (ban for ban in own if not ban.themes and (ban.goal or ban.act.themes))
    is_banned_outright = any(_is_of_the_kind(_ban_of(ban), order) for ban in for_anything)
    if is_banned_outright or not _ids(order.themes).isdisjoint(banned_things(order, tasks)):
        return Snag.CONFLICT
    avoided = memory.forbidden | _ids(role for ban in own if ban.act.kind == "handle" for role in ban.themes)
    touched = _ids(role for role in (*order.themes, *order.landmarks, order.instrument) if role) | order.load
    is_against_a_ban = not touched.isdisjoint(avoided) or broken_by(order, memory.bans)
    return Snag.DOUBT if is_against_a_ban and order.snag is None else None


def _ban_of(task: Task) -> Ban:
    """Until "which one?" is answered, it holds for every contender."""
    act, places = task.act, task.goal.places if task.goal else ()
    return Ban(
        act.verb,
        act.particle,
        act.action,
        act.kind == "handle",
        things=_contenders(task.themes),
        landmarks=_contenders(task.landmarks),
        region=() if task.landmarks else tuple(sorted(place.name for place in places)),
    )


def _is_plain(ban: Task) -> bool:
    """True where its things are to be left alone altogether."""
    return ban.act.kind == "handle" and not ban.goal


def _is_about_nothing(ban: Task) -> bool:
    """True where it names a thing or a place that is not in view."""
    return any(roles and not _contenders(roles) for roles in (ban.themes, ban.landmarks))


def _is_broken(ban: Ban, order: Task) -> bool:
    handled = _ids(role for role in (*order.themes, order.instrument) if role)
    if ban.action == "go" and not ban.things:  # to handle a thing, the robot must go there
        return not (handled | _ids(order.landmarks)).isdisjoint(ban.landmarks)
    is_for_those = not handled.isdisjoint(ban.things) if ban.things else bool(order.themes)
    return is_for_those and _is_of_the_kind(ban, order)


def _is_of_the_kind(ban: Ban, order: Task) -> bool:
    """ "Don't drop it" leaves one free to take it, and "not on the shelf" to put it elsewhere."""
    asked = order.act
    if asked.forbidden:
        return False
    if ban.landmarks or ban.region:
        return _is_among(_ids(order.landmarks), ban.landmarks) or bool(
            ban.region and ban.region == _ban_of(order).region
        )
    is_same_act = (ban.verb, ban.particle) == (asked.verb, asked.particle)
    is_same_way = asked.action != "switch" or ban.particle == asked.particle
    is_same_action = ban.action == asked.action and asked.action not in ("other", "put") and is_same_way
    both_lift = ban.action in LIFTING and asked.action in LIFTING and not ENGLISH.facts.is_a_mishap(ban.verb)
    return ban.is_about_handling or is_same_act or is_same_action or both_lift


def _is_among(some: Collection[str], others: Collection[str]) -> bool:
    return bool(some) and set(some) <= set(others)


def _ids(roles: Iterable[Role]) -> frozenset[str]:
    return frozenset(one for role in roles for one in role.ids)


def _contenders(roles: Iterable[Role]) -> tuple[str, ...]:
    return tuple(entity.id for role in roles if role.reference for entity in role.reference.referents)
