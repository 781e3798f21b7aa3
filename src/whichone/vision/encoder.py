"""Vectors for parts of photos and for texts, each computed once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np

from whichone.core.boxes import Box, Floats
from whichone.core.scene import Photo
from whichone.vision.colour import colour_shares
from whichone.vision.crops import cut, size_of_area, whole
from whichone.vision.models import Models, unit

STORED = Path(__file__).with_name("captions.npz")  # written by `python -m training.photos.captions`
CROP_SIDE = 160  # half the work of SigLIP's own 224, for two points on RefCOCO; 128 loses twenty
MAP_PATCHES = 400  # twice as many boxed things no better


@dataclass(frozen=True)
class Crop:
    """What the inside of a box looks like."""

    vector: Floats
    subject: Floats  # the mean patch of its foreground, to find the like of it in other photos
    colours: dict[str, float]


class Encoder:
    """The encoder behind a memory: a photo remembers its crops, and this object its recent texts."""

    def __init__(self, models: Models) -> None:
        self.models = models
        self.text = lru_cache(maxsize=4096)(partial(_vector, "texts", lambda text: next(models.texts([text]))))
        self.query = lru_cache(maxsize=4096)(partial(_vector, "queries", models.query))
        self.texts = lru_cache(maxsize=8)(lambda texts: np.array([*map(self.text, texts)]))
        self.queries = lru_cache(maxsize=8)(lambda texts: np.array([*map(self.query, texts)]))

    def forget(self) -> None:
        """Drop the users' words that are remembered for speed."""
        self.text.cache_clear()
        self.query.cache_clear()

    def crops(self, photo: Photo, boxes: Sequence[Box]) -> list[Crop]:
        new = [box for box in dict.fromkeys(boxes) if ("crop", box) not in photo.memo]
        pictures = [cut(photo, box, (CROP_SIDE, CROP_SIDE)) for box in new]
        for box, pixels, (vector, patches) in zip(new, pictures, self.models.pictures(pictures), strict=True):
            foreground = _foreground(patches)
            colours = colour_shares(pixels[2::4, 2::4], np.kron(foreground, np.ones((4, 4))))
            photo.memo["crop", box] = Crop(vector, unit(np.tensordot(foreground, patches, 2)), colours)
        return [photo.memo["crop", box] for box in boxes]

    def patches(self, photo: Photo, window: Box | None = None, count: int = MAP_PATCHES) -> Floats:
        """A vector for each patch of the photo, or of a window of it, shape (rows, columns, features)."""
        if (key := ("patches", window) if window else "patches") not in photo.memo:
            window = window or whole(photo)
            photo.memo[key] = next(self.models.pictures([cut(photo, window, size_of_area(window, count, 16))]))[1]
        patches: Floats = photo.memo[key]
        return patches


def _vector(kind: str, encode: Callable[[str], Floats], text: str) -> Floats:
    stored = stored_vectors(kind).get(text)
    return encode(text) if stored is None else unit(stored.astype(np.float32))


@cache
def stored_vectors(kind: str) -> dict[str, Floats]:
    """Of the "texts" for SigLIP, or the "queries" for OWL-ViT, that most photos need."""
    with np.load(STORED) as table:
        return dict(zip(table[kind].tolist(), table[f"{kind}_vectors"], strict=True))


def _foreground(patches: Floats) -> Floats:
    """How much each patch of a crop is part of its subject: central, and like what is central."""
    offsets = np.linspace(-1, 1, len(patches)) ** 2
    central = np.exp(-1.5 * (offsets[:, None] + offsets))
    likeness = patches @ np.tensordot(central - central.mean(), patches, 2)
    return np.asarray(central / (1 + np.exp(-2 * (likeness - likeness.mean()) / (likeness.std() + 1e-9))))
