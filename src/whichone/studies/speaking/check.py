"""What a corpus holds, and what of it the study can use."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import mean, median
from typing import Any

from whichone.core.dialogue import ATTRIBUTES, Corpus, Pattern, pattern_name
from whichone.formats.corpora.reading import as_corpus
from whichone.formats.files import StrPath
from whichone.render.tables import as_text
from whichone.speaker.references import why_left_out


@dataclass(frozen=True)
class CorpusCheck:
    """What `check_corpus` counted. It prints as tables.

    Attributes:
        dialogues: How many dialogues the corpus has.
        utterances: How many utterances.
        mentions: How many mentions of any kind.
        subsequent: How many of them are subsequent references, which are what the study predicts.
        left_out: The other mentions, by the reason.
        chains: How many referents are mentioned, counted anew in each dialogue.
        chain_lengths: The `mean`, `median` and `most` of their numbers of mentions.
        distances: The same three of the utterances from one mention of a referent to the next.
        patterns: The subsequent references, by their content pattern.
        attributes: How many of them hold each attribute.
        notes: What could not be used or had to be assumed. Those that start with "Warning" come first.
        columns: For a table, the heading that was taken for each of our columns.

    Example:
        >>> pronouns = check_corpus("talk.csv").left_out.get("pronoun", 0)
    """

    dialogues: int
    utterances: int
    mentions: int
    subsequent: int
    left_out: Mapping[str, int]
    chains: int
    chain_lengths: Mapping[str, float]
    distances: Mapping[str, float]
    patterns: Mapping[str, int]
    attributes: Mapping[str, int]
    notes: Sequence[str]
    columns: Mapping[str, str]

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as a dictionary that `json.dumps` takes."""
        return asdict(self)

    def __str__(self) -> str:
        def spread(figures: Mapping[str, float]) -> str:
            return ", ".join(f"{name} {value:g}" for name, value in figures.items()) or "none"

        def table(title: str, counts: Mapping[str, int], total: int) -> str:
            rows = [[name, f"{count:,}", f"{count / total:.1%}"] for name, count in counts.items()]
            return as_text([[title, "count", "share"], *rows])

        parts = [
            f"{self.dialogues:,} dialogue{'' if self.dialogues == 1 else 's'}, "
            f"{self.utterances:,} utterances, {self.mentions:,} mentions\n"
            f"{self.chains:,} chains. Length: {spread(self.chain_lengths)}\n"
            f"Distance to the last mention, in utterances: {spread(self.distances)}\n"
            f"{self.subsequent:,} subsequent references are in the study. The other mentions only feed its features.",
        ]
        if self.columns:
            parts.append(as_text([["Our column", "is your"], *map(list, self.columns.items())], flush_left=True))
        if self.left_out:
            parts.append(table("Left out", self.left_out, self.mentions))
        if self.subsequent:
            parts.append(table("Content pattern", self.patterns, self.subsequent))
            parts.append(table("Attribute", self.attributes, self.subsequent))
        if self.notes:
            parts.append("\n".join(self.notes))
        return "\n\n".join(parts)


def check_corpus(corpus: Corpus | StrPath) -> CorpusCheck:
    """Count what a corpus holds, and what of it `study_speaking` can use.

    Args:
        corpus: What `read_corpus` returned, or a file whose extension gives its format.

    Returns:
        A `CorpusCheck`, which prints as tables.

    Example:
        >>> usable = check_corpus("talk.csv").subsequent
    """
    read = as_corpus(corpus)
    left_out, patterns = Counter[str](), Counter[Pattern]()
    lengths: list[int] = []
    distances: list[int] = []
    unseen = 0
    for dialogue in read.dialogues:
        last: dict[str, int] = {}
        chains = Counter[str]()
        for utterance, mention in ((u, mention) for u in dialogue.utterances for mention in u.mentions):
            if reason := why_left_out(mention):
                left_out[reason] += 1
            elif mention.referents[0] not in last:
                left_out["first reference"] += 1
            else:
                patterns[mention.pattern] += 1
                if utterance.view is None or mention.referents[0] not in utterance.view.by_id:
                    unseen += 1
            distances += [utterance.number - last[referent] for referent in mention.referents if referent in last]
            last |= dict.fromkeys(mention.referents, utterance.number)
            chains.update(mention.referents)
        lengths += chains.values()
    blind = f"{unseen:,} subsequent references have no view of their referent, so their visual features are missing."
    return CorpusCheck(
        len(read.dialogues),
        sum(len(dialogue.utterances) for dialogue in read.dialogues),
        patterns.total() + left_out.total(),
        patterns.total(),
        dict(left_out.most_common()),
        len(lengths),
        _spread(lengths),
        _spread(distances),
        {pattern_name(pattern): count for pattern, count in patterns.most_common()},
        {name: sum(count for pattern, count in patterns.items() if name in pattern) for name in ATTRIBUTES},
        [*read.notes, *([blind] if unseen else [])],
        dict(read.columns),
    )


def _spread(values: Sequence[int]) -> dict[str, float]:
    return {"mean": round(mean(values), 2), "median": median(values), "most": max(values)} if values else {}
