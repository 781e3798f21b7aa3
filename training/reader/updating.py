"""Teach the shipped reader some new sentences, or a new tag: `python -m training.reader.updating DATA FILE...`.

It takes minutes, where training from the start takes hours. The old sentences are rehearsed beside the new ones.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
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
from whichone.language.reader.word_pieces import Pieces

STEPS, RATE = 1000, 4e-5
NEW_SHARE = 0.15  # of the sentences that are drawn
WRITTEN = 3  # how often each written sentence is drawn, for each time that one of a corpus is

_NORMAL = """\
Nearly all new sentences should be learned. If they are not, add examples or raise --steps.
About half of the kept-back sentences is normal, since a sentence counts only if every word of it is sure.
Any update gains and loses some sentences that were near that threshold. Try the lost ones with `whichone read`."""


def main(data: Path, files: list[Path], out: Path = SHIPPED, steps: int = STEPS) -> None:
    """FILES hold the new sentences, and lie in training/reader/written/. The weights are written to --out."""
    if stray := [file for file in files if file.resolve().parent != FOLDER.resolve() / "written" or not file.is_file()]:
        raise typer.BadParameter(f"{stray[0]} is no file in training/reader/written/")
    try:
        sentences, new = labelled_sentences(data), [one.example for one in written_sentences(files)]
    except LabelError as error:
        raise typer.BadParameter(str(error)) from None
    model, vocabulary = shipped_model()
    material = material_of(sentences, data, vocabulary)
    taught = set(map(_text_of, new))
    sets = {
        "new": new,
        "written": [one for one in material.written if _text_of(one) not in taught],
        "kept-back": [one.example for one in sentences if is_kept_back(one, data)],
    }
    print(f"Reading {sum(map(len, sets.values())):,} sentences, before training and again after it.", flush=True)
    before = _unsure(model, sets, material.pieces)
    model = trained(model, material.stock_of(_mixed(new, material)), material.pieces, steps, RATE, seed=1)
    write_weights(model, material, digest(), out)
    after = _unsure(model, sets, material.pieces)
    for name, examples in sets.items():
        print(*report(name, len(set(map(_text_of, examples))), before[name], after[name]), sep="\n")
    print(f"{_NORMAL}\nThe weights are in {out}.")


def report(name: str, total: int, before: set[str], after: set[str]) -> Iterator[str]:
    """From the sentences that were misread before and after. Equal counts may hide that some have changed places."""
    gained, lost = before - after, after - before
    counts = (
        f"{total - len(before):,} before, {total - len(after):,} after ({len(gained):,} gained, {len(lost):,} lost)"
    )
    yield f"Of {total:,} {name} sentences, it reads surely and rightly {counts}."
    yield from _listed("Still misread:", after) if name == "new" else _listed("Read rightly only before:", lost)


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


def _unsure(model: Model, sets: Mapping[str, list[Example]], pieces: Pieces) -> dict[str, set[str]]:
    """In each set, the sentences that it misreads, or reads rightly without being sure of every word."""
    return {name: set(map(_text_of, misread(model, examples, pieces))) for name, examples in sets.items()}


def _text_of(example: Example) -> str:
    return " ".join(token.text for token in example)


def _listed(heading: str, sentences: set[str]) -> Iterator[str]:
    if sentences:
        yield f"  {heading}"
        yield from (f"    {sentence}" for sentence in sorted(sentences))


if __name__ == "__main__":
    typer.run(main)
