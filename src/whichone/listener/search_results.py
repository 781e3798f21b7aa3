"""The separate things in a photo that the searcher takes for a noun, and what it has to say of any box."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats, as_box
from whichone.core.scene import Photo
from whichone.language import ENGLISH
from whichone.listener.search import are_rivals
from whichone.vision.encoder import Encoder
from whichone.vision.searcher import SAME_INSTANCE, sight_and_refine

CAPTIONS = ENGLISH.captions

UNFAMILIAR = 0.5  # how far the refiner is followed for a noun unlike all that it has met. All the way does harm
ONE_OF_ITS_KINDS = -0.7  # log odds. The best of many names is ahead of a single one by chance
NOTHING = -9.0  # log odds, of a box that the searcher has none near


@dataclass(frozen=True)
class Wanted:
    """The names under which a thing is searched for."""

    own: tuple[str, ...]  # the noun first
    kinds: tuple[str, ...] = ()  # what else it can be: a spoon, for "utensil"

    @property
    def names(self) -> tuple[str, ...]:
        return *self.own, *self.kinds


class View:
    """One search, of the whole photo or of a part that is zoomed in on. All odds are log odds."""

    def __init__(self, encoder: Encoder, photo: Photo, wanted: Wanted, zoom: Box | None, side: int) -> None:
        self._encoder, self._wanted = encoder, wanted
        self._queries = np.array([encoder.query(CAPTIONS.of_noun(name)) for name in wanted.names])
        self.familiarity = float(encoder.models.refiner.familiarity(self._queries[: len(wanted.own)]).max())
        plain, refined = sight_and_refine(photo, encoder.models, zoom, side)
        self._refined = plain.towards(refined, UNFAMILIAR + (1 - UNFAMILIAR) * self.familiarity)
        handicaps = np.array([0] * len(wanted.own) + [ONE_OF_ITS_KINDS] * len(wanted.kinds))
        self._by_name = self._refined.odds(self._queries) + handicaps
        self._odds = self._by_name.max(1)

    def instances(self, most: int) -> list[Box]:
        """Best first."""
        boxes = [self._refined.agreed_box(row, self._odds) for row in self._refined.instances(self._odds, most)]
        return distinct([as_box(box) for box in boxes])

    def odds(self, boxes: Floats) -> Floats:
        return self._refined.pooled(boxes, self._odds).clip(min=NOTHING)

    def lead_over_rivals(self, boxes: Floats) -> Floats:
        """Over the everyday thing that suits each box best, other than what is wanted."""
        return np.asarray(self.odds(boxes) - self._refined.pooled(boxes, self._of_rivals).clip(min=NOTHING))

    def best_names(self, boxes: Floats) -> list[str]:
        rows = self._refined.best_at(boxes, self._odds)
        return [self._wanted.names[column] for column in self._by_name[rows].argmax(1)]

    @cached_property
    def _of_rivals(self) -> Floats:
        rivals = self._encoder.queries(CAPTIONS.of_rivals())
        is_rival = np.all([are_rivals(rivals, query) for query in self._queries], axis=0)
        return np.asarray(self._refined.odds(rivals[is_rival]).max(1, initial=NOTHING))


def distinct(boxes: Sequence[Box], same: float = SAME_INSTANCE) -> list[Box]:
    """Without those that are round the same thing as an earlier one, which they are from an IoU of `same`."""
    if not boxes:
        return []
    overlap, _, _ = box_math.overlap_with_earlier(box_math.stack(boxes))
    return [box for box, own in zip(boxes, overlap, strict=True) if own < same]
