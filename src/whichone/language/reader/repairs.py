"""Correct the network's known slips, where it takes a word that matters for a harmless one."""

from dataclasses import replace
from itertools import takewhile

import numpy as np

from whichone.language.english import dictionary
from whichone.language.reader import tags
from whichone.language.reader.graph import Graph
from whichone.language.reader.measure_repairs import with_measures_heeded
from whichone.language.reader.network import Scores
from whichone.language.reader.part_repairs import with_parts_of_wholes
from whichone.language.reader.spelling import Names

_FARTHEST_FRAME = 4  # words after a place: "side of the picture"


def repaired(graph: Graph, names: Names) -> Graph:
    return with_measures_heeded(_with_named_landmarks(with_parts_of_wholes(graph), names), names)


def with_superlatives_heeded(words: tuple[str, ...], scores: Scores) -> Scores:
    """To pass over the second word of "the farthest cube" would be to act on another cube."""
    of_tags = scores.tags.copy()
    for at in range(1, len(words) - 1):
        if words[at - 1].lower() == "the" and _is_a_superlative(words[at].lower()) and words[at + 1].isalnum():
            of_tags[at, tags.TAGS.index(tags.HARMLESS)] = -np.inf
            of_tags[at] -= np.logaddexp.reduce(of_tags[at])
    return replace(scores, tags=of_tags)


def _with_named_landmarks(graph: Graph, names: Names) -> Graph:
    """Mostly "the picture" is the scene as a whole, and no landmark. But this scene may have a thing of that name."""
    landmarks = {}
    for place in graph.tagged(tags.PLACES):
        following = takewhile(
            lambda word: graph.tags[word] == tags.HARMLESS, range(place + 1, len(graph.words))[:_FARTHEST_FRAME]
        )
        named = [word for word in following if graph.words[word].lower() in names.nouns]
        if named and not graph.under(place, (*tags.THINGS, *tags.PERSONS)):
            landmarks[named[0]] = "thing", place
    return graph.relabelled(landmarks)


def _is_a_superlative(word: str) -> bool:
    return word.endswith("est") and (uses := dictionary.uses(word)).adjective + uses.adverb > 0.5
