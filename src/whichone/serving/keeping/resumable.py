"""What it would take to resume a conversation, kept up as it grows."""

import json
from typing import Any

from whichone.agent.conversation import Conversation, state_of, transcript_of
from whichone.core.scene import Scene
from whichone.dialogue.memory_json import memory_to_dict
from whichone.formats.corpora.native import view_to_dict
from whichone.serving.keeping.memory_size import parsed_bytes


class FileSize:
    """`memory` is that of the parsed file, once the next turn has written the latest view into it."""

    def __init__(self) -> None:
        self.memory = self.remembered = 0
        self._pieces = self._in_pieces = 0  # how much of the transcript has been measured, and its size

    def measure(self, conversation: Conversation) -> None:
        new_pieces = transcript_of(conversation).pieces[self._pieces :]
        self._pieces += len(new_pieces)
        self._in_pieces += parsed_bytes(",".join(new_pieces).encode())
        stored, scene = memory_to_dict(state_of(conversation).memory), conversation.scene
        self.memory = self._in_pieces + _parsed([stored, view_to_dict(scene)]) + scene_bytes(scene)
        self.remembered = remembered_bytes(stored)


def scene_bytes(scene: Scene) -> int:
    """What a new view adds to the parsed file at most: the things of the last one may all stay in it, as gone."""
    return _parsed(scene.to_dict())


def remembered_bytes(memory: dict[str, Any]) -> int:
    """Of the distinct texts of a stored memory, sound or not. Remembered things hold no phrases."""
    texts, waiting = set[str](), [value for key, value in memory.items() if key not in ("gone", "sightings")]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            texts.add(value)
        elif isinstance(value, dict):
            waiting += [*value, *value.values()]
        elif isinstance(value, list | tuple):
            waiting += value
    return sum(map(len, texts))


def _parsed(value: Any) -> int:
    return parsed_bytes(json.dumps(value, default=str).encode())
