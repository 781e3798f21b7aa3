"""What a prohibition means for the orders beside it, and for later ones.

A "yes" to an order lifts a ban on the very things that are asked for. One on a place, or on anything, goes on standing.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from whichone.core.description import Description
from whichone.core.meaning import LIFTING, Act
from whichone.core.scene import Entity, Scene
from whichone.dialogue.commands.grounding import every
from whichone.dialogue.commands.plan import Plan, Role, Snag, Task
from whichone.dialogue.memory import Ban, Memory
from whichone.dialogue.referring import referral_of
from whichone.dialogue.request import Ids
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.areas import areas_in
from whichone.listener.object_parts.proposing import whole_of
from whichone.listener.room import room_of
from whichone.space.solids import Pairs, Solids
from whichone.space.stacks import NOTHING
from whichone.space.wishes import PLACING

ANAPHORA = ENGLISH.anaphora

_ONTO = frozenset(("on", "in", "to", "there", "above"))
OUT_OF = ("from",)
_HANDS_FREE = ("find", "follow", "go")


def is_sweeping(act: Act, state: State) -> bool:
    """True of a ban on "anything", "anything but the bolts" and "anything in the lab", which names no things."""
    if not act.forbidden:
        return False
    is_on_anything = any(_is_anything(said, act.source, state) for said in act.themes)
    return is_on_anything or bool(_holders_to_be_left_full(act, state))


def banned_things(order: Task, tasks: Sequence[Task], state: State) -> frozenset[str]:
    """Those that this order is kept from, by the command's own prohibitions or by earlier ones."""
    if order.act.forbidden:
        return frozenset()
    bans = [*(ban_of(task, tasks, state) for task in tasks if task.act.forbidden), *state.memory.bans]
    if not bans:
        return frozenset()
    resolutions = (role.reference.referral.resolution for role in order.themes if role.reference)
    things = (thing for resolution in resolutions for thing, _ in resolution.candidates)
    return frozenset(one.id for one in things if any(_keeps_from(ban, [one], order, state.scene) for ban in bans))


def closed_off(state: State) -> frozenset[str]:
    """The things in areas that the robot may not enter."""
    bans = (ban for ban in state.memory.bans if ban.action == "go" and ban.region != OUT_OF)
    closed = [one for ban in bans for one in ban.landmarks]
    return frozenset(thing.id for thing in areas_in(state.scene).within(closed)) if closed else frozenset()


def kept_away(memory: Memory) -> frozenset[str]:
    """The things that nothing may be put near."""
    bans = (ban for ban in memory.bans if _is_about_nearness(ban) and not ban.things)
    return frozenset(one for ban in bans for one in ban.landmarks)


def heeding(tasks: Sequence[Task], state: State) -> tuple[Task, ...]:
    """The tasks, each with the snag that a prohibition puts in its way."""
    return tuple(replace(task, snag=_snag(task, tasks, state) or task.snag) for task in tasks)


def broken_by(order: Task, bans: Iterable[Ban], scene: Scene) -> list[Ban]:
    return [ban for ban in bans if not order.act.forbidden and _is_broken(ban, order, scene)]


def handled(order: Task, scene: Scene) -> list[Entity]:
    """What it acts on or with, whatever rides on that, and whatever that is a part of."""
    named = _found(role for role in (*order.themes, order.instrument) if role)
    wholes = {whole for one in named if (whole := whole_of(one))}
    carried = sorted(order.load | _stacked_on(order.load, scene) | {move.id for move in order.moves} | wholes)
    return [*{one.id: one for one in (*(scene.by_id[one] for one in carried if one in scene.by_id), *named)}.values()]


def disturbed(order: Task, scene: Scene) -> list[Entity]:
    """All that it handles or goes by, of which none may be forbidden. A measured spot keeps clear of its landmarks."""
    names = {place.name for place in order.goal.places} if order.goal else set()
    keeps_clear = bool(order.moves) and all(move.position for move in order.moves) and "touching" not in names
    met = [one for one in _found(order.landmarks) if not keeps_clear]
    things = handled(order, scene)
    new_bearers = sorted(order.bearers.intersection(scene.by_id) - _surfaces_of(things, scene))
    return [*things, *met, *(scene.by_id[one] for one in new_bearers)]


