"""The pretrained networks as functions on arrays, whatever runs them."""

import logging
import re
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import InputError
from whichone.core.scene import Pixels
from whichone.vision.backend import Backend
from whichone.vision.cache import CONVERTED, reading
from whichone.vision.gpu import GuardedGpu
from whichone.vision.openvino_backend import Converted, OpenVinoBackend
from whichone.vision.refiner import Refiner, shipped_refiner
from whichone.vision.tokenizer import load_query_tokenizer, load_tokenizer

TEXT_TOKENS = 64  # SigLIP was trained on lower-case text padded to this length
QUERY_TOKENS = 16  # the most that OWL-ViT takes
SEARCHED_SIDE = 768  # the most, in pixels

log = logging.getLogger("whichone")


@dataclass(frozen=True)
class Extra:
    """Networks that only some answers need. They run on the CPU."""

    folder: str  # a new number whenever its graphs change
    conversion: str
    networks: tuple[str, ...]


SEARCHER = Extra("searcher-2", "searcher", ("things", "query"))
SEGMENTER = Extra("segmenter-1", "segmenter", ("surfaces", "outline"))


class Models:
    """Safe to share between threads. Nothing is loaded until it is needed."""

    def __init__(self, make_backend: Callable[[], Backend] = OpenVinoBackend) -> None:
        self._make_backend = cache(make_backend)
        self._lock = threading.RLock()  # one call already fills the device
        self._extras: dict[Extra, Converted] = {}

    def detect(self, pixels: Pixels) -> tuple[Floats, Floats]:
        """For each of DETR's queries, its probability of each class, and its box as shares of the picture."""
        scores, centred = self._run("detector", pixels[None])
        return scores, _corners(centred)

    def things(self, pixels: Pixels) -> tuple[Floats, Floats, Floats]:
        """OWL-ViT's boxes, as shares of the picture; rows whose product with a query is log odds; and features."""
        centred, vectors, shift, scale, features = self._run("things", pixels[None])
        height, width, _ = pixels.shape
        boxes = _corners(centred * np.array([SEARCHED_SIDE / width, SEARCHED_SIDE / height] * 2, np.float32))
        return boxes, np.hstack([unit(vectors), shift]) * scale, features

    def query(self, text: str) -> Floats:
        """A unit vector. Append a one to multiply it with the rows of `things`."""
        ids = self._query_tokenizer.encode(text).ids
        embedded = self._extra(SEARCHER).token_table[[*ids[:-1][: QUERY_TOKENS - 1], ids[-1]]]
        return unit(self._run("query", embedded[None].astype(np.float32))[0][0])

    def surfaces(self, pixels: Pixels) -> tuple[Floats, ...]:
        """What SAM makes of a picture, for any number of outlines."""
        return self._run("surfaces", pixels[None])

    def outline(self, surfaces: tuple[Floats, ...], box: Floats) -> Floats:
        """For a box, given as shares of the picture, the log odds of its thing's mask on a coarser grid."""
        return np.asarray(self._run("outline", *surfaces, box.reshape(1, 2, 2).astype(np.float32))[0][0])

    def pictures(self, pictures: Sequence[Pixels]) -> Iterator[tuple[Floats, Floats]]:
        """Unit vectors for pictures of one size, a multiple of 16: one for all of each, and one for each patch."""
        for batch in self._batches(pictures):
            wholes, patches = self._run("picture", batch)
            yield from zip(
                unit(wholes),
                unit(patches).reshape(len(batch), batch.shape[1] // 16, batch.shape[2] // 16, -1),
                strict=True,
            )

    def texts(self, texts: Sequence[str]) -> Iterator[Floats]:
        tokenizer = self._tokenizer
        ids = [[*tokenizer.encode(text.lower())[: TEXT_TOKENS - 1], tokenizer.eos_id()] for text in texts]
        for batch in self._batches([own + [tokenizer.pad_id()] * (TEXT_TOKENS - len(own)) for own in ids]):
            yield from unit(self._run("text", self._backend.token_table[batch].astype(np.float32))[0])

    @property
    def refiner(self) -> Refiner:
        return shipped_refiner()

    @cached_property
    def classes(self) -> dict[str, int]:
        """The column of each class in the detector's scores."""
        return {name: int(column) for column, name in self._backend.classes.items()}

    @property
    def _backend(self) -> Backend:
        with self._lock:
            return self._make_backend()

    @cached_property
    def _tokenizer(self) -> Any:
        with reading(self._backend.tokenizer) as path:
            return load_tokenizer(path)

    @cached_property
    def _query_tokenizer(self) -> Any:
        with reading(self._extra(SEARCHER).folder / "vocab.json") as path:
            return load_query_tokenizer(path, path.with_name("merges.txt"))

    def _extra(self, extra: Extra) -> Converted:
        """Fetches it if need be."""
        with self._lock:
            if extra not in self._extras:
                self._extras[extra] = Converted(extra.folder, extra.conversion)
            return self._extras[extra]

    def _batches(self, items: Sequence[Any]) -> Iterator[np.ndarray]:
        size = self._backend.batch if items else 1
        return (np.array(items[start : start + size]) for start in range(0, len(items), size))

    def _run(self, network: str, *inputs: np.ndarray) -> tuple[Floats, ...]:
        extra = _extra_of(network)
        with self._lock:
            return self._extra(extra).run(network, *inputs) if extra else self._backend.run(network, *inputs)


def shared_models(device: str = "auto") -> Models:
    """The process's one copy of the networks for a device."""
    name = str(device).strip().lower()
    if not re.fullmatch(r"auto|cpu|cuda(:\d+)?", name):
        raise InputError(f'device must be auto, cpu, cuda or cuda:N, not "{device}"')
    # Asking torch takes seconds, so it is asked only where NVIDIA's driver is installed.
    return _shared("cpu" if name == "auto" and not shutil.which("nvidia-smi") else name)


def folder_of(network: str) -> str:
    """Its folder of the cache, whose name changes whenever its outputs do."""
    extra = _extra_of(network)
    return extra.folder if extra else CONVERTED


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _extra_of(network: str) -> Extra | None:
    return next((extra for extra in (SEARCHER, SEGMENTER) if network in extra.networks), None)


def _corners(centred: Floats) -> Floats:
    middle, half = centred[:, :2], centred[:, 2:] / 2
    return np.hstack([middle - half, middle + half]).clip(0, 1)


@cache
def _shared(device: str) -> Models:
    return Models(partial(_backend_for, device))


def _backend_for(device: str) -> Backend:
    if device == "cpu":
        return OpenVinoBackend()
    try:
        from whichone.vision.torch_backend import TorchBackend, device_for
    except ModuleNotFoundError as error:
        if device != "auto":
            log.warning('a GPU needs %s, so the CPU answers: pip install "whichone[torch]"', error.name)
        return OpenVinoBackend()
    if (name := device_for(device)) == "cpu":
        return OpenVinoBackend()
    return GuardedGpu(partial(TorchBackend, name), OpenVinoBackend if device == "auto" else None)
