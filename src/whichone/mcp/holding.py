"""Scenes and conversations for a client that never deletes any: at a bound, the least recently used makes way."""

import math
from collections.abc import Iterable
from typing import Generic

from whichone.agent.agent import Agent
from whichone.agent.answer import Answer
from whichone.agent.expression import Expression
from whichone.core.scene import Entity, Scene
from whichone.keeping.bounds import Bounds
from whichone.keeping.kept import KeptScene, Talk, memory_of
from whichone.keeping.store import NotKeptError, Store, Value

_SCENES_IN_USE = 4  # the latest, which outlast idle conversations


class HeldScene(KeptScene):
    """It remembers what searches have found: the id of such a thing gives its box, but not what it is."""

    def __init__(self, scene: Scene, agent: Agent) -> None:
        self._searched: dict[str, Entity] = {}
        super().__init__(scene, agent)

    def note_finds(self, answers: Iterable[Answer]) -> None:
        referents = (thing for answer in answers for thing in answer.referents)
        self._searched |= {thing.id: thing for thing in referents if thing.id not in self.scene.by_id}

    def describe(self, entity: str) -> Expression:
        found = self._searched.get(entity)
        return self._agent.describe(self.scene, found) if found else super().describe(entity)


class Recent(Generic[Value]):
    """A store that knows the order of use. Its ids start with their noun, which tells them from paths."""

    def __init__(self, noun: str, most: int, remedy: str) -> None:
        # A chat may pause for hours, and nobody else is waiting for the room.
        self._store = Store[Value](noun, most, idle_seconds=math.inf)
        self._noun, self._prefix, self._most, self._remedy = noun, f"{noun}:", most, remedy
        self.by_age: dict[str, Value] = {}  # the least recently used first

    def is_id(self, name: str) -> bool:
        return name.startswith(self._prefix)

    def add(self, value: Value) -> str:
        if len(self.by_age) >= self._most:
            self.drop(next(iter(self.by_age)))
        name = self._prefix + self._store.add(value)
        self.by_age[name] = value
        return name

    def get(self, name: str) -> Value:
        if name not in self.by_age:
            raise NotKeptError(f'there is no {self._noun} "{name[:80]}", or it has made way for others; {self._remedy}')
        self.by_age[name] = self.by_age.pop(name)
        return self.by_age[name]

    def drop(self, name: str) -> None:
        del self.by_age[name]
        self._store.delete(name.removeprefix(self._prefix))


class Holdings:
    def __init__(self, bounds: Bounds) -> None:
        self.scenes = Recent[HeldScene]("scene", bounds.scenes, "call look with the path of its file")
        self.talks = Recent[Talk]("conversation", bounds.conversations, "call start_conversation")
        self._most_bytes = bounds.kept_memory

    def trim(self) -> None:
        """Old scenes go first, since they can be read again. The latest conversation has a bound of its own."""
        scenes, talks = list(self.scenes.by_age), list(self.talks.by_age)
        for name in (*scenes[:-_SCENES_IN_USE], *talks[:-1], *scenes[-_SCENES_IN_USE:]):
            if memory_of([*self.scenes.by_age.values(), *self.talks.by_age.values()]) <= self._most_bytes:
                return
            (self.scenes if self.scenes.is_id(name) else self.talks).drop(name)
