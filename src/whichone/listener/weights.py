"""Fitted weights, which are used only with the judges and the pretrained models that they were fitted to."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from whichone.core.errors import ModelError
from whichone.listener.judges import JUDGES, Judge
from whichone.vision.download import FITTED_TO, SAM

Weights = Mapping[str, Mapping[str, float]]  # judge -> feature -> weight

SHIPPED = Path(__file__).with_name("weights.json")

# Every such data file in or under these folders of the package bears on what is pointed at, and how surely.
FINGERPRINTED_FOLDERS = ("core", "dialogue", "language", "listener", "space", "vision")
FINGERPRINTED_SUFFIXES = (".json", ".toml", ".npz", ".npy", ".safetensors")


@cache
def shipped_weights() -> Weights:
    return read_weights(SHIPPED, JUDGES)


@cache
def shipped_weights_digest() -> str:
    """The one fingerprint of all that a release has fitted or tuned. Calibrations and batches are tied to it."""
    package = Path(__file__).parents[1]
    files = (file for folder in FINGERPRINTED_FOLDERS for file in (package / folder).rglob("[!.]*"))
    contents = (file.read_bytes() for file in files if file.suffix in FINGERPRINTED_SUFFIXES)
    # Neither a file's name nor its line ends, which git may change on Windows, make a difference to any answer.
    digests = sorted(hashlib.sha256(content.replace(b"\r\n", b"\n")).digest() for content in contents)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def read_fitted(path: Path) -> dict[str, Any]:
    """A file of what was fitted to the pretrained models, which it names."""
    stored: dict[str, Any] = json.loads(path.read_text("utf-8"))
    if stored["models"] != fitted_models():
        raise ModelError(f"{path}: fitted to other models than those in use; run `make calibrate`")
    return stored


def read_weights(path: Path, judges: Iterable[Judge]) -> Weights:
    weights: Weights = read_fitted(path)["weights"]
    declared = {(judge.name, feature) for judge in judges for feature in judge.weight_names}
    present = {(name, feature) for name, own in weights.items() for feature in own}
    if declared != present:
        name, feature = min(declared ^ present)
        fault = "has no weight" if (name, feature) in declared else "is not declared"
        raise ModelError(f'{path}: the feature "{feature}" of "{name}" {fault}; run `make calibrate`')
    return weights


def weights_file(weights: Weights) -> dict[str, Any]:
    """What `read_weights` reads."""
    return {"models": fitted_models(), "weights": weights}


def zero_weights(judges: Iterable[Judge]) -> Weights:
    """Where a fit starts."""
    return {judge.name: dict.fromkeys(judge.weight_names, 0.0) for judge in judges}


def fitted_models() -> dict[str, str]:
    """No judge sees anything of the segmenter."""
    return {checkpoint.repository: checkpoint.sha256 for checkpoint in FITTED_TO if checkpoint.repository != SAM}
