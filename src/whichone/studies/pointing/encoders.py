"""Pretrained vectors for pictures and words, and the CNN's labels."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from whichone.core.boxes import Floats
from whichone.core.scene import Photo
from whichone.formats.vector_cache import remembered_vectors
from whichone.vision.cache import CONVERTED, cache_root
from whichone.vision.crops import cut, whole
from whichone.vision.download import WEIGHTS, download
from whichone.vision.encoder import CROP_SIDE
from whichone.vision.graphs import minilm, resnet
from whichone.vision.models import shared_models

RESNET = "microsoft/resnet-50"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def picture_vectors(paths: Sequence[Path], encoder: str) -> dict[Path, Floats]:
    """A vector for each picture that can be read."""
    name, encode = {"resnet": ("resnet-50", _resnet_vector), "siglip": (CONVERTED, _siglip_vector)}[encoder]
    return remembered_vectors(paths, encode, cache_root() / "pictures" / f"{name}-{CROP_SIDE}.sqlite")


def cnn_classes() -> list[str]:
    """ImageNet's thousand classes, each as its synonyms with commas between."""
    labels: Mapping[str, str] = json.loads((download(RESNET) / "config.json").read_text("utf-8"))["id2label"]
    return [labels[str(number)] for number in range(len(labels))]


def cnn_labels(vectors: Floats) -> np.ndarray:
    """The class that the CNN's last layer gives to each of its own vectors."""
    return np.asarray(resnet.class_scores(download(RESNET) / WEIGHTS, vectors).argmax(1))


def word_vectors(words: Sequence[str]) -> Floats:
    """From a model that has seen only text, as the paper's cbow vectors had."""
    folder = download(MINILM, "tokenizer.json")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(minilm.MOST_TOKENS)
    network = _compiled(minilm.meaning_graph(folder / WEIGHTS))
    ids = (np.array([tokenizer.encode(word).ids], np.int64) for word in words)
    return np.vstack([network(one)[0] for one in ids])


def _resnet_vector(photo: Photo) -> Floats:
    pixels = cut(photo, whole(photo), (CROP_SIDE, CROP_SIDE))
    return np.asarray(_resnet()(np.array([pixels]))[0]).ravel()


def _siglip_vector(photo: Photo) -> Floats:
    return next(shared_models().pictures([cut(photo, whole(photo), (CROP_SIDE, CROP_SIDE))]))[0]


@cache
def _resnet() -> Any:
    return _compiled(resnet.vector_graph(download(RESNET) / WEIGHTS, CROP_SIDE))


def _compiled(graph: Any) -> Any:
    import openvino  # not at the top, where it would come before whichone.vision has switched its telemetry off

    return openvino.compile_model(graph, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
