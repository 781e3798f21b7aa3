"""Receive a request's body within the bounds on its size and its pace."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

from whichone.serving.keeping.bounds import Bounds
from whichone.serving.keeping.byte_sizes import in_units


class Bodies:
    """Those that are on their way. They hold no place in the queue, so slow senders keep nobody else waiting."""

    def __init__(self, bounds: Bounds) -> None:
        self._bounds = bounds
        self._arriving: dict[Receive, int] = {}  # the bytes that each has brought so far

    @contextmanager
    def watched(self, receive: Receive, most_bytes: int) -> Iterator[Receive]:
        """Gives a `receive` that raises an HTTPException once the body is past a bound."""
        bounds, arriving = self._bounds, self._arriving
        arriving[receive], deadline = 0, monotonic() + bounds.stall_seconds

        async def within_bounds() -> Message:
            nonlocal deadline
            if receive not in arriving:  # the body is whole, and only a disconnection can follow
                return await receive()
            message = await self._before(deadline, receive)
            size = len(message.get("body", b""))
            # Bytes buy time, but it cannot be saved up: a fast start does not excuse a long silence.
            deadline = min(deadline + size / bounds.slowest_bytes_a_second, monotonic() + bounds.stall_seconds)
            arriving[receive] += size
            if arriving[receive] > most_bytes:
                raise HTTPException(413, too_large(most_bytes))
            if not message.get("more_body"):
                del arriving[receive]
            elif sum(arriving.values()) > bounds.arriving_bytes:
                limit = in_units(bounds.arriving_bytes)
                raise HTTPException(429, f"unfinished uploads hold {limit}, which is the limit")
            return message

        try:
            yield within_bounds
        finally:
            arriving.pop(receive, None)

    async def _before(self, deadline: float, receive: Receive) -> Message:
        try:
            async with asyncio.timeout(deadline - monotonic()):
                return await receive()
        except TimeoutError:
            pace = f"{in_units(self._bounds.slowest_bytes_a_second)} a second"
            cause = f"the body came too slowly: it fell {self._bounds.stall_seconds:g} seconds behind {pace}"
            raise HTTPException(408, cause) from None


def too_large(most_bytes: int) -> str:
    return f"the request is larger than the limit of {in_units(most_bytes)}"
