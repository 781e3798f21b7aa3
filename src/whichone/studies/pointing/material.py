"""The pictures and words of a study, and how they are split."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from whichone.core.boxes import Floats
from whichone.studies.pointing.attributes import Attributes
from whichone.studies.pointing.generators import Pool
from whichone.studies.pointing.sequences import Responses
from whichone.studies.pointing.similarity import Inputs

Pools = tuple[Pool, Pool, Pool]  # for training, validation and the test

HELD_OUT = 0.2  # for validation, and again for the test
FEWEST_NAMES_TO_SPLIT = 6  # each part needs a query and a filler


@dataclass(frozen=True)
class Material:
    """Pictures, names and verbs are known by their rows here."""

    names: Sequence[str]
    paths: Sequence[Path]
    pool: Pool
    picture_vectors: Floats
    name_vectors: Floats
    cnn_labels: Mapping[int, int]
    name_fits_class: Responses
    attributes: Attributes | None = None
    verb_vectors: Floats | None = None

    def unseen_pictures(self, random: Random) -> Pools:
        parts = {name: _split(pictures, 1, random) for name, pictures in self.pool.items()}
        train, validation, test = ({name: split[part] for name, split in parts.items()} for part in range(3))
        return train, validation, test

    def unseen_names(self, random: Random) -> Pools:
        parts = _split(list(self.pool), 2, random)
        train, validation, test = ({name: self.pool[name] for name in names} for names in parts)
        return train, validation, test

    def inputs(self, training: Pool, components: int | None, with_verbs: bool) -> Inputs:
        """Centring and PCA see the training pictures alone."""
        seen = [picture for pictures in training.values() for picture in pictures]
        pictures = _unit(self.picture_vectors)
        pictures = pictures - pictures[seen].mean(0)
        if components is not None:
            pictures = pictures @ _principal_axes(pictures[seen], components)
        verbs = _centred(self.verb_vectors) if with_verbs and self.verb_vectors is not None else None
        return Inputs(_unit(pictures), _centred(self.name_vectors), verbs)


def _split(items: Sequence[int], fewest: int, random: Random) -> tuple[list[int], list[int], list[int]]:
    shuffled, held = random.sample(items, len(items)), max(fewest, round(HELD_OUT * len(items)))
    return shuffled[2 * held :], shuffled[:held], shuffled[held : 2 * held]


def _principal_axes(rows: Floats, most: int) -> Floats:
    return np.asarray(np.linalg.eigh(rows.T @ rows)[1][:, -min(most, len(rows)) :])


def _centred(vectors: Floats) -> Floats:
    return _unit(vectors - vectors.mean(0))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))
