"""What rooms and other areas mean for a command: which thing is meant, and where in one a thing or the robot goes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from whichone.core.description import EVERY, Description, Relation
from whichone.core.meaning import LIFTING, Act
from whichone.core.pose import Point
from whichone.core.scene import Entity
from whichone.dialogue.commands.goals.destinations import destination
from whichone.dialogue.commands.goals.solids import Packing
from whichone.dialogue.commands.grounding import among
from whichone.dialogue.commands.plan import Destination, Hindrance, Role, Snag, Task
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.dialogue.referring import referral_of
from whichone.dialogue.state import State
from whichone.language import ENGLISH, Cause
from whichone.listener.areas import areas_in
from whichone.space.solids import Pairs, Solids, norm, to_the_left
from whichone.space.tuning import ROOM

Places = tuple[Relation, ...]

NOUNS = ENGLISH.nouns
INTO = ("in", "to", "on", "there")

_THIN = 1e-3  # metres
_ALONG_A_SIDE = 15  # spots that are tried for the robot
_STEPPED_OVER, _DUCKED_UNDER = 0.05, 1.5  # metres above the floor
_MARGIN = 1  # metres round the things of an area that has no box of its own
_FOR_A_TABLE = 0.4  # metres: the widest thing that is put on one unasked
_MOST_SURFACES = 3  # that are tried


def within_areas(act: Act, stage: PlannedScene) -> Act:
    """With its things looked for in the room just gone to, and its goal in the room that it also names."""
    if not areas_in(stage.state.scene).by_id:
        return act
    if act.forbidden:
        return _as_keeping_out(act, stage.state)
    act = replace(act, goal=_merged(act.goal, stage.state))
    if (here := _gone_to(stage)) is None:
        return act
    there = Relation(
        "in", (Description(EVERY, among=frozenset([here.id])),), words=f"in {phrase_for(here, stage.state)}"
    )

    def narrowed(said: Description) -> Description:
        inside = replace(said, relations=(*said.relations, there))
        return inside if said.type and not ENGLISH.anaphora.is_personal(said) and _is_there(inside, stage) else said

    if act.themes:
        return replace(act, themes=tuple(map(narrowed, act.themes)), source=act.source and narrowed(act.source))
    return replace(act, goal=tuple(replace(one, landmarks=tuple(map(narrowed, one.landmarks))) for one in act.goal))


def located(
    goal: Destination,
    themes: tuple[Role, ...],
    stage: PlannedScene,
    thing: Entity | None = None,
    packing: Packing = Packing.HEAPED,
) -> Destination:
    """As `destination`, but its landmark may be an area. A thing then goes onto a table there, or else on the floor."""
    places, roles, areas = goal.places, goal.roles, areas_in(stage.state.scene)
    found = {said: role.best[0] for said, role in roles.items() if role.best and areas.has(role.best[0])}
    if not found:
        return destination(goal, themes, stage, thing, packing)
    said, area = next(iter(found.items()))
    if not (area.centre and stage.state.scene.is_room):
        return goal
    is_anywhere_in_it = len(places) == 1 and places[0].name in INTO
    if is_anywhere_in_it and not themes:
        return replace(goal, position=_standing_room(area, stage.state))
    onto = tuple(replace(one, name="on") if one.name in INTO and said in one.landmarks else one for one in places)
    things = [thing] if thing else []
    surfaces = [(one, stage) for one in _tables_in(area, things, stage)] if is_anywhere_in_it else []
    for surface, own_stage in (*surfaces[:_MOST_SURFACES], (area, _with_floor_of(area, things, stage))):
        stand_in = among(roles[said].slot, said, [surface.id], own_stage.state)
        placed = destination(replace(goal, places=onto, roles={**roles, said: stand_in}), themes, own_stage, thing)
        if placed.snag is None:
            break
    return replace(placed, places=places, roles=roles, sureness=1 if is_anywhere_in_it else placed.sureness)


def without_lifting_areas(task: Task, state: State) -> Task:
    areas = [one for role in task.themes if role.ids for one in role.best if areas_in(state.scene).has(one)]
    if not areas or task.act.forbidden or task.act.action not in LIFTING:
        return task
    return replace(task, snag=Snag.HINDERED, hindrance=Hindrance(Cause.NO_THING, (areas[0],)), moves=(), ends=())


def phrase_for(area: Entity, state: State) -> str:
    return ENGLISH.wording.area(areas_in(state.scene).name_of(area))


def _as_keeping_out(ban: Act, state: State) -> Act:
    """ "The office is off limits" is "don't go into the office", and "don't leave it" is "don't go out of it"."""
    is_leaving = ENGLISH.facts.is_leaving(ban)
    if not (ban.kind == "handle" or is_leaving) or ban.goal or not ban.themes:
        return ban
    resolutions = (referral_of(said, state).resolution for said in ban.themes)
    if not all(one.candidates and areas_in(state.scene).has(one.candidates[0][0]) for one in resolutions):
        return ban
    way = Relation("from" if is_leaving else "in", ban.themes)
    return replace(ban, kind="go", verb="go", themes=(), particle=None, goal=(way,))


def _gone_to(stage: PlannedScene) -> Entity | None:
    """In this command, or by the line before it."""
    areas, memory = areas_in(stage.state.scene), stage.state.memory
    walks = [task for task in stage.tasks if task.act.action == "go" and not task.act.forbidden]
    if walks:
        ids = [one for role in walks[-1].landmarks for one in role.ids]
    else:
        banned = {one for ban in memory.bans for one in (*ban.things, *ban.landmarks)}
        ids = [one for one in memory.focus if one not in banned and not stage.tasks]
    return areas.by_id.get(ids[0]) if len(ids) == 1 and areas.has_contents(ids[0]) else None


def _is_there(said: Description, stage: PlannedScene) -> bool:
    resolution = referral_of(said, stage.state).resolution
    return resolution.outcome() != "missing" and not resolution.unheard


def _merged(places: Places, state: State) -> Places:
    """ "Into the kitchen, on the table" is onto the table in the kitchen."""
    areas = areas_in(state.scene)

    def is_a_room(said: Description) -> bool:
        return any(areas.has_contents(area.id) for area in areas.called(said.type or ""))

    rooms = [one for one in places if one.name in INTO and any(map(is_a_room, one.landmarks))]
    others = [one for one in places if one not in rooms]
    if len(rooms) != 1 or not others or not all(one.landmarks for one in others):
        return places
    inside = Description(relations=(Relation("in", rooms[0].landmarks),))
    return tuple(replace(one, landmarks=tuple(part.plus(inside) for part in one.landmarks)) for one in others)


def _tables_in(area: Entity, things: Sequence[Entity], stage: PlannedScene) -> Iterator[Entity]:
    """The largest first, and none that a ban is about. What is too large for a table goes on none."""
    state, memory = stage.state, stage.state.memory
    if _width(things) > _FOR_A_TABLE:
        return
    banned = memory.forbidden.union((thing.id for thing in things), *(ban.landmarks for ban in memory.bans))
    inside = {one.id for one in areas_in(state.scene).within([area.id])} - banned
    for one in (one for one in state.context.things if one.id in inside and _width([one]) > _FOR_A_TABLE):
        is_for_people = NOUNS.is_kin("seat", one.label) or NOUNS.is_kin("bed", one.label)
        is_a_table = NOUNS.is_support(one.label) or (
            bool(stage.resting_on([one.id])) and not NOUNS.is_structure(one.label)
        )
        if is_a_table and not is_for_people:
            yield one


def _width(things: Sequence[Entity]) -> float:
    return max((max(thing.size[:2]) for thing in things if thing.size), default=0)


def _with_floor_of(area: Entity, things: Sequence[Entity], stage: PlannedScene) -> PlannedScene:
    """With that floor in the area's place, as a thing that can carry others."""
    scene = stage.state.scene
    entities = (
        *(one for one in scene.entities if one.id != area.id),
        _floor_of(area, stage.state, 1.5 * _width(things)),
    )
    context = replace(stage.state.context, scene=replace(scene, entities=entities))
    return replace(stage, state=replace(stage.state, context=context))


