"""Encode the captions that most photos need, so that no first run has to.

usage: python -m training.photos.captions
"""

import numpy as np

from whichone.core.boxes import Floats
from whichone.formats.files import replacing
from whichone.language import ENGLISH
from whichone.vision.encoder import STORED
from whichone.vision.models import Models


def write_captions(models: Models) -> None:
    texts, queries = ENGLISH.captions.standing(), ENGLISH.captions.of_rivals()
    with replacing(STORED) as draft, draft.open("wb") as file:
        np.savez_compressed(
            file,
            texts=texts,
            texts_vectors=_halved(np.array([*models.texts(texts)])),
            queries=queries,
            queries_vectors=_halved(np.array([*map(models.query, queries)])),
        )


def _halved(vectors: Floats) -> Floats:
    return vectors.astype(np.float16)


if __name__ == "__main__":
    write_captions(Models())
