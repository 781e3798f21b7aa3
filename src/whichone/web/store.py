"""Scenes or conversations, each under an id that cannot be guessed. Nothing lists them."""

import secrets
from time import monotonic
from typing import Generic, TypeVar

from starlette.exceptions import HTTPException

Kept = TypeVar("Kept")


class Store(Generic[Kept]):
    """Only the server's one working thread uses it."""

    def __init__(self, noun: str, most: int, idle_seconds: float) -> None:
        self._noun, self._most, self._idle_seconds = noun, most, idle_seconds
        self._kept: dict[str, tuple[float, Kept]] = {}

    def check_room(self) -> None:
        self._expire()
        if len(self._kept) >= self._most:
            raise HTTPException(429, f"there are {self._most} {self._noun}s, which is the limit; delete one, or wait")

    def add(self, value: Kept) -> str:
        self.check_room()
        self._kept[name := secrets.token_urlsafe(16)] = monotonic(), value
        return name

    def get(self, name: str) -> Kept:
        self._expire()
        if name not in self._kept:
            raise HTTPException(
                404, f"no such {self._noun}; one that is idle for {self._idle_seconds / 60:g} minutes goes"
            )
        self._kept[name] = monotonic(), self._kept[name][1]
        return self._kept[name][1]

    def delete(self, name: str) -> None:
        self.get(name)
        del self._kept[name]

    def _expire(self) -> None:
        self._kept = {name: kept for name, kept in self._kept.items() if monotonic() - kept[0] < self._idle_seconds}
