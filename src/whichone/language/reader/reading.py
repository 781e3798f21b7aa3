"""A line to the few things that it may mean, each with its probability. It knows nothing of the kind of scene."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, reduce

from whichone.core import limits
from whichone.core.errors import InputError
from whichone.core.meaning import Meaning, Reading
from whichone.language.reader.afterthoughts import may_replace_the_theme, with_list_cut_short
from whichone.language.reader.building import meaning_of
from whichone.language.reader.decoding import likeliest_graphs
from whichone.language.reader.graph import Graph
from whichone.language.reader.network import MOST_WORDS, shipped_network
from whichone.language.reader.repairs import repaired, with_superlatives_heeded
from whichone.language.reader.retractions import with_what_is_leaned_on, with_what_is_withdrawn
from whichone.language.reader.sentence import Sentence
from whichone.language.reader.spelling import Names
from whichone.language.reader.verbless import as_an_order
from whichone.language.reader.words import Word, normalised, words_in

Graphs = list[tuple[Graph, float]]  # the likeliest first, each with its log probability

MOST_READINGS = 5
# Of the probability that lies outside the graphs that were tried, the share that is taken to mean something else.
# Most of it is further combinations of the same few doubts.
UNTRIED = 0.3
# The trust in a line that is too long to be read at once, or has an unclear correction. No order is ready with it.
_IN_DOUBT = 0.3


@lru_cache(maxsize=256)  # batches and the speaker repeat their phrases
def graphs_of(words: tuple[str, ...]) -> Graphs:
    return likeliest_graphs(words, with_superlatives_heeded(words, shipped_network()(words)))


class Reader:
    def __init__(self, graphs: Callable[[tuple[str, ...]], Graphs] = graphs_of) -> None:
        self.graphs = graphs

    def __call__(self, text: str, names: Names | None = None) -> list[Reading]:
        """The likeliest first. What their probabilities leave of one is the chance that none of them is right."""
        self.check_length(text)
        line, words, names = normalised(text), words_in(text), names or Names()
        if not words:
            return [Reading(Meaning(text=line))]
        parts = [self.graphs(tuple(word.text for word in part)) for part in _parts(words)]
        graphs = parts[0] if len(parts) == 1 else [(reduce(_joined, (own[0][0] for own in parts)), 0.0)]
        chances, orders = dict[Meaning, float](), dict[Meaning, Meaning | None]()
        for graph, score in graphs:
            sentence = Sentence(line, words, repaired(with_list_cut_short(graph, self._likeliest), names), names)
            sentence = with_what_is_leaned_on(sentence, self._likeliest)
            meaning = with_what_is_withdrawn(meaning_of(sentence), sentence, self._likeliest)
            if meaning not in orders:
                orders[meaning] = meaning_of(order) if (order := as_an_order(sentence)) else None
            chances[meaning] = chances.get(meaning, 0) + math.exp(score)
        tried = max(sum(chances.values()), 1e-9)
        is_in_doubt = len(parts) > 1 or may_replace_the_theme(graphs[0][0])
        total = tried / _IN_DOUBT if is_in_doubt else tried + UNTRIED * max(1 - tried, 0)
        likeliest = sorted(chances, key=lambda meaning: -chances[meaning])[:MOST_READINGS]
        return [Reading(meaning, chances[meaning] / total, orders[meaning]) for meaning in likeliest]

    def forget(self) -> None:
        """Drop the users' lines that are remembered for speed."""
        graphs_of.cache_clear()

    def _likeliest(self, words: tuple[str, ...]) -> Graph:
        return self.graphs(words[:MOST_WORDS])[0][0]

    def check(self, text: str, what: str = "phrase") -> None:
        """Refuse what no scene could answer."""
        self.check_length(text, what)
        if not text.strip():
            raise InputError(f"the {what} is empty")

    def check_length(self, text: str, what: str = "line") -> None:
        if len(text) > limits.PHRASE_CHARACTERS:
            raise InputError(f"the {what} has {len(text):,} characters; the limit is {limits.PHRASE_CHARACTERS:,}")


def _parts(words: list[Word]) -> Iterator[list[Word]]:
    """A long line is cut after its sentences, where it has any, so that time grows only with its length."""
    start = 0
    while len(words) - start > MOST_WORDS:
        ends = [end for end in range(start + MOST_WORDS // 2, start + MOST_WORDS) if words[end - 1].text in ".!?"]
        end = max(ends, default=start + MOST_WORDS)
        yield words[start:end]
        start = end
    yield words[start:]


def _joined(first: Graph, second: Graph) -> Graph:
    def moved(pointers: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(word + len(first.words) if word >= 0 else word for word in pointers)

    heads, same = first.heads + moved(second.heads), first.same + moved(second.same)
    return replace(first, words=first.words + second.words, tags=first.tags + second.tags, heads=heads, same=same)
