"""Ask the encoder how much parts of one photo look like words. All likenesses are in SigLIP's logits."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from whichone.core.boxes import Box, Floats, clear_part
from whichone.core.scene import Entity, Photo
from whichone.language import ENGLISH
from whichone.vision.colour import colours_within
from whichone.vision.encoder import Crop, Encoder
from whichone.vision.heat_maps import HeatMap
from whichone.vision.models import unit
from whichone.vision.outlining import outlined

SCALE = 100
SAME_MEANING = 0.55  # a rival whose centred vector is closer to the noun's than this is no rival
SAME_BRAND = 0.8  # as "coke" and "coca cola" are

CAPTIONS, COLOURS, RIVALS = ENGLISH.captions, ENGLISH.qualities.basic_colours, ENGLISH.captions.rivals


class Likeness:
    """Nothing is encoded until it is asked for."""

    def __init__(self, encoder: Encoder, photo: Photo, outlines: bool = False) -> None:
        self.encoder, self.photo, self._outlines = encoder, photo, outlines

    def outlined(self, entities: Sequence[Entity]) -> Sequence[Entity]:
        """With masks, if those were asked for."""
        return outlined(entities, self.photo, self.encoder.models) if self._outlines else entities

    def colour_shares(self, entity: Entity, covers: Sequence[Box] = ()) -> dict[str, float]:
        """Of the pixels inside its mask or, without one, of those that the encoder takes for the crop's subject."""
        if mask := self.outlined([entity.as_seen])[0].mask:
            return colours_within(self.photo, entity.seen_box, mask)
        return self.crops([clear_part(entity.seen_box, covers)])[0].colours

    def crops(self, boxes: Sequence[Box]) -> list[Crop]:
        return self.encoder.crops(self.photo, boxes)

    def to_texts(self, boxes: Sequence[Box], texts: Sequence[str]) -> Floats:
        """Shape (boxes, texts). Only differences between texts compare across photos."""
        return np.asarray(SCALE * self.crop_vectors(boxes) @ np.array([self.encoder.text(text) for text in texts]).T)

    def to_noun(self, boxes: Sequence[Box], noun: str) -> Floats:
        return self.to_texts(boxes, [CAPTIONS.of_noun(noun)])[:, 0]

    def to_colours(self, entity: Entity, covers: Sequence[Box] = ()) -> Floats:
        """With each of COLOURS. A person's colour is that of their clothes.

        The crop leaves out the covers, since the encoder cannot tell its subject from a like thing in front of it.
        """
        worn = ENGLISH.nouns.is_person(ENGLISH.nouns.name_of(entity.label))
        captions = [CAPTIONS.of_colour(colour, worn) for colour in COLOURS]
        return np.asarray(self.to_texts([clear_part(entity.seen_box, covers)], captions)[0])

    def lead_over_rivals(self, boxes: Sequence[Box], noun: str) -> Floats:
        """The log odds that each box shows the noun and not some other everyday thing."""
        rivals = SCALE * self.crop_vectors(boxes) @ self._rivals[self._are_rivals(noun)].T
        return np.asarray(self.to_noun(boxes, noun) - np.logaddexp.reduce(rivals, axis=1))

    def check(self, boxes: Sequence[Box], noun: str) -> tuple[Floats, Floats]:
        """The lead over rivals and the plain likeness, both scaled to suit a judge."""
        return self.lead_over_rivals(boxes, noun).clip(min=-10) / 3, (self.to_noun(boxes, noun) - 10) / 3

    def lead_over_brands(self, boxes: Sequence[Box], name: str) -> Floats:
        """How much more each box looks like the name than like any other brand."""
        are_others = [brand not in ENGLISH.nouns.brands_in(name) for brand in CAPTIONS.brands]
        others = self.encoder.texts(CAPTIONS.of_brands())[are_others]
        closeness = self._centred(others) @ self._centred(self.encoder.text(CAPTIONS.of_noun(name)))
        rivals = SCALE * self.crop_vectors(boxes) @ others[closeness < SAME_BRAND].T
        return np.asarray(self.to_noun(boxes, name) - rivals.max(1))

    def suiting(self, use: Sequence[str]) -> Floats:
        """The cosine between the words for a purpose and each of the rival nouns."""
        return np.asarray(self._centred(self._rivals) @ self._centred(self.encoder.text(CAPTIONS.of_use(use))))

    def everyday_name(self, box: Box) -> tuple[str, float]:
        """The likeliest of the rival nouns for a box, with its probability among them."""
        chances = self.everyday_names(self.crop_vectors([box])[0])
        return RIVALS[chances.argmax()], float(chances.max())

    def everyday_names(self, picture: Floats) -> Floats:
        """The probability of each of the rival nouns, for a picture's vector."""
        likeness = SCALE * self._rivals @ picture
        return np.asarray(np.exp(likeness - np.logaddexp.reduce(likeness)))

    def heat_map_of(self, subject: Floats) -> HeatMap:
        """For a patch vector. Its rival is the photo's average patch."""
        patches = self.encoder.patches(self.photo)
        return HeatMap(self.photo, patches, subject, unit(patches.mean((0, 1))))

    def crop_vectors(self, boxes: Sequence[Box]) -> Floats:
        return np.array([crop.vector for crop in self.crops(boxes)])

    def _are_rivals(self, noun: str) -> np.ndarray:
        closeness = self._centred(self._rivals) @ self._centred(self.encoder.text(CAPTIONS.of_noun(noun)))
        return np.asarray(closeness < SAME_MEANING)

    def _centred(self, vectors: Floats) -> Floats:
        """Without what all captions share, which patches do not have."""
        return unit(vectors - self._rivals.mean(0))

    @cached_property
    def _rivals(self) -> Floats:
        return self.encoder.texts(CAPTIONS.of_rivals())
