"""What whichone says to a phrase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image

from whichone.core.boxes import Box
from whichone.core.jsonable import jsonable
from whichone.core.outcome import Outcome
from whichone.core.scene import UNNAMED, Entity, Scene
from whichone.formats.files import StrPath
from whichone.formats.photos import write_picture
from whichone.listener.resolution import Resolution
from whichone.render.picture import Mark, draw, png_of


@dataclass(frozen=True)
class Candidate(Entity):
    """An entity that a phrase might mean.

    Attributes:
        probability: That it fits the phrase. Those of an answer's candidates need not sum to one.

    Example:
        point("examples/table.json", "the red cup").candidates[0].probability
    """

    probability: float = 0

    def to_dict(self) -> dict[str, Any]:
        """Return its id, label, probability and any xyxy, centre, size and data, as values that JSON can hold.

        Example:
            answer.referents[0].to_dict()["xyxy"]
        """
        data = {} if self.data is None else {"data": jsonable(self.data)}
        return {"id": self.id, "label": self.label, **self.placement, "probability": self.probability, **data}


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
        picture = picture_of(self)
        if file is not None:
            write_picture(picture, Path(file))
        return picture

    def _repr_png_(self) -> bytes:
        return png_of(self.draw())


def picture_of(answer: Answer, expected: Sequence[Box | Entity] = ()) -> Image.Image:
    asks = answer.outcome == "ambiguous"
    marks = [Mark(thing, "expected", is_reference=True) for thing in expected]
    marks += [Mark(one, str(number) if asks else _tag(one)) for number, one in enumerate(answer.referents, 1)]
    return draw(answer.scene, marks, answer.outcome, answer.probabilities[answer.outcome], answer.phrase, answer.reply)


def _tag(entity: Entity) -> str:
    return Path(entity.id).name if entity.label == UNNAMED else entity.label


def answer_of(phrase: str, resolution: Resolution, outcome: Outcome, reply: str, scene: Scene) -> Answer:
    candidates = tuple(
        Candidate(**{**vars(entity), "probability": round(fit, 4)}) for entity, fit in resolution.candidates
    )
    referents = candidates[: len(resolution.referents(outcome))]
    rounded = {name: round(chance, 4) for name, chance in resolution.probabilities.items()}
    likeliest = max(rounded, key=rounded.__getitem__)
    rounded[likeliest] = round(rounded[likeliest] + 1 - sum(rounded.values()), 4)  # so that they still sum to one
    return Answer(phrase, outcome, rounded, referents, candidates, reply, scene, unheard=resolution.unheard)
