"""What a conversation gives back."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from whichone.agent.answer import Answer, answer_of
from whichone.core.scene import Scene
from whichone.dialogue.acts import Heard, Remark
from whichone.dialogue.phrases import as_typed
from whichone.dialogue.replying import reasons
from whichone.dialogue.views import Changes
from whichone.language import ENGLISH


@dataclass(frozen=True)
class Turn(Answer):
    """The answer to a line of a conversation.

    Attributes:
        kind: `answer` to a request, `noted` for a statement, or `unclear` if the line had no referring phrase.
        reasons: Why it came out as it did, in sentences.

    Example:
        talk.hear("hello").kind  # 'unclear'
    """

    kind: Literal["answer", "noted", "unclear"] = "answer"
    reasons: tuple[str, ...] = field(default=(), repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Return an answer's fields and the kind. An unclear turn has only its phrase and reply.

        Example:
            talk.hear("the laptop").to_dict()["kind"]  # 'answer'
        """
        fields = {"phrase": self.phrase, "reply": self.reply} if self.kind == "unclear" else super().to_dict()
        return {"kind": self.kind, **fields}


@dataclass(frozen=True)
class View:
    """A new view of a conversation's scene.

    Attributes:
        scene: The view, with the conversation's ids.
        kept: The ids of what is still there.
        new: The ids of what the last view did not have.
        gone: The ids of what only the last view had.
        reply: A sentence about what has come and gone.

    Example:
        talk.look("later.jpg").gone  # ('e2',)
    """

    scene: Scene = field(repr=False)
    kept: tuple[str, ...]
    new: tuple[str, ...]
    gone: tuple[str, ...]
    reply: str

    def to_dict(self) -> dict[str, Any]:
        """Return the kind `view`, the entities, the changes and the reply, as values that JSON can hold.

        Example:
            json.dumps(view.to_dict())
        """
        changes = {name: list(getattr(self, name)) for name in ("kept", "new", "gone")}
        entities = [entity.to_dict() for entity in self.scene.entities]
        return {"kind": "view", "entities": entities, **changes, "reply": self.reply}


def spelt_as_in(line: str, act: Heard) -> Heard:
    """With what was not understood spelt as the user typed it, for the reply and the turn alike."""
    if isinstance(last := act.last, Remark):
        return act
    meaning = replace(last.meaning, resolution=as_typed(last.meaning.resolution, line))
    return replace(act, last=replace(last, meaning=meaning))


def turn_of(line: str, act: Heard, reply: str, scene: Scene) -> Turn:
    last = act.last
    if isinstance(last, Remark):
        return Turn(line, "missing", {"found": 0, "missing": 1, "ambiguous": 0}, (), (), reply, scene, "unclear")
    resolution = last.meaning.resolution
    answer = answer_of(line, resolution, last.outcome, reply, scene)
    return Turn(**vars(answer), kind="noted" if last.is_statement else "answer", reasons=reasons(resolution))


def view_of(scene: Scene, changes: Changes) -> View:
    return View(
        scene,
        kept=tuple(entity.id for entity in changes.kept),
        new=tuple(entity.id for entity in changes.new),
        gone=tuple(entity.id for entity in changes.gone),
        reply=ENGLISH.replies.changes([one.label for one in changes.new], [one.label for one in changes.gone]),
    )
