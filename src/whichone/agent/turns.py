"""What a conversation gives back."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from PIL import Image

from whichone.agent.answer import Answer, answer_to, joined
from whichone.agent.order import Step, picture_of_steps, steps_of
from whichone.core.explanation import Explanation
from whichone.core.scene import Scene
from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.plan import Inquiry, Plan
from whichone.dialogue.explanations import explanation_of
from whichone.dialogue.heard import Heard
from whichone.dialogue.views.new_view import Changes
from whichone.dialogue.views.sightings import Sightings
from whichone.language import ENGLISH
from whichone.render.picture import draw

Kind = Literal["answer", "noted", "unclear"]


@dataclass(frozen=True)
class Turn(Answer):
    """The answer to a line of a conversation.

    Attributes:
        kind: `answer` to a request, `noted` for a statement, or `unclear` if the line names nothing to attend to.
        steps: Those of the whole command, also on the turn that answers a question about it.
        ready: Whether there is something to do, and it is safe to start.

    Example:
        talk.hear("hello").kind  # 'unclear'
    """

    kind: Kind = "answer"
    steps: tuple[Step, ...] = field(default=(), kw_only=True, repr=False)
    ready: bool = field(default=False, kw_only=True)

    @cached_property
    def explanation(self) -> Explanation:
        """Each word with its part, and which part ruled out which thing. It is worked out when it is first wanted."""
        heard = heard_in(self)
        return explanation_of(heard, self.scene) if heard else Explanation()

    @property
    def reasons(self) -> tuple[str, ...]:
        """Why it came out as it did, in sentences."""
        return ENGLISH.explaining.sentences(self.explanation.things)

    def _picture(self) -> Image.Image:
        """A turn's own outcome is only that of its theme, and means nothing for a line such as "what is new?"."""
        if self.steps:
            return picture_of_steps(self.steps, self.ready, self.scene, self.phrase, self.reply)
        heard = heard_in(self)
        if self.kind == "unclear" or (heard and not heard.subject):
            return draw(self.scene, (), None, self.phrase, self.reply)
        return super()._picture()

    def __getstate__(self) -> dict[str, Any]:
        """A copy has the explanation, and not the conversation and the models that lie behind it."""
        return {**vars(self), "explanation": self.explanation, "_heard": None}

    def to_dict(self) -> dict[str, Any]:
        """Return the kind, an answer's fields, `ready` and the steps. Of the answer, an unclear turn has only its
        phrase and reply.

        Example:
            talk.hear("the laptop").to_dict()["kind"]  # 'answer'
        """
        fields = {"phrase": self.phrase, "reply": self.reply} if self.kind == "unclear" else super().to_dict()
        return {"kind": self.kind, **fields, "ready": self.ready, "steps": [step.to_dict() for step in self.steps]}


@dataclass(frozen=True)
class View:
    """A new view of a conversation's scene.

    Attributes:
        scene: The conversation's scene as it now is.
        kept: The ids of what the view shows, and was known to be there.
        new: The ids of the rest of what it shows.
        gone: The ids of what was there, and is no longer.
        reply: A sentence about what has come and gone.
        out_of_view: The ids of what it does not show and may still be there, in alphabetical order. There are such
            things after a partial view, and after a photo for which the camera has moved.

    Example:
        talk.look("later.jpg").gone  # ('e2',)
    """

    scene: Scene = field(repr=False)
    kept: tuple[str, ...]
    new: tuple[str, ...]
    gone: tuple[str, ...]
    reply: str
    out_of_view: tuple[str, ...] = field(default=(), repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the kind `view`, the entities, the changes and the reply, as values that JSON can hold.

        Example:
            json.dumps(view.to_dict())
        """
        changes = {name: list(getattr(self, name)) for name in ("kept", "new", "gone", "out_of_view")}
        entities = [entity.to_dict() for entity in self.scene.entities]
        return {"kind": "view", "entities": entities, **changes, "reply": self.reply}


def turn_of(line: str, act: Heard, reply: str, scene: Scene) -> Turn:
    last, subject = act.last, act.subject
    steps, ready = (steps_of(last, scene), last.is_ready) if isinstance(last, Plan) else ((), False)
    parts = [answer_to(one, line, reply, scene) for one in subject]
    answer = joined(line, parts, "found" if ready else "missing", reply, scene)
    if isinstance(last, Plan) and not last.request.is_confirmed:  # also the words that belong to no thing
        answer = replace(answer, unheard=last.unheard)
    is_understood = subject or ready or (isinstance(last, Inquiry) and last.query.form != "other")
    kind: Kind = "noted" if isinstance(last, Reference) and last.is_statement else "answer"
    turn = Turn(**vars(answer), kind=kind if is_understood else "unclear", steps=steps, ready=ready)
    vars(turn)["_heard"] = act  # it is no field, since it is not a part of the result
    return turn


def heard_in(turn: Turn) -> Heard | None:
    """What its line did. A copy of a turn has lost that."""
    heard: Heard | None = vars(turn).get("_heard")
    return heard


def view_of(scene: Scene, changes: Changes, sightings: Sightings) -> View:
    return View(
        scene,
        kept=tuple(entity.id for entity in changes.kept),
        new=tuple(entity.id for entity in changes.new),
        gone=tuple(entity.id for entity in changes.gone),
        reply=ENGLISH.replies.changes(*sightings.changed_labels),
        out_of_view=tuple(sorted(scene.source.out_of_view.union(sightings.lost))),
    )
