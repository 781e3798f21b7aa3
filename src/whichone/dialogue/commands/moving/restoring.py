"""Moves that go by what was done: back to where a thing was, or a little further the same way."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import A_BIT
from whichone.core.scene import Entity
from whichone.dialogue.commands.goals.pixels import foot_of
from whichone.dialogue.commands.moving.fitting import HinderedError, bottom_of, height_of
from whichone.dialogue.commands.moving.rearrangement import Rearrangement
from whichone.dialogue.commands.plan import Hindrance, Task
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.dialogue.history import History, Job, Placement
from whichone.dialogue.placements import overlapped_by, placed, placement_among
from whichone.language import ENGLISH, Cause
from whichone.space.placing import Ground
from whichone.space.solids import Solids, norm, to_the_left, unit
from whichone.space.wishes import PLACING, Level, Past


def undone(task: Task, stage: PlannedScene) -> Rearrangement:
    history = stage.state.memory.history
    places: dict[str, Placement] = {}
    for job in history.in_force[: task.undoes]:
        for place in job.before:
            later = places[place.id].attributes if place.id in places else {}
            places[place.id] = replace(place, attributes={**later, **place.attributes})
    for one in [one for one, place in places.items() if place.is_held]:  # nothing is put back into the air
        places[one] = history.former(one) or replace(places[one], attributes={})
    moves = _restored([place for one, place in places.items() if one in stage.things], task, stage)
    last = history.latest
    is_another_try = last is not None and last.outcome == "failed" and last.undoes > 0
    if last not in (None, history.carried_out[-1]) and not is_another_try:
        moves.doubt = Hindrance(Cause.NOT_YET_DONE)
    return moves


def put_back(task: Task, stage: PlannedScene) -> Rearrangement:
    """To where the themes were, or to where the goal's landmark was."""
    assert task.goal is not None
    is_first = any(place.marker == "first" for place in task.goal.places)
    others = [one for role in task.landmarks for one in role.best if one not in task.things]
    if others:
        return _in_place_of(others[0], is_first, task, stage)
    is_everything = any(ENGLISH.anaphora.is_anything(role.said) for role in task.themes)
    places = [place for thing in task.things if (place := _former(thing, is_first or is_everything, stage))]
    return _restored(places, task, stage)


def nudged(task: Task, stage: PlannedScene) -> Rearrangement:
    """Further the way that the last order went, or a little way back."""
    job, distance = stage.state.memory.history.carried_out[-1], task.act.distance or A_BIT
    was_measured = any(
        one.distance and one.distance.unit == "metre" for act in job.request.meaning.acts for one in act.goal
    )
    if was_measured and distance.unit == "width" and distance.amount > 1:  # after "15 cm", "5" is no five widths
        raise HinderedError(Cause.NO_UNIT)
    things = [stage.things[thing.id] for thing in task.things]
    moves = Rearrangement(task, stage, (thing.id for thing in things))
    moves.lift(things)
    for thing in things:
        way = _way_of(thing, job, stage)
        if way is None or distance.unit == "degree" or (distance.unit == "metre" and not thing.centre):
            raise HinderedError(Cause.NOTHING_TO_REPEAT)
        width = moves.setting(thing).site.width if thing.centre else thing.box[2] - thing.box[0]
        length = distance.amount * (width if distance.unit == "width" else 1)
        if task.act.kind == "undo" and distance.unit == "width":
            length = min(length, float(norm(way)) / 2)
        _push(thing, unit(way) * (-1 if task.act.kind == "undo" else 1), length, moves)
    return moves


def has_moved(thing: Entity, stage: PlannedScene) -> bool:
    return _is_moved_in_this_line(thing, stage) or stage.state.memory.history.former(thing.id) is not None


def _push(thing: Entity, way: Floats, length: float, moves: Rearrangement) -> None:
    if thing.centre is None:
        x, y = np.round(foot_of(thing) + way * length).astype(int).tolist()
        moves.put_at(thing, (x, y))
        return
    start = np.array(thing.centre[:2])
    end = start + way * length
    wishes = Past(start + way * length / 4, way, 0), Level(start, to_the_left(way), PLACING["cornered"])
    position = moves.nearest(thing, end, moves.setting(thing, at_the_start=True).own_grounds, *wishes)
    offset = np.array(position[:2]) - end
    if (offset @ way < -0.8 * length) or norm(offset) > max(length, 2 * PLACING["widest_gap"]):
        raise HinderedError(Cause.NO_SPACE, thing)
    moves.put(thing, position)


def _way_of(thing: Entity, job: Job, stage: PlannedScene) -> Floats | None:
    """Away from a landmark that it was put to one side of, towards one that it was put near, or else as it went."""
    before, after = job.before_of(thing.id), next((one for one in job.after if one.id == thing.id), None)
    if before is None or after is None or (start := _flat(before)) is None or (end := _flat(after)) is None:
        return None
    landmarks = [one for slot, ids in job.request.pins.items() if slot.role == "goal" for one in ids]
    names = {place.name for act in job.request.meaning.orders[-1:] for place in act.goal}
    landmark = stage.things.get(landmarks[0]) if len(landmarks) == 1 else None
    if landmark and landmark.centre and landmark.id not in stage.beneath(thing.id):
        outwards = end - landmark.centre[:2]
        return -outwards if names & {"near", "to", "touching"} else outwards
    way = (end - start) * (-1 if job.request.meaning.orders[-1].kind == "undo" and job.goes_on else 1)
    return way if norm(way) > PLACING["overlap"] else None


