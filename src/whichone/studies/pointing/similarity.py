"""Characterisation, which all learned listeners share: how alike the query is to each object."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.random import Generator

from whichone.core.boxes import Floats
from whichone.studies.pointing.differentiable import (
    Array,
    Weights,
    lengths,
    mapped,
    products,
    random_weights,
    rows,
    unit,
)
from whichone.studies.pointing.sequences import Ints, Sequences
from whichone.studies.pointing.settings import Setting

Words = Literal["frozen", "tuned", "one-hot"]


@dataclass(frozen=True)
class Inputs:
    """Unit vectors, one a row. `verbs` is None in Object-Only."""

    pictures: Floats
    names: Floats
    verbs: Floats | None = None


@dataclass(frozen=True)
class Similarity:
    """The paper's linear maps into one space, V for entities and L for queries, and the products there.

    Each map takes two vectors end to end, and is kept as a block for each: `V_pictures` and `V_verbs`, `L_names` and
    `L_verbs`.

    Results have the shape (acts, slots), and mean nothing past the end of a sequence. `dropout` is given in training.
    """

    inputs: Inputs
    setting: Setting
    words: Words = "frozen"

    @property
    def has_verbs(self) -> bool:
        return self.inputs.verbs is not None

    def initial_weights(self, random: Generator) -> Weights:
        tables = {"pictures": self._pictures, **self._tables}
        weights = dict(self._tables) if self.words == "tuned" else {}
        for letter, own in (("V", "pictures"), ("L", "names")):
            sizes = {kind: tables[kind].shape[1] for kind in (own, "verbs") if kind in tables}
            for kind, size in sizes.items():
                weights[f"{letter}_{kind}"] = random_weights(random, sum(sizes.values()), size, self.setting.embedding)
        return weights

    def products(self, weights: Weights, acts: Sequences, dropout: Generator | None = None) -> Array:
        query = self._query(weights, acts)
        # (xV)·q as x·(Vq), a fifth of the work.
        by_picture = products(self._seen(acts, dropout), mapped(query, weights["V_pictures"].T))
        if not self.has_verbs:
            return by_picture
        return by_picture + products(self._mapped_words(weights, "V", "verbs", acts.attributes), query)

    def cosines(self, weights: Weights, acts: Sequences, dropout: Generator | None = None) -> Array:
        entities = self._entities(weights, acts, dropout)
        return products(entities, unit(self._query(weights, acts))) / lengths(entities)

    def cosines_with_every_name(self, weights: Weights, acts: Sequences, dropout: Generator | None = None) -> Array:
        """Shape (acts, slots, names), in Object-Only."""
        entities = self._entities(weights, acts, dropout)
        names = unit(mapped(self._table(weights, "names"), weights["L_names"]))
        return mapped(entities, names.T) / lengths(entities)[..., None]

    def _query(self, weights: Weights, acts: Sequences) -> Array:
        query = self._mapped_words(weights, "L", "names", acts.query)
        if not self.has_verbs:
            return query
        return query + self._mapped_words(weights, "L", "verbs", acts.query_attribute)

    def _entities(self, weights: Weights, acts: Sequences, dropout: Generator | None) -> Array:
        entities = mapped(self._seen(acts, dropout), weights["V_pictures"])
        if not self.has_verbs:
            return entities
        return entities + self._mapped_words(weights, "V", "verbs", acts.attributes)

    def _seen(self, acts: Sequences, dropout: Generator | None) -> Floats:
        pictures, share = self._pictures[acts.pictures], self.setting.dropout
        if dropout is not None and share:
            # One mask a sequence: drawing one for each object would take longer than the rest of the step.
            is_kept = dropout.random((len(acts), 1, pictures.shape[-1]), np.float32) >= share
            pictures *= is_kept / np.float32(1 - share)
        return pictures

    def _mapped_words(self, weights: Weights, letter: str, kind: str, numbers: Ints) -> Array:
        """A batch repeats its words many times, so each is mapped once."""
        distinct, places = np.unique(numbers, return_inverse=True)
        words = rows(self._table(weights, kind), distinct)
        return rows(mapped(words, weights[f"{letter}_{kind}"]), places.reshape(numbers.shape))

    def _table(self, weights: Weights, kind: str) -> Array:
        return weights[kind] if self.words == "tuned" else self._tables[kind]

    @cached_property
    def _pictures(self) -> Floats:
        return np.asarray(self.inputs.pictures, np.float32)

    @cached_property
    def _tables(self) -> dict[str, Floats]:
        given = {"names": self.inputs.names, "verbs": self.inputs.verbs}
        return {
            kind: np.asarray(np.eye(len(vectors)) if self.words == "one-hot" else vectors, np.float32)
            for kind, vectors in given.items()
            if vectors is not None
        }
