"""Names that a user has taught, each by a few pictures."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats


@dataclass(frozen=True, eq=False)
class Lesson:
    """Unit vectors, one row for each picture: of the whole picture, and of the patches of its subject."""

    pictures: Floats
    subjects: Floats

    @cached_property
    def centre(self) -> Floats:
        """A vector's product with this is its mean cosine with the pictures, which does not grow with their number."""
        return np.asarray(self.pictures.mean(0))

    @cached_property
    def typical(self) -> float:
        """The mean cosine between two of the pictures: what to expect of a further one."""
        count = len(self.pictures)
        return float((count * self.centre @ self.centre - 1) / (count - 1))

    def closeness(self, vectors: Floats) -> Floats:
        """Falls with the squared distance to the name's true centre, so it compares between names."""
        return np.asarray(vectors @ self.centre - self.typical / 2)


Lessons = Mapping[str, Lesson]
