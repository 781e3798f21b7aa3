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
    """`patterns` and `attributes` count the subsequent references, which are what the study predicts."""

    dialogues: int
    utterances: int
    mentions: int
    subsequent: int
    left_out: Mapping[str, int]
    chains: int
    chain_lengths: Mapping[str, float]
    distances: Mapping[str, float]  # in utterances, from one mention of a referent to the next
    patterns: Mapping[str, int]
    attributes: Mapping[str, int]
    notes: Sequence[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        def spread(figures: Mapping[str, float]) -> str:
            return ", ".join(f"{name} {value:g}" for name, value in figures.items()) or "none"

        def table(title: str, counts: Mapping[str, int], total: int) -> str:
            rows = [[name, f"{count:,}", f"{count / total:.1%}"] for name, count in counts.items()]
            return as_text([[title, "count", "share"], *rows])

        parts = [
            f"{self.dialogues:,} dialogue{'s' * (self.dialogues != 1)}, "
            f"{self.utterances:,} utterances, {self.mentions:,} mentions\n"
            f"{self.chains:,} chains. Length: {spread(self.chain_lengths)}\n"
            f"Distance to the last mention, in utterances: {spread(self.distances)}\n"
            f"{self.subsequent:,} subsequent references are in the study. The other mentions only feed its features.",
            self.left_out and table("Left out", self.left_out, self.mentions),
            self.subsequent and table("Content pattern", self.patterns, self.subsequent),
            self.subsequent and table("Attribute", self.attributes, self.subsequent),
            "\n".join(self.notes),
        ]
        return "\n\n".join(str(part) for part in parts if part)


def check_corpus(corpus: Corpus | StrPath) -> CorpusCheck:
    """Count what a corpus holds. Reading it has already checked its form."""
    read = as_corpus(corpus)
    left_out, patterns, lengths, distances, unseen = Counter[str](), Counter[Pattern](), list[int](), [], 0
    for dialogue in read.dialogues:
        last: dict[str, int] = {}
        chains = Counter[str]()
        for utterance, mention in ((u, mention) for u in dialogue.utterances for mention in u.mentions):
            if reason := why_left_out(mention) or (None if mention.referents[0] in last else "first reference"):
                left_out[reason] += 1
            else:
                patterns[mention.pattern] += 1
                unseen += utterance.view is None or mention.referents[0] not in utterance.view.by_id
            distances += [utterance.number - last[name] for name in mention.referents if name in last]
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
    )


def _spread(values: Sequence[int]) -> dict[str, float]:
    return {"mean": round(mean(values), 2), "median": median(values), "most": max(values)} if values else {}
