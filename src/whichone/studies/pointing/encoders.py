"""Pretrained vectors for pictures and words, and the CNN's labels."""

import json
import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch

from whichone.core.boxes import Floats
from whichone.core.scene import Photo
from whichone.formats.remembered import remembered_vectors
from whichone.vision.cache import CONVERTED, cache_root
from whichone.vision.download import download
from whichone.vision.encoder import CROP_SIDE
from whichone.vision.framing import cut, whole
from whichone.vision.models import shared_models

RESNET = "microsoft/resnet-50"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
_IMAGENET_MEAN, _IMAGENET_SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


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
    with torch.no_grad():
        return np.asarray(_resnet().classifier(torch.tensor(vectors, dtype=torch.float32)).argmax(1))


def word_vectors(words: Sequence[str]) -> Floats:
    """From a model that has seen only text, as the paper's cbow vectors had."""
    folder = download(MINILM, "tokenizer.json", "tokenizer_config.json")
    tokenizer, model = _transformers().AutoTokenizer.from_pretrained(folder), _pretrained("AutoModel", folder)
    vectors = []
    with torch.no_grad():
        for start in range(0, len(words), 256):
            tokens = tokenizer(list(words[start : start + 256]), padding=True, truncation=True, return_tensors="pt")
            mask = tokens["attention_mask"][..., None]
            vectors.append((model(**tokens).last_hidden_state * mask).sum(1) / mask.sum(1))
    return np.asarray(torch.cat(vectors))


def _resnet_vector(photo: Photo) -> Floats:
    pixels = (cut(photo, whole(photo), (CROP_SIDE, CROP_SIDE)) / 255 - _IMAGENET_MEAN) / _IMAGENET_SPREAD
    return np.asarray(_compiled_resnet()(pixels.transpose(2, 0, 1)[None].astype(np.float32))[1]).ravel()


def _siglip_vector(photo: Photo) -> Floats:
    return next(shared_models().pictures([cut(photo, whole(photo), (CROP_SIDE, CROP_SIDE))]))[0]


@cache
def _resnet() -> Any:
    return _pretrained("ResNetForImageClassification", download(RESNET))


@cache
def _compiled_resnet() -> Any:
    """OpenVINO encodes twice as fast as torch, which repays the conversion after a few hundred pictures."""
    import openvino

    shape = [1, 3, CROP_SIDE, CROP_SIDE]
    with warnings.catch_warnings(action="ignore"):  # the tracer warns of every Python branch in transformers
        converted = openvino.convert_model(_resnet().resnet, example_input=torch.zeros(shape), input=[shape])
    return openvino.compile_model(converted, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})


def _pretrained(kind: str, folder: Path) -> Any:
    return getattr(_transformers(), kind).from_pretrained(folder).eval()


def _transformers() -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers
