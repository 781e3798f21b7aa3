"""The associations' table: a reverse dictionary, from WordNet's glosses and a sentence encoder's vectors.

A cue, which is any common word, gets the encoder's vector, moved towards the words that it helps to define and the
things that it occurs with. A noun's vector is moved towards the cues in its glosses. So "sit" and "chair" meet.
Contrastive training of the cues, exact overlap with the gloss, and counts of verbs with their objects were each tried
on the `choose` half of cases/uses.jsonl, and added nothing. The weights below were set on that half.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from training.words.headwords import ARTEFACT, FOOD, is_everyday_thing, physical_senses, word_counts
from training.words.sentences import encoder_words, sentence_vectors
from training.words.wordnet import Key, WordNet
from whichone.core.boxes import Floats
from whichone.language.english.associations import base_form, packed, unit
from whichone.language.english.dictionary import is_word, thingness, uses

_DIMENSIONS = 192
_WHITENING = 0.15  # the power of its variance by which each principal component is divided
_FEWEST_USES = 4  # in glosses, for a word to be a cue
_HALF_WEIGHT_USES = 800  # a word that glosses use so often says half as much as a rare one
_FUNCTION_WORD_USES = 50  # a word that WordNet uses so often and does not define says nothing
_ACT = 4  # lexnames(5)
_OTHER_SENSE = 0.4  # the weight of a noun's sense that is no artefact

_base_form = cache(base_form)


class _Vocabulary:
    """The words that get a vector, and texts as sparse rows over them."""

    def __init__(self, wordnet: WordNet) -> None:
        self.counts: Counter[str] = Counter()
        for word, count in word_counts(wordnet).items():
            self.counts[_base_form(word)] += count
        nouns = (word for word, part in wordnet.senses if part == "noun" and word.replace(" ", "").isalpha())
        self.cues = {word for word, count in self.counts.items() if count >= _FEWEST_USES}
        # The encoder knows words that are newer than WordNet, such as "smartphone".
        newer = {word for word in encoder_words() if not is_word(word)} - self.cues
        things = {word for word in self.cues | encoder_words() if physical_senses(wordnet, word)}
        self.nouns = {noun for noun in nouns if is_everyday_thing(wordnet, noun)} | things | newer
        self.words = sorted(self.cues | self.nouns)
        self.row_of = {word: row for row, word in enumerate(self.words)}

    def in_texts(self, texts: Iterable[str]) -> Any:
        return self.among([_base_form(word) for word in re.findall("[a-z]+", text.lower())] for text in texts)

    def among(self, bags: Iterable[Iterable[str]]) -> Any:
        return _matrix([dict.fromkeys(map(str.lower, bag), 1.0) for bag in bags], self.row_of)

    def weights(self) -> Floats:
        counts = np.array([self.counts[word] for word in self.words], np.float32)
        is_function_word = (counts >= _FUNCTION_WORD_USES) & ~np.array([is_word(word) for word in self.words])
        return np.where(is_function_word, 0, _HALF_WEIGHT_USES / (_HALF_WEIGHT_USES + counts))


def associations_table(wordnet: WordNet, kept: Path) -> dict[str, NDArray[Any]]:
    """The dictionary's table must be made first. `kept` is the folder for the encoder's outputs."""
    vocabulary = _Vocabulary(wordnet)
    synsets = list(wordnet.synsets.values())
    number_of = {key: number for number, key in enumerate(wordnet.synsets)}
    glosses = vocabulary.in_texts(synset.definition for synset in synsets)
    names = vocabulary.among(synset.words for synset in synsets)
    senses = _matrix([_sense_shares(wordnet, word) for word in vocabulary.words], number_of)
    weights = vocabulary.weights()

    is_artefact = np.array([synset.topic == ARTEFACT for synset in synsets]) & (senses.sum(0) > 0)
    definitions = [synsets[number].definition for number in np.flatnonzero(is_artefact)]
    plain, defined = _reduced(sentence_vectors(vocabulary.words, kept), sentence_vectors(definitions, kept))

    is_practical = np.array(
        [part == "verb" or synset.topic in (_ACT, ARTEFACT, FOOD) for (part, _), synset in wordnet.synsets.items()]
    )
    is_practical &= names.sum(1) > 0
    entries = (glosses + names).sign()
    examples = vocabulary.in_texts(example for synset in synsets for example in synset.examples)
    company = _company(sparse.vstack([entries, examples]).tocsr())
    as_thing = weights * [
        uses(word).noun * thingness(word) * is_everyday_thing(wordnet, word) for word in vocabulary.words
    ]
    headwords = unit(names[is_practical] @ plain)
    towards_headwords = _shrunk(glosses[is_practical].T @ (headwords - headwords.mean(0)), 3)
    towards_definitions = _shrunk(glosses[is_artefact].T @ defined, 3)
    mean_thing = np.average(plain, 0, as_thing * company.sum(0))
    towards_things = _shrunk(company @ (as_thing[:, None] * (plain - mean_thing)), 10)
    cues = unit(plain + towards_headwords + 0.5 * towards_definitions + 0.4 * towards_things)

    broader = _matrix([dict.fromkeys(synset.related("@"), 1.0) for synset in synsets], number_of)
    mentions = entries[is_practical].T @ entries[is_practical]
    weighted_cues = weights[:, None] * cues
    nouns = unit(
        unit(plain + cues)
        + 0.4 * unit(senses[:, is_artefact] @ defined)
        + 0.4 * unit(senses @ glosses @ weighted_cues)
        + 0.2 * unit(senses @ broader @ entries @ weighted_cues)
        + 0.15 * unit((senses @ broader.T @ entries).sqrt() @ weighted_cues)
        + 0.15 * unit(mentions.sqrt() @ weighted_cues)
    )

    weights = weights * _telling(glosses[is_practical], headwords)
    cue_rows = [vocabulary.row_of[word] for word in sorted(vocabulary.cues)]
    noun_rows = [vocabulary.row_of[word] for word in sorted(vocabulary.nouns)]
    return {
        "cue_words": np.array(sorted(vocabulary.cues), "S"),
        "cue_vectors": packed(cues[cue_rows]),
        "cue_weights": weights[cue_rows].astype(np.float16),
        "noun_words": np.array(sorted(vocabulary.nouns), "S"),
        "noun_vectors": packed(nouns[noun_rows]),
        "usual_thing": np.average(nouns, 0, as_thing * company.sum(0)).astype(np.float32),
    }


def _sense_shares(wordnet: WordNet, noun: str) -> dict[Key, float]:
    """Flatter than the senses' frequencies, which were counted in prose and not in rooms."""
    weights = {
        key: weight**0.5 * (1 if wordnet.synsets[key].topic == ARTEFACT else _OTHER_SENSE)
        for key, weight in physical_senses(wordnet, noun).items()
    }
    return {key: weight / sum(weights.values()) for key, weight in weights.items()}