def _floor_of(area: Entity, state: State, beyond: float = 0) -> Entity:
    """One that only attributes name may have nothing but a mug in it, so it reaches a little beyond its things."""
    assert area.centre is not None
    (x, y, z), (length, width, height) = area.centre, area.size or (0, 0, 0)
    level = z - height / 2 if height > _STEPPED_OVER else z + height / 2
    if area.id not in state.scene.by_id or not area.size:
        floor = state.context.room.layout.floor
        level = floor if level - floor < _DUCKED_UNDER else level
        length, width = max(length + 2 * beyond, _MARGIN), max(width + 2 * beyond, _MARGIN)
    size = length, width, _THIN
    return Entity(
        area.id, "platform", attributes={"area": False}, centre=(x, y, level - _THIN / 2), size=size, yaw=area.yaw
    )


def _standing_room(area: Entity, state: State) -> Point:
    """The free spot that is nearest its middle, and within it if there is one."""
    room, floor, radius = state.context.room, Solids.of([_floor_of(area, state)]), ROOM["robot"] / 2
    level, axes = float(floor.top[0]), np.array([floor.heading[0], to_the_left(floor.heading[0])])
    lines = (np.linspace(-half, half, _ALONG_A_SIDE) for half in floor.half[0, :2] + _MARGIN)
    offsets = np.stack(np.meshgrid(*lines), -1).reshape(-1, 2)
    centres = np.column_stack([floor.centre[0, :2] + offsets @ axes, np.full(len(offsets), level + radius)])
    is_in_the_way = (room.solids.top > level + _STEPPED_OVER) & (room.solids.bottom < level + _DUCKED_UNDER)
    robots = Solids(centres[:, None], np.full((1, 1, 3), radius), np.zeros((1, 1)))
    is_taken = (Pairs(robots, room.solids[room.is_placed & is_in_the_way]).level_gap == 0).any(1)
    is_outside = (np.abs(offsets) > floor.half[0, :2]).any(1)
    x, y, z = (round(float(value), 4) + 0.0 for value in centres[np.lexsort((norm(offsets), is_outside, is_taken))[0]])
    return x, y, z
