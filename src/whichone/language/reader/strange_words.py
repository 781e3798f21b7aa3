"""The network may take anything for harmless, or for consent. It cannot know that of a word that it has never met."""

import unicodedata

from whichone.language.english import dictionary
from whichone.language.reader import tags
from whichone.language.reader.graph import Graph
from whichone.language.reader.network import shipped_network

_LONGEST_GRUNT = 3  # letters, as in "uhh"


def strange_words(graph: Graph) -> set[int]:
    """Those that would let a robot start: as a "yes", as a verb of moving, or by being passed over in an order."""
    harmless = graph.tagged([tags.HARMLESS]) if graph.tagged(tags.ACTS) else []
    passed_over = (at for at in harmless if not _is_a_name(at, graph))
    return {at for at in (*graph.tagged(["yes", "take", "put", "bring"]), *passed_over) if _is_strange(graph.words[at])}


def _is_strange(typed: str) -> bool:
    word = typed.lower()
    if not word.isalpha():
        return unicodedata.category(word[0]) == "So"  # a pictograph
    if not word.isascii():
        return True
    is_known = shipped_network().pieces.is_whole(word) or dictionary.is_word(word)
    return len(word) > _LONGEST_GRUNT and not is_known and dictionary.respelt(word, ()) is None


def _is_a_name(at: int, graph: Graph) -> bool:
    """That by which the hearer is called: it has a capital, or opens the line after a greeting or before a comma."""
    is_in_the_opening = all(tag in (tags.HARMLESS, "hello") for tag in graph.tags[:at])
    is_set_off = at > 0 or graph.words[1:2] == (",",)
    return graph.words[at].istitle() or (is_in_the_opening and is_set_off and graph.words[at].isalpha())
