"""Teach the shipped reader some new sentences, or a new tag: `python -m training.reader.updating DATA FILE...`.

It takes minutes, where training from the start takes hours. The old sentences are rehearsed beside the new ones.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import typer
from safetensors import safe_open

from training.reader.examples import Example
from training.reader.fitting import misread, trained
from training.reader.labelled import FOLDER, digest, labelled_sentences, written_sentences
from training.reader.material import Material, is_kept_back, material_of
from training.reader.model import Model, from_shipped
from training.reader.notation import LabelError
from training.reader.recipe import write_weights
from whichone.language.reader.network import SHIPPED

STEPS, RATE = 400, 4e-5
NEW_SHARE = 0.15  # of the sentences that are drawn
WRITTEN = 3  # how often each written sentence is drawn, for each time that one of a corpus is


def main(data: Path, files: list[Path], out: Path = SHIPPED, steps: int = STEPS) -> None:
    """FILES hold the new sentences, and lie in training/reader/written/."""
    if stray := [file for file in files if file.resolve().parent != FOLDER.resolve() / "written" or not file.is_file()]:
        raise typer.BadParameter(f"{stray[0]} is no file in training/reader/written/")
    try:
        sentences, new = labelled_sentences(data), [one.example for one in written_sentences(files)]
    except LabelError as error:
        raise typer.BadParameter(str(error)) from None
    model, vocabulary = shipped_model()
    material = material_of(sentences, data, vocabulary)
    sets = {"new": new, "kept-back": [one.example for one in sentences if is_kept_back(one, data)]}
    _report("Before", model, material, sets)
    model = trained(model, material.stock_of(_mixed(new, material)), material.pieces, steps, RATE, seed=1)
    _report("After", model, material, sets)
    write_weights(model, material, digest(), out)


def shipped_model() -> tuple[Model, list[str]]:
    """With its vocabulary."""
    with safe_open(SHIPPED, "numpy") as stored:
        about, tensors = stored.metadata(), {name: stored.get_tensor(name) for name in stored.keys()}  # noqa: SIM118
    vocabulary = tensors.pop("vocabulary").tobytes().decode().split("\n")
    return from_shipped(tensors, json.loads(about["tags"]), int(about["layers"])), vocabulary


def _mixed(new: Sequence[Example], material: Material) -> list[Example]:
    old = [*material.of_corpora, *WRITTEN * material.written]
    times = max(1, round(NEW_SHARE * len(old) / max(len(new), 1)))
    return [*old, *times * [*new]]


def _report(when: str, model: Model, material: Material, sets: dict[str, list[Example]]) -> None:
    for name, examples in sets.items():
        right = len(examples) - len(misread(model, examples, material.pieces))
        print(f"{when}: it is sure of the right reading of {right:,} of {len(examples):,} {name} sentences", flush=True)


if __name__ == "__main__":
    typer.run(main)
