"""The whole course of training, from a pretrained encoder to the file that is shipped."""

import json
import multiprocessing
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import torch
from safetensors.numpy import save_file
from torch import Tensor

from training.reader.examples import Example
from training.reader.fitting import Material, best_temperature, trained, weights_of
from training.reader.model import Model, pretrained
from whichone.language.reader.tags import TAGS

PRETRAINED = "sentence-transformers/all-MiniLM-L12-v2"
TEACHERS, TEACHER_STEPS, READER_STEPS = 3, 4000, 4000
KEPT_LAYERS = [1, 3, 5, 7, 9, 11]  # of the first teacher, with which the reader starts

_shared: dict[str, object] = {}  # with the teachers' processes, which are forked


def taught(
    bert: Mapping[str, Tensor],
    material: Material,
    teachers: int = TEACHERS,
    steps: tuple[int, int] = (TEACHER_STEPS, READER_STEPS),
) -> Model:
    """One small model alone cannot keep a GPU busy, so the teachers learn side by side."""
    _shared.update(bert=bert, material=material, steps=steps[0])
    with ProcessPoolExecutor(teachers, multiprocessing.get_context("fork")) as pool:
        learned = list(pool.map(_teacher, range(1, teachers + 1)))
    models = [pretrained(bert) for _ in learned]
    for model, weights in zip(models, learned, strict=True):
        model.load_state_dict({name: torch.from_numpy(values) for name, values in weights.items()})
    return trained(models[0].with_layers(KEPT_LAYERS), material, steps[1], 0, models, workers=4 * teachers)


def _teacher(seed: int) -> dict[str, object]:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    model = trained(pretrained(_shared["bert"]), _shared["material"], _shared["steps"], seed)
    return {name: tensor.numpy() for name, tensor in model.state_dict().items()}


def write_weights(
    model: Model, vocabulary: Sequence[str], kept_back: Sequence[Example], labels: str, out: Path
) -> None:
    """`labels` is the digest of what it was trained on."""
    about = {
        "pretrained": PRETRAINED,
        "labels": labels,
        "tags": json.dumps(TAGS),
        "layers": str(len(model.layers)),
        "temperature": str(best_temperature(model, kept_back[:800], vocabulary)),
    }
    unfinished = out.with_suffix(".part")
    save_file(dict(weights_of(model, vocabulary)), unfinished, about)
    unfinished.replace(out)