def _flat(place: Placement) -> Floats | None:
    return np.array(place.centre[:2]) if place.centre else np.array(place.foot, float) if place.foot else None


def _former(thing: Entity, is_first: bool, stage: PlannedScene) -> Placement | None:
    history: History = stage.state.memory.history
    if is_first and not history.is_whole:
        raise HinderedError(Cause.FORGOTTEN)
    remembered = history.first(thing.id) if is_first else history.former(thing.id)
    opening = stage.opening or stage
    was_standing = thing.id in opening.things and thing.id not in opening.held
    if was_standing and _is_moved_in_this_line(thing, stage) and not (is_first and remembered):
        return placement_among(opening.things[thing.id], (), opening)
    return remembered


def _is_moved_in_this_line(thing: Entity, stage: PlannedScene) -> bool:
    earlier = (one.id for task in stage.tasks if not task.act.forbidden for one in task.ends)
    return thing.id in earlier or (thing.id in stage.held and thing.id not in (stage.opening or stage).held)


def _restored(places: Sequence[Placement], task: Task, stage: PlannedScene) -> Rearrangement:
    if not places:
        is_one = len(task.things) == 1
        raise HinderedError(Cause.NOT_MOVED, *task.things) if is_one else HinderedError(Cause.NOTHING_DONE)
    moves = Rearrangement(task, stage, (place.id for place in places))
    moves.lift(stage.things[place.id] for place in places)
    for place in _from_the_bottom(places):
        thing = stage.things[place.id]
        if place.centre is None:
            moves.restore(thing, place)
            continue
        place = _following_its_bearer(place, thing, moves)
        in_the_way = [
            one for one in overlapped_by(placed(thing, place, stage), moves.stage) if one.id not in place.touching
        ]
        if in_the_way:
            raise HinderedError(Cause.IN_THE_WAY, thing, in_the_way[0])
        moves.restore(thing, place)
    return moves


def _from_the_bottom(places: Sequence[Placement]) -> list[Placement]:
    bearers = {place.id: place.bearer for place in places}

    def storey(one: str | None) -> int:
        chain = [one]
        while chain[-1] in bearers and len(chain) <= len(bearers):
            chain.append(bearers[chain[-1] or ""])
        return len(chain)

    return sorted(places, key=lambda place: storey(place.id))


def _following_its_bearer(place: Placement, thing: Entity, moves: Rearrangement) -> Placement:
    """A cup goes back onto its tray, wherever that is now."""
    if place.bearer is None or place.bearer_centre is None or place.centre is None:
        return place
    bearer = moves.stage.things.get(place.bearer)
    if bearer is None or bearer.centre is None or bearer.id in moves.stage.lifted:
        raise HinderedError(Cause.NO_LONGER_THERE, thing)
    shift = np.subtract(bearer.centre, place.bearer_centre)
    x, y, z = np.add(place.centre, shift).tolist()
    return replace(place, centre=(x, y, z)) if norm(shift) > PLACING["overlap"] else place


def _in_place_of(other: Entity, is_first: bool, task: Task, stage: PlannedScene) -> Rearrangement:
    if (place := _former(other, is_first, stage)) is None:
        raise HinderedError(Cause.NOT_MOVED, other)
    things = [stage.things.get(thing.id, thing) for thing in task.things]
    moves = Rearrangement(task, stage, (thing.id for thing in things))
    for thing in things:
        if place.centre and thing.centre:
            there = _following_its_bearer(place, other, moves)
            _take_over(placed(other, there, stage), thing, stage.things.get(place.bearer or ""), moves)
        elif place.foot and thing.xyxy:
            moves.put_at(thing, place.foot)
        else:
            raise HinderedError(Cause.UNPLACED, other)
    return moves


def _take_over(ghost: Entity, thing: Entity, bearer: Entity | None, moves: Rearrangement) -> None:
    """Its old spot, or one just beside it if the thing is larger."""
    assert ghost.centre is not None
    moves.lift([thing])
    spot, ground = np.array(ghost.centre[:2]), Ground(bottom_of(ghost), Solids.of([bearer]) if bearer else None)
    position = moves.nearest(thing, spot, [ground])
    reach = max(moves.setting(thing).site.width, *(ghost.size or (0, 0))[:2])
    if norm(np.array(position[:2]) - spot) > reach * len(moves.task.things) / 2 + PLACING["widest_gap"]:
        wanted = replace(thing, centre=(*ghost.centre[:2], ground.level + height_of(thing) / 2))
        in_the_way = [one for one in overlapped_by(wanted, moves.stage) if bearer is None or one.id != bearer.id]
        raise (
            HinderedError(Cause.IN_THE_WAY, thing, in_the_way[0])
            if in_the_way
            else HinderedError(Cause.NO_SPACE, thing)
        )
    moves.put(thing, position)
