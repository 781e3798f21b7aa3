"""What the routes share: the agent, the stores, and the one thread that does the work."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import wraps
from typing import BinaryIO, ParamSpec

from starlette.responses import Response

from whichone.agent.agent import Agent, mind_of
from whichone.agent.conversation import Conversation
from whichone.core.scene import Scene
from whichone.formats.files import naming, opens_json, parse_json
from whichone.formats.photos import photo_in
from whichone.formats.scenes import scene_from_dict
from whichone.web.bounds import Bounds
from whichone.web.store import Store

Arguments = ParamSpec("Arguments")


@dataclass
class Talk:
    conversation: Conversation
    turns: int = 0
    views: int = 0


class Service:
    def __init__(self, agent: Agent, bounds: Bounds) -> None:
        self.agent, self.bounds, self.models = agent, bounds, "idle"
        self.scenes = Store[Scene]("scene", bounds.scenes, bounds.idle_seconds)
        self.talks = Store[Talk]("conversation", bounds.conversations, bounds.idle_seconds)
        # One call of a network fills the device, so more threads would add memory and locks, but no speed.
        self._worker = ThreadPoolExecutor(1, "whichone")

    def queued(self, route: Callable[Arguments, Response]) -> Callable[Arguments, Awaitable[Response]]:
        @wraps(route)
        async def in_turn(*positional: Arguments.args, **named: Arguments.kwargs) -> Response:
            return await asyncio.wrap_future(self._worker.submit(route, *positional, **named))

        return in_turn

    def look(self, upload: BinaryIO) -> Scene:
        """A photo, or a scene file that names no photo. No path or address in a request is ever opened."""
        with naming('"image"'):
            is_scene_file = opens_json(upload.read(4096))
            upload.seek(0)
            if is_scene_file:
                return scene_from_dict(parse_json(upload.read()), None)
            photo = photo_in(upload)
        if self.models == "idle":
            self.models = "loading"
        try:
            scene = mind_of(self.agent).perceive(photo)
            self.models = "ready"
        finally:
            if self.models == "loading":
                self.models = "idle"
        return scene