def after_plan(memory: Memory, plan: Plan) -> Memory:
    memory = _confirmed(memory, plan) if plan.is_ready else memory
    text, forbidden = plan.request.meaning.text, set(memory.forbidden)
    bans = [ban for ban in memory.bans if not (text and ban.open_request == text)]  # an answer narrows those
    for task in plan.prohibitions:
        ban = replace(ban_of(task, plan.tasks, plan.read_in), open_request="" if task.is_settled else text)
        is_plain = _is_plain(ban, plan.read_in.scene)
        if is_plain:
            forbidden |= _ids(task.themes)
        if _is_about_something(ban, task) and not (is_plain and task.is_settled):
            bans = [*(one for one in bans if replace(one, spared=ban.spared) != ban), ban]
        if roles := (*task.themes, *task.landmarks):  # until all that it names is in view, it covers nothing
            memory = memory.with_standing_ban(task.act, _contenders(roles) if _is_about_something(ban, task) else ())
    return replace(memory, forbidden=frozenset(forbidden), bans=tuple(bans))


def extended(memory: Memory, plan: Plan, known: Collection[str]) -> Memory:
    """With the plan's bans, as far as they concern things that are not `known`."""
    for task in plan.prohibitions:
        ban = ban_of(task, (), plan.read_in)
        covered = next((one.covered for one in memory.standing if one.act == task.act), ())
        old_areas = areas_in(plan.read_in.scene).by_id.keys() & set(covered)  # no view lists one that attributes name
        new = tuple(one for one in (*ban.things, *ban.landmarks) if one not in known and one not in old_areas)
        if not new or not _is_about_something(ban, task):
            continue
        if _is_plain(ban, plan.read_in.scene):
            memory = replace(memory, forbidden=memory.forbidden.union(new))
        else:
            ban = replace(ban, things=tuple(one for one in ban.things if one in new) or ban.things)
            is_held = any(replace(one, spared=ban.spared) == ban for one in memory.bans)
            memory = memory if is_held else replace(memory, bans=(*memory.bans, ban))
        memory = memory.with_standing_ban(task.act, tuple(dict.fromkeys((*covered, *new))))
    return memory


def still_holds(covered: Collection[str], memory: Memory) -> bool:
    """Of the prohibition that banned those things, if it has found any so far."""
    banned = memory.forbidden.union(*((*ban.things, *ban.landmarks) for ban in memory.bans))
    return not covered or not banned.isdisjoint(covered)


def ban_of(task: Task, tasks: Sequence[Task], state: State) -> Ban:
    """Until "which one?" is answered, it holds for every contender. `tasks` are those of its line."""
    act = task.act
    things, landmarks = _contenders(task.themes), _contenders(task.landmarks)
    region = tuple(sorted(place.name for place in task.goal.places)) if task.goal else ()
    verb, action = act.verb, act.action
    if act.kind == "handle" and task.goal:  # "keep it away from the laptop", "stay out of the bedroom"
        verb = action = "put" if act.themes else "go"
    ban = Ban(verb, act.particle, action, act.kind == "handle" and not task.goal, things, landmarks, region)
    if holders := _holders_to_be_left_full(act, state):
        return replace(ban, landmarks=holders, region=OUT_OF)
    if not is_sweeping(act, state):
        return ban
    said = next(one for one in act.themes if _is_anything(one, act.source, state))
    within = (one for part in _areas_said(said, act.source) for one in _meant(part, state))
    return replace(ban, things=tuple(within), spared=_spared(said, tasks, state))


def is_of_the_kind(ban: Ban, act: Act) -> bool:
    """ "Don't drop it" leaves one free to take it."""
    is_same_act = (ban.verb, ban.particle) == (act.verb, act.particle)
    is_same_way = act.action != "switch" or ban.particle == act.particle
    is_same_action = ban.action == act.action and act.action not in ("other", "put") and is_same_way
    both_lift = ban.action in LIFTING and act.action in LIFTING and not ENGLISH.facts.is_a_mishap(ban.verb)
    return ban.is_about_handling or is_same_act or is_same_action or both_lift


def with_areas(things: Iterable[Entity], scene: Scene) -> set[str]:
    """Their ids, and those of the areas that they are in."""
    areas = areas_in(scene)
    return {one.id for thing in things for one in (thing, *areas.of(thing))}


def _confirmed(memory: Memory, plan: Plan) -> Memory:
    """Without the bans on the things that its orders ask for."""
    asked_for, kept = _ids(role for task in plan.orders for role in (*task.themes, task.instrument) if role), []
    for ban in memory.bans:
        is_broken = any(_is_broken(ban, order, plan.read_in.scene) for order in plan.orders)
        others = tuple(one for one in ban.things if not (is_broken and one in asked_for))
        if others or not ban.things:
            kept.append(replace(ban, things=others))
    return replace(memory, forbidden=memory.forbidden - asked_for, bans=tuple(kept))


