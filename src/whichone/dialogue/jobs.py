"""From a ready order to a job, and from the robot's report on it to the scene that it leaves."""

from dataclasses import replace

from whichone.core.description import A_BIT
from whichone.core.errors import InputError
from whichone.core.pose import Point
from whichone.core.scene import Entity
from whichone.dialogue import questions
from whichone.dialogue.binding import shared_noun
from whichone.dialogue.commands.bans.enforcement import is_of_the_kind
from whichone.dialogue.commands.plan import Plan, Task
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.dialogue.history import Deed, Job
from whichone.dialogue.memory import Memory
from whichone.dialogue.placements import placed, placement_among, placement_of
from whichone.dialogue.request import Request
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.attributes import is_held, with_grip, with_state


def promising(state: State, plan: Plan) -> State:
    """With the plan, which is ready, as the order that the robot is to report on."""
    memory, job = state.memory, _job_of(plan)
    request = replace(plan.request, progress="ready")
    return replace(
        state,
        memory=replace(
            memory, request=request, holder=None, history=replace(memory.history, promised=job, is_withdrawn=False)
        ),
    )


def withdrawing(state: State) -> State:
    history = state.memory.history
    return replace(
        state, memory=replace(state.memory, history=replace(history, is_withdrawn=history.promised is not None))
    )


def order_stands(memory: Memory) -> bool:
    """Whether the ready order is still wanted: it is not withdrawn, being corrected, or against a later ban."""
    job, request = memory.history.promised, memory.request
    is_being_replaced = request is not None and request.progress == "said" and bool(request.meaning.orders)
    if job is None or memory.history.is_withdrawn or is_being_replaced:
        return False
    on_its_things = [ban for ban in memory.bans if not (ban.region or set(ban.things).isdisjoint(job.handled))]
    is_banned = any(is_of_the_kind(ban, act) for ban in on_its_things for act in job.request.meaning.orders)
    return not is_banned and memory.forbidden.isdisjoint(job.handled)


def reported(state: State, is_done: bool) -> State:
    memory, job = state.memory, state.memory.history.promised
    if job is None:
        cause = (
            "the last ready order has been reported on already" if memory.history.jobs else "no order has been ready"
        )
        raise InputError(f"there is nothing to report as done or failed: {cause}")
    memory = replace(memory, history=memory.history.reported(is_done))
    if not is_done:
        return replace(state, memory=memory)
    if memory.request and memory.request.progress == "ready":  # its words may no longer be true of its things
        memory = replace(memory, request=replace(job.request, progress="done"))
    if job.handled and not questions.is_open(memory) and not memory.focus:
        memory = replace(memory, focus=job.handled, noun=shared_noun(job.handled, state))
    return replace(_after(job, state), memory=memory)


def _after(job: Job, state: State) -> State:
    stage = PlannedScene.of(state)
    ends = [placed(stage.things[one.id], one, stage) for one in job.after if one.id in stage.things]
    state = stage.with_things(ends).state
    if job.robot is None or (pose := state.scene.viewpoint) is None:
        return state
    scene = replace(state.scene, viewpoint=replace(pose, position=(*job.robot[:2], pose.position[2])))
    return replace(state, context=replace(state.context, scene=scene))


def _job_of(plan: Plan) -> Job:
    start = PlannedScene.of(plan.read_in)
    known = {**{one.id: one for role in plan.roles for one in role.best}, **start.things}
    ends: dict[str, Entity] = {}
    for task in plan.orders:
        ends |= {one.id: one for one in _effects(task, {**known, **ends})}
    changed = {one: _changed_keys(known[one], end) for one, end in ends.items()}
    return Job(
        _pinned(plan),
        tuple(Deed(thing.id, task.act.action, task.act.verb) for task in plan.orders for thing in task.things),
        before=tuple(placement_among(known[one], changed[one], start) for one in ends),
        after=tuple(placement_of(end, changed[one]) for one, end in ends.items()),
        robot=next(filter(None, map(_robots_goal, reversed(plan.orders))), None),
        undoes=sum(task.undoes for task in plan.orders),
        goes_on=_only_adjusts(plan),
    )


def _only_adjusts(plan: Plan) -> bool:
    """True of "a bit more", and of "a bit to the left" for what has just been put down."""
    (task, *more), earlier = plan.orders, plan.read_in.memory.history.in_force[:1]
    if more or task.undoes:
        return False
    is_slight = bool(task.act.goal) and all(one.distance == A_BIT and not one.landmarks for one in task.act.goal)
    is_the_same = bool(earlier) and all(thing.id in earlier[0].handled for thing in task.things)
    return task.act.kind in ("again", "undo") or (is_slight and is_the_same)


def _effects(task: Task, things: dict[str, Entity]) -> list[Entity]:
    """The things that it changes, as they will be."""
    act, themes = task.act, [things[one.id] for one in task.things]
    if goal := _robots_goal(task):
        return [_carried_to(goal, one) for one in things.values() if one.centre and is_held(one)]
    if task.ends:
        return list(task.ends)
    if act.action == "take":
        return [with_grip(one, True) for one in themes]
    if act.action in ("put", "bring"):  # where to, only a new view can show
        return [with_grip(one, False) for one in themes]
    word = ENGLISH.facts.state_after(act)
    return [with_state(one, word) for one in themes] if word else []


def _robots_goal(task: Task) -> Point | None:
    return task.goal.position if task.act.action == "go" and task.goal else None


def _carried_to(goal: Point, thing: Entity) -> Entity:
    assert thing.centre is not None
    return replace(thing, centre=(goal[0], goal[1], thing.centre[2]))


def _changed_keys(before: Entity, after: Entity) -> list[str]:
    old, new = before.attributes, after.attributes
    return [key for key in {**old, **new} if old.get(key) is not new.get(key)]


def _pinned(plan: Plan) -> Request:
    pins = {**plan.request.pins, **{role.slot: role.ids for role in plan.roles if role.ids and not role.said.person}}
    meaning = replace(plan.request.meaning, conditions=(), unheard=())
    return replace(plan.request, meaning=meaning, pins=pins, asked=None, is_confirmed=False, sureness=1)
