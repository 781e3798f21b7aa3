"""The whole course of training, from a pretrained encoder to the file that is shipped."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.numpy import save_file
from torch import Tensor

from training.reader.fitting import misread, trained, weights_of
from training.reader.material import Material
from training.reader.model import Model, pretrained
from whichone.language.reader.tags import TAGS

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Round:
    steps: int
    rate: float
    written: int  # how often each written sentence is drawn, for each time that one of a corpus is
    misread: int = 0  # how many more times, if it is still misread when the round starts
    trust: float = 1  # how much of its change is kept. Halfway between two rounds may read better than either


# The written sentences are short, and hold what no corpus has enough of. More steps would do better still.
ROUNDS = (
    Round(4000, 2e-4, written=2),
    Round(3000, 1.5e-4, written=3),
    Round(1000, 7e-5, written=3, misread=12),
    Round(600, 6e-5, written=3, misread=25),
    Round(4500, 1.3e-4, written=3, misread=3),
    Round(1700, 8e-5, written=3, misread=10, trust=0.5),
    Round(450, 5e-5, written=2, misread=30, trust=0.75),
)


def taught(bert: Mapping[str, Tensor], material: Material) -> Model:
    torch.manual_seed(0)
    model = pretrained(bert)
    for seed, one in enumerate(ROUNDS, 1):
        before = {name: weights.clone() for name, weights in model.state_dict().items()}
        hard = misread(model, material.written, material.pieces) if one.misread else []
        examples = [*material.of_corpora, *one.written * material.written, *one.misread * hard]
        model = trained(model, material.stock_of(examples), material.pieces, one.steps, one.rate, seed)
        model.load_state_dict({name: before[name].lerp(new, one.trust) for name, new in model.state_dict().items()})
    return model


def write_weights(model: Model, material: Material, labels: str, out: Path) -> None:
    """`labels` is the digest of what it was trained on."""
    about = {
        "pretrained": PRETRAINED,
        "labels": labels,
        "tags": json.dumps(TAGS),
        "layers": str(len(model.layers)),
    }
    unfinished = out.with_suffix(".part")
    save_file(dict(weights_of(model, material.vocabulary)), unfinished, about)
    unfinished.replace(out)
