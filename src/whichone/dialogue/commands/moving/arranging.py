"""Swap two things, stack several, or line them up."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Description, Relation
from whichone.core.scene import Entity
from whichone.dialogue.commands.goals.pixels import foot_of
from whichone.dialogue.commands.grounding import among
from whichone.dialogue.commands.moving.fitting import HinderedError, bottom_of, footprint_of, height_of
from whichone.dialogue.commands.moving.ordering import in_order
from whichone.dialogue.commands.moving.putting import middle_of
from whichone.dialogue.commands.moving.rearrangement import Rearrangement, SnaggedError
from whichone.dialogue.commands.plan import Destination, Task
from whichone.dialogue.commands.planned_scene import PlannedScene, pointed_things
from whichone.dialogue.placements import overlapped_by
from whichone.language import Cause
from whichone.space.placing import Ground
from whichone.space.solids import Solids, to_the_left
from whichone.space.wishes import PLACING, axes_of


def swapped(task: Task, stage: PlannedScene) -> Rearrangement:
    things = _as_they_stand(task, stage)
    if len(things) != 2:
        raise HinderedError(Cause.NOT_TWO)
    lower, upper = sorted(things, key=bottom_of)
    if lower.id in stage.beneath(upper.id) and lower.centre:
        return _swapped_in_a_stack(lower, upper, task, stage)
    moves = _lifting(things, task, stage)
    for thing, other in sorted((things, things[::-1]), key=lambda pair: -footprint_of(pair[0])):
        if thing.centre and other.centre:
            moves.settle(thing, np.array(other.centre[:2]), grounds_of(other, moves))
        elif thing.xyxy and other.xyxy:
            moves.put_at(thing, foot_of(other))
        else:
            raise HinderedError(Cause.UNPLACED, thing if other.centre or other.xyxy else other)
    return moves


def stacked(task: Task, stage: PlannedScene) -> Rearrangement:
    """Things that are named one by one go in that order, from the bottom. Otherwise the largest is lowest."""
    things, pointed = _several(task, stage), pointed_things(stage)
    things.sort(key=lambda one: (_turn_of(one, task), -round(footprint_of(one), 4), bottom_of(one)))
    things.sort(key=lambda one: one.id in pointed)
    return _piled(in_order(things, task.act, stage.state), task, stage)


def lined_up(task: Task, stage: PlannedScene) -> Rearrangement:
    """Things that are named one by one go in that order, from the left. Otherwise they keep theirs."""
    things = _several(task, stage)
    moves = _lifting(things, task, stage)
    rightwards = _rightwards(things[0], moves)
    things.sort(key=lambda one: (_turn_of(one, task), float(rightwards @ middle_of(one))))
    lay_in_a_row(in_order(things, task.act, stage.state), task.goal, moves)
    return moves


def lay_in_a_row(things: Sequence[Entity], goal: Destination | None, moves: Rearrangement, margin: float = 0) -> None:
    """Across the view if there is room for that, and else away from it. `margin` is kept free round the row."""
    if not all(thing.centre for thing in things):
        moves.send(things[0], goal) if goal else moves.leave(things[0])
        for before, thing in pairwise(things):
            moves.send(thing, _by("right", before, moves))
        return
    across = _rightwards(things[0], moves)
    ways = [across, to_the_left(across)]
    sides = {place.name for place in goal.places} if goal else set()
    runs_along_a_side = "end" in sides and not sides.isdisjoint(("left", "right"))
    for way in ways[::-1] if runs_along_a_side else ways:
        if _laid(things, way, goal, moves, margin):
            return
    raise HinderedError(Cause.NO_SPACE, things[-1])


def grounds_of(thing: Entity, moves: Rearrangement) -> list[Ground]:
    """What it stood on at the start, even if that is only a block."""
    setting, bearer = (
        moves.setting(thing, at_the_start=True),
        moves.start.things.get(moves.start.supports.get(thing.id, "")),
    )
    if bearer is None or moves.start.carries(bearer.id, thing.id):
        return setting.own_grounds
    return [Ground(bottom_of(thing), Solids.of([bearer]))]


def _laid(things: Sequence[Entity], way: Floats, goal: Destination | None, moves: Rearrangement, margin: float) -> bool:
    """The row is placed as one long thing."""
    solids = Solids.of(things)
    widths = 2 * solids.reach(way)
    gap = min(PLACING["in_a_row"] * float(np.median(widths)), PLACING["widest_gap"])
    for apart in (
        one.distance for one in moves.task.act.goal if one.name == "far" and one.distance and not one.landmarks
    ):
        gap = apart.amount * (float(np.median(widths)) if apart.unit == "width" else 1)
    ends = np.cumsum(widths + gap) - gap
    size = (ends[-1] + 2 * margin, 2 * (solids.reach(to_the_left(way)).max() + margin), 2 * solids.half[:, 2].max())
    ground = moves.setting(things[0], at_the_start=True).base_ground
    middle = solids.centre[:, :2].mean(0)
    row = replace(
        things[0], centre=(*middle, ground.level + size[2] / 2), size=size, yaw=float(np.arctan2(way[1], way[0]))
    )
    trial = moves.trying(row)
    try:
        centre = trial.spot_for(row, goal).position if goal else trial.nearest(row, middle, [ground])
    except (HinderedError, SnaggedError) as error:
        if isinstance(error, SnaggedError) and error.goal.snag and error.goal.snag.can_be_asked_about:
            raise
        return False
    if centre is None or not _lies_wholly_on_something(replace(row, centre=centre), trial):
        return False
    for thing, end, width in zip(things, ends, widths, strict=True):
        x, y = np.array(centre[:2]) + way * (end - width / 2 - ends[-1] / 2)
        moves.put(thing, (x, y, centre[2] - size[2] / 2 + height_of(thing) / 2))
    return True


def _lies_wholly_on_something(row: Entity, trial: Rearrangement) -> bool:
    stage = trial.stage.with_things([row])
    bearer = stage.things.get(stage.supports.get(row.id, ""))
    if bearer is None:
        return True
    own, surface = Solids.of([row]), Solids.of([bearer])
    return all(
        own.reach(axis)[0] <= half + 1e-3 for axis, half in zip(axes_of(surface), surface.half[0, :2], strict=True)
    )


def _rightwards(thing: Entity, moves: Rearrangement) -> Floats:
    """Along that side of its surface which runs most nearly from the viewer's left to their right."""
    if thing.centre is None:
        return np.array([1.0, 0])
    setting = moves.setting(thing, at_the_start=True)
    right = -to_the_left(setting.forward(None))
    axes = axes_of(setting.base_ground.surface or setting.site.thing)
    return np.asarray(max((*axes, *-axes), key=lambda axis: axis @ right))


