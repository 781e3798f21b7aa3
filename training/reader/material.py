"""Gather what the reader is trained on, and keep back what it is measured on."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from training.corpora import keys_set_aside
from training.reader.examples import Example
from training.reader.labelled import WRITTEN, Labelled
from training.reader.varying import Stock
from whichone.language.english import dictionary
from whichone.language.english.inflection import plural
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, SHAPE_OF
from whichone.language.reader.spelling import soundalikes
from whichone.language.reader.word_pieces import Pieces

KEPT_BACK = 25  # one labelled sentence in so many

_CLOSED = (
    *(
        *GRAMMAR["pronouns"],
        *GRAMMAR["proforms"],
        *GRAMMAR["demonstratives"],
        *GRAMMAR["universal"],
        *GRAMMAR["counts"],
    ),
    *(*GRAMMAR["numerals"], *GRAMMAR["number_words"], *GRAMMAR["glue"], *SHAPE_OF, *map(plural, SHAPE_OF)),
)


@dataclass(frozen=True)
class Material:
    of_corpora: list[Example]
    written: list[Example]
    open_words: dict[str, list[str]]
    vocabulary: Sequence[str]

    @cached_property
    def pieces(self) -> Pieces:
        return Pieces(self.vocabulary)

    def stock_of(self, examples: Sequence[Example]) -> Stock:
        return Stock(examples, self.open_words, soundalikes(), frozenset(_CLOSED))


def is_kept_back(sentence: Labelled, data: Path) -> bool:
    """Written sentences are all trained on, since the manual and the tests rely on them."""
    is_drawn = sentence.corpus != WRITTEN and int(sentence.key, 16) % KEPT_BACK == 0
    return is_drawn or (sentence.key in keys_set_aside(data) and sentence.corpus != WRITTEN)


def material_of(
    sentences: Sequence[Labelled], data: Path, vocabulary: Sequence[str], without: Collection[str] = ()
) -> Material:
    """`without` are corpora to leave out altogether."""
    used = [one for one in sentences if one.corpus not in without and not is_kept_back(one, data)]
    of_corpora = [one.example for one in used if one.corpus != WRITTEN]
    written = [one.example for one in used if one.corpus == WRITTEN]
    return Material(of_corpora, written, _open_words(used, vocabulary), vocabulary)


def _open_words(sentences: Sequence[Labelled], vocabulary: Sequence[str]) -> dict[str, list[str]]:
    """The words that sentences have under each open tag and, for things, the dictionary's common ones too."""
    counts = Counter((token.tag, token.text.lower()) for one in sentences for token in one.example)
    commonest = {word: tag for (tag, word), _ in reversed(counts.most_common())}

    def usual(wanted: str) -> list[str]:
        return [word for word, tag in commonest.items() if tag == wanted and word.isalpha() and word not in _CLOSED]

    is_a_noun = (word for word in vocabulary if word.isalpha() and word not in commonest and len(word) > 2)
    nouns = [word for word in is_a_noun if dictionary.thingness(word) > 0.8 and dictionary.uses(word).noun > 0.7]
    nouns = [word for word in nouns if dictionary.lemma(word, "noun") == word]
    return {
        "thing": 2 * usual("thing") + nouns,
        "things": 3 * usual("things") + [*map(plural, nouns)],
        "quality": usual("quality") + 8 * [*BASIC_COLOUR],
        "name": 3 * usual("name") + nouns[::4],
        "owner": usual("owner") + usual("doer") + usual("receiver"),
    }
