"""What `chat`, the server and an assistant's tools say once they are told how an order went."""

from dataclasses import dataclass
from typing import Any

from whichone.agent.conversation import Conversation
from whichone.core.scene import Entity, Scene
from whichone.language import ENGLISH


@dataclass(frozen=True)
class Report:
    ok: bool
    moved: tuple[Entity, ...]  # as they are now
    scene: Scene

    @property
    def reply(self) -> str:
        return ENGLISH.replies.done if self.ok else ENGLISH.replies.failed

    def to_dict(self) -> dict[str, Any]:
        return {"kind": "done", "ok": self.ok, "moved": [thing.to_dict() for thing in self.moved], "reply": self.reply}


def report(talk: Conversation, ok: bool) -> Report:
    """As `talk.done`. What a moved thing has carried along has moved too."""
    before = talk.scene.by_id
    scene = talk.done(ok=ok)
    moved = (one for one in scene.entities if one.id in before and one.placement != before[one.id].placement)
    return Report(ok, tuple(moved), scene)
