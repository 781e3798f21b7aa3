"""Gather what the reader is trained on, and keep back what it is measured on."""

import random
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from training.corpora import CASES, TEXTS, keys_set_aside, sentences_of
from training.reader.fitting import Material
from training.reader.labelled import WRITTEN, Labelled
from training.reader.varying import Stock
from whichone.language.english import dictionary
from whichone.language.english.inflection import plural
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, SHAPE_OF
from whichone.language.reader.spelling import soundalikes
from whichone.language.reader.words import words_in

WRITTEN_WEIGHT = 2  # they are short, and hold what no corpus has enough of
KEPT_BACK = 25  # one labelled sentence in so many
MOST_UNLABELLED = 9000  # of each corpus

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


def is_kept_back(sentence: Labelled, data: Path) -> bool:
    """Written sentences are all trained on, since the manual and the tests rely on them."""
    is_drawn = sentence.corpus != WRITTEN and int(sentence.key, 16) % KEPT_BACK == 0
    return is_drawn or (sentence.key in keys_set_aside(data) and sentence.corpus != WRITTEN)


def material_of(
    sentences: Sequence[Labelled], data: Path, vocabulary: Sequence[str], without: Collection[str] = ()
) -> Material:
    """`without` are corpora to leave out altogether."""
    used = [one for one in sentences if one.corpus not in without and not is_kept_back(one, data)]
    examples = [one.example for one in used for _ in range(WRITTEN_WEIGHT if one.corpus == WRITTEN else 1)]
    stock = Stock(examples, _open_words(used, vocabulary), soundalikes(), frozenset(_CLOSED))
    unlabelled, barred = [], keys_set_aside(data) | {one.key for one in sentences}
    for corpus in (name for name in (*CASES, *TEXTS) if name not in without):
        texts = [text for key, text in sentences_of(corpus, data).items() if key not in barred]
        drawn = random.Random(0).sample(texts, min(len(texts), MOST_UNLABELLED))
        unlabelled += [words for text in drawn if (words := [word.text for word in words_in(text)])]
    return Material(stock, unlabelled, vocabulary)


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
