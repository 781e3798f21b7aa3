"""What a word costs a speaker who has named the thing before, fitted to how people shorten in reference games.

Suppose that each word of a first description is kept or dropped on its own. Then the chance of a shortened form falls
by the same factor with each word that it keeps, and the logarithm of that factor is the log odds of a word being
dropped. So it is on the scale of the pattern model's log odds, and the two can be added.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from whichone.core.dialogue import Dialogue
from whichone.language.wordclasses import classified


@dataclass(frozen=True)
class Shortening:
    costs: tuple[float, ...]  # after one own mention, after two, ...; the last holds from then on

    def cost(self, own_mentions: int) -> float:
        return self.costs[min(own_mentions, len(self.costs)) - 1] if own_mentions else 0


def fit_shortening(dialogues: Iterable[Dialogue]) -> Shortening:
    """By maximum likelihood, with half a word added to each side."""
    dropped, kept = fates_of_words(dialogues)
    return Shortening(tuple(round(math.log((dropped[said] + 0.5) / (kept[said] + 0.5)), 4) for said in sorted(kept)))


def fates_of_words(dialogues: Iterable[Dialogue]) -> tuple[Counter[int], Counter[int]]:
    """How many words of first descriptions were dropped and kept, by the speaker's number of earlier mentions."""
    dropped, kept = Counter[int](), Counter[int]()
    for first, *later in (chain for dialogue in dialogues for chain in _own_chains(dialogue)):
        for said, words in enumerate(later, 1):
            dropped[said] += (first - words).total()
            kept[said] += (first & words).total()
    return dropped, kept


def _own_chains(dialogue: Dialogue) -> Iterator[list[Counter[str]]]:
    """The lemmas of each description that one person gave of one thing."""
    chains = defaultdict(list)
    for utterance in dialogue.utterances:
        for mention in utterance.mentions:
            if mention.referents and mention.words and not (mention.pronoun or mention.reply):
                words = classified(mention.words, dialogue.language or "en")
                chains[utterance.speaker, mention.referents].append(Counter(word.lemma for word in words))
    yield from chains.values()
