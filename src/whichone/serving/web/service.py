"""What the routes share: the agent, the stores, and the one thread that does the work."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import wraps
from typing import BinaryIO, ParamSpec, TypeVar

from starlette.exceptions import HTTPException

from whichone.agent.agent import Agent, resources_of
from whichone.core.scene import Photo, Scene
from whichone.formats.files import naming, opens_json, parse_json
from whichone.formats.photos import photo_in
from whichone.formats.scenes import scene_from_dict
from whichone.language import ENGLISH
from whichone.listener.attributes import areas
from whichone.serving.keeping.admission import admit_json, admit_scene, admit_size
from whichone.serving.keeping.bounds import Bounds
from whichone.serving.keeping.byte_sizes import in_units
from whichone.serving.keeping.kept import Kept, KeptScene, Talk, memory_of
from whichone.serving.keeping.store import Store

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Service:
    def __init__(self, agent: Agent, bounds: Bounds) -> None:
        self.agent, self.bounds, self.models = agent, bounds, "idle"
        self.scenes = Store[KeptScene]("scene", bounds.scenes, bounds.idle_seconds)
        self.talks = Store[Talk]("conversation", bounds.conversations, bounds.idle_seconds)
        # One call of a network fills the device, so more threads would add memory and locks, but no speed.
        self._worker, self._waiting = ThreadPoolExecutor(1, "whichone"), 0

    def queued(self, route: Callable[Arguments, Result]) -> Callable[Arguments, Awaitable[Result]]:
        @wraps(route)
        async def in_turn(*positional: Arguments.args, **named: Arguments.kwargs) -> Result:
            self.check_queue()
            self._waiting += 1
            try:
                return await asyncio.wrap_future(self._worker.submit(route, *positional, **named))
            finally:
                self._waiting -= 1

        return in_turn

    def check_queue(self) -> None:
        if self._waiting >= self.bounds.queue:
            raise HTTPException(429, f"the queue is full: {self.bounds.queue} requests are waiting")

    def check_memory(self, *new: Kept, more_bytes: int = 0) -> None:
        """Refuse if all that is kept would pass the bound with these added."""
        if memory_of([*self.scenes.values(), *self.talks.values(), *new]) + more_bytes > self.bounds.kept_memory:
            limit = f"{in_units(self.bounds.kept_memory)} of memory"
            raise HTTPException(429, f"scenes and conversations would take over {limit}; delete one, or wait")

    @contextmanager
    def using(self, kept: Kept) -> Iterator[None]:
        """For work that can make a scene or conversation grow."""
        self.check_memory()
        try:
            yield
        finally:
            kept.note_use()

    def keep(self, upload: BinaryIO) -> str:
        """Returns the id of the new scene."""
        self.scenes.ensure_room()
        kept = KeptScene(self.look(upload, will_be_kept=True), self.agent)
        self.check_memory(kept)
        return self.scenes.add(kept)

    def look(self, upload: BinaryIO, will_be_kept: bool = False) -> Scene:
        """A photo, or a scene file that names no photo. No path or address in a request is ever opened."""
        with naming('"image"'):
            is_scene_file = opens_json(upload.read(4096))
            upload.seek(0)
            if is_scene_file:
                document = upload.read()
                expected_bytes = admit_json(document, self.bounds.scene_memory)
                if will_be_kept:
                    self.check_memory(more_bytes=expected_bytes)
                admit_scene(scene := scene_from_dict(parse_json(document), None))
                return scene
            photo = photo_in(upload)
            expected_bytes = admit_size(photo.pixels.nbytes, self.bounds.scene_memory)
        if will_be_kept:  # before the models' time is spent
            self.check_memory(more_bytes=expected_bytes)
        return self.perceive(photo)

    def perceive(self, photo: Photo) -> Scene:
        if self.models == "idle":
            self.models = "loading"
        try:
            scene = resources_of(self.agent).perceive(photo)
            self.models = "ready"
        finally:
            if self.models == "loading":
                self.models = "idle"
        return scene

    def forget_words(self) -> None:
        """Empty the caches whose keys are the labels of scenes and the words of phrases."""
        ENGLISH.nouns.forget()
        ENGLISH.read.forget()
        areas.forget()
        resources_of(self.agent).encoder.forget()
