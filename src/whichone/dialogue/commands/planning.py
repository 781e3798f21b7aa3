"""Plan a command step by step, each in the scene as the earlier ones leave it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import prod

from whichone.core.meaning import Act
from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.bans import banned_things, heeding
from whichone.dialogue.commands.casting import Casting, Hindsight, slots_of
from whichone.dialogue.commands.grounding import Grounder
from whichone.dialogue.commands.plan import LIFTING, Task, Plan, Role, Snag
from whichone.dialogue.commands.rooms import within_areas
from whichone.dialogue.commands.stage import Stage
from whichone.dialogue.commands.tuning import PLAUSIBILITY
from whichone.dialogue.memory import Request, Slot
from whichone.dialogue.state import State
from whichone.language import ENGLISH

_ONE_AT_A_TIME = ("on", "in", "to")  # nothing ends up on the counter and on the sofa


def planned(request: Request, state: State, answers: Mapping[Slot, Reference]) -> Plan:
    """A second pass lets a later prohibition or goal settle an earlier theme."""
    acts, grounder, known = request.meaning.acts, Grounder(answers, request.pins), state.memory.forbidden
    pointed = _pointed_slot(acts, grounder) if state.context.gesture else None
    sights = [Hindsight(known, gesture=state.context.gesture, pointed=pointed) for _ in acts]
    # A threshold holds back the whole plan. Were it to steer the choice of readings, its promise would not hold.
    stage = Stage.of(replace(state.seeing(None), threshold=0))
    tasks = _tasks(acts, stage, grounder, sights)
    wiser = [
        replace(sight, forbidden=known | banned_things(task, tasks, state), goals=_goals_for(task, tasks))
        for sight, task in zip(sights, tasks, strict=True)
    ]
    if any(_may_change(task, sight) for task, sight in zip(tasks, wiser, strict=True)):
        tasks = _tasks(acts, stage, grounder, wiser)
    return Plan(heeding(tasks, state), request, state)


def _tasks(acts: Sequence[Act], stage: Stage, grounder: Grounder, sights: list[Hindsight]) -> list[Task]:
    tasks: list[Task] = []
    for step, (act, sight) in enumerate(zip(acts, sights, strict=True)):
        stage = stage.after(tasks[-1]) if tasks else stage
        tasks.append(_judged(Casting(step, within_areas(act, stage), stage, grounder, sight).task(), stage))
    return tasks


def _judged(task: Task, stage: Stage) -> Task:
    """With how plausible it is. One that can hardly be meant is asked about."""
    faults = set(_faults(task, stage))
    is_doubtful = "impossible" in faults or any(_excepts_nothing(role) or _is_too_few(role) for role in task.themes)
    is_doubtful |= any(place.name in _ONE_AT_A_TIME and len(place.landmarks) > 1 for place in task.act.goal)
    snag = Snag.DOUBT if is_doubtful and task.is_settled and not task.act.forbidden else task.snag
    return replace(task, snag=snag, plausibility=prod(PLAUSIBILITY[fault] for fault in faults))


def _is_too_few(role: Role) -> bool:
    """True where "them" has found one thing, unless that is a pair of scissors or the like."""
    is_plural = ENGLISH.anaphora.is_plural(role.said)
    return is_plural and len(role.best) == 1 and not ENGLISH.nouns.plural_name(role.best[0].label)


def _excepts_nothing(role: Role) -> bool:
    """True of "all the mugs but Anna's", where none is known to be hers."""
    if role.reference is None or not role.said.excluded:
        return False
    return 1 < len(role.best) == len(role.reference.referral.resolution.shortfall().of_the_kind)


def _faults(task: Task, stage: Stage) -> Iterator[str]:
    if task.snag in (Snag.NO_THEME, Snag.NO_GOAL) and not (task.goal and task.goal.unlisted):
        yield "incomplete"
    if task.act.action not in LIFTING or task.act.forbidden:
        return
    themes = {entity.id for role in task.themes for entity in role.best}
    landmarks = [entity for role in task.landmarks for entity in role.best]
    if stage.resting_on(themes) - themes:
        yield "covered"
    if themes and stage.held and not stage.tasks and themes.isdisjoint(stage.held):
        yield "not_held"
    is_onto = task.goal is not None and [place.name for place in task.goal.places] == ["on"]
    if is_onto and themes and themes <= stage.resting_on({entity.id for entity in landmarks}):
        yield "pointless"
    is_own_goal = any(entity.id in themes for entity in landmarks) and task.is_settled
    is_on_a_point = is_onto and any(ENGLISH.nouns.is_pointed(entity.label) for entity in landmarks)
    is_onto_its_load = is_onto and not stage.resting_on(themes).isdisjoint(entity.id for entity in landmarks)
    if is_own_goal or is_on_a_point or is_onto_its_load or task.snag in (Snag.NO_ROOM, Snag.UNMEASURABLE):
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
        if any(place.name == "there" for place in act.goal):
            pointing.append(Slot(step, "goal"))
    return next((slot for slot in (*pointing, *named) if not grounder.is_given(slot)), None)
