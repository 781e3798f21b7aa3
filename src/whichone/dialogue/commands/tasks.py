"""One act of a command, with its roles filled and its moves worked out."""

from dataclasses import replace

from whichone.core.description import Description
from whichone.core.meaning import LIFTING
from whichone.dialogue.commands.goals.landmarks import goal_for
from whichone.dialogue.commands.goals.verification import verified
from whichone.dialogue.commands.last_themes import about_the_last
from whichone.dialogue.commands.moving.moves import hindered, with_moves
from whichone.dialogue.commands.plan import Destination, Hindrance, Role, Snag, Task
from whichone.dialogue.commands.role_context import RoleContext
from whichone.dialogue.commands.rooms import located
from whichone.dialogue.commands.themes import source_under, themes_for
from whichone.dialogue.request import Slot
from whichone.language import ENGLISH, Cause
from whichone.space.relations import PLACEABLE


def task_for(cast: RoleContext) -> Task:
    act, unheard = cast.act, tuple[str, ...]()
    source, recipient, instrument = (_extra(cast, name) for name in ("source", "recipient", "instrument"))
    if source and source.outcome == "missing" and cast.stage.state.scene.source.is_partial:
        unheard, source = (source.words,), None
    themes = themes_for(cast, source)
    if source and source.outcome == "ambiguous":
        source = source_under(cast, themes, source)
    goal = goal_for(cast, themes) if act.goal else None
    if themes and not act.forbidden:
        unheard += tuple(ENGLISH.realise.relation(place) for place in act.goal if place.name not in PLACEABLE)
    lifted = {one for role in themes for one in role.ids} if act.action in LIFTING else set()
    load = cast.stage.resting_on(lifted) if lifted else frozenset()
    snag = None if act.forbidden else _snag(cast, themes, goal)
    if snag is None and not (goal or act.forbidden) and _leaves_the_table(source, cast):
        act, snag = replace(act, verb="put"), Snag.NO_GOAL
    task = Task(act, themes, goal, source, recipient, unheard, snag, instrument, load)
    if act.forbidden:
        return task
    if act.kind == "again" or (act.kind == "undo" and (act.distance or not act.themes)):
        return about_the_last(task, Slot(cast.step, "theme"), cast.stage)
    if (
        act.takes_back
        and act.action in LIFTING
        and not (cast.stage.tasks or cast.stage.state.memory.history.in_force or task.is_settled)
    ):
        return hindered(replace(task, themes=()), Hindrance(Cause.NOTHING_DONE))
    if snag is None and _places_things(task):
        return verified(with_moves(task, cast.stage), cast.stage)
    if snag is None and goal:
        goal = located(goal, themes, cast.stage, next(iter(task.things), None))
    return verified(replace(task, goal=goal, snag=snag or (goal.snag if goal else None)), cast.stage)


def _snag(cast: RoleContext, themes: tuple[Role, ...], goal: Destination | None) -> Snag | None:
    act = cast.act
    if not themes and act.action != "go" and (act.action != "other" or not goal):
        return Snag.NO_THEME
    if act.action == "go" and any(place.name == "former" for place in act.goal):
        return Snag.NO_GOAL
    if goal:
        return goal.snag
    needs_a_goal = act.action == "go" or (act.kind == "put" and ENGLISH.facts.needs_a_place(act) and not act.source)
    says_enough = act.recipient or (act.particle and not themes)  # "turn around"
    return Snag.NO_GOAL if (act.goal and act.kind != "line") or (needs_a_goal and not says_enough) else None


def _leaves_the_table(source: Role | None, cast: RoleContext) -> bool:
    """True of "clear the table" where the scene is a table top, and has no other place to put things."""
    context = cast.stage.state.context
    is_off_it = cast.act.action == "put" and source is not None and context.table in source.ids
    return is_off_it and not any(map(ENGLISH.nouns.is_floor, context.scene.labels))


def _extra(cast: RoleContext, name: str) -> Role | None:
    said: Description | None = getattr(cast.act, name)
    if said is None:
        return None
    return cast.stage.role_of(said) or cast.role(Slot(cast.step, name), said, cast.before)


def _places_things(task: Task) -> bool:
    """What is handed to somebody is not placed."""
    if task.act.action not in LIFTING or not task.themes:
        return False
    return task.goal is not None or (task.act.action == "put" and task.recipient is None)
