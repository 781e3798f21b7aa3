"""Plan a command step by step, each in the scene as the earlier ones leave it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import prod

from whichone.core.description import Determiner
from whichone.core.meaning import LIFTING, Act
from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.abilities import as_it_can, within_reach
from whichone.dialogue.commands.bans.enforcement import banned_things, heeding
from whichone.dialogue.commands.goals.landmarks import beside_the_same, is_only_there
from whichone.dialogue.commands.grounding import Grounder
from whichone.dialogue.commands.moving.putting import is_a_group, is_shared_out
from whichone.dialogue.commands.plan import Hindrance, Plan, Role, Snag, Task
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.dialogue.commands.role_context import Hindsight, RoleContext, slots_of
from whichone.dialogue.commands.rooms import within_areas, without_lifting_areas
from whichone.dialogue.commands.tasks import task_for
from whichone.dialogue.commands.tuning import PLAUSIBILITY
from whichone.dialogue.request import Request, Slot
from whichone.dialogue.state import State
from whichone.language import ENGLISH, Cause

_HOLDING = ("on", "in", "to")


def planned(request: Request, state: State, answers: Mapping[Slot, Reference]) -> Plan:
    """A second pass lets a later prohibition or goal settle an earlier theme."""
    acts = as_it_can(request.meaning.acts, state)
    grounder, known = Grounder(answers, request.pins), state.memory.forbidden
    pointed = _pointed_slot(acts, grounder) if state.context.gesture else None
    if pointed and is_only_there(acts[pointed.step]) and pointed.role == "goal":
        request = replace(request, spot=state.context.gesture)
    there = next((step for step, act in enumerate(acts) if is_only_there(act)), None)
    sights = [
        Hindsight(known, frozenset(), state.context.gesture, pointed, request.spot if step == there else None)
        for step in range(len(acts))
    ]
    # A threshold holds back the whole plan. Were it to steer the choice of readings, its promise would not hold.
    stage = PlannedScene.of(replace(state.seeing(None), threshold=0))
    tasks = _tasks(acts, stage, grounder, sights)
    wiser = [
        replace(sight, forbidden=known | banned_things(task, tasks, state), goals=_goals_for(task, tasks))
        for sight, task in zip(sights, tasks, strict=True)
    ]
    spared = frozenset(
        one
        for task in tasks
        if task.act.kind == "handle" and task.act.forbidden
        for role in task.themes
        for one in role.ids
    )
    must_keep_clear = bool(spared) and any(task.moves for task in tasks)
    if must_keep_clear or any(_may_change(task, sight) for task, sight in zip(tasks, wiser, strict=True)):
        tasks = _tasks(acts, replace(stage, spared=spared), grounder, wiser)
    return Plan(tuple(within_reach(task, state.actions) for task in heeding(tasks, state)), request, state)


def _tasks(acts: Sequence[Act], stage: PlannedScene, grounder: Grounder, sights: list[Hindsight]) -> list[Task]:
    tasks: list[Task] = []
    for step, (act, sight) in enumerate(zip(acts, sights, strict=True)):
        stage = stage.after(tasks[-1]) if tasks else stage
        task = task_for(RoleContext(step, within_areas(act, stage), stage, grounder, sight))
        act = replace(act, goal=beside_the_same(act, acts[step - 1].goal)) if step and act.goal else act
        tasks.append(_judged(without_lifting_areas(task, stage.state), stage))
    return tasks


def _judged(task: Task, stage: PlannedScene) -> Task:
    """With how plausible it is. One that can hardly be meant is asked about."""
    faults = set(_faults(task, stage))
    is_doubtful = "impossible" in faults or _is_oddly_put(task, stage)
    snag = Snag.DOUBT if is_doubtful and task.is_settled and not task.act.forbidden else task.snag
    if snag is None and not task.moves and (upset := _upset_by(task, stage)):
        task, snag = replace(task, hindrance=upset), Snag.DOUBT
    return replace(task, snag=snag, plausibility=prod(PLAUSIBILITY[fault] for fault in faults))


def _is_oddly_put(task: Task, stage: PlannedScene) -> bool:
    """Its words have found their things, but in a way that suggests a slip."""
    return (
        any(_excepts_nothing(role) or _is_too_few(role) for role in task.themes)
        or (len(stage.things) > 1 and any(map(_is_anything, task.themes)))
        or _names_one_thing_twice(task)
        or _has_several_holders(task, stage)
    )


def _upset_by(task: Task, stage: PlannedScene) -> Hindrance | None:
    """Of taking a block from under another, unless the speaker has said that it is there."""
    if any(place.name == "under" for role in task.themes for place in role.said.relations):
        return None
    themes = {thing.id for thing in task.things} if task.act.action in LIFTING and not task.act.forbidden else set()
    for below in sorted(themes & stage.covered) if stage.has_positions and task.is_settled else ():
        for one in sorted(stage.resting_on([below]) - themes):
            return Hindrance(Cause.LOADED, (stage.things[below], stage.things[one]))
    return None


def _has_several_holders(task: Task, stage: PlannedScene) -> bool:
    """Nothing ends up on the counter and on the sofa, nor on two plates."""
    if task.goal is None or task.act.kind == "sort":
        return False
    holding = [place.landmarks for place in task.goal.places if place.name in _HOLDING]
    roles = [task.goal.roles[said] for landmarks in holding for said in landmarks if said in task.goal.roles]
    is_spread = any(
        len(one.ids) > 1 and not (is_a_group(one, stage) or is_shared_out(one, task, stage)) for one in roles
    )
    return (is_spread and bool(task.themes)) or any(len(landmarks) > 1 for landmarks in holding)


def _names_one_thing_twice(task: Task) -> bool:
    """Then one of its names has been misheard, as in "the mug and the wug"."""
    named = [role.ids for role in task.themes if role.ids]
    return len(set(named)) < len(named)


def _is_anything(role: Role) -> bool:
    """True of a bare "something". Whoever says that seldom means that the sofa would do."""
    said = role.said
    says_nothing_of_it = not (said.type or said.use or said.is_modified)
    return said.proform == "thing" and said.determiner == Determiner.any(1) and says_nothing_of_it


def _is_too_few(role: Role) -> bool:
    """True where "them" has found one thing, unless that is a pair of scissors or the like."""
    is_plural = ENGLISH.anaphora.is_plural(role.said)
    return is_plural and len(role.best) == 1 and not ENGLISH.nouns.plural_name(role.best[0].label)


def _excepts_nothing(role: Role) -> bool:
    """True of "all the mugs but Anna's", where none is known to be hers."""
    if role.reference is None or not role.said.excluded:
        return False
    return 1 < len(role.best) == len(role.reference.referral.resolution.shortfall().of_the_kind)


def _faults(task: Task, stage: PlannedScene) -> Iterator[str]:
    if task.snag in (Snag.NO_THEME, Snag.NO_GOAL) and not (task.goal and task.goal.unlisted):
        yield "incomplete"
    if task.act.action not in LIFTING or task.act.forbidden:
        return
    themes = {entity.id for role in task.themes for entity in role.best}
    landmarks = [entity for role in task.landmarks for entity in role.best]
    if any(one in stage.covered and stage.resting_on([one]) - themes for one in themes):
        yield "covered"
    if themes and stage.held and not stage.tasks and themes.isdisjoint(stage.held):
        yield "not_held"
    is_onto = task.goal is not None and [place.name for place in task.goal.places] == ["on"]
    if is_onto and themes and themes <= stage.resting_on({entity.id for entity in landmarks}):
        yield "pointless"
    is_to_its_past = any(place.name == "former" for place in task.act.goal) or task.act.kind == "sort"
    is_own_goal = any(entity.id in themes for entity in landmarks) and task.is_settled and not is_to_its_past
    is_onto_its_load = is_onto and not stage.resting_on(themes).isdisjoint(entity.id for entity in landmarks)
    if is_own_goal or is_onto_its_load or task.snag in (Snag.NO_ROOM, Snag.UNMEASURABLE, Snag.HINDERED):
        yield "impossible"


def _goals_for(task: Task, tasks: list[Task]) -> frozenset[str]:
    """In this step or a later one that has the same theme."""
    sharing = (one for one in tasks if one.themes == task.themes and not one.act.forbidden)
    return frozenset(entity_id for one in sharing for role in one.landmarks for entity_id in role.ids)


def _may_change(task: Task, sight: Hindsight) -> bool:
    is_open = any(role.outcome == "ambiguous" for role in task.themes) and bool(sight.goals or sight.forbidden)
    return is_open or any(one in sight.goals | sight.forbidden for role in task.themes for one in role.ids)


def _pointed_slot(acts: Sequence[Act], grounder: Grounder) -> Slot | None:
    """A gesture goes with the first "that" or "there" that is still open, or else with the first thing named."""
    pointing, named = list[Slot](), list[Slot]()
    for step, act in enumerate(acts):
        things = {slot: said for slot, said in slots_of(step, act) if not said.person}
        named += things
        pointing += [slot for slot, said in things.items() if said.demonstrative]
        pointing = [slot for slot in pointing if not grounder.is_given(slot)]
        if any(place.name == "there" for place in act.goal):
            pointing.append(Slot(step, "goal"))
    return next(iter((*pointing, *(slot for slot in named if not grounder.is_given(slot)))), None)
