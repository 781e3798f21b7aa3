"""Learn a way of speaking from a corpus."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from whichone.core.dialogue import Corpus
from whichone.core.errors import InputError
from whichone.formats.corpora.reading import as_corpus
from whichone.formats.files import StrPath, make_folder
from whichone.speaker.model import fit
from whichone.speaker.model_json import save_speaker
from whichone.speaker.references import References

FEWEST_REFERENCES = 8


@dataclass(frozen=True)
class Training:
    """By kind of mention, "first" or "later". Accuracy is on held-out dialogues, so it needs two or more."""

    references: Mapping[str, int]
    accuracy: Mapping[str, float]

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, as values that JSON can hold.

        Example:
            train_speaker("corpus.jsonl", "my-speaker").to_dict()["references"]
        """
        return asdict(self)

    def __str__(self) -> str:
        def line(kind: str, count: int) -> str:
            if count < FEWEST_REFERENCES:
                return f"Only {count} {kind} mentions: the default model stands in for them."
            held_out = f" Held-out accuracy: {self.accuracy[kind]:.1%}." if kind in self.accuracy else ""
            return f"Learned from {count:,} {kind} mentions.{held_out}"

        return "\n".join(line(kind, count) for kind, count in self.references.items())


def train_speaker(corpus: Corpus | StrPath, out: StrPath) -> Training:
    """Learn which attributes people mention.

    Args:
        corpus: A corpus, or a path that `read_corpus` takes.
        out: The folder to write the model to, for `Agent(speaker=out)`.

    Returns:
        The number of `references` and the held-out `accuracy`, for first and for later mentions.

    Example:
        print(train_speaker("corpus.jsonl", "my-speaker"))
    """
    read = as_corpus(corpus)
    kinds = dict(zip(("first", "later"), References.of(read.dialogues).first_and_later(), strict=True))
    enough = {kind: own for kind, own in kinds.items() if len(own) >= FEWEST_REFERENCES}
    if not enough:
        raise InputError(
            f"{read.name}: {len(kinds['first'])} first and {len(kinds['later'])} later references are usable; "
            f"training needs {FEWEST_REFERENCES} of either kind. `whichone corpus check` shows what is left out"
        )
    save_speaker(make_folder(Path(out)), {kind: fit(own.table, own.said) for kind, own in enough.items()})
    accuracy = {kind: _held_out(own) for kind, own in enough.items() if own.folds()}
    return Training({kind: len(own) for kind, own in kinds.items()}, accuracy)


def _held_out(references: References) -> float:
    hits = [
        fit(references.table[~test], references.said[~test]).predict(references.table[test]) == references.said[test]
        for test in references.folds()
    ]
    return round(float(np.concatenate(hits).mean()), 4)
