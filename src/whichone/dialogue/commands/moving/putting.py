"""Put things somewhere: all in one place, or one for each landmark."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.scene import Entity
from whichone.dialogue.commands.goals.solids import Packing
from whichone.dialogue.commands.grounding import among
from whichone.dialogue.commands.moving.fitting import HinderedError, footprint_of
from whichone.dialogue.commands.moving.rearrangement import Rearrangement, SnaggedError
from whichone.dialogue.commands.plan import Destination, Role, Task
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.language import Cause
from whichone.space.solids import Solids
from whichone.space.wishes import PLACING, Apart

Errand = tuple[Entity, Destination]

_HOLDING = ("on", "in", "to")


def put(task: Task, stage: PlannedScene) -> Rearrangement:
    things = _moving_apart(task, stage)
    if task.goal is None:
        return _set_down(task, stage, things)
    shared = next((role for role in task.landmarks if is_shared_out(role, task, stage)), None)
    if shared is None:
        return sent([(thing, task.goal) for thing in things], task, stage)
    if len(things) < len(shared.best) and shared.said.each:
        raise HinderedError(Cause.NOT_ENOUGH)
    pairs = zip(things, nearest_each([[thing] for thing in things], shared.best), strict=True)
    return sent([(thing, goal_at(landmark, shared, task.goal, stage)) for thing, landmark in pairs], task, stage)


def sent(errands: Sequence[Errand], task: Task, stage: PlannedScene) -> Rearrangement:
    """Each as near the middle as may be; but if they do not all fit so, then more tightly."""
    for packing in (Packing.CENTRED, Packing.FROM_A_CORNER) if len(errands) > 1 else ():
        with suppress(SnaggedError):
            return _sent(errands, task, stage, packing)
    return _sent(errands, task, stage, Packing.HEAPED)


def is_shared_out(role: Role, task: Task, stage: PlannedScene) -> bool:
    """True of "each plate", and of "the plates" for several things, unless those are a stack."""
    assert task.goal is not None
    if len(role.best) < 2 or role.said.each or any(theme.said.each for theme in task.themes):
        return len(role.best) > 1
    holds = any(place.name in _HOLDING and task.goal.said_for(role) in place.landmarks for place in task.goal.places)
    return holds and len(task.things) > 1 and not is_a_group(role, stage)


def is_a_group(role: Role, stage: PlannedScene) -> bool:
    return bool(role.said.shape) or any(stage.supports.get(one.id) in role.ids for one in role.best)


def goal_at(landmark: Entity, role: Role, goal: Destination, stage: PlannedScene) -> Destination:
    """With one of the role's things in place of them all."""
    return replace(
        goal, roles={**goal.roles, goal.said_for(role): among(role.slot, role.said, [landmark.id], stage.state)}
    )


def nearest_each(groups: Sequence[Sequence[Entity]], landmarks: Sequence[Entity]) -> list[Entity]:
    """A landmark for each group, shared out evenly, so that the ways are short."""
    from scipy.optimize import linear_sum_assignment  # only now, since a plain command should not wait for it

    starts = np.array([np.mean([middle_of(one) for one in group], axis=0) for group in groups])
    ways = np.linalg.norm(starts[:, None] - [middle_of(one) for one in landmarks], axis=-1)
    rounds = [
        np.sqrt(ways) + turn * len(groups) * (np.sqrt(ways).max() + 1)
        for turn in range(ceil(len(groups) / len(landmarks)))
    ]
    _, columns = linear_sum_assignment(np.hstack(rounds))
    return [landmarks[column % len(landmarks)] for column in columns]


def middle_of(thing: Entity) -> tuple[float, ...]:
    """Seen from above, or in the picture."""
    if thing.centre:
        return thing.centre[:2]
    return tuple(box_math.centres(np.array(thing.xyxy)).tolist()) if thing.xyxy else (0, 0)


def _sent(errands: Sequence[Errand], task: Task, stage: PlannedScene, packing: Packing) -> Rearrangement:
    moves = Rearrangement(task, stage, (thing.id for thing, _ in errands))
    is_a_shift = not task.landmarks  # then one may go where another has been
    is_afresh = packing is Packing.FROM_A_CORNER
    if is_a_shift or is_afresh:
        moves.lift(thing for thing, _ in errands)
    for thing, goal in errands:
        if len(errands) > 1 and not is_afresh and _is_there(thing, goal, moves):
            moves.leave(thing)
        else:
            moves.send(thing, goal, packing)
    return moves


def _is_there(thing: Entity, goal: Destination, moves: Rearrangement) -> bool:
    is_plain = len(goal.places) == 1 and goal.place.name in _HOLDING and thing.centre is not None
    return is_plain and any(moves.start.supports.get(thing.id) in role.ids for role in goal.landmarks)


def _moving_apart(task: Task, stage: PlannedScene) -> list[Entity]:
    """What lies on top goes first, and else the largest. A stack moves as one."""
    things = {thing.id: stage.things.get(thing.id, thing) for thing in task.things}
    stacked = {one.id for role in task.themes if role.said.shape == "stack" for one in role.best}
    apart = [thing for one, thing in things.items() if not (one in stacked and stage.supports.get(one) in stacked)]
    return sorted(apart, key=lambda one: (-len(things.keys() & stage.beneath(one.id)), -footprint_of(one)))


def _set_down(task: Task, stage: PlannedScene, things: Sequence[Entity]) -> Rearrangement:
    """For "put it down" and "move it off the tray", where any free spot nearby will do."""
    moves = Rearrangement(task, stage, (thing.id for thing in things))
    is_taken_off = task.source is not None or task.act.particle not in (None, "down")
    for thing in things:
        below = [stage.things[one] for one in stage.beneath(thing.id) if is_taken_off]
        sources = [one for one in (task.source.best if task.source else below[-2:-1]) if one.centre]
        if thing.centre is None:
            moves.leave(thing)
            continue
        setting, start = moves.setting(thing), np.array(thing.centre[:2])
        if sources:
            off = Apart(setting.site.thing, Solids.of(sources[:1]), PLACING["widest_gap"], np.inf)
            moves.settle(thing, start, [moves.setting(sources[0]).base_ground], off)
        else:
            moves.settle(thing, start, setting.own_grounds, climbs=True)
    return moves
