"""Ask the encoder how much parts of one photo look like words. All likenesses are in SigLIP's logits."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from whichone.core.boxes import Box, Floats
from whichone.core.scene import Entity, Photo
from whichone.language import ENGLISH
from whichone.vision.encoder import Crop, Encoder
from whichone.vision.models import unit
from whichone.vision.search import HeatMap

SCALE = 100
SAME_MEANING = 0.55  # a rival whose centred vector is closer to the noun's than this is no rival

CAPTIONS, COLOURS, RIVALS = ENGLISH.captions, ENGLISH.qualities.basic_colours, ENGLISH.captions.rivals


@cache
def _standing_texts() -> dict[str, int]:
    """The texts whose vectors are kept on disk, with their rows. The rivals come first."""
    return {text: row for row, text in enumerate(CAPTIONS.standing())}


class Likeness:
    """Nothing is encoded until it is asked for."""

    def __init__(self, encoder: Encoder, photo: Photo) -> None:
        self.encoder, self.photo = encoder, photo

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

    def everyday_name(self, box: Box) -> tuple[str, float]:
        """The likeliest of the rival nouns for a box, with its probability among them."""
        likeness = SCALE * self._standing[: len(RIVALS)] @ self.crop_vectors([box])[0]
        return RIVALS[likeness.argmax()], float(np.exp(likeness.max() - np.logaddexp.reduce(likeness)))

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
