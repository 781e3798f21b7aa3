"""Characterisation, which all learned listeners share: how alike the query is to each object."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import autograd.numpy as anp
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

    Results have the shape (acts, slots), and mean nothing past the end of a sequence. `dropout` is given in training.
    """

    inputs: Inputs
    setting: Setting
    words: Words = "frozen"

    @property
    def has_verbs(self) -> bool:
        return self.inputs.verbs is not None

    def initial_weights(self, random: Generator) -> Weights:
        verb_size = self._tables["verbs"].shape[1] if self.has_verbs else 0
        sizes = {"V": self._pictures.shape[1] + verb_size, "L": self._tables["names"].shape[1] + verb_size}
        maps = {name: random_weights(random, size, size, self.setting.embedding) for name, size in sizes.items()}
        return maps | self._tables if self.words == "tuned" else maps

    def products(self, weights: Weights, acts: Sequences, dropout: Generator | None = None) -> Array:
        # (xV)·q as x·(Vq), a fifth of the work.
        query = mapped(self._query(weights, acts), weights["V"].T)
        return products(self._objects(weights, acts, dropout), query)

    def cosines(self, weights: Weights, acts: Sequences, dropout: Generator | None = None) -> Array:
        entities = mapped(self._objects(weights, acts, dropout), weights["V"])
        return products(entities, unit(self._query(weights, acts))) / lengths(entities)

    def cosines_with_every_name(self, weights: Weights, acts: Sequences, dropout: Generator | None = None) -> Array:
        """Shape (acts, slots, names), in Object-Only."""
        entities = mapped(self._objects(weights, acts, dropout), weights["V"])
        names = unit(mapped(self._table(weights, "names"), weights["L"]))
        return mapped(entities, names.T) / lengths(entities)[..., None]

    def _query(self, weights: Weights, acts: Sequences) -> Array:
        names = rows(self._table(weights, "names"), acts.query)
        return mapped(self._with_verbs(weights, names, acts.query_attribute), weights["L"])

    def _objects(self, weights: Weights, acts: Sequences, dropout: Generator | None) -> Array:
        pictures, share = self._pictures[acts.pictures], self.setting.dropout
        if dropout is not None and share:
            # One mask a sequence: drawing one for each object would take longer than the rest of the step.
            is_kept = dropout.random((len(acts), 1, pictures.shape[-1]), np.float32) >= share
            pictures *= is_kept / np.float32(1 - share)
        return self._with_verbs(weights, pictures, acts.attributes)

    def _with_verbs(self, weights: Weights, vectors: Array, verbs: Ints) -> Array:
        if not self.has_verbs:
            return vectors
        return anp.concatenate([vectors, rows(self._table(weights, "verbs"), verbs)], -1)

    def _table(self, weights: Weights, name: str) -> Array:
        return weights[name] if self.words == "tuned" else self._tables[name]

    @cached_property
    def _pictures(self) -> Floats:
        return np.asarray(self.inputs.pictures, np.float32)

    @cached_property
    def _tables(self) -> dict[str, Floats]:
        given = {"names": self.inputs.names, "verbs": self.inputs.verbs}
        return {
            name: np.asarray(np.eye(len(vectors)) if self.words == "one-hot" else vectors, np.float32)
            for name, vectors in given.items()
            if vectors is not None
        }
