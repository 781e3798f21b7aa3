"""Scenes or conversations, each under an id that cannot be guessed. No route or tool lists them."""

import gc
import secrets
from time import monotonic
from typing import Generic, TypeVar

from whichone.core.errors import WhichoneError
from whichone.serving.keeping.bounds import FullError
from whichone.serving.keeping.kept import Kept, memory_of

Value = TypeVar("Value", bound=Kept)

_WORTH_COLLECTING = 1 << 20


class NotKeptError(WhichoneError):
    """Nothing has this id, or has it no longer."""


class Store(Generic[Value]):
    """What is idle goes, and when it is full it refuses more. One thread at a time may use it."""

    def __init__(self, noun: str, most: int, idle_seconds: float, prefix: str = "") -> None:
        self._noun, self._most, self._idle_seconds, self._prefix = noun, most, idle_seconds, prefix
        self._kept: dict[str, tuple[float, Value]] = {}  # with the time of its last use, and in that order

    def ids(self) -> list[str]:
        """The one that was used longest ago comes first."""
        self._expire()
        return list(self._kept)

    def values(self) -> list[Value]:
        return [self._kept[name][1] for name in self.ids()]

    def ensure_room(self) -> None:
        if len(self.ids()) >= self._most:
            self._when_full()

    def add(self, value: Value) -> str:
        self.ensure_room()
        name = self._prefix + secrets.token_urlsafe(16)
        self._kept[name] = monotonic(), value
        return name

    def get(self, name: str) -> Value:
        if name not in self.ids():
            raise NotKeptError(self._why_not_kept(name))
        _, value = self._kept.pop(name)
        self._kept[name] = monotonic(), value
        return value

    def delete(self, name: str) -> None:
        self.get(name)
        self._drop([name])

    def _when_full(self) -> None:
        raise FullError(f"there are {self._most} {self._noun}s, which is the limit; delete one, or wait")

    def _why_not_kept(self, name: str) -> str:
        causes = f"it was deleted or idle for {self._idle_seconds / 60:g} minutes, or the server was restarted"
        return f"the server has no such {self._noun}: {causes}"

    def _expire(self) -> None:
        self._drop([name for name, (used, _) in self._kept.items() if monotonic() - used >= self._idle_seconds])

    def _drop(self, names: list[str]) -> None:
        freed = memory_of([self._kept.pop(name)[1] for name in names])
        if freed >= _WORTH_COLLECTING:
            gc.collect()  # a speaker refers to itself, so it would hold its scene until Python next collects
