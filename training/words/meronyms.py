"""The table of what is a part of what, from WordNet."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from training.words.headwords import ANIMAL, ARTEFACT, BODY, PLANT
from training.words.wordnet import Key, WordNet

LOCATION = 15  # lexnames(5). It has "top" and "tip"
_TOPICS = (ARTEFACT, BODY, PLANT, LOCATION)
_WHOLES = (ANIMAL, ARTEFACT, BODY, PLANT)
# Kinds whose members are parts, though WordNet seldom says of what. Each is a noun and the number of its sense.
_PARTS_BY_KIND = (
    ("component", 3),
    ("extremity", 4),
    ("side", 1),
    ("surface", 1),
    ("protective covering", 1),
    ("top", 9),
    ("control", 9),
    ("opening", 10),
    ("projection", 4),
)
_LEAST_SHARE = 0.15  # of a noun's uses


def meronyms_table(wordnet: WordNet) -> dict[str, NDArray[Any]]:
    roots = {list(wordnet.senses[noun, "noun"])[number - 1] for noun, number in _PARTS_BY_KIND}
    nouns = sorted(word for word, part in wordnet.senses if part == "noun" and word.isalpha())
    parts = [noun for noun in nouns if _share_as_a_part(wordnet, noun, roots) >= _LEAST_SHARE]
    pairs = sorted(
        {
            (noun, wordnet.synsets[whole].words[0].lower())
            for noun in nouns
            for sense in wordnet.senses[noun, "noun"]
            for whole in _wholes(wordnet, sense)
            if wordnet.synsets[whole].topic == ARTEFACT
        }
    )
    return {
        "parts": np.array(parts, "S"),
        "meronyms": np.array([part for part, _ in pairs], "S"),
        "holonyms": np.array([whole for _, whole in pairs], "S"),
    }


def _share_as_a_part(wordnet: WordNet, noun: str, roots: set[Key]) -> float:
    senses = {key: n for key, n in wordnet.senses[noun, "noun"].items() if wordnet.synsets[key].topic in _TOPICS}
    commonest = max(senses, key=senses.__getitem__, default=None)
    container = next(iter(wordnet.senses["container", "noun"]))
    if commonest is None or (container in wordnet.ancestors(commonest) and not _wholes(wordnet, commonest)):
        return 0  # a mug is a face only in slang
    as_a_part = sum(n for key, n in senses.items() if _is_a_part(wordnet, key, roots))
    return as_a_part / sum(senses.values())


def _is_a_part(wordnet: WordNet, key: Key, roots: set[Key]) -> bool:
    """A knob is a kind of handle, and so a part too."""
    has_a_whole = any(_wholes(wordnet, one) for one in (key, *wordnet.synsets[key].related("@")))
    return has_a_whole or not roots.isdisjoint(wordnet.ancestors(key))


def _wholes(wordnet: WordNet, key: Key) -> list[Key]:
    """What stands in a room is no part of it in our sense."""
    room = next(iter(wordnet.senses["room", "noun"]))
    wholes = (whole for whole in wordnet.synsets[key].related("#p") if wordnet.synsets[whole].topic in _WHOLES)
    return [whole for whole in wholes if room not in wordnet.ancestors(whole)]
