"""The dictionary's table, from WordNet."""

import re
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from training.words.wordnet import Key, WordNet
from whichone.language.english.dictionary import PARTS
from whichone.language.english.typos import letter_set

ANIMAL, ARTEFACT, BODY, FOOD, NATURAL_OBJECT, PERSON, PLANT, SUBSTANCE = 5, 6, 8, 13, 17, 18, 20, 27  # lexnames(5)
_PHYSICAL = {ANIMAL, ARTEFACT, BODY, FOOD, NATURAL_OBJECT, PERSON, PLANT, SUBSTANCE}
_HEADWORD = re.compile(r"(?=.{1,24}$)[a-z][a-z'-]*( [a-z'-]+){0,2}")
_SENSES_KEPT = 3
_RAREST_SENSE = 0.15  # of the commonest physical sense
_PERSON_WEIGHT = 0.3  # in a scene, "printer" and "speaker" are seldom people
_FEWEST_USES = 2  # in glosses, for a word to be offered as a respelling


def dictionary_table(wordnet: WordNet) -> dict[str, NDArray[Any]]:
    words = sorted({word for word, part in wordnet.senses if _is_headword(wordnet, word, part)})
    row_of = {word: row for row, word in enumerate(words)}
    things = {word: physical_senses(wordnet, word) for word in words}
    synsets = sorted(set().union(*(wordnet.ancestors(key) for senses in things.values() for key in senses)))
    number_of = {key: number for number, key in enumerate(synsets, 1)}  # 0 pads the rows
    irregular = sorted(
        (f"{form} {part}", row_of[lemma])
        for (form, part), lemmas in wordnet.irregular.items()
        for lemma in lemmas
        if lemma in row_of and (lemma, part) in wordnet.senses
    )
    counts = word_counts(wordnet)
    counts.update({word: _FEWEST_USES for word in words if word.isalpha() and is_everyday_thing(wordnet, word)})
    common = sorted((word, count) for word, count in counts.items() if count >= _FEWEST_USES)

    def numbered(keys: list[Key], width: int) -> list[int]:
        return ([number_of[key] for key in keys] + [0] * width)[:width]

    frequencies = [[sum(wordnet.senses.get((word, part), {}).values()) for word in words] for part in PARTS]
    parents = [[], *(wordnet.synsets[key].related("@") for key in synsets)]
    return {
        "words": np.array(words, "S"),
        "frequencies": np.array(frequencies, np.float16),
        "thingness": np.array([_thingness(wordnet, word) for word in words], np.float16),
        "senses": np.array([numbered(list(things[word]), _SENSES_KEPT) for word in words], np.uint16).T.copy(),
        "parents": np.array([numbered(keys, 2) for keys in parents], np.uint16).T.copy(),
        "irregular_forms": np.array([form for form, _ in irregular], "S"),
        "irregular_lemmas": np.array([row for _, row in irregular], np.uint32),
        "common_words": np.array([word for word, _ in common], "S"),
        "common_counts": np.array([count for _, count in common], np.uint32),
        "common_letters": np.array([letter_set(word) for word, _ in common], np.uint32),
    }


def physical_senses(wordnet: WordNet, noun: str) -> dict[Key, float]:
    """The commonest senses in which a noun names a thing, with their weights, commonest first."""
    weights = {
        key: weight * (_PERSON_WEIGHT if wordnet.synsets[key].topic == PERSON else 1)
        for key, weight in wordnet.senses.get((noun, "noun"), {}).items()
        if _is_thing(wordnet, key)
    }
    ranked = sorted(weights, key=lambda key: -weights[key])[:_SENSES_KEPT]
    return {key: weights[key] for key in ranked if weights[key] >= _RAREST_SENSE * weights[ranked[0]]}


def is_everyday_thing(wordnet: WordNet, noun: str) -> bool:
    """Artefacts and food are worth knowing however seldom a text names them, unlike the thousands of species."""
    return any(wordnet.synsets[key].topic in (ARTEFACT, FOOD) for key in physical_senses(wordnet, noun))


def word_counts(wordnet: WordNet) -> Counter[str]:
    """Glosses and examples serve as a corpus: they hold the function words and inflections that the index lacks."""
    texts = (text for synset in wordnet.synsets.values() for text in (synset.definition, *synset.examples))
    return Counter(re.findall(r"\b[a-z]{1,18}\b", " ".join(texts)))


def _is_headword(wordnet: WordNet, word: str, part: str) -> bool:
    """Any single word; of the compounds, the common nouns."""
    if not _HEADWORD.fullmatch(word):
        return False
    if " " not in word:
        return True
    spellings = (spelling for key in wordnet.senses[word, part] for spelling in wordnet.synsets[key].words)
    named = (spelling for spelling in spellings if spelling.lower() == word)
    return part == "noun" and any(not spelling.istitle() for spelling in named) and not word.startswith("genus ")


def _thingness(wordnet: WordNet, noun: str) -> float:
    """Rooms count neither way, so that "kitchen" is no thing and "toilet" still is one."""
    senses = {key: n for key, n in wordnet.senses.get((noun, "noun"), {}).items() if not _is_room(wordnet, key)}
    return sum(n for key, n in senses.items() if _is_thing(wordnet, key)) / sum(senses.values()) if senses else 0


def _is_thing(wordnet: WordNet, key: Key) -> bool:
    synset = wordnet.synsets[key]
    is_proper_name = bool(synset.related("@i"))
    is_physical = synset.topic in _PHYSICAL or _is_kind_of(wordnet, key, "artifact")  # "book" is filed as communication
    return is_physical and not is_proper_name and not _is_room(wordnet, key)


def _is_room(wordnet: WordNet, key: Key) -> bool:
    return wordnet.synsets[key].topic == ARTEFACT and _is_kind_of(wordnet, key, "room")


def _is_kind_of(wordnet: WordNet, key: Key, noun: str) -> bool:
    return next(iter(wordnet.senses[noun, "noun"])) in wordnet.ancestors(key)
