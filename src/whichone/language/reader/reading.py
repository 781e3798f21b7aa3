"""A line to the few things that it may mean, each with its probability. It knows nothing of the kind of scene."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import takewhile

import numpy as np

from whichone.core import limits
from whichone.core.errors import InputError
from whichone.core.meaning import Meaning, Reading
from whichone.language.english import dictionary
from whichone.language.english.lexicon import GRAMMAR
from whichone.language.reader import tags
from whichone.language.reader.building import meaning_of
from whichone.language.reader.decoding import likeliest_graphs
from whichone.language.reader.graph import Graph
from whichone.language.reader.network import MOST_WORDS, Scores, shipped_network
from whichone.language.reader.part_repairs import with_parts_of_wholes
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
_FARTHEST_FRAME = 4  # words after a place: "side of the picture"
_IN_PARTS = 0.3  # the trust in a line that was too long to be read at once. It is too little for an order to be ready


@lru_cache(maxsize=256)  # batches and the speaker repeat their phrases
def graphs_of(words: tuple[str, ...]) -> Graphs:
    return likeliest_graphs(words, _with_superlatives_heeded(words, shipped_network()(words)))


def _with_superlatives_heeded(words: tuple[str, ...], scores: Scores) -> Scores:
    """To pass over the second word of "the farthest cube" would be to act on another cube."""
    of_tags = scores.tags.copy()
    for at in range(1, len(words) - 1):
        if words[at - 1].lower() == "the" and _is_a_superlative(words[at].lower()) and words[at + 1].isalnum():
            of_tags[at, tags.TAGS.index(tags.HARMLESS)] = -np.inf
            of_tags[at] -= np.logaddexp.reduce(of_tags[at])
    return replace(scores, tags=of_tags)


def _is_a_superlative(word: str) -> bool:
    return word.endswith("est") and (uses := dictionary.uses(word)).adjective + uses.adverb > 0.5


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
            mended = _with_bounds_heeded(_with_named_landmarks(with_parts_of_wholes(graph), names))
            sentence = Sentence(line, words, mended, names)
            sentence = with_what_is_leaned_on(sentence, self._likeliest)
            meaning = with_what_is_withdrawn(meaning_of(sentence), sentence, self._likeliest)
            if meaning not in orders:
                orders[meaning] = meaning_of(order) if (order := as_an_order(sentence)) else None
            chances[meaning] = chances.get(meaning, 0) + math.exp(score)
        tried = max(sum(chances.values()), 1e-9)
        total = tried + UNTRIED * max(1 - tried, 0) if len(parts) == 1 else tried / _IN_PARTS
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


def _with_named_landmarks(graph: Graph, names: Names) -> Graph:
    """Mostly "the picture" is the scene as a whole, and no landmark. But this scene may have a thing of that name."""
    own_tags, heads = list(graph.tags), list(graph.heads)
    for place in graph.tagged(tags.PLACES):
        following = takewhile(
            lambda word: graph.tags[word] == tags.HARMLESS, range(place + 1, len(heads))[:_FARTHEST_FRAME]
        )
        named = [word for word in following if graph.words[word].lower() in names.nouns]
        if named and not graph.under(place, (*tags.THINGS, *tags.PERSONS)):
            own_tags[named[0]], heads[named[0]] = "thing", place
    return replace(graph, tags=tuple(own_tags), heads=tuple(heads))


def _with_bounds_heeded(graph: Graph) -> Graph:
    """To pass over the third word of "the box over ten pounds" would be to ask for exactly ten."""
    own_tags, heads = list(graph.tags), list(graph.heads)
    for value in graph.tagged(["value"]):
        before, head = value - 1, graph.heads[value]
        is_passed_over = 0 <= head < before and graph.tags[head] in tags.THINGS and graph.tags[before] == tags.HARMLESS
        if is_passed_over and (tag := GRAMMAR["bounds"].get(graph.words[before].lower())):
            own_tags[before], heads[before], heads[value] = tag, head, before
    return replace(graph, tags=tuple(own_tags), heads=tuple(heads))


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
