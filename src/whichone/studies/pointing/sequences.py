"""Reference acts: a query, and the sequence of objects that it is put to."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from whichone.core.description import EVERY, THE, Determiner

Ints = NDArray[np.int64]
Responses = NDArray[np.bool_]  # which slots are pointed at; none at all is a protest

NONE = -1  # a slot past the end of a sequence, or no attribute
KINDS = ("pointing", "missing", "multiple")
# They mean what they mean to `point`. The paper has only the first.
_DETERMINER_OF = {
    "the": THE,
    "a": Determiner.any(1),
    "both": Determiner.exactly(2),
    "all": EVERY,
    "many": Determiner(4, None, None),
    "two": Determiner.any(2),
    "the three": Determiner.exactly(3),
}
DETERMINER_WORDS, DETERMINERS = tuple(_DETERMINER_OF), tuple(_DETERMINER_OF.values())


@dataclass(frozen=True)
class Sequences:
    """One act a row. `names`, `pictures` and `attributes` have a column for each slot."""

    names: Ints
    pictures: Ints
    attributes: Ints
    query: Ints
    query_attribute: Ints
    determiner: Ints

    def __len__(self) -> int:
        return len(self.query)

    def __getitem__(self, rows: slice | np.ndarray) -> "Sequences":
        return Sequences(*(getattr(self, field.name)[rows] for field in fields(self)))

    @property
    def present(self) -> Responses:
        return np.asarray(self.names != NONE)

    @cached_property
    def matches(self) -> Responses:
        return np.asarray((self.names == self.query[:, None]) & (self.attributes == self.query_attribute[:, None]))

    @cached_property
    def kinds(self) -> Ints:
        """An index into KINDS."""
        count = self.matches.sum(1)
        least, most = np.array([(d.least, d.most or np.inf) for d in DETERMINERS])[self.determiner].T
        return np.select([count < least, count > most], [1, 2], 0)

    @property
    def takes(self) -> Ints:
        """How many objects the determiner denotes; 0 for all that fit."""
        return np.array([determiner.take or 0 for determiner in DETERMINERS])[self.determiner]

    def pointing_at(self, positions: Ints) -> Responses:
        """One position each, or NONE for a protest."""
        return np.asarray(positions[:, None] == np.arange(self.names.shape[1]))

    def are_right(self, responses: Responses) -> Responses:
        denoted = np.where(self.takes > 0, self.takes, self.matches.sum(1))
        wanted = np.where(self.kinds == 0, denoted, 0)  # an anomaly calls for a protest
        points_amiss = (responses & ~self.matches).any(1)
        return np.asarray((responses.sum(1) == wanted) & ~points_amiss)

    def accuracies(self, responses: Responses) -> dict[str, float]:
        """In percent: in total, and for each kind of act."""
        right = self.are_right(responses)
        parts = {"total": right, **{kind: right[self.kinds == number] for number, kind in enumerate(KINDS)}}
        return {name: round(100 * float(part.mean()), 2) if len(part) else np.nan for name, part in parts.items()}
