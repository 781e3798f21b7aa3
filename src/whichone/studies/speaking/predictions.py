"""What each model predicted for each mention, as a table."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from whichone.core.dialogue import Corpus, Dialogue, Mention, Utterance
from whichone.formats.results import write_table
from whichone.speaker.feature_table import NAMES
from whichone.speaker.references import References, why_left_out
from whichone.studies.mentions import Cells, OwnColumns, identity
from whichone.studies.speaking.findings import Findings

Source = tuple[Dialogue, Utterance, Mention]

_OURS = ("split", "dialogue", "utterance", "speaker", "referent", "words", "pattern")


def first_and_later_sources(corpus: Corpus, references: References) -> tuple[list[Source], list[Source]]:
    """The mention behind each row of `references.first_and_later()`."""
    usable = (
        (dialogue, utterance, mention)
        for dialogue in corpus.dialogues
        for utterance in dialogue.utterances
        for mention in utterance.mentions
        if why_left_out(mention) is None
    )
    first: list[Source] = []
    later: list[Source] = []
    for source, is_first in zip(usable, references.are_first, strict=True):
        (first if is_first else later).append(source)
    return first, later


def write_predictions(path: Path, corpus: Corpus, sources: Sequence[Source], splits: Mapping[str, Findings]) -> None:
    """A row for each split and each mention that it tests, in the corpus's order, and a column for each model."""
    models = {model: f"{model.strategy}_{model.name}" for found in splits.values() for model in found.models}
    theirs = OwnColumns((mention for _, _, mention in sources), (*_OURS, *models.values()))

    def rows(split: str, found: Findings) -> Iterator[Cells]:
        for place in found.rows.argsort():
            dialogue, utterance, mention = sources[found.rows[place]]
            yield {
                "split": split,
                **identity(corpus, dialogue, utterance, mention),
                "pattern": NAMES[found.tested.said[place]],
                **theirs.cells(mention),
                **{models[model]: NAMES[chosen[place]] for model, chosen in found.predicted.patterns.items()},
            }

    columns = [*_OURS, *theirs.columns, *models.values()]
    write_table(path, columns, (row for split, found in splits.items() for row in rows(split, found)))
