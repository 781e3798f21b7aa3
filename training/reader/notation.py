"""The two ways in which a graph is written down, and the checks on both. SCHEME.md describes them."""

import re
from collections.abc import Iterator, Sequence

from whichone.language.reader import tags
from whichone.language.reader.graph import NOWHERE, ROOT, Graph
from whichone.language.reader.words import words_in

_LABEL = re.compile(r"(?P<tag>[a-z+]+)(?:>(?P<head>[^=]+))?(?:=(?P<same>.+))?")


class LabelError(ValueError):
    pass


def from_numbers(words: Sequence[str], labels: str) -> Graph:
    """For "0:take 3:thing>0", which is kept apart from its sentence."""
    by_word: dict[int, str] = {}
    for label in labels.split():
        number, _, rest = label.partition(":")
        if not number.isdecimal() or int(number) >= len(words) or int(number) in by_word:
            raise LabelError(f'"{label}" is for no word, or for one that has a label already')
        by_word[int(number)] = rest
    return _graph(words, by_word, are_numbered=True)


def from_inline(line: str) -> Graph:
    """For "take/take the cup/thing>take"."""
    words, by_word = list[str](), dict[int, str]()
    for chunk in line.split():
        text, slash, label = chunk.rpartition("/")
        is_labelled = bool(slash and text and _LABEL.fullmatch(label))
        own = [word.text for word in words_in(text if is_labelled else chunk)] if chunk[0] != "'" else None
        own = own or [text if is_labelled else chunk]  # a contraction is a word, though no letter stands before it
        if is_labelled and len(own) > 1:
            raise LabelError(f'"{text}" is {len(own)} words ({" ".join(own)}); put spaces between them')
        by_word |= {len(words): label} if is_labelled else {}
        words += own
    return _graph(words, by_word, are_numbered=False)


def inline(graph: Graph) -> str:
    def named(word: int) -> str:
        alike = _labelled_alike(graph.words[word], graph.words, graph.tagged(tags.TAGS[1:]))
        return graph.words[word] + (f"#{alike.index(word) + 1}" if len(alike) > 1 and word in alike else "")

    chunks = []
    for word, tag, head, same in zip(graph.words, graph.tags, graph.heads, graph.same, strict=True):
        hanging = "" if head == NOWHERE or tag in tags.CLAUSES else ">*" if head == ROOT else f">{named(head)}"
        repeating = "" if same == NOWHERE else f"={named(same)}"
        chunks.append(word if tag == tags.HARMLESS else f"{word}/{tag}{hanging}{repeating}")
    return " ".join(chunks)


def faults_of(graph: Graph) -> Iterator[str]:
    for word, (text, tag, head) in enumerate(zip(graph.words, graph.tags, graph.heads, strict=True)):
        if head >= 0 and graph.tags[head] not in tags.HEADS[tag]:
            yield f'"{text}" ({tag}) cannot hang on "{graph.words[head]}" ({graph.tags[head]})'
        elif head == ROOT and tag not in tags.ON_THE_ROOT:
            yield f'"{text}" ({tag}) cannot hang on *'
        elif head == NOWHERE and tag not in (*tags.HEADLESS, *tags.THINGS):
            yield f'"{text}" ({tag}) needs a head'
        elif head in graph.family(word):
            yield f'"{text}" hangs on itself'


def _graph(words: Sequence[str], by_word: dict[int, str], are_numbered: bool) -> Graph:
    def place_of(name: str | None) -> int:
        if name is None or name == "*":
            return ROOT if name else NOWHERE
        if are_numbered:
            if not (name.isdecimal() and int(name) in by_word):
                raise LabelError(f'"{name}" is not the number of a word that has a label')
            return int(name)
        spelling, _, nth = name.partition("#")
        alike = _labelled_alike(spelling, words, list(by_word))
        if not (len(alike) == 1 if not nth else nth.isdecimal() and 0 < int(nth) <= len(alike)):
            raise LabelError(f'"{name}": {len(alike)} labelled words are spelt so; say which, as in {spelling}#1')
        return alike[int(nth or 1) - 1]

    own_tags, heads, same = [tags.HARMLESS] * len(words), [NOWHERE] * len(words), [NOWHERE] * len(words)
    for word, label in by_word.items():
        parts = _LABEL.fullmatch(label)
        if parts is None or parts["tag"] not in tags.TAGS:
            raise LabelError(f'"{label}" has no known tag')
        own_tags[word], same[word] = parts["tag"], place_of(parts["same"])
        heads[word] = ROOT if parts["tag"] in tags.CLAUSES else place_of(parts["head"])
    return Graph(tuple(words), tuple(own_tags), tuple(heads), tuple(same))


def _labelled_alike(spelling: str, words: Sequence[str], labelled: Sequence[int]) -> list[int]:
    return [word for word in labelled if words[word].lower() == spelling.lower()]
