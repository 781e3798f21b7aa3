"""Scenes or conversations, each under an id that cannot be guessed. No route lists them."""

import gc
import secrets
from time import monotonic
from typing import Generic, TypeVar

from whichone.core.errors import WhichoneError
from whichone.keeping.kept import Kept, memory_of

Value = TypeVar("Value", bound=Kept)

_WORTH_COLLECTING = 1 << 20


class FullError(WhichoneError):
    """No more can be kept until something goes."""


class NotKeptError(WhichoneError):
    """Nothing has this id, or has it no longer."""


class Store(Generic[Value]):
    """Only the server's one working thread uses it."""

    def __init__(self, noun: str, most: int, idle_seconds: float) -> None:
        self._noun, self._most, self._idle_seconds = noun, most, idle_seconds
        self._kept: dict[str, tuple[float, Value]] = {}

    def check_room(self) -> None:
        self._expire()
        if len(self._kept) >= self._most:
            raise FullError(f"there are {self._most} {self._noun}s, which is the limit; delete one, or wait")

    def add(self, value: Value) -> str:
        self.check_room()
        self._kept[name := secrets.token_urlsafe(16)] = monotonic(), value
        return name

    def get(self, name: str) -> Value:
        self._expire()
        if name not in self._kept:
            causes = f"it was deleted or idle for {self._idle_seconds / 60:g} minutes, or the server was restarted"
            raise NotKeptError(f"the server has no such {self._noun}: {causes}")
        self._kept[name] = monotonic(), self._kept[name][1]
        return self._kept[name][1]

    def values(self) -> list[Value]:
        self._expire()
        return [value for _, value in self._kept.values()]

    def delete(self, name: str) -> None:
        self.get(name)
        self._drop([name])

    def _expire(self) -> None:
        self._drop([name for name, (used, _) in self._kept.items() if monotonic() - used >= self._idle_seconds])

    def _drop(self, names: list[str]) -> None:
        freed = memory_of([self._kept.pop(name)[1] for name in names])
        if freed >= _WORTH_COLLECTING:
            gc.collect()  # a speaker refers to itself, so it would hold its scene until Python next collects
