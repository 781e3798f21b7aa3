"""Ask the searcher where in one photo a noun is, and whether some other noun suits that place better."""

from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.scene import Photo
from whichone.language import ENGLISH
from whichone.vision.encoder import Encoder
from whichone.vision.models import unit
from whichone.vision.searcher import sight

SAME_MEANING = 0.5  # a rival whose centred query is closer to the noun's than this is no rival

CAPTIONS = ENGLISH.captions


class Searcher:
    """All values are log odds, one for each of the photo's `sightings`."""

    def __init__(self, encoder: Encoder, photo: Photo) -> None:
        self._encoder, self.sightings = encoder, sight(photo, encoder.models)

    def odds(self, noun: str) -> Floats:
        return self.sightings.odds(self._query(noun))

    def of_any(self, chances: Floats) -> Floats:
        """That it is an everyday thing, where each of the rival nouns is asked for with some probability."""
        return np.asarray(np.logaddexp.reduce(self.of_everyday_things + np.log(chances + 1e-9), axis=1))

    def of_rivals(self, noun: str) -> Floats:
        """That it is some other everyday thing."""
        return np.asarray(self.of_everyday_things[:, are_rivals(self._rivals, self._query(noun))].max(1))

    @cached_property
    def of_everyday_things(self) -> Floats:
        """A column for each rival noun."""
        return self.sightings.odds(self._rivals)

    def _query(self, noun: str) -> Floats:
        return self._encoder.query(CAPTIONS.of_noun(noun))

    @cached_property
    def _rivals(self) -> Floats:
        return self._encoder.queries(CAPTIONS.of_rivals())


def are_rivals(everyday: Floats, query: Floats) -> np.ndarray:
    """Which of the queries for everyday things mean something other than this one."""
    usual = everyday.mean(0)
    return np.asarray(unit(everyday - usual) @ unit(query - usual) < SAME_MEANING)