def _snag(order: Task, tasks: Sequence[Task], state: State) -> Snag | None:
    if order.act.forbidden:
        return None
    scene, memory = state.scene, state.memory
    own = [(task, ban_of(task, tasks, state)) for task in tasks if task.act.forbidden]
    bans = [ban for task, ban in own if _is_about_something(ban, task)]
    asked = _found(order.themes)
    if any(_keeps_from(ban, asked, order, scene) for ban in bans):
        return Snag.CONFLICT
    avoided = memory.forbidden.union(*(ban.things for ban in bans if _is_plain(ban, scene)))
    is_forbidden = any(thing.id in avoided for thing in disturbed(order, scene))
    return (
        Snag.DOUBT if order.snag is None and (is_forbidden or broken_by(order, (*memory.bans, *bans), scene)) else None
    )


def _is_broken(ban: Ban, order: Task, scene: Scene) -> bool:
    return _keeps_from(ban, handled(order, scene), order, scene)


def _keeps_from(ban: Ban, things: Sequence[Entity], order: Task, scene: Scene) -> bool:
    """Whether it forbids doing that with these things."""
    if ban.action == "go" and not ban.things:
        return _keeps_from_going(ban, things, order, scene)
    if ban.region == OUT_OF and ban.landmarks:
        return is_of_the_kind(ban, order.act) and _takes_from(ban.landmarks, things, scene)
    ids = with_areas((thing for thing in things if thing.id not in ban.spared), scene)
    is_on_those = not ids.isdisjoint(ban.things)
    is_on_any = bool(ids) and not ban.things and (order.act.action not in _HANDS_FREE or not ban.is_about_handling)
    if ban.landmarks or ban.region:
        return (is_on_those or is_on_any) and _is_at_the_place(ban, order, scene)
    return (is_on_those or is_on_any) and is_of_the_kind(ban, order.act)


def _keeps_from_going(ban: Ban, things: Sequence[Entity], order: Task, scene: Scene) -> bool:
    """To handle a thing, the robot must go to where that is."""
    met = [*things, *_found([order.recipient] if order.recipient else ())]
    if ban.region == OUT_OF:
        return any(with_areas([one], scene).isdisjoint(ban.landmarks) for one in (*met, *_found(order.landmarks)))
    if ban.landmarks:
        return not (with_areas(met, scene) | _reached(order, scene)).isdisjoint(ban.landmarks)
    if ban.region:
        return order.act.action == "go" and _is_at_the_place(ban, order, scene)
    may_be_far = bool(areas_in(scene).by_id) and order.act.action != "find"
    return order.act.action in ("go", "follow") or may_be_far


def _takes_from(holders: Ids, things: Sequence[Entity], scene: Scene) -> bool:
    """What only rides along with its holder stays in it."""
    room, staying = room_of(scene), set(holders) - {thing.id for thing in things}
    bearers = (int(room.bearers[room.row_of[thing.id]]) for thing in things if thing.id in room.row_of)
    beneath = (
        one for row in bearers if row != NOTHING for one in (room.entities[row], *room.under(room.entities[row]))
    )
    return any(one.id in staying for one in beneath)


def _holders_to_be_left_full(act: Act, state: State) -> Ids:
    """The bowl of "don't take anything out of the bowl", which also holds for what is put there later."""
    is_on_anything = len(act.themes) == 1 and ANAPHORA.is_anything(act.themes[0])
    if not (is_on_anything and act.source and state.scene.is_room) or _is_anything(act.themes[0], act.source, state):
        return ()
    return _meant(act.source, state)


def _is_at_the_place(ban: Ban, order: Task, scene: Scene) -> bool:
    """A ban on putting things on the tray leaves one free to put them beside it."""
    names = {place.name for place in order.goal.places} if order.goal else set()
    if not ban.landmarks:
        return names == set(ban.region)
    is_onto = bool(ban.region) and set(ban.region) <= _ONTO
    is_only_beside = is_onto and names.isdisjoint(_ONTO)
    reached = _reached(order, scene) - (_ids(order.landmarks) - _bearers(order, scene) if is_only_beside else set())
    return not reached.isdisjoint(ban.landmarks) or (_is_about_nearness(ban) and _ends_near(ban, order, scene))


