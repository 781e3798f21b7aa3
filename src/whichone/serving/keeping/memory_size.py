"""How many bytes of memory a value holds, or will hold once it is parsed."""

import gc
import json
import sys
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from whichone.agent.agent import Agent
from whichone.agent.resources import Resources
from whichone.core.lessons import Lesson
from whichone.core.scene import Entity
from whichone.listener.geometry_model import Model
from whichone.speaker.model_json import Speaker
from whichone.vision.encoder import Encoder

Parts = dict[Hashable, int]  # bytes, under a key that is the same for all who share them

_THE_SERVERS_OWN = (type, ModuleType, Agent, Resources, Encoder, Speaker, Lesson, Model)
_OVERHEAD = 16  # the allocator rounds each object up
_LARGE_ARRAY = 64 << 10
# What CPython spends on the object, list, item, key or half of a string that each mark of JSON stands for.
_BYTES_OF_MARK = {b"{": 160, b"[": 88, b",": 40, b":": 24, b'"': 16}
_OTHER_BYTES = bytes(byte for byte in range(256) if bytes([byte]) not in _BYTES_OF_MARK)


@dataclass(frozen=True)
class Weight:
    own_bytes: int
    arrays: Parts  # large ones, such as the pixels that a scene shares with its conversations
    objects: int


def weigh(root: object) -> Weight:
    """All that can be reached from `root`, but for entities' `data`. That never changes: see `data_bytes`."""
    own_bytes, arrays, seen, waiting = 0, Parts(), set[int](), [root]
    while waiting:
        value = waiting.pop()
        while isinstance(value, np.ndarray) and isinstance(value.base, np.ndarray):
            value = value.base  # a slice keeps the whole alive
        if id(value) in seen or isinstance(value, _THE_SERVERS_OWN):
            continue
        seen.add(id(value))
        if isinstance(value, Entity):
            seen.add(id(value.data))
        if isinstance(value, np.ndarray) and value.nbytes >= _LARGE_ARRAY:
            arrays[id(value)] = value.nbytes
        else:
            own_bytes += max(sys.getsizeof(value), value.nbytes if isinstance(value, np.ndarray) else 0) + _OVERHEAD
            waiting += held_by(value)
    return Weight(own_bytes, arrays, len(seen))


def held_by(value: object) -> Iterable[object]:
    if isinstance(value, FunctionType):
        return value.__closure__ or ()  # and not its module's globals
    if isinstance(value, dict):
        return [*dict.keys(value), *dict.values(value)]  # the collector passes over keys that are text
    return gc.get_referents(value)


def data_bytes(entities: Iterable[Entity]) -> int:
    """Parsed JSON is a tree, so this needs no record of what it has seen, which could be as large as the data."""
    total, waiting = 0, list[Any](entity.data for entity in entities if entity.data is not None)
    while waiting:
        total += sys.getsizeof(value := waiting.pop()) + _OVERHEAD
        if isinstance(value, dict | list):
            waiting += held_by(value)
    return total


def parsed_bytes(document: bytes) -> int:
    """About what JSON will take once it is parsed, from the punctuation outside its strings."""
    text = document.decode(json.detect_encoding(document), "ignore").encode("ascii", "replace")
    unescaped = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(unescaped.translate(None, _OTHER_BYTES), np.uint8)
    is_quote = marks == ord('"')
    is_in_string = np.logical_xor.accumulate(is_quote) & ~is_quote
    outside = marks[~is_in_string].tobytes()
    return len(text) + sum(outside.count(mark) * cost for mark, cost in _BYTES_OF_MARK.items())
