"""A scene or a conversation as the server keeps it, with an account of its memory."""

from collections.abc import Iterable

from whichone.agent.agent import Agent, resources_of
from whichone.agent.answer import Answer
from whichone.agent.conversation import Conversation
from whichone.agent.done_replies import Report, report
from whichone.agent.expression import Expression, Expressions, note_finds
from whichone.agent.order import Order, Step
from whichone.agent.turns import View
from whichone.core.meaning import ROLES
from whichone.core.scene import Scene
from whichone.formats.gestures import PixelLike, RayLike
from whichone.formats.lines import Sayable
from whichone.serving.keeping.bounds import Bounds, FullError
from whichone.serving.keeping.byte_sizes import in_units
from whichone.serving.keeping.memory_size import Parts, data_bytes, weigh
from whichone.serving.keeping.resumable import FileSize, scene_bytes

_OBJECTS_A_USE = 2_000  # weighing about this many takes as long as a quick turn
_MOST_USES_UNWEIGHED = 32


class Kept:
    """It grows with use: a photo remembers its crops, a speaker its phrases and a conversation its turns."""

    def __init__(self, data: Parts) -> None:
        self.data, self.parts, self._own_key = data, Parts(), object()
        self.reweigh()

    def reweigh(self) -> None:
        weight = weigh(self)
        self.parts = {self._own_key: weight.own_bytes, **weight.arrays, **self.data}
        self._uses_until_weighed = min(weight.objects // _OBJECTS_A_USE, _MOST_USES_UNWEIGHED)

    def note_use(self) -> None:
        """What is large is weighed less often, or weighing would take longer than answering."""
        self._uses_until_weighed -= 1
        if self._uses_until_weighed <= 0:
            self.reweigh()


class KeptScene(Kept):
    def __init__(self, scene: Scene, agent: Agent) -> None:
        self.scene, self._agent = scene, agent
        self._expressions: Expressions | None = None
        super().__init__({object(): data_bytes((*scene.entities, *scene.faint))})

    def point(self, phrase: Sayable, at: PixelLike | None, ray: RayLike | None) -> Answer:
        answer = self._agent.point(self.scene, phrase, at=at, ray=ray)
        note_finds(self.scene, answer.referents)
        return answer

    def command(self, text: Sayable, at: PixelLike | None, ray: RayLike | None) -> Order:
        order = self._agent.command(self.scene, text, at=at, ray=ray)
        for answer in roles_in(order.steps):
            note_finds(self.scene, answer.referents)
        return order

    def describe(self, entity: str) -> Expression:
        """As `Agent.describe`, but what the speaker remembers is counted here, and goes when the scene does."""
        if self._expressions is None:
            self._expressions = Expressions(self._agent.look(self.scene), resources_of(self._agent))
        return self._expressions.of(entity)


class Talk(Kept):
    def __init__(self, first: KeptScene, agent: Agent, resumed: Conversation | None = None) -> None:
        self.conversation, self.turns, self.views = resumed or Conversation(first.scene, agent=agent), 0, 0
        self._file = FileSize()
        super().__init__(dict(first.data))

    def reweigh(self) -> None:
        super().reweigh()
        self._file.measure(self.conversation)

    def count_turn(self, bounds: Bounds, *new_views: KeptScene) -> None:
        """Nothing of a conversation can be forgotten safely, so at its own bounds it ends, while it can be resumed."""
        if self.turns >= bounds.turns:
            raise _ended(f"{bounds.turns:,} turns")
        if self.views + len(new_views) > bounds.views:
            raise _ended(f"{bounds.views:,} new views")
        if self._file.remembered > bounds.remembered_bytes:
            raise _ended(f"{in_units(bounds.remembered_bytes)} of remembered phrases")
        when_parsed = self._file.memory + sum(scene_bytes(view.scene) for view in new_views)
        if max(memory_of([self, *new_views]), when_parsed) > bounds.conversation_memory:
            raise _ended(f"{in_units(bounds.conversation_memory)} of memory")
        self.turns += 1

    def look(self, seen: KeptScene, partial: bool, bounds: Bounds) -> View:
        self.count_turn(bounds, seen)
        view = self.conversation.look(seen.scene, partial=partial)
        self.views += 1
        self.data |= seen.data  # what was said may hold on to any view's
        self._note_new_scene()
        return view

    def done(self, ok: bool, bounds: Bounds) -> Report:
        self.count_turn(bounds)
        reported = report(self.conversation, ok)
        self._note_new_scene()
        return reported

    def _note_new_scene(self) -> None:
        """The transcript writes it out at the next turn, so that turn is weighed too."""
        self.reweigh()
        self._uses_until_weighed = 0


def memory_of(things: Iterable[Kept]) -> int:
    """In bytes. What several share counts once."""
    return sum({key: size for thing in things for key, size in thing.parts.items()}.values())


def roles_in(steps: Iterable[Step]) -> list[Answer]:
    return [answer for step in steps for role in ROLES if (answer := getattr(step, role))]


def _ended(limit: str) -> FullError:
    return FullError(f"a conversation has at most {limit}; start another")