def _is_about_nearness(ban: Ban) -> bool:
    return "near" in ban.region and ban.action != "go"


def _ends_near(ban: Ban, order: Task, scene: Scene) -> bool:
    ends = [one for one in order.ends if one.centre and one.id not in ban.landmarks]
    landmarks = [scene.by_id[one] for one in ban.landmarks if one in scene.by_id and scene.by_id[one].centre]
    gaps = (Pairs(Solids.of(ends), Solids.of([landmark])).gap for landmark in landmarks if ends)
    return any(own.min() < PLACING["away"] for own in gaps)


def _reached(order: Task, scene: Scene) -> set[str]:
    """The landmarks of its goal, what would carry its things, and the areas that those are in."""
    bearers = [scene.by_id[one] for one in _bearers(order, scene)]
    position = order.goal and order.goal.position
    spots = [Entity("", "spot", centre=position)] if position else []
    entered = {area.id for end in (*order.ends, *spots) for area in areas_in(scene).of(end)}
    return with_areas([*_found(order.landmarks), *bearers], scene) | entered


def _bearers(order: Task, scene: Scene) -> set[str]:
    """The floor carries everything, and so counts only for what would stand right on it."""
    bearers = {one for one in order.bearers if one in scene.by_id}
    return {one for one in bearers if not ENGLISH.nouns.is_floor(scene.by_id[one].label)} or bearers


def _surfaces_of(things: Sequence[Entity], scene: Scene) -> set[str]:
    """The furniture and floor that carry them already, on which they may be moved about."""
    below = (one for thing in things for one in room_of(scene).under(thing)) if scene.is_room else ()
    return {one.id for one in below if ENGLISH.nouns.is_furniture(one.label) or ENGLISH.nouns.is_floor(one.label)}


def _stacked_on(ids: frozenset[str], scene: Scene) -> set[str]:
    things = scene.entities if ids and scene.is_room else ()
    return {thing.id for thing in things if any(one.id in ids for one in room_of(scene).under(thing))}


def _is_anything(said: Description, source: Description | None, state: State) -> bool:
    areas, within = areas_in(state.scene), _areas_said(said, source)
    attributes = tuple(one for one in said.attributes if one != ANAPHORA.other)
    if not ANAPHORA.is_anything(replace(said, excluded=(), relations=(), attributes=attributes)):
        return False
    are_areas = all(part.type and areas.called(part.type) and _meant(part, state) for part in within)
    return are_areas and all(one.name in ("in", "from") for one in said.relations)


def _areas_said(said: Description, source: Description | None) -> list[Description]:
    return [*(part for one in said.relations for part in one.landmarks), *filter(None, [source])]


def _spared(said: Description, tasks: Sequence[Task], state: State) -> Ids:
    """What "but the bolts" or "else" leaves free. An exception that is unclear frees nothing."""
    referrals = (referral_of(every(part), state).resolution for part in said.excluded)
    spared = [thing.id for one in referrals if one.outcome() == "found" for thing in one.referents("found")]
    if said.another or ANAPHORA.other in said.attributes:
        ordered = (role for task in tasks if not task.act.forbidden for role in task.themes)
        spared += _contenders(ordered) or state.memory.focus
    return tuple(spared)


def _meant(said: Description, state: State) -> Ids:
    resolution = referral_of(every(said), state).resolution
    return tuple(thing.id for thing in resolution.referents(resolution.outcome()))


def _is_plain(ban: Ban, scene: Scene) -> bool:
    """True where its things are to be left alone altogether."""
    return ban.is_about_handling and bool(ban.things) and areas_in(scene).by_id.keys().isdisjoint(ban.things)


def _is_about_something(ban: Ban, task: Task) -> bool:
    """Not so of "don't do that", nor where it names a thing or a place that is not in view."""
    is_absent = any(roles and not _contenders(roles) for roles in (task.themes, task.landmarks))
    is_on_going = ban.action == "go" and ban.particle is None
    return bool(task.act.themes or ban.landmarks or ban.region or is_on_going) and not is_absent


def _ids(roles: Iterable[Role]) -> frozenset[str]:
    return frozenset(one for role in roles for one in role.ids)


def _found(roles: Iterable[Role]) -> list[Entity]:
    return [thing for role in roles if role.ids for thing in role.best]


def _contenders(roles: Iterable[Role]) -> Ids:
    return tuple(entity.id for role in roles if role.reference for entity in role.reference.referents)
