"""DETR and SigLIP 2 as functions on arrays, whatever runs them."""

import re
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import InputError, ModelError
from whichone.core.scene import Pixels
from whichone.vision.backend import Backend
from whichone.vision.cache import reading
from whichone.vision.gpu import GuardedGpu
from whichone.vision.openvino_backend import OpenVinoBackend
from whichone.vision.tokenizer import load_tokenizer

TEXT_TOKENS = 64  # SigLIP was trained on lower-case text padded to this length


class Models:
    """Safe to share between threads. Nothing is loaded until it is needed."""

    def __init__(self, make_backend: Callable[[], Backend] = OpenVinoBackend) -> None:
        self._make_backend = cache(make_backend)
        self._lock = threading.RLock()  # one call already fills the device

    def detect(self, pixels: Pixels) -> tuple[Floats, Floats]:
        """For each of DETR's queries, its probability of each class, and its box as shares of the picture."""
        scores, centred = self._run("detector", pixels[None])
        middle, half = centred[:, :2], centred[:, 2:] / 2
        return scores, np.hstack([middle - half, middle + half]).clip(0, 1)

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

    def _batches(self, items: Sequence[Any]) -> Iterator[np.ndarray]:
        size = self._backend.batch if items else 1
        return (np.array(items[start : start + size]) for start in range(0, len(items), size))

    def _run(self, network: str, batch: np.ndarray) -> tuple[Floats, ...]:
        with self._lock:
            return self._backend.run(network, batch)


def shared_models(device: str = "auto") -> Models:
    """The process's one copy of the networks for a device. They take over a gigabyte."""
    name = str(device).strip().lower()
    if not re.fullmatch(r"auto|cpu|cuda(:\d+)?", name):
        raise InputError(f'device must be auto, cpu, cuda or cuda:N, not "{device}"')
    # Asking torch takes seconds, so it is asked only where NVIDIA's driver is installed.
    return _shared("cpu" if name == "auto" and not shutil.which("nvidia-smi") else name)


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


@cache
def _shared(device: str) -> Models:
    return Models(partial(_backend_for, device))


def _backend_for(device: str) -> Backend:
    if device == "cpu":
        return OpenVinoBackend()
    from whichone.vision.torch_backend import TorchBackend, has_gpu

    if device == "auto":
        return GuardedGpu(partial(TorchBackend, "cuda"), OpenVinoBackend) if has_gpu(device) else OpenVinoBackend()
    if has_gpu(device):
        return GuardedGpu(partial(TorchBackend, device), None)
    raise ModelError(f"torch finds no device {device}. Install a CUDA build of torch, or use the device cpu.")
