"""Run the converted networks through OpenVINO. Each is loaded when it is first needed."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import ModelError
from whichone.core.scene import Pixels
from whichone.vision.cache import built_once
from whichone.vision.download import DETR, SIGLIP, download

CONVERTED = "models-1"  # a new number whenever vision/networks.py changes
TEXT_TOKENS = 64  # SigLIP was trained on lower-case text padded to this length


class Models:
    """DETR and SigLIP 2 as functions on arrays. Safe to share between threads."""

    def __init__(self) -> None:
        self._compiled: dict[str, Any] = {}
        self._lock = threading.Lock()  # one call already fills every core

    def detect(self, pixels: Pixels) -> tuple[Floats, Floats]:
        """For each of DETR's queries, its probability of each class, and its box as shares of the picture."""
        scores, centred = self._run("detector", pixels[None])
        middle, half = centred[:, :2], centred[:, 2:] / 2
        return scores, np.hstack([middle - half, middle + half]).clip(0, 1)

    def picture(self, pixels: Pixels) -> tuple[Floats, Floats]:
        """Unit vectors for a picture whose sides are multiples of 16: one for all of it, and one for each patch."""
        whole, patches = self._run("picture", pixels[None])
        return unit(whole[0]), unit(patches[0]).reshape(pixels.shape[0] // 16, pixels.shape[1] // 16, -1)

    def text(self, text: str) -> Floats:
        tokenizer, table = self._tokens
        ids = [*tokenizer.encode(text.lower())[: TEXT_TOKENS - 1], tokenizer.eos_id()]
        ids += [tokenizer.pad_id()] * (TEXT_TOKENS - len(ids))
        return unit(self._run("text", table[ids].astype(np.float32)[None])[0][0])

    @cached_property
    def classes(self) -> dict[str, int]:
        """The column of each class in the detector's scores."""
        names = json.loads((self._folder / "classes.json").read_text("utf-8"))
        return {name: int(column) for column, name in names.items()}

    @cached_property
    def _folder(self) -> Path:
        return built_once(CONVERTED, _convert)

    @cached_property
    def _tokens(self) -> tuple[Any, Floats]:
        from sentencepiece import SentencePieceProcessor

        tokenizer = SentencePieceProcessor(model_proto=(self._folder / "tokenizer.model").read_bytes())
        return tokenizer, np.load(self._folder / "tokens.npy", mmap_mode="r")

    def _run(self, network: str, batch: Floats | Pixels) -> tuple[Floats, ...]:
        with self._lock:
            if network not in self._compiled:
                self._compiled[network] = _compile(self._folder / f"{network}.xml")
            outputs: tuple[Floats, ...] = self._compiled[network](np.array(batch)).to_tuple()
            return outputs


@cache
def shared_models() -> Models:
    """The process's one copy of the networks, which take over a gigabyte."""
    return Models()


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def precision_for(capabilities: list[str]) -> str:
    return "bf16" if "BF16" in capabilities else "f32"


def _convert(out: Path) -> None:
    sources = download(DETR), download(SIGLIP, "tokenizer.model")
    print("Converting the models for OpenVINO. This happens once and takes about a minute.", file=sys.stderr)
    # A process of its own gives torch's memory back, and keeps torch out of the caller's program.
    command = [sys.executable, "-m", "whichone.vision.conversion", *map(str, sources), str(out)]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"HF_HUB_OFFLINE": "1"}, check=False
    )
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}"
        raise ModelError(f"cannot convert the models ({cause}). Conversion needs 3 GB of memory and 2 GB of disk.")


def _compile(path: Path) -> Any:
    import openvino

    core = openvino.Core()
    precision = precision_for(core.get_property("CPU", "OPTIMIZATION_CAPABILITIES"))
    machine = f"{path} {openvino.__version__} {core.get_property('CPU', 'FULL_DEVICE_NAME')} {precision}"

    def compile_in(folder: Path) -> Any:
        return core.compile_model(path, "CPU", {"INFERENCE_PRECISION_HINT": precision, "CACHE_DIR": str(folder)})

    try:
        name = f"compiled/{path.stem}-{hashlib.sha256(machine.encode()).hexdigest()[:12]}"
        return compile_in(built_once(name, compile_in))
    except RuntimeError as error:
        if isinstance(error, ModelError):
            raise
        raise ModelError(f"{path}: cannot load this model. Delete {path.parent} and it is converted again.") from error
