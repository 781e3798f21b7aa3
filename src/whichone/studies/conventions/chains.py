"""A corpus as chains: all that one dialogue says of one thing, in order."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from whichone.core.dialogue import Corpus, Dialogue, Mention, Utterance
from whichone.language.wordclasses import CONTENT, Word, classified

Name = frozenset[str]  # the lemmas of a mention's content words


@dataclass(frozen=True, slots=True, eq=False)
class Said:
    """A mention, with what the measures need of it."""

    dialogue: Dialogue
    utterance: Utterance
    mention: Mention
    pair: int  # numbers the dyads or, where none is given, the dialogues
    repetition: int | None  # None if nobody knows what was meant
    words: Sequence[Word]
    name: Name  # empty for a pronoun

    @property
    def length(self) -> int:
        return len(self.mention.words.split())

    @property
    def speaker(self) -> str:
        return self.utterance.speaker

    @property
    def describes(self) -> bool:
        """Whether it is a description in words of a known thing, and no reply to one."""
        return self.repetition is not None and not self.mention.reply and self.length > 0

    @property
    def thing(self) -> Hashable:
        """The same in all dialogues. An id alone will not do: a corpus may use it again for something else."""
        view = self.utterance.view
        entities = [view.by_id.get(referent) if view else None for referent in self.mention.referents]
        looks = [(entity.label, sorted(entity.attributes.items())) for entity in entities if entity]
        return frozenset(self.mention.referents), str(sorted(map(str, looks)))


Chain = Sequence[Said]


def chains_of(corpus: Corpus) -> tuple[list[Said], list[Chain]]:
    """Every mention in the corpus's order, and the chains. Several things mentioned together have their own chain."""
    pairs: dict[Hashable, int] = {}
    everything: list[Said] = []
    chains: dict[Hashable, list[Said]] = {}
    for number, dialogue in enumerate(corpus.dialogues):
        for said in _said_in(dialogue, pairs.setdefault(dialogue.dyad or number, len(pairs))):
            everything.append(said)
            if said.repetition:
                chains.setdefault((number, frozenset(said.mention.referents)), []).append(said)
    return everything, [sorted(chain, key=lambda said: said.repetition or 0) for chain in chains.values()]


def descriptions(chain: Chain) -> list[Said]:
    """Those that name the thing."""
    return [said for said in chain if said.describes and said.name]


def _said_in(dialogue: Dialogue, pair: int) -> Iterator[Said]:
    counts = Counter[frozenset[str]]()
    for utterance in dialogue.utterances:
        for mention in utterance.mentions:
            referents = frozenset(mention.referents)
            counts[referents] = mention.repetition or counts[referents] + 1
            words = classified(mention.words, dialogue.language or "en")
            name = frozenset(word.lemma for word in words if word.kind in CONTENT and not mention.pronoun)
            yield Said(dialogue, utterance, mention, pair, counts[referents] if referents else None, words, name)
