"""What a conversation gives back."""

from dataclasses import dataclass, field
from typing import Any, Literal

from whichone.agent.answer import Answer
from whichone.core.scene import Scene


@dataclass(frozen=True)
class Turn(Answer):
    """The answer to a line: to a request, to a statement (`noted`), or to one with no referring phrase (`unclear`)."""

    kind: Literal["answer", "noted", "unclear"] = "answer"
    reasons: tuple[str, ...] = field(default=(), repr=False, compare=False)  # why, in sentences

    def to_dict(self) -> dict[str, Any]:
        fields = {"phrase": self.phrase, "reply": self.reply} if self.kind == "unclear" else super().to_dict()
        return {"kind": self.kind, **fields}


@dataclass(frozen=True)
class View:
    """A new view of the scene, and the ids of what is still there, what is new and what has gone."""

    scene: Scene = field(repr=False)
    kept: tuple[str, ...]
    new: tuple[str, ...]
    gone: tuple[str, ...]
    reply: str

    def to_dict(self) -> dict[str, Any]:
        changes = {name: list(getattr(self, name)) for name in ("kept", "new", "gone")}
        entities = [entity.to_dict() for entity in self.scene.entities]
        return {"kind": "view", "entities": entities, **changes, "reply": self.reply}
