"""The moves of a step that places things, whatever its kind."""

from collections.abc import Callable
from dataclasses import replace

from whichone.core import limits
from whichone.dialogue.commands.moving import arranging, putting, restoring, sorting
from whichone.dialogue.commands.moving.fitting import HinderedError
from whichone.dialogue.commands.moving.rearrangement import Rearrangement, SnaggedError
from whichone.dialogue.commands.plan import Hindrance, Snag, Task
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.language import Cause

Planner = Callable[[Task, PlannedScene], Rearrangement]


def with_moves(task: Task, stage: PlannedScene) -> Task:
    """Or with what stands in their way. For a role that is unsettled, the best guess stands in."""
    if not task.things or not all(role.best or role.reference is None for role in task.landmarks):
        return task
    if len(task.things) > limits.MOVES:
        return hindered(task, Hindrance(Cause.TOO_MANY))
    try:
        return _planner(task)(task, stage).finished()
    except HinderedError as error:
        return hindered(task, error.hindrance) if task.is_settled else task
    except SnaggedError as error:
        goal = task.goal and replace(task.goal, snag=error.goal.snag, position=error.goal.position)
        return replace(task, goal=goal, snag=error.goal.snag if goal else Snag.NO_GOAL)


def hindered(task: Task, hindrance: Hindrance) -> Task:
    return replace(task, snag=Snag.HINDERED, hindrance=hindrance)


def _planner(task: Task) -> Planner:
    act, places = task.act, task.goal.places if task.goal else ()
    if act.kind == "again" or (act.kind == "undo" and act.distance):
        return restoring.nudged
    if act.kind == "undo":
        return restoring.undone
    if act.kind == "swap":
        return arranging.swapped
    if any(place.name == "former" for place in places):
        return restoring.put_back
    several = {"stack": arranging.stacked, "line": arranging.lined_up, "sort": sorting.sorted_out}
    is_one_onto_another = len(task.things) == 1 and task.goal is not None
    return several[act.kind] if act.kind in several and not is_one_onto_another else putting.put
