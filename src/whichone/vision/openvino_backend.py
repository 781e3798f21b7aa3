"""Run the networks on the CPU through OpenVINO. They are converted once, and each is loaded when first needed."""

import hashlib
import json
import os
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import ModelError
from whichone.vision.cache import CONVERTED, built_once, reading

# A processor with VNNI rounds activations to bytes, in groups of this many, and so halves a transformer's time.
_ROUNDED_TOGETHER = 128
_CAPS_WITHOUT_VNNI = ("SSE41", "AVX", "AVX2", "AVX512_CORE")
# Stated, since OpenVINO would choose a lower one where the processor has it. The weights were fitted with this one.
_PRECISION = "f32"


class Converted:
    """A folder of the cache that a function of vision/conversion.py fills."""

    def __init__(self, name: str, conversion: str) -> None:
        def convert(out: Path) -> None:
            getattr(import_module("whichone.vision.conversion"), conversion)(out)

        self.folder = built_once(name, convert)
        self._compiled: dict[str, Any] = {}

    def run(self, network: str, *inputs: np.ndarray) -> tuple[Floats, ...]:
        if network not in self._compiled:
            self._compiled[network] = _compile(self.folder / f"{network}.xml")
        outputs: tuple[Floats, ...] = self._compiled[network]([np.array(one) for one in inputs]).to_tuple()
        return outputs

    @cached_property
    def token_table(self) -> Floats:
        with reading(self.folder / "tokens.npy") as path:
            table: Floats = np.load(path, mmap_mode="r")
        return table


class OpenVinoBackend:
    batch = 1  # one picture already fills every core, and larger batches only take more memory

    def __init__(self) -> None:
        self._networks = Converted(CONVERTED, "detector_and_encoder")
        self.tokenizer, self.token_table = self._networks.folder / "tokenizer.model", self._networks.token_table
        with reading(self._networks.folder / "classes.json") as path:
            self.classes: dict[Any, str] = json.loads(path.read_text("utf-8"))

    def run(self, network: str, batch: np.ndarray) -> tuple[Floats, ...]:
        return self._networks.run(network, batch)


def _compile(path: Path) -> Any:
    import openvino

    _check_whole(path)
    core = openvino.Core()
    # OpenVINO overlooks this cap of oneDNN's, and would ask for kernels that it forbids.
    cap = os.environ.get("ONEDNN_MAX_CPU_ISA", "").upper()
    rounded = 0 if cap in _CAPS_WITHOUT_VNNI else _ROUNDED_TOGETHER
    machine = f"{path} {openvino.__version__} {core.get_property('CPU', 'FULL_DEVICE_NAME')} {_PRECISION}{cap}"

    def compile_in(folder: Path) -> Any:
        settings = {"INFERENCE_PRECISION_HINT": _PRECISION, "DYNAMIC_QUANTIZATION_GROUP_SIZE": rounded}
        return core.compile_model(path, "CPU", settings | {"CACHE_DIR": str(folder)})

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
