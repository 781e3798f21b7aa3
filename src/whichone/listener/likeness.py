"""Ask the encoder how much parts of one photo look like words. All likenesses are in SigLIP's logits."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from whichone.core.boxes import Box, Floats
from whichone.core.scene import Entity, Photo
from whichone.language import ENGLISH
from whichone.vision.colour import colours_within
from whichone.vision.encoder import Crop, Encoder
from whichone.vision.heat import HeatMap
from whichone.vision.models import unit
from whichone.vision.outlining import outlined

SCALE = 100
MOST_RELATIVES = 2
SAME_MEANING = 0.55  # a rival whose centred vector is closer to the noun's than this is no rival

CAPTIONS, COLOURS, RIVALS = ENGLISH.captions, ENGLISH.qualities.basic_colours, ENGLISH.captions.rivals


@cache
def _standing_texts() -> dict[str, int]:
    """The texts whose vectors are kept on disk, with their rows. The rivals come first."""
    return {text: row for row, text in enumerate(CAPTIONS.standing())}


class Likeness:
    """Nothing is encoded until it is asked for."""

    def __init__(self, encoder: Encoder, photo: Photo, outlines: bool = False) -> None:
        self.encoder, self.photo, self._outlines = encoder, photo, outlines

    def outlined(self, entities: Sequence[Entity]) -> Sequence[Entity]:
        """With masks, if those were asked for."""
        return outlined(entities, self.photo, self.encoder.models) if self._outlines else entities

    def colour_shares(self, entity: Entity) -> dict[str, float]:
        """Of the pixels inside its mask or, without one, of those that the encoder takes for the crop's subject."""
        mask = self.outlined([entity])[0].mask
        return colours_within(self.photo, entity.box, mask) if mask else self.crops([entity.box])[0].colours

    def crops(self, boxes: Sequence[Box]) -> list[Crop]:
        return self.encoder.crops(self.photo, boxes)

    def to_texts(self, boxes: Sequence[Box], texts: Sequence[str]) -> Floats:
        """Shape (boxes, texts). Only differences between texts compare across photos."""
        return np.asarray(SCALE * self.crop_vectors(boxes) @ np.array([self._vector(text) for text in texts]).T)

    def to_noun(self, boxes: Sequence[Box], noun: str) -> Floats:
        return self.to_texts(boxes, [CAPTIONS.of_noun(noun)])[:, 0]

    def to_colours(self, entity: Entity) -> Floats:
        """With each of COLOURS. A person's colour is that of their clothes."""
        worn = ENGLISH.nouns.is_person(ENGLISH.nouns.name_of(entity.label))
        return np.asarray(self.to_texts([entity.box], [CAPTIONS.of_colour(colour, worn) for colour in COLOURS])[0])

    def lead_over_rivals(self, boxes: Sequence[Box], noun: str) -> Floats:
        """The log odds that each box shows the noun and not some other everyday thing."""
        rivals = SCALE * self.crop_vectors(boxes) @ self._standing[: len(RIVALS)][self._are_rivals(noun)].T
        return np.asarray(self.to_noun(boxes, noun) - np.logaddexp.reduce(rivals, axis=1))

    def check(self, boxes: Sequence[Box], noun: str) -> tuple[Floats, Floats]:
        """The lead over rivals and the plain likeness, both scaled to suit a judge."""
        return self.lead_over_rivals(boxes, noun).clip(min=-10) / 3, (self.to_noun(boxes, noun) - 10) / 3

    def behind_relatives(self, boxes: Sequence[Box], noun: str) -> Floats:
        """How much less each box looks like the noun than like a near relative, such as another brand of cola."""
        nouns = (noun, *ENGLISH.nouns.sisters(noun)[:MOST_RELATIVES])
        likeness = self.to_texts(boxes, [CAPTIONS.of_noun(one) for one in nouns])
        return np.asarray(likeness[:, 0] - likeness.max(1))

    def everyday_name(self, box: Box) -> tuple[str, float]:
        """The likeliest of the rival nouns for a box, with its probability among them."""
        chances = self.everyday_names(self.crop_vectors([box])[0])
        return RIVALS[chances.argmax()], float(chances.max())

    def everyday_names(self, picture: Floats) -> Floats:
        """The probability of each of the rival nouns, for a picture's vector."""
        likeness = SCALE * self._standing[: len(RIVALS)] @ picture
        return np.asarray(np.exp(likeness - np.logaddexp.reduce(likeness)))

    def heat_map(self, noun: str) -> HeatMap:
        rivals = self._centred(self._standing[: len(RIVALS)][self._are_rivals(noun)])
        return HeatMap(
            self.photo, self.encoder.patches(self.photo), self._centred(self._vector(CAPTIONS.of_noun(noun))), rivals
        )

    def heat_map_of(self, subject: Floats) -> HeatMap:
        """For a patch vector in place of a noun. Its one rival is the photo's average patch."""
        patches = self.encoder.patches(self.photo)
        return HeatMap(self.photo, patches, subject, unit(patches.mean((0, 1)))[None])

    def crop_vectors(self, boxes: Sequence[Box]) -> Floats:
        return np.array([crop.vector for crop in self.crops(boxes)])

    def _vector(self, text: str) -> Floats:
        row = _standing_texts().get(text)
        return self.encoder.text(text) if row is None else np.asarray(self._standing[row])

    def _are_rivals(self, noun: str) -> np.ndarray:
        closeness = self._centred(self._standing[: len(RIVALS)]) @ self._centred(self._vector(CAPTIONS.of_noun(noun)))
        return np.asarray(closeness < SAME_MEANING)

    def _centred(self, vectors: Floats) -> Floats:
        """Without what all captions share, which patches do not have."""
        return unit(vectors - self._standing[: len(RIVALS)].mean(0))

    @cached_property
    def _standing(self) -> Floats:
        return self.encoder.stored_texts(tuple(_standing_texts()))
