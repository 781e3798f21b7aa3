"""The scene and the talk as the earlier steps of a command leave them."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box
from whichone.core.description import Description
from whichone.core.scene import Entity, Scene
from whichone.dialogue.commands.plan import LIFTING, Destination, Task, Role
from whichone.dialogue.state import State
from whichone.listener.attributes import is_held
from whichone.space import picture
from whichone.space.stacks import NOTHING

_MOST_COMPARED = 500  # boxes, each with each


@dataclass(frozen=True)
class Stage:
    state: State = field(repr=False)
    held: frozenset[str]
    tasks: tuple[Task, ...] = ()

    @classmethod
    def of(cls, state: State) -> Stage:
        return cls(state, frozenset(entity.id for entity in state.scene.entities if is_held(entity)))

    @cached_property
    def has_positions(self) -> bool:
        return any(entity.centre for entity in self.state.scene.entities)

    @cached_property
    def supports(self) -> dict[str, str]:
        """What each thing rests on."""
        return {one: below for one, below in self.origins.items() if one not in self.held}

    @cached_property
    def origins(self) -> dict[str, str]:
        """The same, and what a thing was lifted from. A photo's loose boxes cannot show either."""
        scene = self.state.scene
        if scene.is_room:
            room = self.state.context.room
            pairs = [(row, int(below)) for row, below in enumerate(room.supports) if below != NOTHING]
            things = room.entities
        elif scene.photo is None and len(scene.entities) <= _MOST_COMPARED:
            things, boxes = scene.entities, box_math.stack(entity.box for entity in scene.entities)
            rests = (picture.on(boxes, boxes) > 0.9) & (boxes[:, None, 1] < boxes[:, 1])
            pairs = [(int(row), int(below)) for row, below in np.argwhere(rests)]
        else:
            return {}
        return {things[row].id: things[below].id for row, below in pairs}

    @cached_property
    def covered(self) -> frozenset[str]:
        return frozenset(self.supports.values())

    def focused_on(self, roles: Iterable[Role]) -> State:
        """For reading a phrase in which "it", "one" and "other" go by these."""
        references = [role.reference for role in roles if role.reference]
        if not references:
            return self.state
        focus = tuple(entity.id for reference in references for entity in reference.best)
        noun = references[-1].referral.known.type or self.state.memory.noun
        return replace(self.state, memory=replace(self.state.memory, focus=focus, noun=noun))

    def after(self, task: Task) -> Stage:
        """Where a thing is still unsettled, its best guess stands in."""
        tasks, action = (*self.tasks, task), task.act.action
        things = [entity for role in task.themes for entity in role.best]
        if task.act.forbidden or action not in LIFTING or not things:
            return replace(self, tasks=tasks)
        ids = {entity.id for entity in things}
        if action == "take":  # it keeps its place, from which "two squares to the left" is measured
            return Stage(self.state, self.held | ids, tasks)
        scene = self.state.scene
        moved = _moved(things[0], task.goal, scene) if task.goal else None
        state = self.state if moved is None else _with_entity(moved, self.state)
        return Stage(state, self.held - ids, tasks)

    def role_of(self, said: Description) -> Role | None:
        """That of an earlier step, if the line says that it is the very same thing."""
        earlier = (role for task in self.tasks for role in task.roles)
        return next((role for role in earlier if said.mention is not None and role.said.mention == said.mention), None)

    def resting_on(self, ids: Collection[str]) -> frozenset[str]:
        return frozenset(one for one, below in self.supports.items() if below in ids)


def _moved(thing: Entity, goal: Destination, scene: Scene) -> Entity | None:
    attributes = {key: value for key, value in thing.attributes.items() if key != "held"}
    if scene.is_room:
        return replace(thing, centre=goal.position, attributes=attributes) if goal.position else None
    landmarks = [entity for role in goal.landmarks for entity in role.best]
    if scene.photo or not landmarks:
        return None
    return replace(thing, xyxy=_box_by(thing.box, goal.place.name, landmarks[0].box), attributes=attributes)


def _box_by(own: Box, relation: str, landmark: Box) -> Box:
    """Where a box would roughly be in a diagram, after it is put so."""
    left, top, right, bottom = landmark
    width, height = own[2] - own[0], own[3] - own[1]
    starts = {"left": left - width, "right": right, "near": left - width if own[0] < left else right}
    start = starts.get(relation, (left + right - width) / 2)
    base = top if relation in ("on", "above") else bottom + height * (relation == "under")
    return start, base - height, start + width, base


def _with_entity(moved: Entity, state: State) -> State:
    entities = tuple(moved if entity.id == moved.id else entity for entity in state.scene.entities)
    return replace(state, context=replace(state.context, scene=replace(state.scene, entities=entities)))
