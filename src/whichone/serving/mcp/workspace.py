"""What the tools share: the agent, the files that may be read, and what is held between calls."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from whichone.agent.agent import Agent
from whichone.agent.conversation import Conversation
from whichone.agent.done_replies import Report
from whichone.agent.turns import View
from whichone.core.errors import InputError
from whichone.core.scene import Scene
from whichone.serving.keeping.bounds import Bounds
from whichone.serving.keeping.kept import Kept, KeptScene, Talk
from whichone.serving.mcp.eviction import Holdings
from whichone.serving.mcp.files import Reader, Sources


class Workspace:
    """One thread at a time may use it."""

    def __init__(self, agent: Agent, root: Path, bounds: Bounds) -> None:
        self.agent, self.root, self.bounds = agent, root, bounds
        self._reader, self._held = Reader(agent, root, bounds), Holdings(bounds)
        self._photos: dict[tuple[object, ...], str] = {}  # the scene that each file's stamp has given

    def is_conversation(self, name: str) -> bool:
        return self._held.talks.is_id(name)

    def look(self, sources: Sources) -> tuple[str, Scene]:
        """The id that a scene is held under, and the scene. That of a conversation is its latest view."""
        if self.is_conversation(sources.scene) and sources.is_one_file:
            return sources.scene, self._held.talks.get(sources.scene).conversation.scene
        name, kept = self._find(sources)
        name = name or self._held.scenes.add(kept)
        self._held.trim()
        return name, kept.scene

    @contextmanager
    def scene(self, name: str) -> Iterator[KeptScene]:
        """By its id, or by its path."""
        _, kept = self._find(Sources(name))
        with self._growing(kept):
            yield kept

    def start(self, scene: str) -> tuple[str, Scene]:
        with self.scene(scene) as kept:
            return self._held.talks.add(Talk(kept, self.agent)), kept.scene

    def resume(self, file: str, scene: str | None) -> tuple[str, Scene]:
        seen = None if scene is None else self._find(Sources(scene))[1].scene
        conversation, turns = self._reader.conversation(file, seen)
        talk = Talk(KeptScene(conversation.scene, self.agent), self.agent, conversation)
        talk.turns = turns
        with self._growing(talk):
            return self._held.talks.add(talk), conversation.scene

    @contextmanager
    def turn(self, name: str) -> Iterator[Conversation]:
        talk = self._held.talks.get(name)
        talk.count_turn(self.bounds)
        with self._growing(talk):
            yield talk.conversation

    def show(self, name: str, scene: str, partial: bool) -> View:
        talk = self._held.talks.get(name)
        with self.scene(scene) as seen:
            return talk.look(seen, partial, self.bounds)

    def done(self, name: str, ok: bool) -> Report:
        reported = self._held.talks.get(name).done(ok, self.bounds)
        self._held.trim()
        return reported

    def _find(self, sources: Sources) -> tuple[str | None, KeptScene]:
        """With its id, if it is held. A path always means the file as it is now."""
        scenes, name = self._held.scenes, sources.scene
        if not sources.is_one_file:
            if scenes.is_id(name) or self.is_conversation(name):
                raise InputError("depth and boxes go with the path of a photo, and not with an id")
            return None, KeptScene(self._reader.scene(sources), self.agent)
        if self.is_conversation(name):
            raise InputError("this is the id of a conversation: pass it to hear, or name a scene")
        return (name, scenes.get(name)) if scenes.is_id(name) else self._read(name)

    def _read(self, written: str) -> tuple[str | None, KeptScene]:
        """A photo is held, since seeing it again is slow. A scene file is quick to read, and its photo may change."""
        scenes, stamp = self._held.scenes, self._reader.stamp(written)
        self._photos = {seen: name for seen, name in self._photos.items() if name in scenes.ids()}
        if name := self._photos.get(stamp):
            return name, scenes.get(name)
        kept = KeptScene(self._reader.scene(Sources(written)), self.agent)
        if kept.scene.photo and kept.scene.photo.path == self._reader.path(written):
            self._photos[stamp] = scenes.add(kept)
        return self._photos.get(stamp), kept

    @contextmanager
    def _growing(self, kept: Kept) -> Iterator[None]:
        try:
            yield
        finally:
            kept.note_use()
            self._held.trim()
