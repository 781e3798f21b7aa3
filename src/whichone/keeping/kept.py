"""A scene or a conversation as the server keeps it, with an account of its memory."""

from collections.abc import Iterable

from whichone.agent.agent import Agent, resources_of
from whichone.agent.conversation import Conversation
from whichone.agent.expression import Expression, Expressions
from whichone.core.scene import Scene
from whichone.keeping.weighing import Parts, data_bytes, weigh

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

    def describe(self, entity: str) -> Expression:
        """As `Agent.describe`, but what the speaker remembers is counted here, and goes when the scene does."""
        if self._expressions is None:
            self._expressions = Expressions(self._agent.look(self.scene), resources_of(self._agent))
        return self._expressions.of(entity)


class Talk(Kept):
    def __init__(self, first: KeptScene, agent: Agent, resumed: Conversation | None = None) -> None:
        self.conversation, self.turns, self.views = resumed or Conversation(first.scene, agent=agent), 0, 0
        super().__init__(dict(first.data))

    def note_view(self, view: KeptScene) -> None:
        """The transcript holds on to every view's `data`, and writes the view out at the next turn."""
        self.views += 1
        self.data |= view.data
        self.reweigh()
        self._uses_until_weighed = 0


def memory_of(things: Iterable[Kept]) -> int:
    """In bytes. What several share counts once."""
    return sum({key: size for thing in things for key, size in thing.parts.items()}.values())
