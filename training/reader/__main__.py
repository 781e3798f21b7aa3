"""Train the reader: `python -m training.reader DATA`. It takes some three hours on one core."""

from pathlib import Path
from typing import Annotated

import typer
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from training.reader.labelled import digest, labelled_sentences
from training.reader.material import is_kept_back, material_of
from training.reader.measuring import f1_of
from training.reader.recipe import PRETRAINED, taught, write_weights
from training.reader.soundalikes import write_soundalikes
from whichone.language.reader.decoding import likeliest_graphs
from whichone.language.reader.network import SHIPPED, Network


def main(
    data: Path,
    out: Path = SHIPPED,
    without: Annotated[list[str] | None, typer.Option(help="A corpus to leave out, and to measure on.")] = None,
) -> None:
    vocabulary = Path(hf_hub_download(PRETRAINED, "vocab.txt")).read_text("utf-8").splitlines()
    bert = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
    sentences, without = labelled_sentences(data), without or []
    write_soundalikes(set(vocabulary), {token.text.lower() for one in sentences for token in one.example})
    material = material_of(sentences, data, vocabulary, without)
    model = taught(bert, material)
    kept_back = [one.example for one in sentences if is_kept_back(one, data) and one.corpus not in without]
    write_weights(model, material, digest(), out)

    network = Network(out)
    unseen = {corpus: [one.example for one in sentences if one.corpus == corpus] for corpus in without}
    for name, examples in {"kept back": kept_back, **unseen}.items():
        f1 = f1_of(examples, lambda words: likeliest_graphs(words, network(words))[0][0])
        print(f"{name}: F1 {100 * f1:.1f} on {len(examples):,} sentences")


if __name__ == "__main__":
    typer.run(main)
