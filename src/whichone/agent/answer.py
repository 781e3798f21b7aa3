"""What whichone says to a phrase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from PIL import Image

from whichone.core.jsonable import jsonable
from whichone.core.masks import grip_of
from whichone.core.outcome import OUTCOMES, Outcome, all_of
from whichone.core.scene import UNNAMED, Entity, Scene
from whichone.dialogue.acts import Reference
from whichone.dialogue.replies.offers import numbering
from whichone.dialogue.replies.references import reply_to_reference
from whichone.formats.files import StrPath
from whichone.formats.photos import write_picture
from whichone.listener.resolution import Resolution
from whichone.render.picture import Mark, Verdict, draw, png_of


@dataclass(frozen=True)
class Candidate(Entity):
    """An entity that a phrase might mean.

    Attributes:
        probability: That it fits the phrase. Those of an answer's candidates need not sum to one.
        in_view: False if it is only remembered from an earlier view. It then has its last position, and no box.

    Example:
        point("examples/table.json", "the red cup").candidates[0].probability
    """

    probability: float = 0
    in_view: bool = True

    def to_dict(self) -> dict[str, Any]:
        """Return its id, label, probability, in_view and any xyxy, centre, size, mask, grip and data, as JSON.

        Example:
            answer.referents[0].to_dict()["xyxy"]
        """
        data = {} if self.data is None else {"data": jsonable(self.data)}
        outline = {} if self.mask is None else {"mask": dict(self.mask), "grip": list(grip_of(self.mask))}
        return {
            "id": self.id,
            "label": self.label,
            **self.placement,
            "probability": self.probability,
            "in_view": self.in_view,
            **outline,
            **data,
        }


@dataclass(frozen=True)
class Answer:
    """What whichone makes of a phrase.

    Attributes:
        phrase: As it was given.
        outcome: found, missing or ambiguous.
        probabilities: Of each outcome. They sum to one.
        referents: What the phrase denotes if `found`, and the contenders if `ambiguous`. The best come first.
        candidates: All that might fit, the best first.
        reply: A sentence for whoever asked.
        scene: The scene that was asked about.
        unheard: The stretches of the phrase that could not be used.
        options: If `ambiguous`, the ids that "1", "2" and so on would choose, in the order of the reply's question.

    Example:
        answer = point("examples/table.json", "the red cup")
        answer.outcome, answer.referents[0].id  # ('found', 'c1')
    """

    phrase: str
    outcome: Outcome
    probabilities: Mapping[Outcome, float] = field(hash=False)
    referents: tuple[Candidate, ...]
    candidates: tuple[Candidate, ...] = field(repr=False)
    reply: str
    scene: Scene = field(repr=False, compare=False)
    unheard: tuple[str, ...] = field(default=(), kw_only=True)
    options: tuple[tuple[str, ...], ...] = field(default=(), kw_only=True, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return all but the scene, as `whichone point --json` prints it.

        Example:
            json.dumps(answer.to_dict())
        """
        return {
            "phrase": self.phrase,
            "outcome": self.outcome,
            "probabilities": dict(self.probabilities),
            "referents": [referent.to_dict() for referent in self.referents],
            "candidates": [candidate.to_dict() for candidate in self.candidates],
            "reply": self.reply,
            "unheard": list(self.unheard),
            **({"options": [list(ids) for ids in self.options]} if self.options else {}),
        }

    def draw(self, file: StrPath | None = None) -> Image.Image:
        """Draw the scene with the referents marked and the exchange beneath it.

        Args:
            file: Where to save the picture too.

        Returns:
            The picture.

        Example:
            answer.draw("answer.png")
        """
        picture = self._picture()
        if file is not None:
            write_picture(picture, Path(file))
        return picture

    def _picture(self) -> Image.Image:
        marks = [Mark(one, tag_of(one, self)) for one in self.referents]
        verdict = Verdict.of_outcome(self.outcome, self.probabilities[self.outcome])
        return draw(self.scene, marks, verdict, self.phrase, self.reply)

    def _repr_png_(self) -> bytes:
        return png_of(self.draw())


def tag_of(entity: Entity, answer: Answer) -> str:
    """The number by which it can be chosen, or else what it is."""
    number = next((number for number, ids in enumerate(answer.options, 1) if entity.id in ids), None)
    return str(number or (Path(entity.id).name if entity.label == UNNAMED else entity.label))


def answer_of(phrase: str, resolution: Resolution, outcome: Outcome, reply: str, scene: Scene) -> Answer:
    unseen = scene.source.out_of_view
    candidates = tuple(
        Candidate(**{**vars(entity), "probability": round(fit, 4), "in_view": entity.id not in unseen})
        for entity, fit in resolution.candidates
    )
    referents = candidates[: len(resolution.referents(outcome))]
    return Answer(
        phrase,
        outcome,
        rounded(resolution.probabilities),
        referents,
        candidates,
        reply,
        scene,
        unheard=resolution.unheard,
    )


def answer_to(reference: Reference, phrase: str, reply: str | None, scene: Scene) -> Answer:
    """Without a `reply`, it has the one that the phrase would get alone."""
    reply = reply_to_reference(reference) if reply is None else reply
    answer = answer_of(phrase, _outlined(reference), reference.outcome, reply, scene)
    if answer.outcome != "ambiguous":
        return answer
    offered = [tuple(entity.id for entity in option.entities) for option in reference.options]
    return replace(answer, options=reference.kept_numbers or numbering(offered, [one.id for one in answer.referents]))


def _outlined(reference: Reference) -> Resolution:
    """A scene's own entities have their masks already. What a search has found gets one only if it is a referent."""
    resolution, likeness = reference.referral.resolution, reference.read_in.context.likeness
    if likeness is None:
        return resolution
    by_id = {entity.id: entity for entity in likeness.outlined(reference.referents)}
    return replace(resolution, candidates=[(by_id.get(one.id, one), fit) for one, fit in resolution.candidates])


def joined(phrase: str, parts: Sequence[Answer], if_none: Outcome, reply: str | None, scene: Scene) -> Answer:
    """One answer for "the cup and the laptop". While a part is unsettled, that part stands for the whole."""
    if not parts:
        return Answer(phrase, if_none, {one: int(one == if_none) for one in OUTCOMES}, (), (), reply or "", scene)
    unsettled = [part for part in parts if part.outcome != "found"]
    if unsettled or len(parts) == 1:
        part = min(unsettled or parts, key=lambda one: one.outcome != "missing")
        return replace(part, phrase=phrase, reply=reply or part.reply)
    referents = {one.id: one for part in parts for one in part.referents}
    others = {one.id: one for part in parts for one in part.candidates if one.id not in referents}
    return Answer(
        phrase,
        "found",
        rounded(all_of([part.probabilities for part in parts])),
        tuple(referents.values()),
        (*referents.values(), *others.values()),
        reply or " ".join(part.reply for part in parts),
        scene,
        unheard=tuple(words for part in parts for words in part.unheard),
    )


def rounded(probabilities: Mapping[Outcome, float]) -> dict[Outcome, float]:
    """So that they still sum to one."""
    chances = {name: round(chance, 4) for name, chance in probabilities.items()}
    likeliest = max(chances, key=chances.__getitem__)
    chances[likeliest] = round(chances[likeliest] + 1 - sum(chances.values()), 4)
    return chances
