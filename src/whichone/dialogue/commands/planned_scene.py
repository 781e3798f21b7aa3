"""The scene and the talk as the earlier steps of a command leave them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.description import Description
from whichone.core.meaning import LIFTING
from whichone.core.scene import Entity
from whichone.dialogue.commands.plan import Role, Task
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.attributes import is_held
from whichone.space import picture
from whichone.space.stacks import NOTHING

_ROOMY = 2  # footprints
_MOST_COMPARED = 500  # boxes, each with each


@dataclass(frozen=True)
class PlannedScene:
    state: State = field(repr=False)
    held: frozenset[str]
    tasks: tuple[Task, ...] = ()
    lifted: frozenset[str] = frozenset()  # what the present step has yet to set down, and is in nothing's way
    spared: frozenset[str] = frozenset()  # what the command itself says to leave alone
    opening: PlannedScene | None = field(default=None, repr=False)  # before the first step, if this is after it

    @classmethod
    def of(cls, state: State) -> PlannedScene:
        return cls(state, frozenset(entity.id for entity in state.scene.entities if is_held(entity)))

    @property
    def things(self) -> Mapping[str, Entity]:
        return self.state.scene.by_id

    @cached_property
    def shunned(self) -> frozenset[str]:
        """What a goal keeps clear of."""
        memory = self.state.memory
        return memory.forbidden.union(self.spared, *(ban.landmarks for ban in memory.bans))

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
            pairs = [(row, int(below)) for row, below in enumerate(room.bearers) if below != NOTHING]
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
        """What cannot be lifted without upsetting something."""
        return frozenset(below for one, below in self.supports.items() if not self.carries(below, one))

    def carries(self, below: str, thing: str) -> bool:
        """True of a tray and a cup, and of a mug and a pen, but not of two blocks."""
        under, over = self.things[below].size, self.things[thing].size
        return under is not None and over is not None and under[0] * under[1] >= _ROOMY * over[0] * over[1]

    def load_of(self, thing: str, apart_from: Collection[str] = ()) -> list[str]:
        """All that is on or in it, at any height, from the bottom up."""
        load, waiting = list[str](), [thing]
        while waiting:
            waiting = [one for one in sorted(self.resting_on(waiting)) if one not in (thing, *load, *apart_from)]
            load += waiting
        return load

    def beneath(self, thing: str) -> list[str]:
        """What it rests on, what that rests on, and so on."""
        chain = [thing]
        while (below := self.supports.get(chain[-1])) and below not in chain:
            chain.append(below)
        return chain[1:]

    def with_things(self, changed: Iterable[Entity]) -> PlannedScene:
        by_id, state = {entity.id: entity for entity in changed}, self.state
        if not by_id:
            return self
        scene = replace(state.scene, entities=tuple(by_id.get(entity.id, entity) for entity in state.scene.entities))
        return replace(self, state=replace(state, context=replace(state.context, scene=scene)))

    def focused_on(self, roles: Iterable[Role]) -> State:
        """For reading a phrase in which "it", "one" and "other" go by these."""
        references = [role.reference for role in roles if role.reference]
        if not references:
            return self.state
        focus = tuple(entity.id for reference in references for entity in reference.best)
        noun = references[-1].referral.known.type or self.state.memory.noun
        return replace(self.state, memory=replace(self.state.memory, focus=focus, noun=noun))

    def after(self, task: Task) -> PlannedScene:
        """Where a thing is still unsettled, its best guess stands in."""
        tasks, action = (*self.tasks, task), task.act.action
        things = [entity for role in task.themes for entity in role.best]
        stage = replace(self, tasks=tasks, opening=self.opening or self)
        if task.act.forbidden or action not in LIFTING or not things:
            return stage
        ids = {entity.id for entity in things}
        if action == "take":  # it keeps its place, from which "two squares to the left" is measured
            return replace(stage, held=self.held | ids)
        still_held = {entity.id for entity in task.ends if is_held(entity)}
        return replace(stage.with_things(task.ends), held=(self.held - ids) | still_held)

    def role_of(self, said: Description) -> Role | None:
        """That of an earlier step, if the line says that it is the very same thing."""
        earlier = (role for task in self.tasks for role in task.roles)
        return next((role for role in earlier if said.mention is not None and role.said.mention == said.mention), None)

    def resting_on(self, ids: Collection[str]) -> frozenset[str]:
        return frozenset(one for one, below in self.supports.items() if below in ids)


def pointed_things(stage: PlannedScene) -> frozenset[str]:
    """Nothing can rest on a cone, nor on a block that has that shape."""
    names = {one: (entity.label, str(entity.attributes.get("shape", ""))) for one, entity in stage.things.items()}
    pointed = set(filter(ENGLISH.nouns.is_pointed, {name for own in names.values() for name in own if name}))
    return frozenset(one for one, own in names.items() if not pointed.isdisjoint(own))
