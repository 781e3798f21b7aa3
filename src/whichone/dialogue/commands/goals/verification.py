"""The search for a spot gives the best that there is. This refuses one that is still not where the words say."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from whichone.core.scene import Entity
from whichone.dialogue.commands.plan import Destination, Snag, Task
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.language import ENGLISH
from whichone.space.solids import Pairs, Solids

_HOLDING = ("on", "in")


def verified(task: Task, stage: PlannedScene) -> Task:
    goal = task.goal
    if goal is None or goal.position is None or not task.is_settled:
        return task
    width = max((max(thing.size[:2]) for thing in task.things if thing.size), default=0)
    if any(_gap(one, other) > width for one, other in combinations(_destinations(goal, task), 2)):
        return replace(task, snag=Snag.NO_GOAL, moves=(), ends=())
    bearers = [stage.things[one] for one in task.bearers if one in stage.things]
    if _is_the_floor(goal) and any(ENGLISH.nouns.is_furniture(one.label) for one in bearers):
        return replace(task, snag=Snag.NO_ROOM, moves=(), ends=())
    return task


def _destinations(goal: Destination, task: Task) -> list[list[Entity]]:
    """What the goal names, grouped so that it has to be reached in each group. Several things may be shared out."""
    destinations = []
    for place in goal.places:
        things = [thing for thing in goal.things_of(place) if thing.centre]
        if place.name in _HOLDING and len(task.things) == 1:
            destinations += [[thing] for thing in things]
        elif place.name in (*_HOLDING, "to") and things and not place.distance:
            destinations.append(things)
    return destinations


def _gap(these: Sequence[Entity], those: Sequence[Entity]) -> float:
    """Seen from above."""
    column = Solids.of(these)[np.arange(len(these))[:, None]]
    return float(Pairs(column, Solids.of(those)).level_gap.min())


def _is_the_floor(goal: Destination) -> bool:
    """One that the scene does not list."""
    return any((place.name, place.marker) == ("on", "floor") for place in goal.places)
