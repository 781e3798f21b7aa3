"""Correct the searcher's boxes and odds, by a small network that is fitted to labelled photos of rooms.

OWL-ViT has a box round most things in a room, but ranks them poorly, and each noun's odds run on a scale of their own.
`python -m training.photos.refining DATA` fits the correction. It is for whole things, and no good for their parts.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats

SHIPPED = Path(__file__).with_name("refiner.safetensors")


@dataclass(frozen=True)
class Refiner:
    layers: Mapping[str, Floats]

    def refined(self, boxes: Floats, rows: Floats, features: Floats) -> tuple[Floats, Floats]:
        """Boxes as shares of the picture, and rows whose product with a query is log odds."""
        steps, corrections = corrected(self.layers, features)
        moved = boxes + steps * np.tile(box_math.sides(boxes), 2)
        return moved.clip(0, 1), rows + corrections

    def familiarity(self, queries: Floats) -> Floats:
        """For each: from 0, for a noun that is unlike all that it was fitted to, to 1 for one of those."""
        usual = self.layers["usual"]
        own, known = queries - usual, self.layers["nouns"] - usual
        cosines = own @ known.T / np.outer(np.linalg.norm(own, axis=1), np.linalg.norm(known, axis=1))
        return np.asarray(np.clip(2 * cosines.max(1) - 1, 0, 1))


def corrected(layers: Mapping[str, Any], features: Any) -> tuple[Any, Any]:
    """How far each side of each box moves, and what is added to its row. It takes torch's tensors too, for fitting."""
    hidden = (features @ layers["hidden"] + layers["hidden_bias"]).clip(min=0)
    rows = (features @ layers["down"] + layers["down_bias"]) @ layers["up"]
    rows[:, -1:] += hidden @ layers["thingness"] + layers["thingness_bias"]  # the column that counts for every noun
    return hidden @ layers["steps"], rows


@cache
def shipped_refiner() -> Refiner:
    return Refiner({name: values.astype(np.float32) for name, values in load_file(SHIPPED).items()})
