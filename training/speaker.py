"""Refit the shipped speaker: `python -m training.speaker DATA`."""

import argparse
from pathlib import Path

import numpy as np

from whichone.formats.corpora.reading import read_corpus
from whichone.speaker.model import fit
from whichone.speaker.model_json import SHIPPED, save_speaker
from whichone.speaker.references import References
from whichone.speaker.shortening import fit_shortening

DIALOGUES = {"onecommon": "onecommon", "pentoref": "pentoref", "sorts": "a-game-of-sorts"}


def refit(data: Path, out: Path) -> None:
    first = References.of(read_corpus(data / "descriptions" / "tuna-furniture", format="tuna").dialogues)
    corpora = [read_corpus(data / "dialogues" / folder, format=name).dialogues for name, folder in DIALOGUES.items()]
    _, later = References.of(dialogue for corpus in corpora for dialogue in corpus).first_and_later()
    # Each corpus counts the same. The dots would otherwise drown the two whose things differ in type.
    source = np.repeat(np.arange(len(corpora)), [len(corpus) for corpus in corpora])[later.dialogues]
    sizes = np.bincount(source)
    save_speaker(
        out,
        {
            "first": fit(first.table, first.said),
            "later": fit(later.table, later.said, (np.median(sizes) / sizes)[source]),
        },
        # In the other corpora two people negotiate, and so go on repeating themselves.
        fit_shortening(read_corpus(data / "dialogues" / "tangrams", format="table").dialogues),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.speaker", description="Refit the speaker.")
    parser.add_argument("data", type=Path, help="the folder of data sets that docs/credits.md describes")
    parser.add_argument("--out", type=Path, default=SHIPPED)
    refit(**vars(parser.parse_args()))
