"""Which labels a noun, or a description by use, brings to mind. `training.words` derives the vectors."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from whichone.core.boxes import Floats
from whichone.language.english import tables
from whichone.language.english.dictionary import PARTS, lemma, uses

_column = partial(tables.column, "associations")
_REMEMBERED = 1 << 13  # vectors, in each cache
_MODIFIER_WEIGHT = 0.6  # beside the head of a compound
_LONGEST_COMPOUND = 4  # words
_SHORTEST_PART, _LONGEST_CLOSED_COMPOUND = 3, 30  # letters
_LEVELS, _STEP = 16, 0.335  # four bits a number; this step, in standard deviations, suits a normal distribution

# Set on the `choose` half of cases/uses.jsonl.
_SATURATION = 0.35  # the cosine past which one word adds little, so that a label must suit all the words
_EMPHASIS = 1.5  # the power of a word's weight, which quietens vague words
_SILENCE = 1.0  # words that weigh much less than this in all say nothing
_LOG_ODDS_PER_COSINE = 25


def closeness(noun: str, labels: Sequence[str]) -> Floats:
    """The cosine between a noun's vector and each label's; 0 where either is unknown."""
    return _label_vectors(labels) @ name_vector(noun)


def suitability(words: Sequence[str], labels: Sequence[str]) -> Floats:
    """Roughly, the log odds that the words ("used to keep food cold") mean a thing with each label.

    They are relative to any everyday thing, so small if the words say nothing of kind, and 0 for an unknown label.
    """
    cues = [cue(base) for base in dict.fromkeys(map(base_form, words))]
    known = [(weight, vector) for weight, vector in cues if weight]
    if not known:
        return np.zeros(len(labels), np.float32)
    weights = np.array([weight for weight, _ in known], np.float32) ** _EMPHASIS
    vectors = np.array([vector for _, vector in known])
    things = _label_vectors(labels)
    cosines = (things - _column("usual_thing")) @ vectors.T
    evidence = _SATURATION * np.tanh(cosines / _SATURATION) @ weights
    said = np.hypot(np.linalg.norm(weights @ vectors), _SILENCE)  # words that repeat each other count as one
    return np.where(things.any(1), _LOG_ODDS_PER_COSINE * evidence / said, 0)


def stored_vectors(kind: Literal["noun", "cue"], words: Sequence[str]) -> Floats:
    """A row for each word, just as it is spelt. Zeros where the table lacks it."""
    listed = _column(f"{kind}_words")
    keys = np.array([word.encode("ascii", "replace") for word in words], listed.dtype)
    rows = listed.searchsorted(keys).clip(max=len(listed) - 1)
    levels = np.hstack(np.divmod(_column(f"{kind}_vectors")[rows], _LEVELS))
    return unit((levels - np.float32((_LEVELS - 1) / 2)) * (listed[rows] == keys)[:, None])


def base_form(word: str) -> str:
    """The lemma under the word's commonest part of speech."""
    shares = uses(word)
    return lemma(word, PARTS[shares.index(max(shares))])


def unit(vectors: Floats) -> Floats:
    """Each of length 1; a vector of zeros stays so."""
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9), np.float32)


def packed(vectors: Floats) -> NDArray[np.uint8]:
    """Unit vectors as the table holds them: the first half of each in the high bits, the second in the low."""
    deviations = vectors * np.sqrt(vectors.shape[1])
    levels = np.floor(deviations / _STEP + _LEVELS / 2).clip(0, _LEVELS - 1).astype(np.uint8)
    high, low = np.hsplit(levels, 2)
    return np.asarray(high * _LEVELS + low, np.uint8)


def _stored(kind: str, word: str) -> Floats | None:
    for row in tables.rows_of(word, _column(f"{kind}_words")):
        levels = np.concatenate(np.divmod(_column(f"{kind}_vectors")[row], _LEVELS))
        return unit(levels - (_LEVELS - 1) / 2)
    return None


def _nothing() -> Floats:
    return np.zeros_like(_column("usual_thing"))


@lru_cache(maxsize=_REMEMBERED)
def cue(base: str) -> tuple[float, Floats]:
    """How much a word says about kind, and what. A noun too rare to be a cue says as much as any word can."""
    vector = _stored("cue", base)
    if vector is not None:
        return float(_column("cue_weights")[tables.rows_of(base, _column("cue_words")).start]), vector
    vector = _stored("noun", base)
    return (0.0, _nothing()) if vector is None else (1.0, vector)


def _label_vectors(labels: Sequence[str]) -> Floats:
    return np.array([name_vector(label) for label in labels], np.float32).reshape(len(labels), len(_nothing()))


@lru_cache(maxsize=_REMEMBERED)
def name_vector(name: str) -> Floats:
    """That of the longest known noun that ends the name, moved towards the words before it."""
    spaced = "".join(letter if letter.isalpha() else " " for letter in name.lower())
    words = [part for word in spaced.split() for part in _opened(word)]
    if "of" in words[1:]:  # "bag of beans" is a bag, unless the table has it whole
        cut = words.index("of", 1)
        words = words if _noun(" ".join(words)) is not None else words[cut + 1 :] + words[:cut]
    for start in range(max(0, len(words) - _LONGEST_COMPOUND), len(words)):
        head = _noun(" ".join(words[start:]))
        if head is not None:
            modifiers = sum((cue(base_form(word))[1] for word in words[:start]), _nothing())
            return unit(head + _MODIFIER_WEIGHT * unit(modifiers))
    return unit(sum((cue(base_form(word))[1] for word in words), _nothing()))


def _noun(name: str) -> Floats | None:
    """As written if the table has it ("glasses"), and else in the singular."""
    *modifiers, last = name.split()
    singular = " ".join([*modifiers, lemma(last, "noun")])
    vector = _stored("noun", name)
    return _stored("noun", singular) if vector is None else vector


def _opened(word: str) -> list[str]:
    """An unknown word as the two that it is made of, if there are such: "whiteboard" is a white board."""
    if len(word) > _LONGEST_CLOSED_COMPOUND or _noun(word) is not None or cue(base_form(word))[1].any():
        return [word]
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        modifier, head = word[:cut], word[cut:]
        if any(uses(modifier)) and uses(head).noun and _noun(head) is not None:
            return [modifier, head]
    return [word]


REMEMBERING = (cue, name_vector)  # the caches that hold users' words
