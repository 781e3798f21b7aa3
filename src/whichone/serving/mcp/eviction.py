"""Scenes and conversations for a client that never deletes any: at a bound, the least recently used makes way."""

import math

from whichone.serving.keeping.bounds import Bounds
from whichone.serving.keeping.kept import KeptScene, Talk, memory_of
from whichone.serving.keeping.store import Store, Value

_SCENES_IN_USE = 4  # the latest, which outlast idle conversations


class Recent(Store[Value]):
    """Its ids start with their noun, which tells them from paths."""

    def __init__(self, noun: str, most: int, remedy: str) -> None:
        # A chat may pause for hours, and nobody else is waiting for the room.
        super().__init__(noun, most, idle_seconds=math.inf, prefix=f"{noun}:")
        self._remedy = remedy

    def is_id(self, name: str) -> bool:
        return name.startswith(self._prefix)

    def _when_full(self) -> None:
        self.delete(self.ids()[0])

    def _why_not_kept(self, name: str) -> str:
        return f'there is no {self._noun} "{name[:80]}", or it has made way for others; {self._remedy}'


class Holdings:
    def __init__(self, bounds: Bounds) -> None:
        self.scenes = Recent[KeptScene]("scene", bounds.scenes, "call look with the path of its file")
        self.talks = Recent[Talk]("conversation", bounds.conversations, "call start_conversation")
        self._most_bytes = bounds.kept_memory

    def trim(self) -> None:
        """Old scenes go first, since they can be read again. The latest conversation has a bound of its own."""
        scenes, talks = self.scenes.ids(), self.talks.ids()
        for name in (*scenes[:-_SCENES_IN_USE], *talks[:-1], *scenes[-_SCENES_IN_USE:]):
            if memory_of([*self.scenes.values(), *self.talks.values()]) <= self._most_bytes:
                return
            (self.scenes if self.scenes.is_id(name) else self.talks).delete(name)