def _matrix(rows: Sequence[Mapping[Any, float]], column_of: Mapping[Any, int]) -> Any:
    cells = [
        (row, column_of[key], value) for row, bag in enumerate(rows) for key, value in bag.items() if key in column_of
    ]
    row_numbers, columns, values = zip(*cells, strict=True)
    return sparse.csr_array((values, (row_numbers, columns)), (len(rows), len(column_of)), np.float32)


def _reduced(words: Floats, sentences: Floats) -> tuple[Floats, Floats]:
    """Both sets of vectors, each about its own mean, along the principal components of the words."""
    words = unit(words - words.mean(0))
    variances, axes = np.linalg.eigh(words.T @ words)
    projection = axes[:, -_DIMENSIONS:] / variances[-_DIMENSIONS:] ** _WHITENING
    return unit(words @ projection), unit((sentences - sentences.mean(0)) @ projection)


def _company(texts: Any) -> Any:
    """For each two words, their positive mutual information, times the root of the number of texts that have both."""
    together = (texts.T @ texts).tocoo()
    together.data[together.row == together.col] = 0
    together.eliminate_zeros()
    totals = together.sum(1) + 1
    by_chance = totals**0.75 / (totals**0.75).sum()  # smoothed, lest rare words have the most information
    information = np.log(together.data / totals[together.row] / by_chance[together.col])
    together.data = information.clip(0) * np.sqrt(together.data)
    return together.tocsr()


def _telling(glosses: Any, headwords: Floats) -> Floats:
    """From 0 to 1, how alike the words are that each cue helps to define: "cook" tells a kind, and "large" does not."""
    usual, pairs_of_prior, fully_telling = 0.04, 25, 0.06  # the first and last are mean cosines
    centred = headwords - headwords.mean(0)
    counts = glosses.sum(0)
    summed_over_pairs = ((glosses.T @ centred) ** 2).sum(1) - glosses.T @ (centred**2).sum(1)
    likeness = (summed_over_pairs + usual * pairs_of_prior) / (counts * (counts - 1) + pairs_of_prior)
    return np.asarray((likeness / fully_telling).clip(0, 1) ** 0.5)


def _shrunk(sums: Floats, prior: float) -> Floats:
    """Of length near 1 where much evidence agrees, and near 0 where there is little."""
    return np.asarray(sums / (np.linalg.norm(sums, axis=1, keepdims=True) + prior))
