"""Run the networks on the CPU through OpenVINO. They are converted once, and each is loaded when first needed."""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import ModelError
from whichone.vision.cache import CONVERTED, built_once, reading
from whichone.vision.download import DETR, SIGLIP, download
from whichone.vision.progress import announce


class OpenVinoBackend:
    batch = 1  # one picture already fills every core, and larger batches only take more memory

    def __init__(self) -> None:
        self._folder = built_once(CONVERTED, _convert)
        self._compiled: dict[str, Any] = {}
        self.tokenizer = self._folder / "tokenizer.model"
        with reading(self._folder / "classes.json") as path:
            self.classes: dict[Any, str] = json.loads(path.read_text("utf-8"))
        with reading(self._folder / "tokens.npy") as path:
            self.token_table: Floats = np.load(path, mmap_mode="r")

    def run(self, network: str, batch: np.ndarray) -> tuple[Floats, ...]:
        if network not in self._compiled:
            self._compiled[network] = _compile(self._folder / f"{network}.xml")
        outputs: tuple[Floats, ...] = self._compiled[network](np.array(batch)).to_tuple()
        return outputs


def precision_for(capabilities: list[str]) -> str:
    return "bf16" if "BF16" in capabilities and not os.environ.get("WHICHONE_FLOAT32") else "f32"


def _convert(out: Path) -> None:
    sources = download(DETR), download(SIGLIP, "tokenizer.model")
    announce("Converting the models for OpenVINO. This happens once and takes about a minute.")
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

    _check_whole(path)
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


def _check_whole(graph: Path) -> None:
    """The graph says where each constant lies in the file of weights, which OpenVINO maps into memory."""
    with reading(graph):
        constants = ElementTree.parse(graph).iterfind(".//layer[@type='Const']/data")
        end = max(int(data.get("offset", 0)) + int(data.get("size", 0)) for data in constants)
    with reading(graph.with_suffix(".bin")) as weights:
        if weights.stat().st_size < end:
            raise EOFError