def _piled(things: Sequence[Entity], task: Task, stage: PlannedScene, foot: Entity | None = None) -> Rearrangement:
    """Where the goal says, or else where the lowest of them, or `foot`, stands."""
    moves, base = _lifting(things, task, stage), things[0]
    for thing in things[:-1]:
        if load := moves.load_of(thing):
            raise HinderedError(Cause.IN_THE_WAY, thing, load[0])
    by_id = {thing.id: thing for thing in things}
    foot = foot or next((by_id[one] for one in reversed(stage.beneath(base.id)) if one in by_id), base)
    if task.goal:
        moves.send(base, task.goal)
    elif foot is base or not foot.centre:
        moves.leave(base)
    else:
        moves.settle(base, np.array(foot.centre[:2]), grounds_of(foot, moves))
    for below, thing in pairwise(things):
        _put_onto(moves.now(below), thing, moves)
    return moves


def _put_onto(below: Entity, thing: Entity, moves: Rearrangement) -> None:
    if not (below.centre and thing.centre):
        moves.send(thing, _by("on", below, moves))
        return
    centre = (*below.centre[:2], below.centre[2] + (height_of(below) + height_of(thing)) / 2)
    round_it = {one.id for one in overlapped_by(below, moves.stage)}
    if hit := [one for one in overlapped_by(replace(thing, centre=centre), moves.stage) if one.id not in round_it]:
        raise HinderedError(Cause.IN_THE_WAY, thing, hit[0])
    moves.put(thing, centre)


def _swapped_in_a_stack(lower: Entity, upper: Entity, task: Task, stage: PlannedScene) -> Rearrangement:
    column = [lower.id, *stage.load_of(lower.id)]
    other = {lower.id: upper.id, upper.id: lower.id}
    if any(len(stage.resting_on([one])) > 1 for one in column):
        raise HinderedError(Cause.IN_THE_WAY, lower, stage.things[next(one for one in column if one not in other)])
    return _piled([stage.things[other.get(one, one)] for one in column], task, stage, foot=lower)


def _by(relation: str, landmark: Entity, moves: Rearrangement) -> Destination:
    said = Description(among=frozenset([landmark.id]))
    role = among(moves.task.themes[0].slot, said, [landmark.id], moves.stage.state.adopting([landmark]))
    return Destination((Relation(relation, (said,)),), {said: role})


def _lifting(things: Sequence[Entity], task: Task, stage: PlannedScene) -> Rearrangement:
    moves = Rearrangement(task, stage, (thing.id for thing in things))
    moves.lift(things)
    return moves


def _turn_of(thing: Entity, task: Task) -> int:
    """Where the themes are named one by one, which of them it is."""
    are_single = [len(role.best) == 1 for role in task.themes]
    turns = [turn for turn, role in enumerate(task.themes) if are_single[turn] and role.best[0].id == thing.id]
    return turns[0] if turns and sum(are_single) > 1 else 0


def _several(task: Task, stage: PlannedScene) -> list[Entity]:
    things = _as_they_stand(task, stage)
    if len(things) < 2:
        raise HinderedError(Cause.NOT_SEVERAL)
    return things


def _as_they_stand(task: Task, stage: PlannedScene) -> list[Entity]:
    return [stage.things.get(thing.id, thing) for thing in task.things]
