"""The reader's network in NumPy: a small BERT, with a tag and two pointers for each word.

`training/reader/model.py` is the same network in torch.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import safe_open

from whichone.core.boxes import Floats
from whichone.core.errors import ModelError
from whichone.language.reader.tags import TAGS
from whichone.language.reader.word_pieces import Pieces

SHIPPED = Path(__file__).with_name("reader.safetensors")

ATTENTION_HEADS = 12
FARTHEST = 24  # words: the pointers tell no greater distances apart
MOST_WORDS = 100  # that are read at once


@dataclass(frozen=True)
class Scores:
    """Log probabilities, a row for each word. A pointer's columns are the words, and then NOWHERE and ROOT."""

    tags: Floats
    heads: Floats
    same: Floats


class Network:
    def __init__(self, path: Path) -> None:
        with safe_open(path, "numpy") as stored:
            self.about: dict[str, str] = stored.metadata()
            tensors = {name: stored.get_tensor(name) for name in stored.keys()}  # noqa: SIM118 (it is no dictionary)
        if json.loads(self.about["tags"]) != list(TAGS):
            remedy = "run `make reader-update NEW=FILE`, with a file of labelled sentences that use the new tags"
            raise ModelError(f"{path}: trained for other tags than are declared; {remedy}")
        self.pieces = Pieces(tensors.pop("vocabulary").tobytes().decode().split("\n"))
        # Matrices are stored in bytes, with a step for each row. The largest is widened only where it is looked up.
        self._vectors, self._steps = tensors.pop("pieces.weight"), tensors.pop("pieces.weight.steps")
        self._weights = {
            name: values * tensors[f"{name}.steps"] if values.dtype == np.int8 else values
            for name, values in tensors.items()
        }
        self._layers = int(self.about["layers"])

    def __call__(self, words: Sequence[str]) -> Scores:
        pieces, firsts = self.pieces.of(words)
        vectors = self._vectors[pieces] * self._steps[pieces] + self._weights["positions.weight"][: len(pieces)]
        vectors = self._normed("norm", vectors)
        for layer in range(self._layers):
            vectors = self._layer(f"layers.{layer}", vectors)
        vectors = vectors[firsts]
        tags = self._linear("tags", vectors)
        vectors = vectors + np.exp(_log_softmax(tags)) @ self._weights["tag_vectors"]
        scores = tags, self._pointer("heads", vectors), self._pointer("same", vectors)
        return Scores(*map(_log_softmax, scores))

    def _layer(self, name: str, vectors: Floats) -> Floats:
        count, width = vectors.shape
        split = self._linear(f"{name}.attend", vectors).reshape(count, 3, ATTENTION_HEADS, -1)
        queries, keys, values = split.transpose(1, 2, 0, 3)
        attention = np.exp(_log_softmax(queries @ keys.swapaxes(1, 2) * (width / ATTENTION_HEADS) ** -0.5))
        gathered = (attention @ values).swapaxes(0, 1).reshape(count, width)
        vectors = self._normed(f"{name}.first_norm", vectors + self._linear(f"{name}.mix", gathered))
        widened = _gelu(self._linear(f"{name}.widen", vectors))
        return self._normed(f"{name}.second_norm", vectors + self._linear(f"{name}.narrow", widened))

    def _pointer(self, name: str, vectors: Floats) -> Floats:
        """How well each word goes with each other, by what the two are and how far apart."""
        own, query = np.hsplit(self._linear(f"{name}.source", vectors), 2)
        targets = np.vstack([vectors, self._weights[f"{name}.beyond"]])
        theirs, key = np.hsplit(self._linear(f"{name}.target", targets), 2)
        apart = self._weights[f"{name}.distances.weight"][distances(len(vectors))]
        paired = np.maximum(own[:, None] + theirs + apart, 0) @ self._weights[f"{name}.score"]
        return np.asarray(paired + query @ key.T * key.shape[1] ** -0.5)

    def _linear(self, name: str, vectors: Floats) -> Floats:
        return np.asarray((self._weights[f"{name}.weight"] @ vectors.T).T + self._weights[f"{name}.bias"])

    def _normed(self, name: str, vectors: Floats) -> Floats:
        centred = vectors - vectors.mean(-1, keepdims=True)
        scaled = centred / np.sqrt((centred * centred).mean(-1, keepdims=True) + 1e-12)
        return np.asarray(scaled * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])


@cache
def shipped_network() -> Network:
    return Network(SHIPPED)


def distances(count: int) -> np.ndarray:
    """For each word and each column of a pointer, the row of the table of distances. The last is for no word."""
    apart = (np.arange(count) - np.arange(count)[:, None]).clip(-FARTHEST, FARTHEST) + FARTHEST
    return np.hstack([apart, np.full((count, 2), 2 * FARTHEST + 1)])


def _gelu(values: Floats) -> Floats:
    return np.asarray(0.5 * values * (1 + np.tanh(0.7978846 * values * (1 + 0.044715 * values * values))))


def _log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(-1, keepdims=True)))
